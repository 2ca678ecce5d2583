#include "backends/aarch64/facts.h"

#include "assembler/aarch64/instructions.h"
#include "backends/aarch64/options.h"
#include "backends/platform.h"

namespace prism::aarch64 {
namespace {

// The macros of other features, __ARM_NEON too, are left out: programs take them to mean that there are intrinsics.
std::string predefined_macros(const Options& options) {
  const Processor& processor = options.processor;
  std::string macros = concat(
      "__AARCH64EL__ __aarch64__ __AARCH64_CMODEL_SMALL__ __REGISTER_PREFIX__= __ARM_64BIT_STATE __ARM_PCS_AAPCS64"
      " __ARM_ARCH_8A __ARM_ARCH_ISA_A64 __ARM_ALIGN_MAX_PWR=28 __ARM_ALIGN_MAX_STACK_PWR=16"
      " __ARM_SIZEOF_MINIMAL_ENUM=4 __ARM_SIZEOF_WCHAR_T=4 __ARM_FEATURE_CLZ __ARM_FEATURE_IDIV __ARM_ARCH=",
      int{processor.major}, " __ARM_ARCH_PROFILE=", int{processor.profile});
  if (options.uses_floats) macros += " __ARM_FP=14 __ARM_FEATURE_FMA";
  if (options.uses_vectors) macros += " __ARM_FEATURE_NUMERIC_MAXMIN";
  if (!options.is_strictly_aligned) macros += " __ARM_FEATURE_UNALIGNED";
  if ((processor.features & Feature::lse) != 0) macros += " __ARM_FEATURE_ATOMICS";
  return macros;
}

Processor known(const std::optional<Processor>& processor, std::string_view option) {
  if (!processor) throw PlatformError{concat("unknown processor or extension in '", option, "'")};
  return *processor;
}

}  // namespace

Options read_options(std::span<const std::string> words) {
  Options options;
  bool has_architecture = false;
  for (const std::string_view word : words) {
    const std::string_view value = word.substr(word.find('=') + 1);
    const bool is_on = !word.starts_with("-mno-");
    if (word.starts_with("-march=")) {
      options.processor = known(find_architecture(value), word);
      has_architecture = true;
    } else if (word.starts_with("-mcpu=") || word.starts_with("-mtune=")) {
      const Processor cpu = known(find_cpu(value), word);
      if (word.starts_with("-mcpu=") && !has_architecture) options.processor = cpu;
    } else if (word == "-mgeneral-regs-only") {
      options.uses_floats = false;
    } else if (word.ends_with("-strict-align") || word == "-mstrict-align") {
      options.is_strictly_aligned = is_on;
    } else if (word.ends_with("-835769")) {
      options.fixes_erratum_835769 = is_on;
    } else if (word.ends_with("-843419")) {
      options.fixes_erratum_843419 = is_on;
    }
  }
  options.uses_floats &= (options.processor.features & Feature::fp) != 0;
  options.uses_vectors = options.uses_floats && (options.processor.features & Feature::simd) != 0;
  return options;
}

void configure(Platform& platform) {
  platform.accept_only(
      "-march=* -mcpu=* -mtune=* -mgeneral-regs-only -mstrict-align -mno-strict-align -mabi=lp64 -mlittle-endian -EL "
      "-mcmodel=small -moutline-atomics -mno-outline-atomics -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer "
      "-mfix-cortex-a53-835769 -mno-fix-cortex-a53-835769 -mfix-cortex-a53-843419 -mno-fix-cortex-a53-843419 "
      "-mbranch-protection=none -msign-return-address=none -mtls-dialect=desc");
  const Options options = read_options(platform.options);
  platform.facts.has_vector_registers = options.uses_vectors;
  platform.macros = predefined_macros(options);
  platform.linker_options = "-X -EL -m aarch64linux";
  if (options.fixes_erratum_843419) platform.linker_options += " --fix-cortex-a53-843419";
}

}  // namespace prism::aarch64
