// Rules for vectors. Lanes that are taken from vectors and put into another become one shuffle:
//
//     insert(insert(undefined, extract(a, 1), 0), extract(b, 0), 1)    =>    shuffle(a, b, {1, 2})
#include "middle/ir/vector.h"
#include "middle/passes/folder.h"

namespace prism::ir {

using enum Opcode;

ValueId Folder::fold_vector(const Instruction& instruction) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const auto right_is = [&](Uint128 wanted) {
    return function_.is_constant(right) && function_.constant_bits(right) == wanted;
  };
  switch (instruction.opcode) {
    case VectorExtract: return fold_extract(instruction);
    case VectorInsert: return fold_insert(instruction);
    case VectorShuffle: return fold_shuffle(instruction);
    case VectorAnd: return right_is(0) ? right : left == right || right_is(~Uint128{0}) ? left : ValueId();
    case VectorOr: return left == right || right_is(0) ? left : ValueId();
    case VectorXor: return left == right ? number(Type::V128, 0) : right_is(0) ? left : ValueId();
    case VectorAdd:
    case VectorSubtract:
    case VectorShiftLeft:
    case VectorShiftRightUnsigned:
    case VectorShiftRightSigned: return !is_float(lane_of(instruction)) && right_is(0) ? left : ValueId();
    default: return {};
  }
}

ValueId Folder::fold_extract(const Instruction& extract) {
  const Lane lane = lane_of(extract);
  const unsigned size = ir::size_of(lane), index = lane_index_of(extract);
  const Instruction source = at(extract.operands[0]);
  const auto as_extracted = [&](ValueId scalar) {
    if (type_of(scalar) != extract.type) return convert(Bitcast, extract.type, scalar);
    return size < 4 ? binary(And, scalar, low_mask(8 * size)) : scalar;
  };
  if (source.is(VectorShuffle)) {
    const Uint128 mask = function_.constant_bits(source.operands[2]);
    if (!shuffles_lanes(mask, lane)) return {};
    const unsigned from = shuffled_lane(mask, lane, index);
    return make(extraction(source.operands[from / lane_count(lane)], lane, from % lane_count(lane)));
  }
  if ((!source.is(VectorSplat) && !source.is(VectorInsert)) || ir::size_of(lane_of(source)) != size) return {};
  if (source.is(VectorSplat)) return as_extracted(source.operands[0]);
  if (lane_index_of(source) == index) return as_extracted(source.operands[1]);
  return make(extraction(source.operands[0], lane, index));
}

ValueId Folder::fold_insert(const Instruction& insert) {
  const Lane lane = lane_of(insert);
  const unsigned size = ir::size_of(lane), index = lane_index_of(insert);
  const ValueId vector = insert.operands[0];
  const ValueId scalar = size < 4 ? strip(insert.operands[1], low_mask(8 * size)) : insert.operands[1];
  const Instruction source = at(scalar);
  if (source.is(VectorExtract) && lane_of(source) == lane) {
    const uint64_t first_bytes = lane_bits(identity_shuffle, lane, lane_index_of(source));
    const uint64_t second_bytes = first_bytes + lane_bits(splat_bits(Lane::I8, vector_size), lane, 0);
    const ValueId rest = at(vector).is(Undefined) ? source.operands[0] : vector;
    return shuffle(rest, source.operands[0], with_lane_bits(identity_shuffle, lane, index, second_bytes));
  }
  return scalar == insert.operands[1] ? ValueId() : make(insertion(vector, lane, index, scalar));
}

ValueId Folder::shuffle(ValueId left, ValueId right, Uint128 mask) {
  return make({VectorShuffle, Type::V128, 0, 0, {left, right, function_.constant_from_bits(Type::V128, mask)}});
}

/// Follows each byte through the shuffles before this one. In the canonical form the first byte comes from the first
/// operand, and the second operand is the first again if only one is read.
ValueId Folder::fold_shuffle(const Instruction& shuffle) {
  const Uint128 mask = function_.constant_bits(shuffle.operands[2]);
  for (const bool looks_through : {true, false}) {
    std::array<ValueId, 2> sources;
    Uint128 merged = 0;
    unsigned index = 0;
    for (; index < vector_size; ++index) {
      unsigned byte = shuffled_byte(mask, index);
      ValueId source = shuffle.operands[byte / vector_size];
      if (const Instruction inner = at(source); looks_through && inner.is(VectorShuffle)) {
        byte = shuffled_byte(function_.constant_bits(inner.operands[2]), byte % vector_size);
        source = inner.operands[byte / vector_size];
      }
      const unsigned side = sources[0] && sources[0] != source ? 1 : 0;
      if (sources[side] && sources[side] != source) break;
      sources[side] = source;
      merged = with_lane_bits(merged, Lane::I8, index, side * vector_size + byte % vector_size);
    }
    if (index < vector_size) continue;
    if (merged == identity_shuffle) return sources[0];
    if (!sources[1]) sources[1] = sources[0];
    const bool is_same = merged == mask && sources[0] == shuffle.operands[0] && sources[1] == shuffle.operands[1];
    return is_same ? ValueId() : this->shuffle(sources[0], sources[1], merged);
  }
  return {};
}

}  // namespace prism::ir
