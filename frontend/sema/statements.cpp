#include "frontend/sema/statements.h"

#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/warnings/marks.h"
#include "frontend/warnings/statements.h"
#include "frontend/warnings/unused.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

JumpStatement* make_jump(Context& context, StatementKind kind, SourceLocation location) {
  auto* jump = make_statement<JumpStatement>(context, kind, location);
  jump->obligations = context.function.obligations;
  return jump;
}

bool points_into_frame(const Expr* value) {
  while (value->is(ExprKind::Convert) && value->type->is_pointer() && value->left->type->is_pointer())
    value = value->left;
  if (!value->is(ExprKind::Address)) return false;
  for (value = value->left; value->is(ExprKind::Member);) value = value->left;
  return value->is(ExprKind::Local);
}

}  // namespace

BlockStatement* begin_block(Context& context, SourceLocation location) {
  auto* block = make_statement<BlockStatement>(context, StatementKind::Block, location);
  block->obligations_before = context.function.obligations;
  block->parent = std::exchange(context.function.block, block);
  block->index = context.body->blocks.size();
  context.body->blocks.push_back(block);
  return block;
}

void finish_block(Context& context, BlockStatement& block, SourceLocation end) {
  block.end = end;
  context.function.block = block.parent;
  block.obligations_at_end = std::exchange(context.function.obligations, block.obligations_before);
  SmallVector<Entity*, 16> entities;
  context.scopes.for_each_innermost([&](const Binding& binding) {
    if (!binding.entity) return;
    warn_if_unused_in_block(context, *binding.entity);
    entities.push_back(binding.entity);
  });
  std::reverse(entities.begin(), entities.end());
  block.entities = context.body->arena.copy(entities.data(), entities.size());
}

void add_obligation(Context& context, Obligation::Kind kind, const Local* local, const Expr* call) {
  const Obligation* outer = context.function.obligations;
  context.function.obligations = context.body->arena.make<Obligation>(kind, depth_of(outer) + 1, outer, local, call);
  if (kind == Obligation::Kind::Cleanup) context.body->cleanups.push_back(context.function.obligations);
}

Label* make_label(Context& context, Identifier* name, SourceLocation location) {
  FunctionBody& body = *context.body;
  Label* label = body.arena.make<Label>(name, location, static_cast<uint32_t>(body.labels.size()));
  label->obligations = context.function.obligations;
  body.labels.push_back(label);
  return label;
}

Label* find_label(Context& context, Identifier* name, SourceLocation location) {
  if (name->label) return name->label->label;
  Label*& label = context.function.labels[name];
  if (!label) label = make_label(context, name, location);
  return label;
}

void declare_local_label(Context& context, Identifier* name, SourceLocation location) {
  if (context.scopes.is_innermost(name->label)) context.error(location, "duplicate label declaration '", name, "'");
  context.scopes.bind(name->label, nullptr, nullptr)->label = make_label(context, name, location);
}

LabelStatement* define_label(Context& context, Label& label, SourceLocation location) {
  if (label.is_defined)
    context.error(location, "duplicate label '", label.name, "'").note(label.location, "previous definition is here");
  label.is_defined = true;
  label.location = location;
  label.obligations = context.function.obligations;
  auto* statement = make_statement<LabelStatement>(context, StatementKind::Label, location);
  statement->label = &label;
  statement->has_entry = true;
  return statement;
}

Expr* check_label_address(Context& context, Label& label, SourceLocation location) {
  label.is_used = true;
  if (!label.address) {
    label.address = context.make_global(GlobalKind::Label, nullptr, context.types.void_type(), location);
    label.address->owner = context.body->function;
    label.reference = context.reference_count();
  }
  return address_of(context, context.refer_to(label.address, context.types.void_type(), location),
                    context.types.void_pointer(), location);
}

void note_jump(Context& context, Label& label, SourceLocation location) {
  label.is_used = true;
  if (label.name) context.function.jumps.push_back({location, &label, context.function.obligations});
}

JumpStatement* make_goto(Context& context, Label& label, SourceLocation location) {
  note_jump(context, label, location);
  JumpStatement* jump = make_jump(context, StatementKind::Goto, location);
  jump->label = &label;
  return jump;
}

JumpStatement* check_computed_goto(Context& context, Expr* target, SourceLocation location) {
  target = value_of(context, target);
  if (!target->type->is_pointer() && !is_null_pointer_constant(target) && !target->is_error()) {
    target = context.invalid(location, "computed goto must be pointer type");
  }
  JumpStatement* jump = make_jump(context, StatementKind::ComputedGoto, location);
  jump->value = convert(context, target, context.types.void_pointer());
  return jump;
}

