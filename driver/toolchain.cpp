#include "driver/toolchain.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "driver/paths.h"
#include "support/words.h"

namespace prism::driver {
namespace {

using frontend::IncludeDirectory;
using Kind = IncludeDirectory::Kind;

std::vector<std::string> paths_in_variable(const char* name) {
  const char* value = std::getenv(name);
  std::vector<std::string> paths;
  for (const std::string_view path : split(value ? value : "", ':')) paths.emplace_back(path.empty() ? "." : path);
  return paths;
}

std::optional<std::string> find_in(const std::vector<std::string>& directories, std::string_view name) {
  for (const std::string& directory : directories) {
    if (std::string path = concat(directory, '/', name); is_regular_file(path)) return path;
  }
  return std::nullopt;
}

/// A directory that is named twice keeps its first place, except that -I does not take a system directory's.
std::vector<IncludeDirectory> without_repeats(const std::vector<IncludeDirectory>& directories) {
  std::vector<bool> is_kept(directories.size());
  std::set<FileIdentity> seen;
  for (const Kind kind : {Kind::System, Kind::User, Kind::Quoted}) {
    if (kind == Kind::Quoted) seen.clear();
    for (size_t index = 0; index < directories.size(); ++index) {
      if (directories[index].kind != kind) continue;
      const std::optional<FileIdentity> identity = identity_of(directories[index].path);
      is_kept[index] = identity && seen.insert(*identity).second;
    }
  }
  std::vector<IncludeDirectory> kept;
  for (size_t index = 0; index < directories.size(); ++index) {
    if (is_kept[index] || directories[index].kind == Kind::Embedded) kept.push_back(directories[index]);
  }
  return kept;
}

}  // namespace

/// A path that starts with '=' lies under the sysroot.
std::string Toolchain::in_sysroot(const std::string& path) const {
  return path.starts_with('=') ? options_.sysroot + path.substr(1) : path;
}

std::vector<IncludeDirectory> Toolchain::include_directories() const {
  std::vector<IncludeDirectory> directories;
  const auto add = [&](Kind kind, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) directories.push_back({kind, in_sysroot(path)});
  };
  add(Kind::Quoted, options_.quoted);
  add(Kind::User, options_.user);
  add(Kind::User, paths_in_variable("CPATH"));
  add(Kind::System, options_.system);
  add(Kind::System, paths_in_variable("C_INCLUDE_PATH"));
  if (options_.uses_standard_headers) {
    directories.push_back({Kind::Embedded});
    add(Kind::System, {uses_cross_packages() ? concat("/usr/", target_.triple, "/include") : "=/usr/local/include",
                       concat("=/usr/include/", target_.multiarch()), "=/usr/include"});
    if (!options_.sysroot.empty()) add(Kind::System, {"=/include"});
  }
  add(Kind::System, options_.last);
  return without_repeats(directories);
}

/// Where the newest GCC for the target keeps libgcc and crtbegin.o.
std::optional<std::string> Toolchain::gcc_directory() const {
  for (const char* root : {"=/usr/lib/gcc/", "/usr/lib/gcc/", "/usr/lib/gcc-cross/"}) {
    std::optional<std::pair<long, std::string>> newest;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(concat(in_sysroot(root), target_.triple), ignored)) {
      const std::pair candidate(std::strtol(entry.path().filename().c_str(), nullptr, 10), entry.path().string());
      if (is_regular_file(candidate.second + "/crtbegin.o") && (!newest || candidate > *newest)) newest = candidate;
    }
    if (newest) return newest->second;
  }
  return std::nullopt;
}

std::vector<std::string> Toolchain::library_directories() const {
  std::vector<std::string> directories = options_.prefixes;
  if (is_native()) std::ranges::copy(paths_in_variable("LIBRARY_PATH"), std::back_inserter(directories));
  if (std::optional<std::string> gcc = gcc_directory()) directories.push_back(std::move(*gcc));
  if (uses_cross_packages()) directories.push_back(concat("/usr/", target_.triple, "/lib"));
  for (const char* root : {"=/usr/lib/", "=/lib/"})
    directories.push_back(concat(in_sysroot(root), target_.multiarch()));
  if (!uses_cross_packages()) directories.insert(directories.end(), {in_sysroot("=/usr/lib"), in_sysroot("=/lib")});
  std::erase_if(directories, [](const std::string& path) { return !identity_of(path); });
  return directories;
}

std::vector<std::string> Toolchain::program_directories() const {
  std::vector<std::string> directories = options_.prefixes;
  std::ranges::copy(paths_in_variable("PATH"), std::back_inserter(directories));
  directories.emplace_back("/usr/bin");
  return directories;
}

std::optional<std::string> Toolchain::find_library_file(std::string_view name) const {
  return find_in(library_directories(), name);
}

std::optional<std::string> Toolchain::find_program(std::string_view name) const {
  if (std::optional<std::string> path = find_in(options_.prefixes, name)) return path;
  const bool serves_all_targets = name == "ld.lld" || name == "ld.mold";
  return find_in(program_directories(),
                 is_native() || serves_all_targets ? std::string(name) : concat(target_.debian_triple, '-', name));
}

std::optional<std::string> Toolchain::find_linker(std::string_view flavor) const {
  if (!flavor.empty()) return find_program(concat("ld.", flavor));
  const std::optional<std::string> gnu = find_program("ld");
  return gnu ? gnu : find_program("ld.lld");
}

std::string Toolchain::linker_package() const {
  std::string package = concat("binutils-", target_.debian_triple);
  std::ranges::replace(package, '_', '-');
  return package;
}

std::string Toolchain::library_packages() const {
  const std::string suffix = is_native() ? "" : concat('-', target_.debian_architecture, "-cross");
  return concat("libc6-dev", suffix, " libgcc-12-dev", suffix);
}

}  // namespace prism::driver
