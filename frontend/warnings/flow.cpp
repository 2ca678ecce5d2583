// One walk in source order. It carries whether the current place is reached, and which variables may have a value by
// then; a jump adds what it carries to its label.
//
//     int a, b;
//     if (c) b = 1;       one arm leaves b without a value, so after the `if` it sometimes has none
//     return a + b;       a is used uninitialized, and b may be
//
// Nothing is visited twice. A variable that a loop assigns anywhere is forgiven the reads in that loop, and after a
// named label all variables may have values. "Sometimes" is forgotten at the next branch, whose condition may be what
// makes the read safe. A false warning breaks a build under -Werror, so each doubt is settled towards silence.
#include "frontend/warnings/flow.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/sema/builtins.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/type_names.h"
#include "frontend/warnings/marks.h"
#include "frontend/warnings/statements.h"
#include "support/small_vector.h"
#include "support/source_manager.h"
#include "support/source_words.h"

namespace prism::frontend {
namespace {

/// A bit for each variable that is watched. Those beyond 64 in scope at once are not.
using Variables = uint64_t;
constexpr Variables all_variables = ~Variables{0};

enum class Reach : uint8_t { No, Perhaps, Yes };

struct State {
  Reach reach = Reach::No;
  Variables assigned = 0;   ///< On some path.
  Variables sometimes = 0;  ///< Not on all, by a branch that surely leads here.
};

State join(State first, State second) {
  if (first.reach == Reach::No) first = second;
  if (second.reach == Reach::No) second = first;
  return {std::max(first.reach, second.reach), first.assigned | second.assigned, 0};
}

State join_arms(State first, State second) {
  if (first.reach == Reach::No || second.reach == Reach::No) return first.reach == Reach::No ? second : first;
  State joined = join(first, second);
  if (first.reach == second.reach)
    joined.sometimes = first.sometimes | second.sometimes | (first.assigned ^ second.assigned);
  return joined;
}

bool is_logical(const Expr* expression) {
  return expression->is(ExprKind::LogicalAnd) || expression->is(ExprKind::LogicalOr);
}

class Flow {
 public:
  explicit Flow(Context& context)
      : context_(context), at_labels_(context.body->labels.size()), variables_(context.body->locals.size()) {
    if (!context.body->calls_returns_twice) free_ = all_variables;
  }

  bool reaches_end(const BlockStatement& body) {
    visit_block(body, nullptr);
    return state_.reach == Reach::Yes;
  }

 private:
  // Variables.

  Variables variable_of(const Expr* lvalue) const {
    return lvalue->is(ExprKind::Local) && context_.body->owns(*lvalue->local) ? variables_[lvalue->local->index] : 0;
  }

  void declare(const Local& local) {
    if (!local.type->is_simple() || local.type->is_volatile() || !local.register_name.empty()) return;
    const Variables variable = variables_[local.index] = free_ & -free_;
    free_ &= ~variable;
    state_.assigned &= ~variable;
    state_.sometimes &= ~variable;
  }

  void assign(Variables variables) {
    state_.assigned |= variables;
    state_.sometimes &= ~variables;
    assigned_in_loop_ |= variables;
  }

  void read(const Expr* use) {
    const Variables variable = variable_of(use) & ~suspected_ & (~state_.assigned | state_.sometimes);
    if (!variable || state_.reach != Reach::Yes) return;
    suspected_ |= variable;
    bad_reads_[std::countr_zero(variable)] = {use->location, !(state_.assigned & variable)};
  }

  void release(const Local& local) {
    const Variables variable = std::exchange(variables_[local.index], 0);
    free_ |= variable;
    if (!(suspected_ & variable)) return;
    suspected_ &= ~variable;
    const auto [location, is_certain] = bad_reads_[std::countr_zero(variable)];
    context_
        .warning(is_certain ? Warning::Uninitialized : Warning::MaybeUninitialized, location, "'", local.name,
                 is_certain ? "' is used uninitialized" : "' may be used uninitialized")
        .note(local.location, "'", local.name, "' was declared here");
  }

  // Expressions.

