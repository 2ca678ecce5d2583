// Static libraries, in the format of GNU ar.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace prism::driver {

struct ArchiveMember {
  std::string_view name, bytes;
};

/// With an index of the symbols that the members, which are ELF objects, define.
std::string write_archive(std::span<const ArchiveMember> members);

struct IndexedSymbol {
  std::string_view name;
  ArchiveMember member;
};

/// The archive's index. It is empty if the bytes are no archive, or one whose members lie in other files.
std::vector<IndexedSymbol> read_archive_index(std::string_view bytes);

}  // namespace prism::driver
