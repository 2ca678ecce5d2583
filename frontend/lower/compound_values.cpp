// Operators and conversions on values of any type. A complex number is two values, and a vector is worked on lane by
// lane in memory.
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/operators.h"

namespace prism::frontend {

using ir::Opcode;

Value FunctionLowering::convert(Value value, const Type* from, const Type* to) {
  if (from->plain == to->plain) return value;
  if (from->is_simple() && to->is_simple()) return convert_scalar(emitter_, value.first, from, to);
  if (from->is_vector() || to->is_vector()) {
    if (!from->is_vector()) {
      const Place vector = temporary(emitter_, to->plain);
      store_to(emitter_, part_of(emitter_, vector, 0, from->plain), value);
      return vector.address;
    }
    return load_from(emitter_, part_of(emitter_, place_at(value.first, from), 0, to->plain));
  }
  if (!to->is_complex())
    return to->is_bool() ? truth_of(value) : convert_scalar(emitter_, value.first, from->element, to);
  if (!from->is_complex())
    return {convert_scalar(emitter_, value.first, from, to->element), emitter_.constant(ir_type(to->element), 0)};
  const ValueId real = convert_scalar(emitter_, value.first, from->element, to->element);
  return {real, convert_scalar(emitter_, value.second, from->element, to->element)};
}

ValueId FunctionLowering::lane(Value vector, const Type* type, uint64_t index) {
  return load_from(emitter_,
                   part_of(emitter_, place_at(vector.first, type), index * type->element->size(), type->element))
      .first;
}

Value FunctionLowering::unary(const Expr* operation, Value operand) {
  const Type* type = operation->type;
  const Type* part = type->is_simple() ? type : type->element;
  const bool negates = operation->is(ExprKind::Negate);
  if (type->is_complex()) {
    const ValueId real = negates ? scalar_negation(emitter_, part, operand.first, true) : operand.first;
    return {real, scalar_negation(emitter_, part, operand.second, true)};
  }
  const auto compute = [&](ValueId value) {
    return negates ? scalar_negation(emitter_, part, value, job_.wraps || type->is_vector())
                   : scalar_complement(emitter_, part, value);
  };
  if (type->is_simple()) return compute(operand.first);
  return make_vector(type, [&](uint64_t index) { return compute(lane(operand, type, index)); });
}

Value FunctionLowering::binary(const Expr* operation, Value left, Value right) {
  const Type* type = operation->left->type;
  if (left.second || right.second) return complex_binary(operation, left, right);
  if (!type->is_vector()) {
    const ValueId result = scalar_binary(emitter_, operation->op, type, left.first, right.first, job_.wraps);
    if (operation->is_exact) function_[result].flags |= ir::flag::Exact;
    return result;
  }
  return make_vector(operation->type, [&](uint64_t index) {
    const ValueId first = lane(left, type, index);
    const ValueId result = scalar_binary(emitter_, operation->op, type->element, first, lane(right, type, index), true);
    if (!is_comparison(operation->op)) return result;
    return emitter_.resize(emitter_.unary(Opcode::Negate, result), ir_type(operation->type->element), true);
  });
}

/// A real operand has no second value.
Value FunctionLowering::complex_binary(const Expr* operation, Value left, Value right) {
  const Type* type = (left.second ? operation->left : operation->right)->type;
  const Operator op = operation->op;
  const auto compute = [&](ValueId first, ValueId second) {
    return scalar_binary(emitter_, op, type->element, first, second, true);
  };
  const bool both_are_complex = left.second && right.second;
  if (both_are_complex && op == Operator::Multiply) return complex_product(type, left, right);
  if (both_are_complex && op == Operator::Divide) return complex_quotient(type, left, right);
  const ValueId real = compute(left.first, right.first);
  if (is_comparison(op))
    return emitter_.binary(op == Operator::Equal ? Opcode::And : Opcode::Or, real, compute(left.second, right.second));
  if (both_are_complex) return {real, compute(left.second, right.second)};
  if (op >= Operator::Multiply)
    return {real, left.second ? compute(left.second, right.first) : compute(left.first, right.second)};
  if (left.second) return {real, left.second};
  return {real, op == Operator::Add ? right.second : scalar_negation(emitter_, type->element, right.second, true)};
}

Value FunctionLowering::call_complex_helper(Operator op, const Type* type, Value left, Value right) {
  ir::Signature signature{passings_.passing_of(type, ir::PassingRole::Result)};
  signature.parameters.assign(signature.named_count = 4,
                              passings_.passing_of(type->element, ir::PassingRole::Argument));
  const Place result = temporary(emitter_, type->plain);
  const ValueId operands[] = {helper_address(complex_helper_name(op, type->element->format)),
                              result.address,
                              left.first,
                              left.second,
                              right.first,
                              right.second};
  emitter_.call(std::move(signature), operands);
  return load_from(emitter_, result);
}

/// The plain formula is right unless it gives a NaN, where the library looks for an infinity that was lost.
Value FunctionLowering::complex_product(const Type* type, Value left, Value right) {
  const Type* part = type->element;
  const auto combine = [&](Operator op, ValueId a, ValueId b, ValueId c, ValueId d) {
    const ValueId first = scalar_binary(emitter_, Operator::Multiply, part, a, b, true);
    return scalar_binary(emitter_, op, part, first, scalar_binary(emitter_, Operator::Multiply, part, c, d, true),
                         true);
  };
  const ValueId real = combine(Operator::Subtract, left.first, right.first, left.second, right.second);
  const Value product{real, combine(Operator::Add, left.first, right.second, left.second, right.first)};
  if (!part->is_floating() || job_.language.fast_math) return product;
  Target careful, plain, end;
  emitter_.branch_to(emitter_.compare(ir::Predicate::FloatNotOrdered, product.first, product.second), careful, plain,
                     ir::Likelihood::Unlikely);
  emitter_.arrive(careful);
  emitter_.go_to(end, call_complex_helper(Operator::Multiply, type, left, right));
  emitter_.arrive(plain);
  return emitter_.arrive(end, product);
}

Value FunctionLowering::complex_quotient(const Type* type, Value left, Value right) {
  const Type* part = type->element;
  if (part->is_floating()) return call_complex_helper(Operator::Divide, type, left, right);
  const Value conjugate{right.first, scalar_negation(emitter_, part, right.second, true)};
  const ValueId norm = complex_product(type, right, conjugate).first;
  const Value scaled = complex_product(type, left, conjugate);
  const ValueId real = scalar_binary(emitter_, Operator::Divide, part, scaled.first, norm, true);
  return {real, scalar_binary(emitter_, Operator::Divide, part, scaled.second, norm, true)};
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
