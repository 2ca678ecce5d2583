// Vector operations that a target has no instruction for. They come down to extracting and inserting lanes, which the
// target must be able to do for lanes from 16 bits up to the size of a register.
#include "backends/codegen/legalize/context.h"
#include "middle/ir/vector.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;
using ir::Lane;

/// Which of the two halves of a wider lane is its low one.
unsigned low_side(const Context& context) { return context.is_big_endian() ? 1 : 0; }

/// How far up byte number `index` of a vector lies in its 16-bit lane.
int64_t shift_of_byte(const Context& context, unsigned index) { return index % 2 == low_side(context) ? 0 : 8; }

ValueId expand_extract(Context& context, ValueId vector, Lane lane, unsigned index) {
  if (lane == Lane::I8) {
    const ValueId pair = context.add(ir::extraction(vector, Lane::I16, index / 2));
    return shift_of_byte(context, index) ? context.apply(ShiftRightUnsigned, pair, 8) : context.apply(And, pair, 0xff);
  }
  const ValueId low = context.add(ir::extraction(vector, Lane::I32, 2 * index + low_side(context)));
  const ValueId high = context.add(ir::extraction(vector, Lane::I32, 2 * index + 1 - low_side(context)));
  return context.join_halves(Type::I64, low, high);
}

ValueId expand_insert(Context& context, ValueId vector, Lane lane, unsigned index, ValueId scalar) {
  if (lane == Lane::I8) {
    const int64_t shift = shift_of_byte(context, index);
    const ValueId kept = context.apply(And, context.add(ir::extraction(vector, Lane::I16, index / 2)), 0xff00 >> shift);
    const ValueId byte = context.apply(ShiftLeft, context.apply(And, scalar, 0xff), shift);
    return context.add(ir::insertion(vector, Lane::I16, index / 2, context.apply(Or, kept, byte)));
  }
  const Halves halves = context.halves(scalar);
  vector = context.add(ir::insertion(vector, Lane::I32, 2 * index + low_side(context), halves.low));
  return context.add(ir::insertion(vector, Lane::I32, 2 * index + 1 - low_side(context), halves.high));
}

template <class Compute>
ValueId build_by_lanes(Context& context, Lane lane, Compute compute) {
  ValueId result = context.constant(Type::V128, 0);
  for (unsigned index = 0; index < lane_count(lane); ++index) {
    const ValueId scalar = compute(index);
    result = context.add(ir::insertion(result, lane, index, scalar));
  }
  return result;
}

ValueId expand_shuffle(Context& context, const Instruction& shuffle) {
  const Uint128 mask = context.function().constant_bits(shuffle.operands[2]);
  const Lane lane = ir::shuffles_lanes(mask, Lane::I32)   ? Lane::I32
                    : ir::shuffles_lanes(mask, Lane::I16) ? Lane::I16
                                                          : Lane::I8;
  return build_by_lanes(context, lane, [&](unsigned index) {
    const unsigned from = shuffled_lane(mask, lane, index);
    return context.add(ir::extraction(shuffle.operands[from / lane_count(lane)], lane, from % lane_count(lane)));
  });
}

ValueId expand_by_lanes(Context& context, const Instruction& instruction) {
  const Lane lane = has_lane(instruction.opcode) ? lane_of(instruction) : Lane::I32;
  const unsigned size = size_of(lane);
  const bool compares = instruction.is(VectorCompare);
  const Predicate predicate = lane_predicate_of(instruction);
  const bool reads_sign = compares ? is_signed(predicate) : instruction.is(VectorShiftRightSigned);
  const auto operand = [&](unsigned side, unsigned index) {
    const ValueId value = context.add(ir::extraction(instruction.operands[side], lane, index));
    return reads_sign && size < 4 ? context.unary(size == 1 ? SignExtend8 : SignExtend16, value) : value;
  };
  return build_by_lanes(context, compares ? ir::lane_for(size) : lane, [&](unsigned index) {
    const ValueId left = operand(0, index);
    const ValueId right = is_vector_shift(instruction.opcode) ? instruction.operands[1] : operand(1, index);
    if (!compares) return context.binary(scalar_opcode(instruction.opcode, lane), left, right);
    return context.resize(context.unary(Negate, context.compare(predicate, left, right)), ir::integer_type(size), true);
  });
}

}  // namespace

ValueId expand_vector_operation(Context& context, Instruction instruction) {
  const ValueId first = instruction.operands[0];
  const Lane lane = lane_of(instruction);
  switch (instruction.opcode) {
    case VectorExtract: return expand_extract(context, first, lane, lane_index_of(instruction));
    case VectorInsert: return expand_insert(context, first, lane, lane_index_of(instruction), instruction.operands[1]);
    case VectorSplat: return build_by_lanes(context, lane, [&](unsigned) { return first; });
    case VectorShuffle: return expand_shuffle(context, instruction);
    default: return expand_by_lanes(context, instruction);
  }
}

}  // namespace prism::codegen::legalizer
