// Lowers statements.
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/fold.h"

namespace prism::frontend {

using ir::Opcode;

void FunctionLowering::mark_statement(SourceLocation location) {
  at(location);
  if (!job_.scopes.empty()) emitter_.record({ir::DebugRecord::Kind::Statement, emitter_.position});
  if (keeper_ && job_.language.pauses_at_statements) keeper_->pause();
}

void FunctionLowering::keep_variables() {
  if (keeper_) keeper_->before_jump();
}

void FunctionLowering::lower_statements(const Statement* first) {
  for (const Statement* statement = first; statement; statement = statement->next) {
    if (emitter_.is_reachable() || statement->has_entry) lower_statement(*statement);
  }
}

void FunctionLowering::lower_statement(const Statement& statement) {
  switch (statement.kind) {
    case StatementKind::Expression:
      mark_statement(statement.location);
      return discard(statement.as<ExpressionStatement>().expression);
    case StatementKind::Declaration: {
      const auto& declaration = statement.as<DeclarationStatement>();
      declaration.initializer || declaration.variable_size ? mark_statement(statement.location)
                                                           : at(statement.location);
      return lower_declaration(declaration);
    }
    case StatementKind::Block: {
      const auto& block = statement.as<BlockStatement>();
      const OpenBlock open = open_block(block);
      lower_statements(block.first);
      return close_block(block, open);
    }
    case StatementKind::If: return lower_if(statement.as<IfStatement>());
    case StatementKind::Loop: return lower_loop(statement.as<LoopStatement>());
    case StatementKind::Switch: return lower_switch(statement.as<SwitchStatement>());
    case StatementKind::Label: {
      const Label* label = statement.as<LabelStatement>().label;
      if (label->is_used) return emitter_.arrive_before_jumps(target_of(label));
      emitter_.arrive(target_of(label));
      return;
    }
    case StatementKind::Goto: {
      const auto& jump = statement.as<JumpStatement>();
      mark_statement(statement.location);
      fulfil(jump.obligations, jump.label->obligations);
      keep_variables();
      return emitter_.go_to(target_of(jump.label));
    }
    case StatementKind::ComputedGoto:
      mark_statement(statement.location);
      return emitter_.go_to(computed_goto_, scalar(statement.as<JumpStatement>().value));
    case StatementKind::Return: return lower_return(statement.as<JumpStatement>());
    case StatementKind::Asm: mark_statement(statement.location); return lower_asm(statement.as<AsmStatement>());
  }
}

/// A jump into a block would pass the start of a lifetime by, so such a block marks none. A jump out passes the end
/// by, which only leaves the slot alive for longer.
FunctionLowering::OpenBlock FunctionLowering::open_block(const BlockStatement& block) {
  const OpenBlock open{emitter_.position.scope, living_slots_.size(), keeper_ ? keeper_->scope_size() : 0,
                       marks_lifetimes_};
  if (!job_.scopes.empty()) emitter_.position.scope = job_.scopes[block.index];
  const bool is_for_interpreter = job_.language.exposes_faults && !job_.language.optimize && !body_.calls_returns_twice;
  marks_lifetimes_ = ((ssa_ && !keeper_) || is_for_interpreter) && !block.has_entry;
  return open;
}

void FunctionLowering::close_block(const BlockStatement& block, const OpenBlock& open) {
  if (block.obligations_at_end != block.obligations_before) {
    at(block.end);
    fulfil(block.obligations_at_end, block.obligations_before);
  }
  if (keeper_) keeper_->shrink_scope(open.first_kept);
  for (; living_slots_.size() > open.first_living; living_slots_.pop_back()) {
    emitter_.add({Opcode::LifetimeEnd, ir::Type::Void, 0, 0, {living_slots_.back()}});
  }
  emitter_.position.scope = open.outer_scope;
  marks_lifetimes_ = open.outer_marks_lifetimes;
}

void FunctionLowering::fulfil(const Obligation* from, const Obligation* to, bool is_returning) {
  const SourceLocation location = emitter_.position.location;
  for (const Obligation* shared = shared_obligations(from, to); from != shared && emitter_.is_reachable();
       from = from->outer) {
    if (from->kind == Obligation::Kind::Cleanup) {
      watch(*from->local, false);
      discard(from->call);
    }
    at(location);
    const ValueId stack =
        from->kind == Obligation::Kind::ReleaseStack ? storage_[from->local->index].stack_before : ValueId();
    if (stack && !is_returning) emitter_.add({Opcode::StackRestore, ir::Type::Void, 0, 0, {stack}});
  }
}

void FunctionLowering::lower_if(const IfStatement& first) {
  Target end;
  const Statement* rest = &first;
  while (rest && rest->kind == StatementKind::If && (rest == &first || !rest->next)) {
    const auto& statement = rest->as<IfStatement>();
    Target then, otherwise;
    mark_statement(statement.location);
    branch_on(statement.condition, then, statement.otherwise ? otherwise : end);
    emitter_.arrive(then);
    lower_statements(statement.then);
    if (statement.otherwise) emitter_.go_to(end);
    emitter_.arrive(otherwise);
    rest = statement.otherwise;
  }
  lower_statements(rest);
  emitter_.arrive(end);
}

void FunctionLowering::lower_loop(const LoopStatement& loop) {
  Target head, body;
  Target& exit = target_of(loop.break_label);
  const bool runs_once =
      !loop.tests_first && loop.condition->is_number() && !is_nonzero(loop.condition->bits, loop.condition->type);
  if (!runs_once) {
    at(loop.location);
    emitter_.arrive_before_jumps(head);
  }
  if (loop.tests_first && loop.condition) {
    mark_statement(loop.condition_location);
    branch_on(loop.condition, body, exit);
    emitter_.arrive(body);
  }
  lower_statements(loop.body);
  emitter_.arrive(target_of(loop.continue_label));
  if (loop.step) {
    mark_statement(loop.step_location);
    discard(loop.step);
  }
  if (loop.tests_first) {
    if (!loop.condition || loop.condition->is_number()) keep_variables();
    emitter_.go_to(head);
  } else if (!runs_once) {
    mark_statement(loop.condition_location);
    branch_on(loop.condition, head, exit);
  }
  emitter_.arrive(exit);
}

void FunctionLowering::lower_switch(const SwitchStatement& statement) {
  mark_statement(statement.location);
  const ValueId value = scalar(statement.value);
  at(statement.location);
  Target& otherwise = target_of(statement.default_label ? statement.default_label : statement.break_label);
  if (statement.value->is_number()) {
    const auto chosen = std::find_if(statement.cases.begin(), statement.cases.end(), [&](const SwitchCase& each) {
      return statement.value->bits - each.low <= each.high - each.low;
    });
    emitter_.go_to(chosen == statement.cases.end() ? otherwise : target_of(chosen->label));
  } else if (function_.type_of(value) == ir::Type::I128 || statement.cases.empty()) {
    dispatch_by_comparisons(statement, value, otherwise);
  } else if (emitter_.is_reachable()) {
    dispatch(statement, value, otherwise);
  }
  lower_statements(statement.body);
  emitter_.arrive(target_of(statement.break_label));
}

/// The IR compares cases as signed numbers, so the upper half of an unsigned range comes first.
void FunctionLowering::dispatch(const SwitchStatement& statement, ValueId value, Target& otherwise) {
  const unsigned bits = function_.bits_of(function_.type_of(value));
  const auto largest = static_cast<int64_t>(low_mask(bits - 1));
  std::vector<ir::Edge> edges = {{emitter_.block_of(otherwise)}};
  boost::unordered_flat_map<const Label*, uint32_t> edge_of = {{statement.default_label, 0}};
  std::vector<ir::SwitchCase> cases;
  cases.reserve(statement.cases.size());
  for (const SwitchCase& each : statement.cases) {
    const auto [entry, is_new] = edge_of.try_emplace(each.label, edges.size());
    if (is_new) edges.push_back({emitter_.block_of(target_of(each.label))});
    const int64_t low = sign_extend(static_cast<uint64_t>(each.low), bits),
                  high = sign_extend(static_cast<uint64_t>(each.high), bits);
    cases.push_back({low, low <= high ? high : largest, entry->second});
    if (low > high) cases.push_back({~largest, high, entry->second});
  }
  std::ranges::rotate(cases, std::ranges::min_element(cases, {}, &ir::SwitchCase::low));
  emitter_.switch_on(value, std::move(cases), edges);
  emitter_.end_block();
}

void FunctionLowering::dispatch_by_comparisons(const SwitchStatement& statement, ValueId value, Target& otherwise) {
  const ir::Type type = function_.type_of(value);
  for (const SwitchCase& each : statement.cases) {
    Target next;
    const ValueId distance = emitter_.binary(Opcode::Subtract, value, function_.constant_from_bits(type, each.low));
    const ValueId is_within =
        emitter_.compare(ir::Predicate::BelowEqual, distance, function_.constant_from_bits(type, each.high - each.low));
    emitter_.branch_to(is_within, target_of(each.label), next);
    emitter_.arrive(next);
  }
  emitter_.go_to(otherwise);
}

void FunctionLowering::lower_return(const JumpStatement& statement) {
  mark_statement(statement.location);
  const Type* type = body_.type->element;
  ValueId result;
  if (!statement.value) {
    if (type->is_simple()) result = function_.undefined(ir_type(type));
  } else if (type->is_void()) {
    discard(statement.value);
  } else if (type->is_simple()) {
    result = scalar(statement.value);
  } else {
    initialize_from(place_at(result_address_, type), statement.value, type->size());
  }
  at(statement.location);
  fulfil(statement.obligations, nullptr, true);
  leave_function(result);
}

}  // namespace prism::frontend
