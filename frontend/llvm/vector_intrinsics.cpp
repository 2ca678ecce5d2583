// The intrinsics that the vectorizer makes, and those that clang's headers have for a target's own instructions.
#include <algorithm>
#include <array>

#include "frontend/llvm/intrinsics.h"
#include "frontend/llvm/memory.h"
#include "frontend/llvm/operators.h"
#include "frontend/llvm/vectors.h"
#include "support/intrinsics.h"

namespace prism::llvm {
namespace {

using ir::Opcode;

/// It joins two lanes by an opcode, or else by another intrinsic.
struct Reduction {
  Spelling<22> name;
  Opcode opcode;
  Spelling<7> intrinsic = "";
};

// clang-format off
constexpr Reduction reductions[] = {
    {"vector.reduce.add", Opcode::Add}, {"vector.reduce.mul", Opcode::Multiply}, {"vector.reduce.and", Opcode::And},
    {"vector.reduce.or", Opcode::Or}, {"vector.reduce.xor", Opcode::Xor},
    {"vector.reduce.fadd", Opcode::FloatAdd}, {"vector.reduce.fmul", Opcode::FloatMultiply},
    {"vector.reduce.smin", Opcode::Call, "smin"}, {"vector.reduce.smax", Opcode::Call, "smax"},
    {"vector.reduce.umin", Opcode::Call, "umin"}, {"vector.reduce.umax", Opcode::Call, "umax"},
    {"vector.reduce.fmin", Opcode::Call, "minnum"}, {"vector.reduce.fmax", Opcode::Call, "maxnum"},
    {"vector.reduce.fminimum", Opcode::Call, "minimum"}, {"vector.reduce.fmaximum", Opcode::Call, "maximum"}};

/// An instruction's name in LLVM and in the target's table.
struct Instruction {
  Spelling<22> name;
  Spelling<19> entry;
};

constexpr Instruction instructions[] = {
    {"x86.sse2.pause", "pause"}, {"x86.sse.sfence", "sfence"}, {"x86.sse2.lfence", "lfence"},
    {"x86.sse2.mfence", "mfence"}, {"x86.sse2.clflush", "clflush"}, {"x86.sse.ldmxcsr", "mm_ldmxcsr"},
    {"x86.sse.stmxcsr", "mm_stmxcsr"}, {"x86.sse2.maskmov.dqu", "mm_maskmoveu_si128"},
    {"x86.sse.min.ps", "mm_min_ps"}, {"x86.sse.min.ss", "mm_min_ss"}, {"x86.sse.max.ps", "mm_max_ps"},
    {"x86.sse.max.ss", "mm_max_ss"}, {"x86.sse2.min.pd", "mm_min_pd"}, {"x86.sse2.min.sd", "mm_min_sd"},
    {"x86.sse2.max.pd", "mm_max_pd"}, {"x86.sse2.max.sd", "mm_max_sd"}, {"x86.sse.cmp.ps", "mm_cmp_ps"},
    {"x86.sse.cmp.ss", "mm_cmp_ss"}, {"x86.sse2.cmp.pd", "mm_cmp_pd"}, {"x86.sse2.cmp.sd", "mm_cmp_sd"},
    {"x86.sse.rcp.ps", "mm_rcp_ps"}, {"x86.sse.rcp.ss", "mm_rcp_ss"}, {"x86.sse.rsqrt.ps", "mm_rsqrt_ps"},
    {"x86.sse.rsqrt.ss", "mm_rsqrt_ss"}, {"x86.sse.movmsk.ps", "mm_movemask_ps"},
    {"x86.sse2.movmsk.pd", "mm_movemask_pd"}, {"x86.sse2.pmovmskb", "mm_movemask_epi8"},
    {"x86.sse.cvtss2si", "mm_cvtss_si32"}, {"x86.sse.cvttss2si", "mm_cvttss_si32"},
    {"x86.sse.cvtss2si64", "mm_cvtss_si64"}, {"x86.sse.cvttss2si64", "mm_cvttss_si64"},
    {"x86.sse2.cvtsd2si", "mm_cvtsd_si32"}, {"x86.sse2.cvttsd2si", "mm_cvttsd_si32"},
    {"x86.sse2.cvtsd2si64", "mm_cvtsd_si64"}, {"x86.sse2.cvttsd2si64", "mm_cvttsd_si64"},
    {"x86.sse2.cvtpd2ps", "mm_cvtpd_ps"}, {"x86.sse2.cvtps2dq", "mm_cvtps_epi32"},
    {"x86.sse2.cvttps2dq", "mm_cvttps_epi32"}, {"x86.sse2.cvtpd2dq", "mm_cvtpd_epi32"},
    {"x86.sse2.cvttpd2dq", "mm_cvttpd_epi32"}, {"x86.sse2.cvtsd2ss", "mm_cvtsd_ss"},
    {"x86.sse2.pmulh.w", "mm_mulhi_epi16"}, {"x86.sse2.pmulhu.w", "mm_mulhi_epu16"},
    {"x86.sse2.pmadd.wd", "mm_madd_epi16"}, {"x86.sse2.pavg.b", "mm_avg_epu8"}, {"x86.sse2.pavg.w", "mm_avg_epu16"},
    {"x86.sse2.psad.bw", "mm_sad_epu8"}, {"x86.sse2.packsswb", "mm_packs_epi16"},
    {"x86.sse2.packssdw", "mm_packs_epi32"}, {"x86.sse2.packuswb", "mm_packus_epi16"},
    {"x86.sse2.psll.w", "mm_sll_epi16"}, {"x86.sse2.psll.d", "mm_sll_epi32"}, {"x86.sse2.psll.q", "mm_sll_epi64"},
    {"x86.sse2.psrl.w", "mm_srl_epi16"}, {"x86.sse2.psrl.d", "mm_srl_epi32"}, {"x86.sse2.psrl.q", "mm_srl_epi64"},
    {"x86.sse2.psra.w", "mm_sra_epi16"}, {"x86.sse2.psra.d", "mm_sra_epi32"},
    {"x86.sse2.pslli.w", "mm_slli_epi16"}, {"x86.sse2.pslli.d", "mm_slli_epi32"}, {"x86.sse2.pslli.q", "mm_slli_epi64"},
    {"x86.sse2.psrli.w", "mm_srli_epi16"}, {"x86.sse2.psrli.d", "mm_srli_epi32"}, {"x86.sse2.psrli.q", "mm_srli_epi64"},
    {"x86.sse2.psrai.w", "mm_srai_epi16"}, {"x86.sse2.psrai.d", "mm_srai_epi32"}};
// clang-format on

struct MaskedAccess {
  Spelling<14> name;
  bool stores;
};

constexpr MaskedAccess masked_accesses[] = {
    {"masked.load", false}, {"masked.gather", false}, {"masked.store", true}, {"masked.scatter", true}};

/// In the order of the lanes, which is what floats need.
Value reduce(Emitter& emitter, const IntrinsicCall& call, const Reduction& reduction) {
  const bool has_start = reduction.opcode == Opcode::FloatAdd || reduction.opcode == Opcode::FloatMultiply;
  check_types(emitter, call, has_start ? "FF?" : "??");
  const Value& vector = call.arguments.back();
  if (!vector.type->is_vector() || vector.type->element != call.result())
    emitter.fail("'@llvm.", call.name, "' needs a vector of its result's type");
  Value total = has_start ? call.arguments[0] : lane_of(emitter, vector, 0);
  for (uint64_t index = has_start ? 0 : 1; index < vector.type->count; ++index) {
    const std::array pair{total, lane_of(emitter, vector, index)};
    total = reduction.opcode == Opcode::Call
                ? expand_intrinsic(emitter, {reduction.intrinsic.text(), call.prototype, pair})
                : binary(emitter, reduction.opcode, pair[0], pair[1]);
  }
  return total;
}

/// A lane that is masked off goes to a spare slot instead, which needs no branch.
Value access_masked(Emitter& emitter, const IntrinsicCall& call, bool stores) {
  check_types(emitter, call, stores ? "v?pni" : "?pni?", true);
  const size_t first = stores ? 1 : 0;
  const Value &data = call.arguments[stores ? 0 : 3], &place = call.arguments[first], &mask = call.arguments[first + 2];
  const Type* type = data.type;
  if (!type->is_vector() || type->element->width % 8 != 0 || (!stores && call.result() != type) ||
      mask.type != emitter.types.shaped_like(type, emitter.types.integer(1)) ||
      (place.type->is_vector() && place.type->count != type->count)) {
    emitter.fail("'@llvm.", call.name, "' is called with the wrong types");
  }
  const Type* element = type->element;
  const ValueId spare = emitter.add_slot(element->size, element->alignment);
  const auto stated = static_cast<uint64_t>(*emitter.function().as_constant(call.arguments[first + 1].id()));
  const ir::Access access{static_cast<uint32_t>(alignment_at(element->alignment, stated | element->stored_size()))};
  const Value result = make_vector(emitter, type, [&](uint64_t index) {
    const ValueId own = place.type->is_vector()
                            ? place.parts[index]
                            : emitter.offset(place.id(), static_cast<int64_t>(index * element->stored_size()));
    const ValueId address = emitter.select(mask.parts[index], own, spare);
    const Value lane = lane_of(emitter, data, index);
    store_value(emitter, stores ? address : spare, lane, access);
    return stores ? lane : load_value(emitter, element, address, access);
  });
  return stores ? Value{call.result()} : result;
}

std::optional<Value> add_instruction(Emitter& emitter, const IntrinsicCall& call, std::string_view name) {
  const IntrinsicTable* table = emitter.target.intrinsics;
  if (!table) return std::nullopt;
  const auto entry = std::ranges::find_if(table->entries, [&](const Intrinsic& each) { return name == each.name; });
  if (entry == table->entries.end()) return std::nullopt;
  const Type* result = call.result();
  ir::Instruction instruction{entry->has_effects ? Opcode::IntrinsicAction : Opcode::Intrinsic, result->part_type, 0,
                              static_cast<uint8_t>(entry - table->entries.begin())};
  const size_t count = std::string_view(entry->signature).size() - 1;
  const auto has_one_part = [](const Value& value) { return value.parts.size() == 1; };
  if (call.arguments.empty() != (count == 0) || call.arguments.size() > count || result->part_count > 1 ||
      !std::ranges::all_of(call.arguments, has_one_part)) {
    return std::nullopt;
  }
  // Where the target has an operand more, for the lanes that are kept, it is the only one again.
  for (size_t index = 0; index < instruction.operands.size(); ++index) {
    instruction.operands[index] = index < count ? call.arguments[std::min(index, call.arguments.size() - 1)].id()
                                                : emitter.constant(ir::Type::I32, 0);
  }
  const ValueId value = emitter.add(instruction);
  return result->part_count == 0 ? Value{result} : Value{result, {value}};
}

}  // namespace

std::optional<Value> expand_vector_intrinsic(Emitter& emitter, const IntrinsicCall& call) {
  if (const Reduction* reduction = find_intrinsic(reductions, call)) return reduce(emitter, call, *reduction);
  if (const MaskedAccess* access = find_intrinsic(masked_accesses, call))
    return access_masked(emitter, call, access->stores);
  if (const Instruction* row = find_intrinsic(instructions, call))
    return add_instruction(emitter, call, row->entry.text());
  return std::nullopt;
}

}  // namespace prism::llvm
