#include "backends/aarch64/facts.h"

#include "assembler/aarch64/instructions.h"
#include "backends/aarch64/settings.h"
#include "backends/platform.h"

namespace prism::aarch64 {
namespace {

// The macros of other features, __ARM_NEON too, are left out: programs take them to mean that there are intrinsics.
std::string predefined_macros(const Settings& settings) {
  const Processor& processor = settings.processor;
  std::string macros = concat(
      "__AARCH64EL__ __aarch64__ __AARCH64_CMODEL_SMALL__ __REGISTER_PREFIX__= __ARM_64BIT_STATE __ARM_PCS_AAPCS64"
      " __ARM_ARCH_8A __ARM_ARCH_ISA_A64 __ARM_ALIGN_MAX_PWR=28 __ARM_ALIGN_MAX_STACK_PWR=16"
      " __ARM_SIZEOF_MINIMAL_ENUM=4 __ARM_SIZEOF_WCHAR_T=4 __ARM_FEATURE_CLZ __ARM_FEATURE_IDIV __ARM_ARCH=",
      int{processor.major}, " __ARM_ARCH_PROFILE=", int{processor.profile});
  if (settings.uses_floats) macros += " __ARM_FP=14 __ARM_FEATURE_FMA";
  if (settings.uses_vectors) macros += " __ARM_FEATURE_NUMERIC_MAXMIN";
  if (!settings.is_strictly_aligned) macros += " __ARM_FEATURE_UNALIGNED";
  if ((processor.features & Feature::lse) != 0) macros += " __ARM_FEATURE_ATOMICS";
  return macros;
}

}  // namespace

void configure(Platform& platform) {
  platform.accept_only(
      "-march=* -mcpu=* -mtune=* -mgeneral-regs-only -mstrict-align -mno-strict-align -mabi=lp64 -mlittle-endian -EL "
      "-mcmodel=small -moutline-atomics -mno-outline-atomics -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer "
      "-mfix-cortex-a53-835769 -mno-fix-cortex-a53-835769 -mfix-cortex-a53-843419 -mno-fix-cortex-a53-843419 "
      "-mbranch-protection=none -msign-return-address=none -mtls-dialect=desc");
  const Settings settings = read_settings(platform.options);
  platform.facts.has_vector_registers = settings.uses_vectors;
  platform.macros = predefined_macros(settings);
  platform.linker_options = "-X -EL -m aarch64linux";
  if (settings.fixes_erratum_843419) platform.linker_options += " --fix-cortex-a53-843419";
}

}  // namespace prism::aarch64
