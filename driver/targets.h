// The list of targets.
#pragma once

#include <span>
#include <string_view>

#include "backends/backend.h"
#include "backends/platform.h"
#include "driver/link/float_abi.h"

namespace prism::driver {

struct Family {
  void (*configure)(Platform& platform) = nullptr;
  codegen::TargetFactory make_backend = nullptr;
  const FloatAbiAttribute* float_abi = nullptr;  ///< If it has more than one.
};

/// What the triples of one processor and byte order share, whatever the system.
struct Architecture {
  Family family;
  const TargetFacts* facts = nullptr;
  std::string_view names;  ///< What the first part of a triple may be, as `is_listed` reads it.
  /// An option that asks for another architecture, such as -m32, and that architecture's name.
  std::string_view switching_option, sibling;
};

struct Target {
  std::string_view triple;
  const Architecture* architecture = nullptr;
  std::string_view environments;  ///< What the last part of the triple may be.
  std::string_view loader;
  std::string_view debian_architecture;  ///< Of the C library's packages.
  /// The prefix of Debian's binary utilities and cross packages that serve it.
  std::string_view debian_triple = triple;
  std::string_view picolibc_package = "", newlib_package = "";

  bool uses_musl() const { return environments.starts_with("musl"); }
  bool is_bare_metal() const { return loader.empty(); }
  TargetFacts facts() const;
  /// The name of its folders in /usr/lib and /usr/include.
  std::string multiarch() const;
};

std::span<const Target> all_targets();

/// Also knows spellings such as "amd64-pc-linux-gnu" and "aarch64-elf". Gives null for an unknown triple.
const Target* find_target(std::string_view triple);

/// The target of the same system on the architecture's sibling, or null.
const Target* sibling_of(const Target& target);

/// Null on a machine that is none of the targets.
const Target* host_target();

}  // namespace prism::driver
