#include "driver/llvm_input.h"

#include <algorithm>

#include "driver/paths.h"

namespace prism::driver {

llvm::Options llvm_options(const Invocation& invocation) {
  const auto defines = [&invocation](std::string_view names) {
    return std::ranges::any_of(split(invocation.platform.macros, ' '),
                               [&](std::string_view macro) { return is_listed(names, macro); });
  };
  // The IR is the same for every C library, but ARM's triple also tells where floats are passed.
  const auto accepts_triple = [&invocation, defines](std::string_view triple) {
    const Target* target = find_target(triple);
    return target && target->architecture == invocation.target->architecture &&
           triple.ends_with("hf") == defines("__ARM_PCS_VFP");
  };
  return {.optimize = invocation.language.optimize,
          .reads_debug_info = invocation.language.debug_info,
          .has_soft_float = defines("__ARM_PCS _SOFT_FLOAT __mips_soft_float"),
          .directory = invocation.language.debug_info ? working_directory() : "",
          .accepts_triple = accepts_triple};
}

}  // namespace prism::driver
