#include "assembler/arm/processor.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/check.h"
#include "support/text.h"

namespace prism::arm {
namespace {

using F = Feature;

constexpr FeatureSet vfpv2 = F::vfp | F::double_precision;
constexpr FeatureSet vfpv3_single = F::vfp | F::vfp3;
constexpr FeatureSet vfpv3_d16 = vfpv3_single | F::double_precision;
constexpr FeatureSet fpv4_single = vfpv3_single | F::vfp4 | F::half_conversion;
constexpr FeatureSet vfpv4_d16 = fpv4_single | F::double_precision;
constexpr FeatureSet fpv5_single = fpv4_single | F::vfp5;
constexpr FeatureSet fpv5_d16 = fpv5_single | F::double_precision;
constexpr FeatureSet simd = F::d32 | F::neon;

/// Of equal ones, the first is the name that is written.
constexpr Fpu fpus[] = {
    {"softvfp", 0},
    {"vfp", vfpv2},
    {"vfpv2", vfpv2},
    {"vfpv3", vfpv3_d16 | F::d32},
    {"vfp3", vfpv3_d16 | F::d32},
    {"vfpv3-fp16", vfpv3_d16 | F::d32 | F::half_conversion},
    {"vfpv3-d16", vfpv3_d16},
    {"vfpv3-d16-fp16", vfpv3_d16 | F::half_conversion},
    {"vfpv3xd", vfpv3_single},
    {"vfpv3xd-fp16", vfpv3_single | F::half_conversion},
    {"neon", vfpv3_d16 | simd},
    {"neon-vfpv3", vfpv3_d16 | simd},
    {"neon-fp16", vfpv3_d16 | simd | F::half_conversion},
    {"vfpv4", vfpv4_d16 | F::d32},
    {"vfpv4-d16", vfpv4_d16},
    {"fpv4-sp-d16", fpv4_single},
    {"neon-vfpv4", vfpv4_d16 | simd},
    {"fpv5-sp-d16", fpv5_single},
    {"fpv5-d16", fpv5_d16},
    {"fp-armv8", fpv5_d16 | F::d32},
    {"neon-fp-armv8", fpv5_d16 | simd},
    {"crypto-neon-fp-armv8", fpv5_d16 | simd | F::crypto},
};

constexpr FeatureSet v4t = F::arm | F::thumb | F::classic;
constexpr FeatureSet v5te = v4t | F::v5 | F::v5e | F::dsp;
constexpr FeatureSet v6 = v5te | F::v6 | F::exclusive | F::unaligned;
constexpr FeatureSet v6k = v6 | F::hints | F::exclusive_small | F::exclusive_pair;
constexpr FeatureSet thumb2 = F::thumb2 | F::v6t2 | F::baseline | F::hints;
constexpr FeatureSet v7a = v6k | thumb2 | F::v7 | F::barrier;
constexpr FeatureSet v7ve = v7a | F::divide | F::arm_divide | F::multiprocessing | F::security | F::virtualization;
constexpr FeatureSet v8a = v7ve | F::v8 | F::acquire_release;
constexpr FeatureSet v6m = F::thumb | F::microcontroller | F::v5 | F::v6 | F::hints | F::barrier;
constexpr FeatureSet v7 =
    (v6m & ~F::microcontroller) | thumb2 | F::v5e | F::v7 | F::exclusive | F::exclusive_small | F::unaligned;
constexpr FeatureSet v7m = v7 | F::microcontroller | F::divide;
constexpr FeatureSet v8m =
    v6m | F::baseline | F::divide | F::exclusive | F::exclusive_small | F::acquire_release | F::cmse;

constexpr Architecture architectures[] = {
    {"armv4t", "4T", 4, 0, 2, v4t},
    {"armv5t", "5T", 5, 0, 3, v4t | F::v5},
    {"armv5te", "5TE", 5, 0, 4, v5te, vfpv2},
    {"armv5tej", "5TEJ", 5, 0, 5, v5te, vfpv2},
    {"armv6", "6", 6, 0, 6, v6, vfpv2},
    {"armv6j", "6J", 6, 0, 6, v6, vfpv2},
    {"armv6k", "6K", 6, 0, 9, v6k, vfpv2},
    {"armv6z", "6Z", 6, 0, 7, v6 | F::security, vfpv2},
    {"armv6kz", "6KZ", 6, 0, 7, v6k | F::security, vfpv2},
    {"armv6zk", "6KZ", 6, 0, 7, v6k | F::security, vfpv2},
    {"armv6t2", "6T2", 6, 0, 8, v6 | thumb2, vfpv2},
    {"armv6-m", "6M", 6, 'M', 11, v6m},
    {"armv6s-m", "6M", 6, 'M', 12, v6m},
    {"armv7", "7", 7, 0, 10, v7, vfpv3_d16},
    {"armv7-a", "7A", 7, 'A', 10, v7a, vfpv3_d16},
    {"armv7ve", "7A", 7, 'A', 10, v7ve, vfpv4_d16},
    {"armv7-r", "7R", 7, 'R', 10, v7a | F::divide, vfpv3_d16},
    {"armv7-m", "7M", 7, 'M', 10, v7m},
    {"armv7e-m", "7EM", 7, 'M', 13, v7m | F::dsp, fpv4_single},
    {"armv8-a", "8A", 8, 'A', 14, v8a, fpv5_d16 | F::d32},
    {"armv8-r", "8R", 8, 'R', 15, v8a, fpv5_d16 | F::d32},
    {"armv8-m.base", "8M_BASE", 8, 'M', 16, v8m},
    {"armv8-m.main", "8M_MAIN", 8, 'M', 17, v7m | v8m, fpv5_single},
};

constexpr Cpu cpus[] = {
    {"arm7tdmi", "armv4t", ""},
    {"arm7tdmi-s", "armv4t", ""},
    {"arm710t", "armv4t", ""},
    {"arm720t", "armv4t", ""},
    {"arm740t", "armv4t", ""},
    {"arm9", "armv4t", ""},
    {"arm9tdmi", "armv4t", ""},
    {"arm920", "armv4t", ""},
    {"arm920t", "armv4t", ""},
    {"arm922t", "armv4t", ""},
    {"arm940t", "armv4t", ""},
    {"arm10tdmi", "armv5t", ""},
    {"arm1020t", "armv5t", ""},
    {"arm9e", "armv5te", "vfp"},
    {"arm946e-s", "armv5te", "vfp"},
    {"arm966e-s", "armv5te", "vfp"},
    {"arm968e-s", "armv5te", "vfp"},
    {"arm10e", "armv5te", "vfp"},
    {"arm1020e", "armv5te", "vfp"},
    {"arm1022e", "armv5te", "vfp"},
    {"xscale", "armv5te", ""},
    {"arm926ej-s", "armv5tej", "vfp"},
    {"arm1026ej-s", "armv5tej", "vfp"},
    {"arm1136j-s", "armv6j", ""},
    {"arm1136jf-s", "armv6j", "vfp"},
    {"arm1176jz-s", "armv6kz", ""},
    {"arm1176jzf-s", "armv6kz", "vfp"},
    {"mpcorenovfp", "armv6k", ""},
    {"mpcore", "armv6k", "vfp"},
    {"arm1156t2-s", "armv6t2", ""},
    {"arm1156t2f-s", "armv6t2", "vfp"},
    {"generic-armv7-a", "armv7-a", "vfpv3-d16"},
    {"cortex-a5", "armv7-a+mp+sec", "neon-fp16"},
    {"cortex-a7", "armv7ve", "neon-vfpv4"},
    {"cortex-a8", "armv7-a+sec", "neon"},
    {"cortex-a9", "armv7-a+mp+sec", "neon-fp16"},
    {"cortex-a12", "armv7ve", "neon-vfpv4"},
    {"cortex-a15", "armv7ve", "neon-vfpv4"},
    {"cortex-a17", "armv7ve", "neon-vfpv4"},
    {"cortex-a32", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-a35", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-a53", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-a57", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-a72", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-a73", "armv8-a+crc", "neon-fp-armv8"},
    {"cortex-r4", "armv7-r", ""},
    {"cortex-r4f", "armv7-r", "vfpv3-d16"},
    {"cortex-r5", "armv7-r+idiv", "vfpv3-d16"},
    {"cortex-r7", "armv7-r+idiv", "vfpv3-d16-fp16"},
    {"cortex-r8", "armv7-r+idiv", "vfpv3-d16-fp16"},
    {"cortex-r52", "armv8-r+crc", "neon-fp-armv8"},
    {"cortex-m0", "armv6s-m", ""},
    {"cortex-m0.small-multiply", "armv6s-m", ""},
    {"cortex-m0plus", "armv6s-m", ""},
    {"cortex-m0plus.small-multiply", "armv6s-m", ""},
    {"cortex-m1", "armv6s-m", ""},
    {"cortex-m1.small-multiply", "armv6s-m", ""},
    {"cortex-m3", "armv7-m", ""},
    {"cortex-m4", "armv7e-m", "fpv4-sp-d16"},
    {"cortex-m7", "armv7e-m", "fpv5-d16"},
    {"cortex-m23", "armv8-m.base", ""},
    {"cortex-m33", "armv8-m.main+dsp", "fpv5-sp-d16"},
    {"cortex-m35p", "armv8-m.main+dsp", "fpv5-sp-d16"},
};

struct Extension {
  std::string_view name;
  FeatureSet base;  ///< What the architecture must have.
  FeatureSet adds;
  FeatureSet removes;  ///< With "no" before the name.
  bool brings_usual_fpu = false;
};

/// Those that have nothing to do with the FPU come first. The name of an FPU is an extension too.
constexpr Extension extensions[] = {
    {"dsp", F::thumb2, F::dsp, F::dsp},
    {"virt", F::v7 | F::arm, F::virtualization | F::divide | F::arm_divide, F::virtualization},
    {"idiv", F::v7 | F::arm, F::divide | F::arm_divide, F::arm_divide},
    {"sec", F::v6 | F::arm, F::security, F::security},
    {"mp", F::v7 | F::arm, F::multiprocessing, F::multiprocessing},
    {"crc", F::v8, F::crc, F::crc},
    {"os", F::microcontroller, 0, 0},
    {"fp", 0, 0, fpu_features, true},
    {"fp.dp", F::v7, fpv5_d16, F::double_precision | simd | F::crypto},
    {"fp.sp", F::v7 | F::arm, vfpv3_single, fpu_features},
    {"fpv5", F::v7, fpv5_single, F::vfp5},
    {"vfpv4-sp-d16", F::v7, fpv4_single, fpu_features},
    {"simd", F::v7 | F::arm, simd, F::neon | F::crypto, true},
    {"crypto", F::v8, simd | F::crypto, F::crypto, true},
};

constexpr std::pair<FeatureSet, std::string_view> feature_descriptions[] = {
    {F::arm, "the ARM instruction set"},
    {F::thumb, "the Thumb instruction set"},
    {F::neon, "NEON (-mfpu=neon)"},
    {F::vfp, "a floating-point unit (-mfpu)"},
    {F::thumb2, "Thumb-2"},
    {F::double_precision, "a double-precision floating-point unit"},
    {F::vfp5, "FPv5 or the ARMv8 floating-point unit"},
    {F::vfp4, "VFPv4"},
    {F::vfp3, "VFPv3"},
    {F::half_conversion, "half-precision conversions (fp16)"},
    {F::d32, "a floating-point unit with 32 double registers"},
    {F::crypto, "the cryptographic extension (+crypto)"},
    {F::crc, "the CRC extension (+crc)"},
    {F::cmse, "ARMv8-M"},
    {F::v8, "ARMv8-A or ARMv8-R"},
    {F::acquire_release, "ARMv8"},
    {F::microcontroller, "an M-profile processor"},
    {F::classic, "an A- or R-profile processor"},
    {F::dsp, "the DSP extension"},
    {F::divide | F::arm_divide, "hardware division (+idiv)"},
    {F::virtualization, "the virtualization extension (+virt)"},
    {F::security, "the security extension (+sec)"},
    {F::multiprocessing, "the multiprocessing extension (+mp)"},
    {F::v7, "ARMv7"},
    {F::barrier, "ARMv7 or ARMv6-M"},
    {F::exclusive_pair, "exclusive access to doublewords (ARMv6K, ARMv7-A or ARMv7-R)"},
    {F::exclusive_small, "exclusive access to bytes and halfwords (ARMv6K, ARMv7 or ARMv8-M)"},
    {F::exclusive, "exclusive access (ARMv6, ARMv7 or ARMv8-M)"},
    {F::baseline, "ARMv6T2 or ARMv8-M"},
    {F::v6t2, "ARMv6T2"},
    {F::hints, "ARMv6K, ARMv6T2 or ARMv6-M"},
    {F::v6, "ARMv6"},
    {F::v5e, "ARMv5TE"},
    {F::v5, "ARMv5T"},
};

template <class Entry, size_t Count>
const Entry* find_named(const Entry (&entries)[Count], std::string_view name) {
  const Entry* found = std::find_if(entries, entries + Count, [&](const Entry& entry) { return entry.name == name; });
  return found == entries + Count ? nullptr : found;
}

/// GNU as and clang also take "armv7a" and "armv8m.main".
const Architecture* find_architecture(std::string_view name) {
  for (const Architecture& architecture : architectures) {
    std::string without_dash(architecture.name);
    std::erase(without_dash, '-');
    if (name == architecture.name || name == without_dash) return &architecture;
  }
  return nullptr;
}

std::string_view before_plus(std::string_view name) { return name.substr(0, name.find('+')); }

/// Applies each "+extension" that follows the first word of `name`.
std::string apply_extensions(Processor& processor, std::string_view name) {
  for (name.remove_prefix(before_plus(name).size()); !name.empty(); name.remove_prefix(before_plus(name).size())) {
    name.remove_prefix(1);
    if (std::string error = processor.extend(before_plus(name)); !error.empty()) return error;
  }
  return {};
}

}  // namespace

std::string Processor::set_architecture(std::string_view name) {
  const Architecture* found = find_architecture(before_plus(name));
  if (!found) return concat("unknown architecture '", before_plus(name), "'");
  *this = {found, found->features};
  return apply_extensions(*this, name);
}

std::string Processor::set_cpu(std::string_view name) {
  const Cpu* cpu = find_named(cpus, before_plus(name));
  if (!cpu) return concat("unknown CPU '", before_plus(name), "'");
  const std::string error = set_architecture(cpu->architecture);
  PRISM_CHECK(error.empty());
  if (!cpu->fpu.empty()) features |= find_named(fpus, cpu->fpu)->features;
  return apply_extensions(*this, name);
}

std::string Processor::set_fpu(std::string_view name) {
  if (name == "auto") return {};
  const Fpu* fpu = find_named(fpus, name);
  if (!fpu) return concat("unknown floating-point unit '", name, "'");
  features = (features & ~fpu_features) | fpu->features;
  return {};
}

std::string Processor::extend(std::string_view extension) {
  const bool removes = extension.starts_with("no");
  const Extension* found = find_named(extensions, extension.substr(removes ? 2 : 0));
  if (found && removes) {
    features &= ~found->removes;
    return {};
  }
  const Fpu* fpu = find_named(fpus, extension);
  if (!found && !fpu) return concat("unknown extension '", extension, "'");
  FeatureSet added = found ? found->adds : fpu->features;
  if (found && found->brings_usual_fpu) added |= architecture->usual_fpu | F::vfp;
  if (extension == "fp.sp" && has(F::v8)) added |= fpv5_single;
  if ((found && !has(found->base)) || ((added & F::vfp) != 0 && architecture->usual_fpu == 0)) {
    return concat("'", architecture->name, "' has no extension '", extension, "'");
  }
  features |= added;
  return {};
}

std::string Processor::choose(std::string_view march, std::string_view mcpu, std::string_view mfpu) {
  std::string error;
  if (!mcpu.empty()) error = set_cpu(mcpu);
  if (error.empty() && !march.empty()) error = set_architecture(march);
  if (error.empty() && !mfpu.empty()) error = set_fpu(mfpu);
  return error;
}

std::string_view Processor::fpu_name() const {
  // Removing an extension can leave a unit that has no name. The largest one within it stands for it.
  const Fpu* best = fpus;
  for (const Fpu& fpu : fpus) {
    if (has(fpu.features) && std::popcount(fpu.features) > std::popcount(best->features)) best = &fpu;
  }
  return best->name;
}

std::vector<std::string_view> Processor::extension_names() const {
  std::vector<std::string_view> names;
  for (const Extension& extension : extensions) {
    const bool is_beyond = (extension.adds & ~architecture->features) != 0;
    if ((extension.adds & fpu_features) == 0 && is_beyond && has(extension.adds)) names.push_back(extension.name);
  }
  return names;
}

Processor default_processor() { return {find_named(architectures, "armv7-a"), v7a | vfpv3_d16}; }

std::string_view describe_feature(FeatureSet features) {
  for (const auto& [feature, description] : feature_descriptions) {
    if ((features & feature) != 0) return description;
  }
  PRISM_UNREACHABLE();
}

}  // namespace prism::arm
