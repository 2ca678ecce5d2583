#include "driver/toolchain.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "driver/error.h"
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

Toolchain::Toolchain(const Invocation& invocation)
    : invocation_(invocation), target_(*invocation.target), options_(invocation.search) {
  if (!target_.is_bare_metal()) return;
  for (const BareMetalLibrary& candidate : bare_metal_candidates()) {
    if (!is_regular_file(candidate.root + "/include/stdio.h")) continue;
    library_ = {is_regular_file(candidate.root + "/include/picolibc.h"), candidate.root};
    break;
  }
}

/// newlib comes first unless picolibc is asked for. Arm's own toolchain has its library beside its linker.
std::vector<BareMetalLibrary> Toolchain::bare_metal_candidates() const {
  if (!options_.sysroot.empty()) return {{false, options_.sysroot}, {false, options_.sysroot + "/usr"}};
  std::vector<BareMetalLibrary> candidates;
  if (!options_.wants_picolibc) {
    for (const char* root : {"/usr/lib/", "/usr/"}) candidates.push_back({false, concat(root, target_.triple)});
    const std::string linker = find_program("ld").value_or("/usr/bin/");
    const std::string folder = linker.substr(0, linker.rfind('/'));
    if (folder != "/usr/bin") candidates.push_back({false, concat(folder, "/../", target_.triple)});
  }
  if (!options_.wants_nano) {
    candidates.push_back({true, concat("/usr/lib/picolibc/", target_.triple)});
    if (target_.debian_triple != target_.triple)
      candidates.push_back({true, concat("/usr/lib/picolibc/", target_.debian_triple)});
  }
  return candidates;
}

/// A path that starts with '=' lies under the sysroot.
std::string Toolchain::in_sysroot(const std::string& path) const {
  return path.starts_with('=') ? options_.sysroot + path.substr(1) : path;
}

std::vector<std::string> Toolchain::standard_header_directories() const {
  if (target_.is_bare_metal()) {
    if (!library_) return {};
    const std::string headers = library_->root + "/include";
    if (options_.wants_nano) return {headers + "/nano", headers + "/newlib-nano", headers};
    return {headers};
  }
  const std::string cross = concat("/usr/", target_.triple, "/include"),
                    multiarch = concat("=/usr/include/", target_.multiarch());
  if (!options_.sysroot.empty()) return {"=/usr/local/include", multiarch, "=/usr/include", "=/include"};
  // The host's own headers are glibc's.
  if (target_.uses_musl()) return {cross, multiarch};
  return {is_native() ? "/usr/local/include" : cross, multiarch, "/usr/include"};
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
    // musl's headers stand on their own, and so do picolibc's.
    const bool comes_first = target_.uses_musl() || (library_ && library_->is_picolibc);
    if (!comes_first) directories.push_back({Kind::Embedded});
    add(Kind::System, standard_header_directories());
    if (comes_first) directories.push_back({Kind::Embedded});
  }
  add(Kind::System, options_.last);
  return without_repeats(directories);
}

std::optional<std::string> Toolchain::gcc_directory() const {
  if (!options_.wants_libgcc.value_or(!target_.is_bare_metal())) return std::nullopt;
  std::vector<std::string> places;
  for (const char* root : {"=/usr/lib/gcc/", "/usr/lib/gcc/", "/usr/lib/gcc-cross/"})
    places.push_back(concat(in_sysroot(root), target_.triple));
  // As musl-gcc has it, the libgcc that was built for glibc serves musl too.
  if (target_.uses_musl()) {
    for (const char* root : {"/usr/lib/gcc/", "/usr/lib/gcc-cross/"})
      places.push_back(concat(root, target_.debian_triple));
  }
  for (const std::string& place : places) {
    std::optional<std::pair<long, std::string>> newest;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(place, ignored)) {
      std::pair candidate(std::strtol(entry.path().filename().c_str(), nullptr, 10), entry.path().string());
      if (invocation_.platform.multilib != "." && target_.is_bare_metal())
        append(candidate.second, '/', invocation_.platform.multilib);
      if (is_regular_file(candidate.second + "/crtbegin.o") && (!newest || candidate > *newest)) newest = candidate;
    }
    if (newest) return newest->second;
  }
  if (options_.wants_libgcc) fail("cannot find gcc's libgcc in ", join(places, ", "));
  return std::nullopt;
}