  bool is_surely(bool truth, const Expr* condition) {
    while (condition->is(ExprKind::Not) || condition->is(ExprKind::Comma)) {
      truth ^= condition->is(ExprKind::Not);
      condition = condition->is(ExprKind::Not) ? condition->left : condition->right;
    }
    for (; condition->is(truth ? ExprKind::LogicalOr : ExprKind::LogicalAnd); condition = condition->left) {
      if (is_surely(truth, condition->right)) return true;
    }
    const std::optional<Constant> known = evaluate(context_, condition, ConstantRules::Initializer);
    return known && (known->base || is_nonzero(known->bits, condition->type)) == truth;
  }

  /// The state on the way out of a condition, which is null where it always holds.
  State branch(bool truth, const Expr* condition) {
    const bool is_possible = condition ? !is_surely(!truth, condition) : truth;
    return is_possible ? State{state_.reach, state_.assigned, 0} : State();
  }

  void check_index(const Expr* element) {
    const Expr* sum = element->left;
    if (!sum->is(ExprKind::Binary) || !sum->left->is(ExprKind::Address) || !sum->right->is_number()) return;
    const Expr* array = sum->left->left;
    const Type* type = array->type;
    if (state_.reach != Reach::Yes || !type->is_array() || type->size() == 0 || sum->right->bits < type->size()) return;
    // The last member of a struct may stand for a longer array.
    if (array->is(ExprKind::Member) && (type->length == 1 || array->field == &array->left->type->tag->fields.back()))
      return;
    if (sum->type->element != type->element || token_at(context_.sources, element->location) != "[") return;
    const int64_t index = static_cast<int64_t>(sum->right->bits) / static_cast<int64_t>(type->element->size());
    context_.warning(Warning::ArrayBounds, marks(element), "array subscript ", index, " is ",
                     index < 0 ? "below" : "above", " array bounds of '", type, "'");
  }

  /// What finding an object evaluates.
  void visit_place(const Expr* place, bool is_accessed) {
    while (place->is(ExprKind::Member) || place->is(ExprKind::ComplexPart)) place = place->left;
    if (place->is(ExprKind::Dereference)) {
      if (is_accessed) check_index(place);
      visit(place->left);
    } else if (!place->is(ExprKind::Local)) {
      visit(place);
    }
  }

  void visit_initializer(const Initializer& initializer) {
    for (const InitializerStep& step : initializer.steps) {
      if (step.value) visit(step.value);
    }
  }

  void visit_conditional(const Expr* expression) {
    State after;
    for (; expression->is(ExprKind::Conditional); expression = expression->right) {
      visit(expression->condition);
      const State otherwise = branch(false, expression->condition);
      state_ = branch(true, expression->condition);
      if (expression->left) visit(expression->left);
      after = join(after, std::exchange(state_, otherwise));
    }
    visit(expression);
    state_ = join(after, state_);
  }

  void visit_call(const Expr* call) {
    visit(call->left);
    for (const Expr* argument : call->arguments) visit(argument);
    const Global* callee = callee_of(call);
    if (callee && callee->attributes.has(AttributeKind::NoReturn)) state_ = {};
    if (!callee && context_.has_noreturn_pointers) state_.reach = std::min(state_.reach, Reach::Perhaps);
  }

  void visit_operand(const Expr* expression) {
    switch (expression->kind) {
      case ExprKind::Local: return read(expression);
      case ExprKind::CompoundLiteral: return visit_initializer(*expression->literal.initializer);
      case ExprKind::Dereference:
      case ExprKind::Member:
      case ExprKind::ComplexPart: return visit_place(expression, true);
      case ExprKind::Address: visit_place(expression->left, false); return assign(variable_of(expression->left));
      case ExprKind::Conditional: return visit_conditional(expression);
      case ExprKind::Assign:
        visit(expression->right);
        visit_place(expression->left, true);
        return assign(variable_of(expression->left));
      case ExprKind::Modify:
      case ExprKind::PostModify:
        // It gives no value to a variable that had none.
        if (expression->right->is(ExprKind::Binary)) visit(expression->right->right);
        return visit(expression->left);
      case ExprKind::MakeComplex: visit(expression->left); return visit(expression->right);
      case ExprKind::Call: return visit_call(expression);
      case ExprKind::Builtin:
        if (expression->builtin == Builtin::IsConstant || expression->builtin == Builtin::ObjectSize) return;
        for (const Expr* argument : expression->arguments) visit(argument);
        if (expression->builtin == Builtin::Trap || expression->builtin == Builtin::Unreachable) state_ = {};
        return;
      case ExprKind::Statements: return visit_block(*expression->block, expression->left);
      default: return;
    }
  }

