// Operators and conversions on values of any type. A complex number is two values.
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/operators.h"

namespace prism::frontend {

using ir::Opcode;

Value FunctionLowering::convert(Value value, const Type* from, const Type* to) {
  if (to->is_void()) return {};
  if (from->plain == to->plain) return value;
  if (job_.target.has_excess_precision && from->is_floating() && function_.type_of(value.first) != ir_type(from)) {
    if (to->is_floating())
      return to->size() > from->size() && to->format < FloatFormat::X87 ? value : in_format(value.first, ir_type(to));
    if (!to->is_integer()) value = rounded(value, from);
  }
  if (from->is_vector() || to->is_vector()) return reinterpret(value, from, to);
  if (from->is_simple() && to->is_simple()) return convert_scalar(emitter_, value.first, from, to);
  if (!to->is_complex())
    return to->is_bool() ? truth_of(value) : convert_scalar(emitter_, value.first, from->element, to);
  if (!from->is_complex())
    return {convert_scalar(emitter_, value.first, from, to->element), emitter_.constant(ir_type(to->element), 0)};
  const ValueId real = convert_scalar(emitter_, value.first, from->element, to->element);
  return {real, convert_scalar(emitter_, value.second, from->element, to->element)};
}

Value FunctionLowering::unary(const Expr* operation, Value operand) {
  const Type* type = operation->type;
  const bool negates = operation->is(ExprKind::Negate);
  if (type->is_vector()) return vector_unary(operation, operand);
  if (type->is_complex()) {
    const ValueId real = negates ? scalar_negation(emitter_, type->element, operand.first, true) : operand.first;
    return {real, scalar_negation(emitter_, type->element, operand.second, true)};
  }
  if (negates && job_.exposes_overflow())
    expose_overflow(emitter_, Operator::Subtract, type, emitter_.constant(ir_type(type), 0), operand.first, {});
  return negates ? scalar_negation(emitter_, type, operand.first, job_.wraps)
                 : scalar_complement(emitter_, type, operand.first);
}

Value FunctionLowering::binary(const Expr* operation, Value left, Value right) {
  const Type* type = operation->left->type;
  if (left.second || right.second)
    return complex_binary(operation, rounded(left, type), rounded(right, operation->right->type));
  if (job_.target.has_excess_precision && type->is_floating() && type->format < FloatFormat::X87 &&
      !(is_comparison(operation->op) && function_.type_of(left.first) == function_.type_of(right.first))) {
    left = in_format(left.first, ir::Type::F80);
    right = in_format(right.first, ir::Type::F80);
  }
  if (type->is_vector()) return vector_binary(operation, left, right);
  const ValueId result = scalar_binary(emitter_, operation->op, type, left.first, right.first, job_.wraps);
  if (job_.contracts_floats && function_[result].is(ir::Opcode::FloatMultiply))
    function_[result].flags |= ir::flag::Fusable;
  // Before C99, a left shift only moves bits.
  if (job_.exposes_overflow() && (operation->op != Operator::ShiftLeft || job_.language.at_least(Standard::C99)))
    expose_overflow(emitter_, operation->op, type, left.first, right.first, result);
  if (operation->is_exact) function_[result].flags |= ir::flag::Exact;
  return result;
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

}  // namespace prism::frontend
