// Where a target's headers, libraries and linker are: in Debian's places, or under a sysroot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace prism::driver {

class Toolchain {
 public:
  Toolchain(const Target& target, const SearchOptions& options) : target_(target), options_(options) {}

  /// Those that exist, each once, in the order of search.
  std::vector<frontend::IncludeDirectory> include_directories() const;
  /// Those that exist, without the ones of -L.
  std::vector<std::string> library_directories() const;
  std::vector<std::string> program_directories() const;

  std::optional<std::string> find_library_file(std::string_view name) const;
  /// One of the target's binary utilities, such as "ld".
  std::optional<std::string> find_program(std::string_view name) const;
  /// `flavor` is that of -fuse-ld=. With none, the target's GNU ld is preferred to lld.
  std::optional<std::string> find_linker(std::string_view flavor) const;

  /// The Debian packages that provide the linker, the C library and libgcc.
  std::string linker_package() const;
  std::string library_packages() const;

 private:
  bool is_native() const { return &target_ == host_target(); }
  bool uses_cross_packages() const { return !is_native() && options_.sysroot.empty(); }
  std::string in_sysroot(const std::string& path) const;
  std::optional<std::string> gcc_directory() const;

  const Target& target_;
  const SearchOptions& options_;
};

}  // namespace prism::driver
