#include "backends/aarch64/facts.h"

#include "backends/platform.h"

namespace prism::aarch64 {
namespace {

// __ARM_NEON is left out: programs take it to mean that <arm_neon.h> exists.
std::string predefined_macros(const TargetFacts& facts) {
  return std::string(facts.is_big_endian() ? "__AARCH64EB__ __ARM_BIG_ENDIAN" : "__AARCH64EL__") +
         " __aarch64__ __AARCH64_CMODEL_SMALL__ __REGISTER_PREFIX__= __ARM_64BIT_STATE __ARM_PCS_AAPCS64"
         " __ARM_ARCH=8 __ARM_ARCH_8A __ARM_ARCH_ISA_A64 __ARM_ARCH_PROFILE=65 __ARM_FP=14"
         " __ARM_ALIGN_MAX_PWR=28 __ARM_ALIGN_MAX_STACK_PWR=16 __ARM_SIZEOF_MINIMAL_ENUM=4 __ARM_SIZEOF_WCHAR_T=4"
         " __ARM_FEATURE_CLZ __ARM_FEATURE_FMA __ARM_FEATURE_IDIV __ARM_FEATURE_NUMERIC_MAXMIN __ARM_FEATURE_UNALIGNED";
}

}  // namespace

void configure(Platform& platform) {
  platform.accept_only("-march=armv8-a -mabi=lp64 -mlittle-endian -mcmodel=small -mno-outline-atomics");
  platform.macros = predefined_macros(platform.facts);
  platform.linker_options = "-X -EL -m aarch64linux --fix-cortex-a53-843419";
}

}  // namespace prism::aarch64
