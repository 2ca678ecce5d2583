// One walk in source order, which carries whether the current place is reached and marks the labels that jumps reach.
#include "frontend/sema/flow.h"

#include "frontend/sema/builtins.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/fold.h"

namespace prism::frontend {
namespace {

class Flow {
 public:
  explicit Flow(Context& context) : context_(context), is_jumped_to_(context.body->labels.size()) {}

  /// Whether the end of a list of statements is reached, given whether its start is.
  bool through(const Statement* first, bool is_reached) {
    for (const Statement* statement = first; statement; statement = statement->next)
      is_reached = through(*statement, is_reached);
    return is_reached;
  }

 private:
  void jump(const Label* label, bool is_reached) {
    if (is_reached) is_jumped_to_[label->index] = true;
  }
  bool at(const Label* label, bool is_fallen_into) const { return is_fallen_into || is_jumped_to_[label->index]; }

  bool may_be(bool truth, const Expr* condition) {
    if (!condition) return truth;
    const std::optional<Constant> known = evaluate(context_, condition, ConstantRules::Initializer);
    return !known || (known->base || is_nonzero(known->bits, condition->type)) == truth;
  }

  bool completes(const Expr* expression) {
    for (; expression->is(ExprKind::Convert) || expression->is(ExprKind::Comma); expression = expression->left) {
      if (expression->right && !completes(expression->right)) return false;
    }
    switch (expression->kind) {
      case ExprKind::Call: {
        // A pointer may be declared `noreturn` too, which its type does not record.
        const Expr* callee = expression->left;
        const bool is_direct = callee->is(ExprKind::Address) && callee->left->is(ExprKind::Global);
        return is_direct && !callee->left->global.entity->attributes.has(AttributeKind::NoReturn);
      }
      case ExprKind::Builtin:
        return expression->builtin != Builtin::Trap && expression->builtin != Builtin::Unreachable;
      case ExprKind::Statements:
        return through(expression->block->first, true) && (!expression->left || completes(expression->left));
      case ExprKind::Conditional:
      case ExprKind::LogicalAnd:
      case ExprKind::LogicalOr: return false;
      default: return true;
    }
  }

  bool through_if(const IfStatement& first, bool is_reached) {
    bool leaves = false;
    const Statement* rest = &first;
    for (; rest && rest->kind == StatementKind::If && (rest == &first || !rest->next);
         rest = rest->as<IfStatement>().otherwise) {
      const Expr* condition = rest->as<IfStatement>().condition;
      leaves |= through(rest->as<IfStatement>().then, is_reached && may_be(true, condition));
      is_reached = is_reached && may_be(false, condition);
    }
    return through(rest, is_reached) || leaves;
  }

  bool through_loop(const LoopStatement& loop, bool is_reached) {
    const bool repeats = at(loop.continue_label, through(loop.body, is_reached));
    const bool tests = repeats || (is_reached && loop.tests_first);
    return at(loop.break_label, tests && may_be(false, loop.condition));
  }

  bool through_switch(const SwitchStatement& statement, bool is_reached) {
    is_reached = is_reached && !statement.value->is_number();
    for (const SwitchCase& each : statement.cases) jump(each.label, is_reached);
    jump(statement.default_label ? statement.default_label : statement.break_label, is_reached);
    return at(statement.break_label, through(statement.body, false));
  }

  bool through(const Statement& statement, bool is_reached) {
    switch (statement.kind) {
      case StatementKind::Expression: return is_reached && completes(statement.as<ExpressionStatement>().expression);
      case StatementKind::Block: return through(statement.as<BlockStatement>().first, is_reached);
      case StatementKind::If: return through_if(statement.as<IfStatement>(), is_reached);
      case StatementKind::Loop: return through_loop(statement.as<LoopStatement>(), is_reached);
      case StatementKind::Switch: return through_switch(statement.as<SwitchStatement>(), is_reached);
      case StatementKind::Label: return at(statement.as<LabelStatement>().label, is_reached);
      case StatementKind::Goto: jump(statement.as<JumpStatement>().label, is_reached); return false;
      case StatementKind::ComputedGoto:
      case StatementKind::Return: return false;
      default: return is_reached;
    }
  }

  Context& context_;
  std::vector<bool> is_jumped_to_;
};

}  // namespace

bool may_reach_end(Context& context, const BlockStatement& body) { return Flow(context).through(body.first, true); }

}  // namespace prism::frontend