  void visit(const Expr* expression) {
    SmallVector<const Expr*, 8> chain;
    for (; expression->kind >= ExprKind::Convert && expression->kind <= ExprKind::Comma; expression = expression->left)
      chain.push_back(expression);
    const bool is_dropped = !chain.empty() && (chain.back()->type->is_void() || chain.back()->is(ExprKind::Comma));
    if (!is_dropped || !expression->is(ExprKind::Local)) visit_operand(expression);

    for (size_t index = chain.size(); index-- > 0;) {
      const Expr* link = chain[index];
      if (!is_logical(link)) {
        if (link->right) visit(link->right);
        continue;
      }
      const State skipping = state_;
      state_.sometimes = 0;
      // Only a short left side is evaluated, or a chain would be again for each of its links.
      if (index + 2 >= chain.size()) state_ = branch(link->is(ExprKind::LogicalAnd), link->left);
      visit(link->right);
      state_ = join(skipping, state_);
    }
  }

  // Statements.

  void jump(const Label* label) { at_labels_[label->index] = join(at_labels_[label->index], state_); }

  void arrive(const Label* label) { state_ = join(state_, at_labels_[label->index]); }

  /// For a place that a jump further down may come to.
  void open_to_later_jumps() { state_ = {std::max(state_.reach, Reach::Perhaps), all_variables, 0}; }

  void visit_block(const BlockStatement& block, const Expr* value) {
    visit_list(block.first);
    if (value) visit(value);
    for (const Entity* entity : block.entities) {
      if (entity->kind == EntityKind::Local) release(static_cast<const Local&>(*entity));
    }
  }

  void visit_list(const Statement* statement) {
    // A case inside a loop or an `if`, as in Duff's device, is there to be fallen into.
    const bool checks_cases = statement == switch_list_ && context_.may_warn(Warning::ImplicitFallthrough);
    SourceLocation previous_case = statement ? statement->location : SourceLocation();
    for (const Statement* before = nullptr; statement; before = std::exchange(statement, statement->next)) {
      if (statement->kind == StatementKind::Label && !statement->as<LabelStatement>().label->name) {
        if (before && state_.reach == Reach::Yes && checks_cases)
          warn_about_fallthrough(context_, *before, statement->as<LabelStatement>(), previous_case);
        previous_case = statement->location;
      }
      visit_statement(*statement);
    }
  }

  void visit_if(const IfStatement& first) {
    State after;
    const Statement* rest = &first;
    for (; rest && rest->kind == StatementKind::If && (rest == &first || !rest->next);
         rest = rest->as<IfStatement>().otherwise) {
      const Expr* condition = rest->as<IfStatement>().condition;
      visit(condition);
      const State otherwise = branch(false, condition);
      state_ = branch(true, condition);
      visit_list(rest->as<IfStatement>().then);
      after = join_arms(after, std::exchange(state_, otherwise));
    }
    visit_list(rest);
    state_ = join_arms(after, state_);
  }

  void visit_loop_test(const LoopStatement& loop) {
    if (loop.condition) visit(loop.condition);
    const State staying = branch(true, loop.condition);
    state_ = branch(false, loop.condition);
    jump(loop.break_label);
    state_ = staying;
  }

  void visit_loop(const LoopStatement& loop) {
    const Variables assigned_outside = std::exchange(assigned_in_loop_, 0), suspected_before = suspected_;
    state_.sometimes = 0;
    if (loop.has_entry) open_to_later_jumps();
    if (loop.tests_first) visit_loop_test(loop);
    visit_list(loop.body);
    arrive(loop.continue_label);
    if (loop.step) visit(loop.step);
    if (!loop.tests_first) visit_loop_test(loop);

    state_ = at_labels_[loop.break_label->index];
    suspected_ &= suspected_before | ~assigned_in_loop_;
    assign(assigned_in_loop_);
    assigned_in_loop_ |= assigned_outside;
  }

