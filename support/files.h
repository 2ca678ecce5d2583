// Reading whole files.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace prism {

/// Equal for all the paths that lead to one file.
struct FileIdentity {
  uint64_t device = 0;
  uint64_t inode = 0;

  auto operator<=>(const FileIdentity&) const = default;
};

struct FileContent {
  std::string bytes;
  FileIdentity identity;
};

/// Reads at most `limit` bytes. On failure gives nothing, and `errno` says why.
std::optional<FileContent> read_file(const std::string& path, uint64_t limit = UINT64_MAX);
std::optional<FileContent> read_standard_input();

}  // namespace prism