JumpStatement* check_return(Context& context, Expr* value, SourceLocation location) {
  const Type* result = context.body->type->element;
  if (context.body->function->attributes.has(AttributeKind::NoReturn)) {
    context.warning(Warning::General, location, "function declared 'noreturn' has a 'return' statement");
  }
  JumpStatement* jump = make_jump(context, StatementKind::Return, location);
  // These two are required, but -Werror=return-type is how projects make them errors.
  const bool is_named = context.may_warn(Warning::ReturnType) && !context.diagnostics.options().pedantic_errors;
  const Warning mismatch = is_named ? Warning::ReturnType : Warning::Constraint;
  if (!value) {
    if (!result->is_void() && !result->is_error() && (is_named || context.language.at_least(Standard::C99))) {
      context.warning(mismatch, location, "'return' with no value, in function returning non-void");
    }
  } else if (result->is_void()) {
    jump->value = value = value_of(context, value);
    if (value->type->is_void()) {
      context.extension(location, "ISO C forbids 'return' with expression, in function returning void");
    } else if (!value->is_error()) {
      context.warning(mismatch, marks(location, value), "'return' with a value, in function returning void");
    }
  } else {
    jump->value = convert_as_if_assigned(context, value, result, {AssignmentSite::Kind::Return, value->location});
    if (points_into_frame(jump->value))
      context.warning(Warning::ReturnLocalAddr, marks(value), "function returns address of local variable");
  }
  return jump;
}

SwitchBuilder::SwitchBuilder(Context& context, SwitchStatement& statement, Expr* value)
    : context_(context), statement_(statement), obligations_(context.function.obligations), written_(value) {
  value = promote(context, value);
  if (!value->type->is_integer() && !value->is_error())
    value = context.invalid(value->location, "switch quantity not an integer");
  statement.value = value;
}

LabelStatement* SwitchBuilder::add_label(SourceLocation location) {
  ++label_count_;
  if (const Obligation* entered = forbidden_entry(obligations_, context_.function.obligations)) {
    context_.error(location, "switch jumps into ", describe_entry(*entered));
  }
  return define_label(context_, *make_label(context_, nullptr, location), location);
}

void SwitchBuilder::add_case(const Label* label, Expr* low, Expr* high, SourceLocation location) {
  low = require_integer_constant(context_, low, "case label");
  high = high ? require_integer_constant(context_, high, "case label") : low;
  const Type* type = statement_.value->type;
  if (!low || !high || type->is_error()) return;
  const SwitchCase added{wrap_integer(low->bits, type), wrap_integer(high->bits, type), label, location};
  if (*fold_binary(Operator::Greater, type, added.low, added.high)) {
    context_.warning(Warning::General, location, "empty range specified");
  } else {
    cases_.push_back(added);
  }
}

void SwitchBuilder::add_default(const Label* label, SourceLocation location) {
  if (statement_.default_label) {
    context_.error(location, "multiple default labels in one switch")
        .note(statement_.default_label->location, "this is the first");
  }
  statement_.default_label = label;
}

void SwitchBuilder::finish() {
  const Uint128 bias = statement_.value->type->is_signed() ? Uint128{1} << 127 : 0;
  std::stable_sort(cases_.begin(), cases_.end(),
                   [&](const auto& first, const auto& second) { return first.low + bias < second.low + bias; });
  const SwitchCase* highest = nullptr;
  for (const SwitchCase& next : cases_) {
    if (highest && next.low + bias <= highest->high + bias) {
      const auto [earlier, later] = std::minmax(highest->location, next.location);
      context_.error(later, "duplicate case value").note(earlier, "previously used here");
    }
    if (!highest || next.high + bias > highest->high + bias) highest = &next;
  }
  statement_.cases = context_.body->arena.copy(cases_.data(), cases_.size());
  warn_about_switch(context_, statement_, written_);
}

const Obligation* forbidden_entry(const Obligation* from, const Obligation* to) {
  for (const Obligation* shared = shared_obligations(from, to); to != shared; to = to->outer) {
    if (to->kind != Obligation::Kind::Cleanup) return to;
  }
  return nullptr;
}

std::string_view describe_entry(const Obligation& entered) {
  return entered.kind == Obligation::Kind::StatementExpression ? "statement expression"
                                                               : "scope of identifier with variably modified type";
}

}  // namespace prism::frontend