  void visit_switch(const SwitchStatement& statement) {
    visit(statement.value);
    if (evaluate(context_, statement.value, ConstantRules::Initializer))
      state_.reach = std::min(state_.reach, Reach::Perhaps);
    for (const SwitchCase& each : statement.cases) jump(each.label);
    jump(statement.default_label ? statement.default_label : statement.break_label);
    state_ = {};
    if (statement.body && statement.body->kind == StatementKind::Block)
      switch_list_ = statement.body->as<BlockStatement>().first;
    visit_list(statement.body);
    arrive(statement.break_label);
  }

  void visit_jump(const JumpStatement& statement) {
    if (statement.value) visit(statement.value);
    if (statement.label) jump(statement.label);
    state_ = {};
  }

  void visit_asm(const AsmStatement& statement) {
    for (const AsmOperand& output : statement.outputs) {
      visit_place(output.value, false);
      assign(variable_of(output.value));
    }
    for (const AsmOperand& input : statement.inputs) visit(input.value);
    for (const Label* label : statement.labels) jump(label);
  }

  void visit_statement(const Statement& statement) {
    switch (statement.kind) {
      case StatementKind::Expression: return visit_place(statement.as<ExpressionStatement>().expression, true);
      case StatementKind::Declaration: {
        const auto& declaration = statement.as<DeclarationStatement>();
        return declaration.initializer ? visit_initializer(*declaration.initializer) : declare(*declaration.local);
      }
      case StatementKind::Block: return visit_block(statement.as<BlockStatement>(), nullptr);
      case StatementKind::If: return visit_if(statement.as<IfStatement>());
      case StatementKind::Loop: return visit_loop(statement.as<LoopStatement>());
      case StatementKind::Switch: return visit_switch(statement.as<SwitchStatement>());
      case StatementKind::Label:
        arrive(statement.as<LabelStatement>().label);
        if (statement.as<LabelStatement>().label->name) open_to_later_jumps();
        return;
      case StatementKind::Asm: return visit_asm(statement.as<AsmStatement>());
      default: return visit_jump(statement.as<JumpStatement>());
    }
  }

  struct BadRead {
    SourceLocation location;
    bool is_certain = false;
  };

  Context& context_;
  State state_{Reach::Yes, 0, 0};
  const Statement* switch_list_ = nullptr;  ///< The first statement of the latest switch.
  std::vector<State> at_labels_;
  std::vector<Variables> variables_;  ///< By the index of the local.
  Variables free_ = 0;
  Variables assigned_in_loop_ = 0;
  Variables suspected_ = 0;  ///< Those with an entry in `bad_reads_`, which is reported when their scope ends.
  std::array<BadRead, 64> bad_reads_{};
};

}  // namespace

void warn_about_flow(Context& context) {
  const FunctionBody& body = *context.body;
  const Attributes& attributes = body.function->attributes;
  const bool never_returns = attributes.has(AttributeKind::NoReturn);
  const bool is_wanted = never_returns || context.may_warn(Warning::ReturnType) ||
                         context.may_warn(Warning::Uninitialized) || context.may_warn(Warning::MaybeUninitialized) ||
                         context.may_warn(Warning::ImplicitFallthrough) || context.may_warn(Warning::ArrayBounds);
  if (!is_wanted || context.has_faulty_function() || context.sources.is_in_system_header(body.block->end)) return;

  std::sort(context.function.fallthroughs.begin(), context.function.fallthroughs.end());
  if (!Flow(context).reaches_end(*body.block) || attributes.has(AttributeKind::Naked)) return;
  if (never_returns) {
    context.warning(Warning::General, body.block->end, "'noreturn' function does return");
  } else if (!body.type->element->is_void() && !(body.is_main && context.language.at_least(Standard::C99))) {
    context.warning(Warning::ReturnType, body.block->end, "control reaches end of non-void function");
  }
}

}  // namespace prism::frontend
