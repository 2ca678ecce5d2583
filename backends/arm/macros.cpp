#include "backends/arm/macros.h"

#include "assembler/arm/machine.h"
#include "support/text.h"

namespace prism::arm {
namespace {

class MacroList {
 public:
  explicit MacroList(const Settings& settings)
      : settings_(settings),
        architecture_(*settings.processor().architecture),
        features_(features_in_mode(settings.processor(), settings.configuration.mode)) {}

  std::string write(const TargetFacts& facts) {
    add("__arm__ __ARMEL__ __APCS_32__ __ARM_EABI__ __VFP_FP__ __THUMB_INTERWORK__ __REGISTER_PREFIX__=");
    add("__GXX_TYPEINFO_EQUALITY_INLINE=0 __ARM_SIZEOF_MINIMAL_ENUM=", facts.short_enums ? 1 : 4);
    add("__ARM_SIZEOF_WCHAR_T=", facts.wide_char_size());
    if (facts.is_bare_metal) add("__USES_INITFINI__");
    add_architecture();
    add_integer_features();
    add_float_features();
    return std::move(words_);
  }

 private:
  template <class... Parts>
  void add(const Parts&... parts) {
    append(words_, parts..., ' ');
  }
  bool has(FeatureSet needed) const { return (features_ & needed) == needed; }

  void add_architecture() {
    const Processor& processor = settings_.processor();
    add("__ARM_ARCH=", unsigned{architecture_.version}, " __ARM_ARCH_", architecture_.macro, "__");
    if (architecture_.macro == "6KZ") add("__ARM_ARCH_6ZK__");
    if (architecture_.profile != 0) add("__ARM_ARCH_PROFILE=", int{architecture_.profile});
    if (processor.has(Feature::arm)) add("__ARM_ARCH_ISA_ARM");
    add("__ARM_ARCH_ISA_THUMB=", processor.has(Feature::thumb2) ? 2 : 1);
    if (settings_.is_thumb()) add("__thumb__ __THUMBEL__");
    if (has(Feature::thumb2)) add("__thumb2__");
    if (has(Feature::thumb2) || settings_.configuration.unified_inline_syntax) add("__ARM_ASM_SYNTAX_UNIFIED__");
    if (!settings_.is_thumb1()) add("__ARM_32BIT_STATE __GCC_ASM_FLAG_OUTPUTS__");
  }

  void add_integer_features() {
    if (has(Feature::divide)) add("__ARM_FEATURE_IDIV __ARM_ARCH_EXT_IDIV__");
    if (has(Feature::cmse)) add("__ARM_FEATURE_CMSE");
    if (has(Feature::crc)) add("__ARM_FEATURE_CRC32");
    // A bit for each size, from a byte up.
    if (has(Feature::exclusive))
      add("__ARM_FEATURE_LDREX=", has(Feature::exclusive_pair) ? 15 : has(Feature::exclusive_small) ? 7 : 4);
    if (settings_.is_thumb1()) return;

    if (has(Feature::unaligned) && settings_.configuration.unaligned_access) add("__ARM_FEATURE_UNALIGNED");
    if (has(Feature::v5)) add("__ARM_FEATURE_CLZ");
    if (has(Feature::v6)) add("__ARM_FEATURE_SAT");
    if (has(Feature::dsp)) add("__ARM_FEATURE_DSP");
    if (has(Feature::dsp) || has(Feature::v6)) add("__ARM_FEATURE_QBIT");
    if (has(Feature::dsp | Feature::v6)) add("__ARM_FEATURE_SIMD32");
    // A bit for each generation of the coprocessor instructions.
    if (!has(Feature::v8))
      add("__ARM_FEATURE_COPROC=", has(Feature::v6) ? 15 : has(Feature::v5e) ? 7 : has(Feature::v5) ? 3 : 1);
  }

  void add_float_features() {
    add(settings_.configuration.float_abi == FloatAbi::Hard ? "__ARM_PCS_VFP" : "__ARM_PCS");
    if (!settings_.has_fpu()) return add("__SOFTFP__");
    // A bit for each of half, single and double precision. gcc names half precision only beside double.
    const Processor& processor = settings_.processor();
    const bool has_doubles = processor.has(Feature::double_precision);
    add("__ARM_FP=", !has_doubles ? 4 : processor.has(Feature::half_conversion) ? 14 : 12);
    if (!has(Feature::vfp4)) return;
    add("__ARM_FEATURE_FMA __FP_FAST_FMAF __FP_FAST_FMAF32");
    if (has_doubles) add("__FP_FAST_FMA __FP_FAST_FMAF32x __FP_FAST_FMAF64 __FP_FAST_FMAL");
  }

  const Settings& settings_;
  const Architecture& architecture_;
  const FeatureSet features_;
  std::string words_;
};

}  // namespace

std::string predefined_macros(const Settings& settings, const TargetFacts& facts) {
  return MacroList(settings).write(facts);
}

}  // namespace prism::arm
