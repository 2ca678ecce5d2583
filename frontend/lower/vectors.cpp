// GNU vectors. One that the target keeps in a register is a v128, and the common operators work on all its lanes at
// once. Any other lies in memory, and is worked on lane by lane.
#include "frontend/lower/function_lowering.h"
#include "middle/ir/vector.h"

namespace prism::frontend {
namespace {

using ir::Opcode;

ir::Lane lane_kind(const Type* element) { return ir::lane_for(element->size(), element->is_floating()); }

}  // namespace

Place FunctionLowering::in_memory(Value value, const Type* type) {
  return is_handled_by_address(type) ? place_at(value.first, type) : copy_to_slot(emitter_, value, type);
}

Value FunctionLowering::reinterpret(Value value, const Type* from, const Type* to) {
  if (from->is_register_vector && to->is_register_vector) return value;
  return load_from(emitter_, part_of(emitter_, in_memory(value, from), 0, to->plain));
}

ValueId FunctionLowering::lane(Value vector, const Type* type, uint64_t index) {
  const Type* element = type->element;
  if (!type->is_register_vector)
    return load_from(emitter_, part_of(emitter_, place_at(vector.first, type), index * element->size(), element)).first;
  const ValueId value = emitter_.add(ir::extraction(vector.first, lane_kind(element), index));
  return element->is_signed() && element->is_integer() ? extend_low_bits(emitter_, value, element->width(), true)
                                                       : value;
}

void FunctionLowering::set_lane(Value& vector, const Type* type, uint64_t index, ValueId value) {
  const Type* element = type->element;
  if (type->is_register_vector) {
    vector = emitter_.add(ir::insertion(vector.first, lane_kind(element), index, value));
  } else {
    store_to(emitter_, part_of(emitter_, place_at(vector.first, type), index * element->size(), element), value);
  }
}

Value FunctionLowering::splat(const Type* type, ValueId value) {
  if (!type->is_register_vector) return make_vector(type, [&](uint64_t) { return value; });
  return emitter_.add(ir::lanewise(Opcode::VectorSplat, lane_kind(type->element), value));
}

Value FunctionLowering::vector_unary(const Expr* operation, Value operand) {
  const Type* type = operation->type;
  const Type* element = type->element;
  const bool negates = operation->is(ExprKind::Negate);
  if (!type->is_register_vector) {
    return make_vector(type, [&](uint64_t index) {
      const ValueId value = lane(operand, type, index);
      return negates ? scalar_negation(emitter_, element, value, true) : scalar_complement(emitter_, element, value);
    });
  }
  const ir::Lane kind = lane_kind(element);
  if (negates && element->is_integer())
    return emitter_.add(
        ir::lanewise(Opcode::VectorSubtract, kind, emitter_.constant(ir::Type::V128, 0), operand.first));
  const Uint128 flipped = ir::splat_bits(kind, negates ? uint64_t{1} << (8 * element->size() - 1) : UINT64_MAX);
  return emitter_.binary(Opcode::VectorXor, operand.first, function_.constant_from_bits(ir::Type::V128, flipped));
}

/// Gives none for what the IR has only on scalars: dividing integers, and shifting each lane by an amount of its own.
ValueId FunctionLowering::whole_vector_binary(Operator op, const Type* element, ValueId left, ValueId right) {
  const ir::Lane kind = lane_kind(element);
  const auto emit = [&](Opcode opcode, ValueId second) {
    return emitter_.add(ir::lanewise(opcode, kind, left, second));
  };
  if (is_comparison(op)) return emitter_.add(ir::lane_comparison(predicate_of(op, element), kind, left, right));
  if (is_shift(op)) {
    if (!function_[right].is(Opcode::VectorSplat) || ir::lane_of(function_[right]) != kind) return {};
    const ValueId amount = emitter_.resize(function_[right].operands[0], ir::Type::I32, false);
    if (op == Operator::ShiftLeft) return emit(Opcode::VectorShiftLeft, amount);
    return emit(element->is_signed() ? Opcode::VectorShiftRightSigned : Opcode::VectorShiftRightUnsigned, amount);
  }
  switch (op) {
    case Operator::Add: return emit(Opcode::VectorAdd, right);
    case Operator::Subtract: return emit(Opcode::VectorSubtract, right);
    case Operator::Multiply: return emit(Opcode::VectorMultiply, right);
    case Operator::Divide: return element->is_floating() ? emit(Opcode::VectorDivide, right) : ValueId();
    case Operator::And: return emit(Opcode::VectorAnd, right);
    case Operator::Or: return emit(Opcode::VectorOr, right);
    case Operator::Xor: return emit(Opcode::VectorXor, right);
    default: return {};
  }
}

Value FunctionLowering::vector_binary(const Expr* operation, Value left, Value right) {
  const Type* type = operation->left->type;
  if (type->is_register_vector) {
    if (const ValueId whole = whole_vector_binary(operation->op, type->element, left.first, right.first)) return whole;
  }
  return make_vector(operation->type, [&](uint64_t index) {
    const ValueId first = lane(left, type, index);
    const ValueId result = scalar_binary(emitter_, operation->op, type->element, first, lane(right, type, index), true);
    if (!is_comparison(operation->op)) return result;
    return emitter_.resize(emitter_.unary(Opcode::Negate, result), ir_type(operation->type->element), true);
  });
}

/// The inputs are laid end to end, and each lane of the mask indexes them.
Value FunctionLowering::lower_shuffle(const Expr* call) {
  const Type* type = call->type;
  const size_t input_count = call->arguments.size() - 1;
  const Place inputs{type, emitter_.add_slot(input_count * type->size(), type->alignment()), type->alignment()};
  for (size_t index = 0; index < input_count; ++index) {
    initialize_from(part_of(emitter_, inputs, index * type->size(), type), call->arguments[index], type->size());
  }
  const Expr* mask = call->arguments.back();
  const Value choices = value_of(mask);
  at(call->location);
  return make_vector(type, [&](uint64_t index) {
    const ValueId choice = emitter_.resize(lane(choices, mask->type, index), function_.word_type(), false);
    const ValueId within = emitter_.binary(Opcode::And, choice, static_cast<int64_t>(input_count * type->length - 1));
    const ValueId offset = emitter_.binary(Opcode::Multiply, within, static_cast<int64_t>(type->element->size()));
    return load_from(emitter_, place_at(emitter_.binary(Opcode::PointerAdd, inputs.address, offset), type->element))
        .first;
  });
}

}  // namespace prism::frontend
