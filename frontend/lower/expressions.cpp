// Lowers expressions: to values, to places, or to branches.
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/builtins.h"
#include "frontend/sema/queries.h"
#include "support/check.h"

namespace prism::frontend {
namespace {

bool continues_chain(const Expr* expression) {
  const ExprKind kind = expression->kind;
  return kind == ExprKind::Binary || kind == ExprKind::Negate || kind == ExprKind::Complement ||
         (kind == ExprKind::Convert && !expression->type->is_void());
}

ir::Likelihood opposite(ir::Likelihood likelihood) {
  using enum ir::Likelihood;
  return likelihood == Likely ? Unlikely : likelihood == Unlikely ? Likely : Unknown;
}

/// A conversion that keeps zero and not zero apart.
bool keeps_truth(const Expr* conversion) {
  const Type* from = conversion->left->type;
  const Type* to = conversion->type;
  return from->is_scalar() && (to->is_bool() || (from->is_pointer() && to->is_pointer()) ||
                               (from->is_integer() && to->is_integer() && to->width() >= from->width()));
}

bool is_compared_with_zero(const Expr* expression) {
  return expression->is(ExprKind::Binary) &&
         (expression->op == Operator::Equal || expression->op == Operator::NotEqual) &&
         expression->right->is(ExprKind::Integer) && expression->right->bits == 0;
}

}  // namespace

Value FunctionLowering::unrounded_value_of(const Expr* expression) {
  const size_t start = chain_.size();
  for (; continues_chain(expression); expression = expression->left) chain_.push_back(expression);
  Value value = value_of_leaf(expression);
  while (chain_.size() > start) {
    const Expr* operation = chain_.back();
    chain_.pop_back();
    value = apply(operation, value);
  }
  return value;
}

Value FunctionLowering::apply(const Expr* expression, Value left) {
  const Value right = expression->is(ExprKind::Binary) ? unrounded_value_of(expression->right) : Value();
  at(expression->location);
  if (expression->is(ExprKind::Binary)) return binary(expression, left, right);
  if (!expression->is(ExprKind::Convert)) return unary(expression, left);
  const Value converted = convert(left, expression->left->type, expression->type);
  return expression->is_explicit ? rounded(converted, expression->type) : converted;
}

Value FunctionLowering::value_of_leaf(const Expr* expression) {
  using enum ExprKind;
  switch (expression->kind) {
    case Integer:
    case Floating: return function_.constant_from_bits(ir_type(expression->type), expression->bits);
    case Address: return place_of(expression->left).address;
    case Convert: discard(expression->left); return {};
    case Not: {
      const Expr* operand = expression->left;
      if (operand->is(LogicalAnd) || operand->is(LogicalOr)) return lower_logical(expression);
      const Value value = value_of(operand);
      at(expression->location);
      return compare_with_zero(emitter_, value.second ? truth_of(value) : value.first, true);
    }
    case LogicalAnd:
    case LogicalOr: return lower_logical(expression);
    case Comma: return value_of(discard_before_last(expression));
    case Conditional: return lower_conditional(expression);
    case Assign: return lower_assignment(expression, true);
    case Modify:
    case PostModify: return lower_modification(expression, true);
    case MakeComplex: {
      const ValueId real = scalar(expression->left);
      return {real, scalar(expression->right)};
    }
    case Call: return lower_call(expression);
    case Builtin: return lower_builtin(expression);
    case Statements: return lower_statement_expression(expression);
    case ComplexPart:
      if (expression->is_lvalue) break;
      return expression->op == Operator::Real ? value_of(expression->left).first : value_of(expression->left).second;
    case Global:
      if (expression->left && job_.language.optimize) return value_of_leaf(expression->left);
      break;
    default: break;
  }
  const Place place = place_of(expression);
  if (expression->type->is_void()) return {};
  at(expression->location);
  return load(place);
}

void FunctionLowering::discard(const Expr* expression) {
  while (expression->is(ExprKind::Comma) || (expression->is(ExprKind::Convert) && expression->type->is_void())) {
    expression = expression->is(ExprKind::Comma) ? discard_before_last(expression) : expression->left;
  }
  if (expression->is(ExprKind::Assign)) {
    lower_assignment(expression, false);
  } else if (expression->is(ExprKind::Modify) || expression->is(ExprKind::PostModify)) {
    lower_modification(expression, false);
  } else if (expression->is_lvalue && !expression->type->is_volatile() && !expression->type->is_atomic()) {
    if (expression->has_effects) place_of(expression);
  } else {
    value_of(expression);
  }
}

const Expr* FunctionLowering::discard_before_last(const Expr* comma) {
  const size_t start = chain_.size();
  const Expr* first = comma->left;
  for (; first->is(ExprKind::Comma); first = first->left) chain_.push_back(first->right);
  chain_.push_back(first);
  while (chain_.size() > start) {
    const Expr* next = chain_.back();
    chain_.pop_back();
    discard(next);
  }
  return comma->right;
}

ValueId FunctionLowering::address_of_global(uint32_t reference) {
  const KnownGlobal& global = job_.references[reference];
  PRISM_CHECK(global.symbol);
  return function_.symbol_address(global.symbol, global.facts);
}

Place FunctionLowering::place_of(const Expr* expression) {
  const Type* type = expression->type;
  switch (expression->kind) {
    case ExprKind::Local: return place_of(*expression->local);
    case ExprKind::Global:
      if (!register_name_of(expression).empty()) return {.type = type, .register_name = register_name_of(expression)};
      return object_at(address_of_global(expression->global.reference), type, expression->global.alignment,
                       job_.aliases_anything);
    case ExprKind::Dereference: return place_behind(expression);
    case ExprKind::Member: {
      const Place record = place_of(expression->left);
      at(expression->location);
      return member_of(emitter_, record, *expression->field, type);
    }
    case ExprKind::ComplexPart:
      return part_of(emitter_, place_of(expression->left), expression->op == Operator::Real ? 0 : type->size(), type);
    case ExprKind::CompoundLiteral: {
      const Place object = place_of(*expression->literal.object);
      at(expression->location);
      initialize(object, *expression->literal.initializer, {});
      return object;
    }
    default: return in_memory(value_of(expression), type);
  }
}

/// An element of an array is as aligned as the array lets it be, and is inside whatever union the array is inside.
Place FunctionLowering::place_behind(const Expr* dereference) {
  const Type* type = dereference->type;
  const Expr* pointer = dereference->left;
  const Expr* offset = pointer->is(ExprKind::Binary) ? pointer->right : nullptr;
  const Expr* base = offset ? pointer->left : pointer;
  if (!base->is(ExprKind::Address) || type->is_function()) {
    // The address of a named object that is cast on the spot is the common way of punning, which gcc lets work.
    const bool is_punned = base->is(ExprKind::Convert) && base->left->is(ExprKind::Address);
    return object_at(scalar(pointer), type, type->alignment(), is_punned || job_.aliases_anything);
  }
  Place element = part_of(emitter_, place_of(base->left), 0, type);
  element.is_atomic = type->is_atomic();
  if (!offset) return element;
  const ValueId bytes = scalar(offset);
  at(dereference->location);
  element.address = scalar_binary(emitter_, Operator::Add, pointer->type, element.address, bytes, true);
  const uint64_t step = offset->is_number()       ? static_cast<uint64_t>(offset->bits)
                        : type->has_variable_size ? type->innermost_element()->size()
                                                  : type->size();
  element.alignment = alignment_at(element.alignment, step);
  return element;
}

/// An i32 that is not zero where the value is not.
ValueId FunctionLowering::truth_of(Value value) {
  if (value.second) {
    const ValueId real = compare_with_zero(emitter_, value.first);
    return emitter_.binary(ir::Opcode::Or, real, compare_with_zero(emitter_, value.second));
  }
  const ir::Type type = function_.type_of(value.first);
  if (type == ir::Type::I32) return value.first;
  const std::optional<int64_t> known = ir::is_float(type) ? std::nullopt : function_.as_constant(value.first);
  return known ? emitter_.constant(ir::Type::I32, *known != 0) : compare_with_zero(emitter_, value.first);
}

void FunctionLowering::branch_on(const Expr* condition, Target& if_true, Target& if_false, ir::Likelihood likelihood) {
  Target* yes = &if_true;
  Target* no = &if_false;
  for (;;) {
    if (condition->is(ExprKind::Not) || (is_compared_with_zero(condition) && condition->op == Operator::Equal)) {
      std::swap(yes, no);
      likelihood = opposite(likelihood);
      condition = condition->left;
    } else if (is_compared_with_zero(condition) || (condition->is(ExprKind::Convert) && keeps_truth(condition))) {
      condition = condition->left;
    } else if (is_builtin_call(condition, Builtin::Expect)) {
      likelihood = condition->arguments[1]->bits ? ir::Likelihood::Likely : ir::Likelihood::Unlikely;
      condition = condition->arguments[0];
    } else if (condition->is(ExprKind::Comma)) {
      condition = discard_before_last(condition);
    } else {
      break;
    }
  }
  const ExprKind kind = condition->kind;
  if (kind != ExprKind::LogicalAnd && kind != ExprKind::LogicalOr)
    return emitter_.branch_to(truth_of(value_of(condition)), *yes, *no, likelihood);

  // That `a && b` is likely says that both are; that it is unlikely says nothing certain of `a`.
  const bool is_and = kind == ExprKind::LogicalAnd;
  const bool holds_for_each = likelihood == (is_and ? ir::Likelihood::Likely : ir::Likelihood::Unlikely);
  const size_t start = chain_.size();
  for (; condition->is(kind); condition = condition->left) chain_.push_back(condition->right);
  while (chain_.size() > start) {
    Target next;
    branch_on(condition, is_and ? next : *yes, is_and ? *no : next,
              holds_for_each ? likelihood : ir::Likelihood::Unknown);
    emitter_.arrive(next);
    condition = chain_.back();
    chain_.pop_back();
  }
  branch_on(condition, *yes, *no, likelihood);
}

Value FunctionLowering::lower_logical(const Expr* expression) {
  Target yes, no, end;
  branch_on(expression, yes, no);
  emitter_.arrive(yes);
  emitter_.go_to(end, emitter_.constant(ir::Type::I32, 1));
  emitter_.arrive(no);
  return emitter_.arrive(end, emitter_.constant(ir::Type::I32, 0));
}

Value FunctionLowering::lower_conditional(const Expr* expression) {
  Target end;
  for (; expression->is(ExprKind::Conditional); expression = expression->right) {
    Target yes, no;
    Value value;
    if (expression->left) {
      branch_on(expression->condition, yes, no);
    } else {
      value = value_of(expression->condition);
      emitter_.branch_to(truth_of(value), yes, no);
    }
    emitter_.arrive(yes);
    emitter_.go_to(end, expression->left ? value_of(expression->left)
                                         : convert(value, expression->condition->type, expression->type));
    emitter_.arrive(no);
  }
  return emitter_.arrive(end, value_of(expression));
}

Value FunctionLowering::lower_statement_expression(const Expr* expression) {
  const OpenBlock open = open_block(*expression->block);
  lower_statements(expression->block->first);
  Value value;
  if (const Expr* result = expression->left) {
    mark_statement(result->location);
    if (!is_handled_by_address(result->type) || result->type->is_void()) {
      value = value_of(result);
    } else {
      // The object that has the value may end with the block.
      const Place copy = temporary(emitter_, result->type->plain);
      initialize_from(copy, result, result->type->size());
      value = copy.address;
    }
  }
  close_block(*expression->block, open);
  return value;
}

Value FunctionLowering::as_stored(const Place& place, Value value) {
  return place.bit_field ? extend_low_bits(emitter_, value.first, place.bit_field->bit_width, place.type->is_signed())
                         : value;
}

Value FunctionLowering::lower_assignment(const Expr* assignment, bool is_used) {
  const Type* type = assignment->left->type;
  if (!is_used && is_handled_by_address(type) && !type->is_atomic() && !assignment->right->type->is_atomic()) {
    const Place source = place_of(assignment->right);
    const Place target = place_of(assignment->left);
    at(assignment->location);
    copy_bytes(emitter_, target, source, type->size());
    return {};
  }
  const Value value = value_of(assignment->right);
  const Place target = place_of(assignment->left);
  at(assignment->location);
  store(target, value);
  if (!is_used) return {};
  if (!is_handled_by_address(type)) return as_stored(target, value);
  // The source's address will not do: a call elsewhere in the expression may change the source before it is read.
  return target.is_volatile || target.is_atomic ? copy_to_slot(emitter_, value, type).address : load(target);
}

Value FunctionLowering::modified(const Expr* modification, Value old, Value operand) {
  const Expr* operation = modification->right;
  const Value result = binary(operation, convert(old, modification->type, operation->left->type), operand);
  return rounded(convert(result, operation->type, modification->type), modification->type);
}

Value FunctionLowering::lower_modification(const Expr* modification, bool is_used) {
  const Value operand = unrounded_value_of(modification->right->right);
  const Place target = place_of(modification->left);
  at(modification->location);
  if (target.is_atomic) return modify_atomically(modification, target, operand);
  Value old = load(target);
  const Value result = modified(modification, old, operand);
  const bool gives_old = is_used && modification->is(ExprKind::PostModify);
  if (gives_old && is_handled_by_address(target.type))
    old = make_vector(target.type, [&](uint64_t index) { return lane(old, target.type, index); });
  store(target, result);
  return gives_old ? old : is_used ? as_stored(target, result) : Value();
}

}  // namespace prism::frontend
