#include "backends/arm/facts.h"

#include "backends/platform.h"

namespace prism::arm {

bool selects_thumb(std::span<const std::string> machine_options) {
  bool is_thumb = true;
  for (const std::string& option : machine_options) is_thumb = option == "-mthumb" || (is_thumb && option != "-marm");
  return is_thumb;
}

namespace {

// __ARM_FEATURE_SIMD32 and its like are left out: programs take them to mean that <arm_acle.h> exists.
std::string predefined_macros(bool is_thumb) {
  return std::string(is_thumb ? "__thumb__ __thumb2__ __THUMBEL__ " : "") +
         "__arm__ __ARMEL__ __APCS_32__ __ARM_EABI__ __ARM_PCS_VFP __VFP_FP__ __THUMB_INTERWORK__ __REGISTER_PREFIX__="
         " __ARM_32BIT_STATE __ARM_ARCH=7 __ARM_ARCH_7A__ __ARM_ARCH_ISA_ARM __ARM_ARCH_ISA_THUMB=2"
         " __ARM_ARCH_PROFILE=65 __ARM_ASM_SYNTAX_UNIFIED__ __ARM_FP=12 __ARM_SIZEOF_MINIMAL_ENUM=4"
         " __ARM_SIZEOF_WCHAR_T=4 __ARM_FEATURE_CLZ __ARM_FEATURE_LDREX=15 __ARM_FEATURE_UNALIGNED";
}

}  // namespace

void configure(Platform& platform) {
  platform.accept_only(
      "-mthumb -marm -march=armv7-a -march=armv7-a+fp -mfloat-abi=hard -mfpu=vfpv3-d16 -mlittle-endian "
      "-mabi=aapcs-linux -mthumb-interwork -munaligned-access");
  platform.macros = predefined_macros(selects_thumb(platform.options));
  platform.linker_options = platform.facts.is_bare_metal ? "-X -m armelf" : "-X -m armelf_linux_eabi";
  platform.has_unwind_tables = false;
}

}  // namespace prism::arm
