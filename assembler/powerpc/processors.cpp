#include "assembler/powerpc/processors.h"

#include <algorithm>
#include <array>

#include "assembler/powerpc/instructions.h"
#include "support/words.h"

namespace prism::powerpc {
namespace {

using assembler::FeatureSet;

constexpr FeatureSet hints = Feature::at_hints | Feature::y_hints;
constexpr FeatureSet classic = Feature::classic | Feature::y_hints;
constexpr FeatureSet desktop = classic | Feature::fpu | Feature::graphics;
constexpr FeatureSet ppc4xx = Feature::booke | Feature::ppc4xx | Feature::y_hints;
constexpr FeatureSet e500 = Feature::booke | Feature::e500 | Feature::isel | Feature::fpu;
constexpr FeatureSet e500mc = e500 | Feature::e500mc | Feature::graphics | Feature::at_hints;
constexpr FeatureSet power4 = Feature::classic | Feature::fpu | Feature::graphics | Feature::fsqrt | Feature::ppc64 |
                              Feature::power4 | Feature::at_hints;
constexpr FeatureSet power6 = power4 | Feature::power5 | Feature::power6 | Feature::altivec;
constexpr FeatureSet power7 = power6 | Feature::power7 | Feature::vsx | Feature::isel;
constexpr FeatureSet power8 = power7 | Feature::power8 | Feature::htm;

constexpr auto processors = std::to_array<Processor>({
    // No processor in particular: code runs on all that have floating point, and text may be for any.
    {"powerpc ppc ppc32 common com", "ppc", desktop | e500 | Feature::ppc4xx | Feature::fsqrt},
    {"601 602", "ppc", classic | Feature::fpu},
    {"603 603e 604 604e 740 750 750cl G3 e300c2 e300c3 e300", "ppc", desktop},
    {"7400 7410 7450 7455 G4", "7450", desktop | Feature::altivec},
    {"505", "ppc", classic | Feature::fpu},
    {"801 821 823 850 860 ec603e", "ppc", classic},
    {"440 464", "440", ppc4xx | Feature::isel},
    {"440fp 464fp 476 476fp", "440", ppc4xx | Feature::isel | Feature::fpu | Feature::graphics},
    {"booke", "booke", ppc4xx | Feature::fpu | Feature::graphics},
    {"8540 8548 e500 e500x2", "e500", e500 | Feature::spe | Feature::y_hints, true},
    {"e500mc", "e500mc", e500mc},
    {"e500mc64 e5500", "e5500", e500mc | Feature::ppc64},
    {"e6500", "e6500", e500mc | Feature::ppc64 | Feature::altivec},
    {"powerpc64 ppc64 620 630 power3 rs64", "ppc64", desktop | Feature::fsqrt | Feature::ppc64},
    {"power4 pwr4", "power4", power4},
    {"970 G5 cell", "cell", power4 | Feature::altivec},
    {"power5 power5+ pwr5 pwr5x", "power5", power4 | Feature::power5},
    {"power6 power6x pwr6", "power6", power6},
    {"power7 pwr7", "power7", power7},
    {"power8 pwr8 powerpc64le", "power8", power8},
    {"power9 pwr9 power10 pwr10", "power9", power8 | Feature::power9},
});

}  // namespace

const Processor* find_processor(std::string_view name) {
  const auto* found =
      std::ranges::find_if(processors, [&](const Processor& processor) { return is_listed(processor.names, name); });
  return found == processors.end() ? nullptr : found;
}

std::optional<FeatureSet> features_after(FeatureSet features, std::string_view name) {
  // What would change the meaning of a mnemonic is left out.
  if (name == "any") return features | ~(hints | Feature::classic | Feature::e500mc | Feature::spe);
  if (name == "altivec") return features | Feature::altivec;
  if (name == "vsx") return features | Feature::altivec | Feature::vsx;
  if (name == "spe") return features | Feature::spe;
  if (name == "htm") return features | Feature::htm;
  const Processor* processor = find_processor(name);
  if (!processor) return std::nullopt;
  return processor->features;
}

}  // namespace prism::powerpc
