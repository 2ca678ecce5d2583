#include "assembler/aarch64/processor.h"

#include <algorithm>

#include "assembler/aarch64/instructions.h"
#include "support/words.h"

namespace prism::aarch64 {
namespace {

using assembler::FeatureSet;

constexpr FeatureSet with_simd = Feature::fp | Feature::simd, cryptography = Feature::aes | Feature::sha2;
constexpr FeatureSet v8_0 = with_simd;
constexpr FeatureSet v8_1 = v8_0 | Feature::crc | Feature::lse | Feature::lor | Feature::rdma;
constexpr FeatureSet v8_3 = v8_1 | Feature::rcpc | Feature::pauth | Feature::jscvt;
constexpr FeatureSet v8_4 = v8_3 | Feature::rcpc2 | Feature::flagm | Feature::dotprod;
constexpr FeatureSet v8_5 = v8_4 | Feature::flagm2 | Feature::frintts | Feature::sb | Feature::predres;
constexpr FeatureSet v8_7 = v8_5 | Feature::wfxt;
/// What the cores of ARMv8.2 have in common.
constexpr FeatureSet v8_2_core = v8_1 | Feature::fp16 | Feature::rcpc | Feature::dotprod;

/// A list of names with their version and features.
struct Model {
  std::string_view names;
  uint8_t major;
  FeatureSet features;
};

constexpr Model architectures[] = {
    {"armv8-a", 8, v8_0},
    {"armv8.1-a armv8.2-a", 8, v8_1},
    {"armv8.3-a", 8, v8_3},
    {"armv8.4-a armv8-r", 8, v8_4},
    {"armv8.5-a armv8.6-a", 8, v8_5},
    {"armv8.7-a armv8.8-a", 8, v8_7},
    {"armv9-a armv9.1-a", 9, v8_5 | Feature::fp16},
    {"armv9.2-a armv9.3-a", 9, v8_7 | Feature::fp16},
};

constexpr Model cpus[] = {
    {"generic xgene1", 8, v8_0},
    {"cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 cortex-a57.cortex-a53 cortex-a72.cortex-a53 "
     "cortex-a73.cortex-a35 cortex-a73.cortex-a53",
     8, v8_0 | Feature::crc},
    {"thunderx* octeontx* emag exynos-m1 falkor qdf24xx", 8, v8_0 | Feature::crc | cryptography},
    {"cortex-a55 cortex-a65* cortex-a75* cortex-a76* cortex-a77 cortex-a78* cortex-x1 neoverse-e1 neoverse-n1 ares", 8,
     v8_2_core},
    {"a64fx tsv110", 8, v8_1 | Feature::fp16},
    {"neoverse-v1 neoverse-512tvb zeus saphira cortex-r82", 8, v8_4 | Feature::fp16},
    {"ampere1", 8, v8_5},
    {"cortex-a510 cortex-a710 cortex-x2 neoverse-n2 neoverse-v2 demeter", 9, v8_5 | Feature::fp16 | Feature::memtag},
};

struct Extension {
  std::string_view names;
  FeatureSet own;
  FeatureSet needed = 0;
};

constexpr Extension extensions[] = {
    {"fp", Feature::fp},
    {"simd", Feature::simd, Feature::fp},
    {"crc", Feature::crc},
    {"lse", Feature::lse},
    {"lor", Feature::lor},
    {"rdma rdm", Feature::rdma, with_simd},
    {"fp16", Feature::fp16, Feature::fp},
    {"rcpc", Feature::rcpc},
    {"pauth", Feature::pauth},
    {"flagm", Feature::flagm},
    {"sb", Feature::sb},
    {"predres", Feature::predres},
    {"memtag", Feature::memtag},
    {"dotprod", Feature::dotprod, with_simd},
    {"crypto", cryptography, with_simd},
    {"aes", Feature::aes, with_simd},
    {"sha2", Feature::sha2, with_simd},
    {"sha3", Feature::sha3, with_simd | Feature::sha2},
    // These bring only system registers and hints, which are always known, or instructions that are not in the tables.
    {"pan ras profile rng ssbs sm4 tme ls64 mops hbc i8mm bf16 compnum", 0},
    {"fp16fml sve* f32mm f64mm sme*", 0, with_simd | Feature::fp16},
};

std::optional<Processor> find(std::span<const Model> models, std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '+');
  if (parts.empty()) return std::nullopt;
  const auto model = std::ranges::find_if(models, [&](const Model& each) { return is_listed(each.names, parts[0]); });
  if (model == models.end()) return std::nullopt;
  Processor processor;
  processor.major = model->major;
  processor.profile = parts[0] == "armv8-r" || parts[0] == "cortex-r82" ? 'R' : 'A';
  processor.features = model->features;
  for (std::string_view extension : std::span(parts).subspan(1)) {
    if (!apply_extension(processor, extension)) return std::nullopt;
  }
  return processor;
}

}  // namespace

Processor::Processor() : features(v8_0) {}

std::optional<Processor> find_architecture(std::string_view name) { return find(architectures, name); }
std::optional<Processor> find_cpu(std::string_view name) { return find(cpus, name); }

bool apply_extension(Processor& processor, std::string_view name) {
  const bool is_removed = name.starts_with("no");
  name.remove_prefix(is_removed ? 2 : 0);
  const auto* found =
      std::ranges::find_if(extensions, [&](const Extension& each) { return is_listed(each.names, name); });
  if (found == std::end(extensions)) return false;
  if (!is_removed) {
    processor.features |= found->own | found->needed;
    return true;
  }
  processor.features &= ~found->own;
  for (const Extension& other : extensions) {
    if ((other.needed & found->own) != 0) processor.features &= ~other.own;
  }
  return true;
}

}  // namespace prism::aarch64