/// Whether they exist or not.
std::vector<std::string> Toolchain::c_library_directories() const {
  std::vector<std::string> directories;
  if (target_.is_bare_metal()) {
    if (!library_) return {};
    // A library that was built in one variant has no folder for it. In any other, the top folder's code would link and
    // fail to run.
    const std::string& multilib = invocation_.platform.multilib;
    const std::string top = library_->root + "/lib";
    const bool has_variants = multilib != "." && identity_of(concat(top, '/', multilib.substr(0, multilib.find('/'))));
    return {has_variants ? concat(top, '/', multilib) : top};
  }
  if (uses_cross_packages()) directories.push_back(concat("/usr/", target_.triple, "/lib"));
  for (const char* root : {"=/usr/lib/", "=/lib/"})
    directories.push_back(concat(in_sysroot(root), target_.multiarch()));
  if (uses_cross_packages()) return directories;
  if (invocation_.facts.pointer_size == 8 && !options_.sysroot.empty())
    directories.insert(directories.end(), {in_sysroot("=/usr/lib64"), in_sysroot("=/lib64")});
  directories.insert(directories.end(), {in_sysroot("=/usr/lib"), in_sysroot("=/lib")});
  return directories;
}

std::vector<std::string> Toolchain::library_directories() const {
  std::vector<std::string> directories = options_.prefixes;
  if (is_native()) std::ranges::copy(paths_in_variable("LIBRARY_PATH"), std::back_inserter(directories));
  if (std::optional<std::string> gcc = gcc_directory()) directories.push_back(std::move(*gcc));
  std::ranges::copy(c_library_directories(), std::back_inserter(directories));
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

std::vector<std::string> Toolchain::program_names(std::string_view name) const {
  if (is_native() || is_listed("ld.lld ld.mold", name)) return {std::string(name)};
  std::vector<std::string> names = {concat(target_.triple, '-', name)};
  const Platform& platform = invocation_.platform;
  if (target_.is_bare_metal()) names.push_back(concat(platform.processor, '-', platform.environment, '-', name));
  if (target_.debian_triple != target_.triple) names.push_back(concat(target_.debian_triple, '-', name));
  // The host's tools know its sibling too.
  const Target* host = host_target();
  if (host && (target_.architecture == host->architecture ||
               is_listed(host->architecture->names, target_.architecture->sibling)))
    names.emplace_back(name);
  return names;
}

std::optional<std::string> Toolchain::find_program(std::string_view name) const {
  if (std::optional<std::string> path = find_in(options_.prefixes, name)) return path;
  const std::vector<std::string> directories = program_directories();
  for (const std::string& full_name : program_names(name)) {
    if (std::optional<std::string> path = find_in(directories, full_name)) return path;
  }
  return std::nullopt;
}

std::optional<std::string> Toolchain::find_linker() const {
  if (!invocation_.link.flavor.empty()) return find_program("ld." + invocation_.link.flavor);
  const std::optional<std::string> gnu = find_program("ld");
  return gnu ? gnu : find_program("ld.lld");
}

bool Toolchain::has_c_library() const {
  return find_in(c_library_directories(), target_.is_bare_metal() ? "libc.a" : "crti.o").has_value();
}

std::string Toolchain::linker_package() const {
  if (is_listed("lld mold", invocation_.link.flavor)) return invocation_.link.flavor;
  std::string package = concat("binutils-", target_.debian_triple);
  std::ranges::replace(package, '_', '-');
  return package;
}

std::string Toolchain::library_package() const {
  if (target_.is_bare_metal()) {
    const std::string_view packages = options_.wants_picolibc ? target_.picolibc_package : target_.newlib_package;
    return std::string(packages.empty() && !options_.wants_nano ? target_.picolibc_package : packages);
  }
  const bool is_foreign = !host_target() || host_target()->debian_architecture != target_.debian_architecture;
  if (target_.uses_musl()) return is_foreign ? concat("musl-dev:", target_.debian_architecture) : "musl-dev";
  return is_foreign ? concat("libc6-dev-", target_.debian_architecture, "-cross") : "libc6-dev";
}

std::string Toolchain::explain_missing_linker() const {
  const std::string& flavor = invocation_.link.flavor;
  std::vector<std::string> names = program_names(flavor.empty() ? "ld" : "ld." + flavor);
  if (flavor.empty()) names.emplace_back("ld.lld");
  return concat("cannot find a linker for ", target_.triple, ": looked for ", join(names, ", "), " in ",
                join(program_directories(), ":"), "; on Debian, install ", linker_package());
}

std::string Toolchain::explain_missing_library(std::string_view file) const {
  std::vector<std::string> places = c_library_directories();
  if (target_.is_bare_metal() && !library_)
    std::ranges::transform(bare_metal_candidates(), std::back_inserter(places), &BareMetalLibrary::root);
  std::string text = concat("cannot find ", file, " for ", target_.triple, " in ", join(places, ", "));
  if (library_) return text;
  const std::string package = library_package();
  append(text, package.empty() ? "; name a newlib or a picolibc with --sysroot=" : "; on Debian, install ", package);
  if (target_.is_bare_metal()) text += ", or link with -nostdlib -lgcc";
  return text;
}

}  // namespace prism::driver
