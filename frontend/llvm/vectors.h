// Operations on vectors. What the IR can do to a whole register is done so; all else is done lane by lane.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "frontend/llvm/emitter.h"

namespace prism::llvm {

Value lane_of(Emitter& emitter, const Value& vector, uint64_t index);
Value with_lane(Emitter& emitter, Value vector, uint64_t index, const Value& lane);
Value make_vector(Emitter& emitter, const Type* type, const std::function<Value(uint64_t)>& lane_at);

/// Applies an operation on scalars to each lane, or just once if `type` is no vector. A scalar operand serves all
/// lanes.
Value map_lanes(Emitter& emitter, const Type* type, std::span<const Value> operands,
                const std::function<Value(std::span<const Value>)>& operation);

/// `indices` count the lanes of the two vectors laid end to end.
Value shuffle(Emitter& emitter, const Value& left, const Value& right, std::span<const uint32_t> indices);

// These give nothing where the operands are not in registers, or the IR has no such operation.

/// `opcode` is the one for scalars.
std::optional<Value> binary_in_registers(Emitter& emitter, ir::Opcode opcode, const Value& left, const Value& right);
std::optional<Value> compare_in_registers(Emitter& emitter, ir::Predicate predicate, const Value& left,
                                          const Value& right);
std::optional<Value> select_in_registers(Emitter& emitter, const Value& conditions, const Value& if_true,
                                         const Value& if_false);
/// The vector of `type` whose lanes have all bits set where a comparison held.
std::optional<Value> mask_in_registers(Emitter& emitter, const Value& conditions, const Type* type);

}  // namespace prism::llvm
