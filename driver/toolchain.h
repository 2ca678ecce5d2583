// Where a target's headers, libraries and linker are: in Debian's places, or under a sysroot.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/invocation.h"

namespace prism::driver {

/// An installed newlib or picolibc.
struct BareMetalLibrary {
  bool is_picolibc = false;
  std::string root;  ///< It holds include/ and lib/.
};

class Toolchain {
 public:
  explicit Toolchain(const Invocation& invocation);

  const std::optional<BareMetalLibrary>& bare_metal_library() const { return library_; }
  /// Where the newest GCC for the target keeps libgcc and crtbegin.o, if that is to be used rather than prismcc's own.
  std::optional<std::string> gcc_directory() const;

  /// Those that exist, each once, in the order of search.
  std::vector<frontend::IncludeDirectory> include_directories() const;
  /// Those that exist, without the ones of -L and that of prismcc's own runtime.
  std::vector<std::string> library_directories() const;
  std::vector<std::string> program_directories() const;

  std::optional<std::string> find_library_file(std::string_view name) const;
  /// One of the target's binary utilities, such as "ld".
  std::optional<std::string> find_program(std::string_view name) const;
  /// That of -fuse-ld=; or else the target's GNU ld, which is preferred to lld.
  std::optional<std::string> find_linker() const;
  bool has_c_library() const;

  /// The Debian packages that provide them. Debian has no C library for most bare-metal targets.
  std::string linker_package() const;
  std::string library_package() const;

  // These say what was looked for, and what to install.

  std::string explain_missing_linker() const;
  std::string explain_missing_library(std::string_view file) const;

 private:
  bool is_native() const { return &target_ == host_target(); }
  bool uses_cross_packages() const { return !is_native() && options_.sysroot.empty(); }
  std::string in_sysroot(const std::string& path) const;
  std::vector<BareMetalLibrary> bare_metal_candidates() const;
  std::vector<std::string> standard_header_directories() const;
  std::vector<std::string> c_library_directories() const;
  std::vector<std::string> program_names(std::string_view name) const;

  const Invocation& invocation_;
  const Target& target_;
  const SearchOptions& options_;
  std::optional<BareMetalLibrary> library_;
};

}  // namespace prism::driver
