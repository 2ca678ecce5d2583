#include "frontend/llvm/vectors.h"

#include <algorithm>

#include "middle/ir/vector.h"

namespace prism::llvm {
namespace {

using ir::Opcode;

ir::Lane lane_kind(const Type* vector) {
  return ir::lane_for(vector->element->stored_size(), vector->element->is_float());
}

std::optional<Opcode> vector_opcode(Opcode scalar, ir::Lane kind) {
  for (Opcode opcode = Opcode::VectorAdd; opcode < Opcode::VectorCompare;
       opcode = static_cast<Opcode>(static_cast<unsigned>(opcode) + 1)) {
    if (ir::scalar_opcode(opcode, kind) == scalar) return opcode;
  }
  return std::nullopt;
}

/// The i32 that every lane of a register is known to hold, or none.
ValueId common_amount(Emitter& emitter, ValueId amounts, ir::Lane kind) {
  const ir::Function& function = emitter.function();
  if (function[amounts].is(Opcode::VectorSplat) && ir::lane_of(function[amounts]) == kind)
    return emitter.resize(function[amounts].operands[0], ir::Type::I32, false);
  if (!function.is_constant(amounts)) return {};
  const Uint128 bits = function.constant_bits(amounts);
  const uint64_t first = ir::lane_bits(bits, kind, 0);
  return bits == ir::splat_bits(kind, first) ? emitter.constant(ir::Type::I32, static_cast<int64_t>(first)) : ValueId();
}

/// One register of a shuffle's result. Each further source register takes one more IR shuffle.
ValueId shuffle_registers(Emitter& emitter, const ir::ValueList& sources, std::span<const uint32_t> indices,
                          ir::Lane kind) {
  const unsigned size = ir::size_of(kind), count = ir::lane_count(kind);
  const uint32_t first = indices[0] / count;
  ValueId result = sources[first];
  Uint128 mask = ir::identity_shuffle;
  const auto take_from = [&](uint32_t source, unsigned first_byte) {
    for (unsigned byte = 0; byte < ir::vector_size; ++byte) {
      const uint32_t index = indices[byte / size];
      if (index / count == source)
        mask = ir::with_lane_bits(mask, ir::Lane::I8, byte, first_byte + index % count * size + byte % size);
    }
  };
  const auto apply = [&](ValueId other) {
    const ValueId bytes =
        emitter.function().constant_from_bits(ir::Type::V128, std::exchange(mask, ir::identity_shuffle));
    result = emitter.add({Opcode::VectorShuffle, ir::Type::V128, 0, 0, {result, other, bytes}});
  };
  take_from(first, 0);
  SmallVector<uint32_t, 4> taken = {first};
  for (const uint32_t index : indices) {
    if (std::find(taken.begin(), taken.end(), index / count) != taken.end()) continue;
    take_from(taken.emplace_back(index / count), ir::vector_size);
    apply(sources[index / count]);
  }
  if (mask != ir::identity_shuffle) apply(result);
  return result;
}

}  // namespace

Value lane_of(Emitter& emitter, const Value& vector, uint64_t index) {
  const Type* type = vector.type;
  if (!type->is_in_vector_registers()) return vector.slice(type->element, type->member(index).first_part);
  ir::Function& function = emitter.function();
  const ir::Lane kind = lane_kind(type);
  const ValueId part = vector.parts[index / ir::lane_count(kind)];
  const auto within = static_cast<unsigned>(index % ir::lane_count(kind));
  if (function.is_constant(part))
    return emitter.number(type->element, ir::lane_bits(function.constant_bits(part), kind, within));
  return {type->element, {emitter.add(ir::extraction(part, kind, within))}};
}

Value with_lane(Emitter& emitter, Value vector, uint64_t index, const Value& lane) {
  if (!vector.type->is_in_vector_registers()) {
    std::copy(lane.parts.begin(), lane.parts.end(), vector.parts.begin() + vector.type->member(index).first_part);
    return vector;
  }
  ir::Function& function = emitter.function();
  const ir::Lane kind = lane_kind(vector.type);
  ValueId& part = vector.parts[index / ir::lane_count(kind)];
  const auto within = static_cast<unsigned>(index % ir::lane_count(kind));
  if (function.is_constant(part) && function.is_constant(lane.id())) {
    const auto bits = static_cast<uint64_t>(function.constant_bits(lane.id()));
    part = function.constant_from_bits(ir::Type::V128,
                                       ir::with_lane_bits(function.constant_bits(part), kind, within, bits));
  } else {
    part = emitter.add(ir::insertion(part, kind, within, lane.id()));
  }
  return vector;
}

Value make_vector(Emitter& emitter, const Type* type, const std::function<Value(uint64_t)>& lane_at) {
  Value vector = type->is_in_vector_registers() ? emitter.zero(type) : Value{type};
  for (uint64_t index = 0; index < type->count; ++index) {
    const Value lane = lane_at(index);
    if (type->is_in_vector_registers()) {
      vector = with_lane(emitter, std::move(vector), index, lane);
    } else {
      vector.append(lane);
    }
  }
  return vector;
}

Value map_lanes(Emitter& emitter, const Type* type, std::span<const Value> operands,
                const std::function<Value(std::span<const Value>)>& operation) {
  for (const Value& operand : operands) {
    if (operand.type->is_vector() && (!type->is_vector() || operand.type->count != type->count))
      emitter.fail("'", operand.type, "' and '", type, "' differ in their number of lanes");
  }
  if (!type->is_vector()) return operation(operands);
  if (type->part_count > most_parts) emitter.fail("'", type, "' has too many lanes");
  return make_vector(emitter, type, [&](uint64_t index) {
    SmallVector<Value, 3> lanes;
    for (const Value& operand : operands)
      lanes.push_back(operand.type->is_vector() ? lane_of(emitter, operand, index) : operand);
    return operation(as_span(lanes));
  });
}

Value shuffle(Emitter& emitter, const Value& left, const Value& right, std::span<const uint32_t> indices) {
  const Type* type = emitter.types.vector(left.type->element, indices.size());
  if (type->part_count > most_parts) emitter.fail("'", type, "' has too many lanes");
  const auto lane_at = [&](uint64_t index) {
    return lane_of(emitter, indices[index] < left.type->count ? left : right, indices[index] % left.type->count);
  };
  if (!type->is_in_vector_registers()) return make_vector(emitter, type, lane_at);
  const ir::Lane kind = lane_kind(type);
  if (std::ranges::count(indices, indices[0]) == std::ssize(indices))
    return {type,
            ir::ValueList(type->part_count, emitter.add(ir::lanewise(Opcode::VectorSplat, kind, lane_at(0).id())))};
  if (!left.type->is_in_vector_registers()) return make_vector(emitter, type, lane_at);
  Value sources = left, result{type};
  sources.append(right);
  for (size_t first = 0; first < indices.size(); first += ir::lane_count(kind))
    result.parts.push_back(
        shuffle_registers(emitter, sources.parts, indices.subspan(first, ir::lane_count(kind)), kind));
  return result;
}

std::optional<Value> binary_in_registers(Emitter& emitter, Opcode opcode, const Value& left, const Value& right) {
  if (!left.type->is_in_vector_registers()) return std::nullopt;
  const ir::Lane kind = lane_kind(left.type);
  const std::optional<Opcode> whole = vector_opcode(opcode, kind);
  if (!whole) return std::nullopt;
  Value result{left.type};
  for (size_t index = 0; index < left.parts.size(); ++index) {
    const ValueId second =
        ir::is_vector_shift(*whole) ? common_amount(emitter, right.parts[index], kind) : right.parts[index];
    if (!second) return std::nullopt;
    result.parts.push_back(emitter.add(ir::lanewise(*whole, kind, left.parts[index], second)));
  }
  return result;
}

std::optional<Value> compare_in_registers(Emitter& emitter, ir::Predicate predicate, const Value& left,
                                          const Value& right) {
  const Type* type = left.type;
  if (!type->is_in_vector_registers()) return std::nullopt;
  Value mask{emitter.types.vector(emitter.types.integer(type->element->width), type->count)};
  for (size_t index = 0; index < left.parts.size(); ++index)
    mask.parts.push_back(
        emitter.add(ir::lane_comparison(predicate, lane_kind(type), left.parts[index], right.parts[index])));
  const Value lanes =
      make_vector(emitter, emitter.types.vector(emitter.types.integer(1), type->count), [&](uint64_t index) {
        const ValueId lane = emitter.resize(lane_of(emitter, mask, index).id(), ir::Type::I32, false);
        return emitter.truth(emitter.binary(Opcode::And, lane, 1));
      });
  emitter.masks[lanes.id()] = {lanes, mask};
  return lanes;
}

std::optional<Value> mask_in_registers(Emitter& emitter, const Value& conditions, const Type* type) {
  const auto found = emitter.masks.find(conditions.id());
  if (found == emitter.masks.end() || !type->is_in_vector_registers()) return std::nullopt;
  const auto& [lanes, mask] = found->second;
  if (lanes.type != conditions.type || lanes.parts != conditions.parts || mask.type->width != type->width)
    return std::nullopt;
  return Value{type, mask.parts};
}

std::optional<Value> select_in_registers(Emitter& emitter, const Value& conditions, const Value& if_true,
                                         const Value& if_false) {
  std::optional<Value> result = mask_in_registers(emitter, conditions, if_true.type);
  for (size_t index = 0; result && index < result->parts.size(); ++index) {
    ValueId& part = result->parts[index];
    const ValueId difference = emitter.binary(Opcode::VectorXor, if_true.parts[index], if_false.parts[index]);
    part =
        emitter.binary(Opcode::VectorXor, if_false.parts[index], emitter.binary(Opcode::VectorAnd, difference, part));
  }
  return result;
}

}  // namespace prism::llvm
