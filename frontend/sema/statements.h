// The rules for function definitions, blocks, labels and jumps.
#pragma once

#include <vector>

#include "frontend/sema/declarators.h"

namespace prism::frontend {

template <class Derived>
Derived* make_statement(Context& context, StatementKind kind, SourceLocation location) {
  Derived* statement = context.body->arena.make<Derived>();
  statement->kind = kind;
  statement->location = location;
  return statement;
}

/// Starts a definition: opens its scope and brings its parameters back into it.
void begin_function(Context& context, const Specifiers& specifiers, const Declarator& declarator);
/// For the declarations between the parentheses and the body of an old-style definition.
void declare_old_style_parameter(Context& context, const Specifiers& specifiers, const Declarator& declarator);
/// Comes directly before the body.
void finish_parameters(Context& context, const ParameterList& list);
void finish_function(Context& context, BlockStatement* block);

/// The caller enters the scope before, and leaves it after finishing the block.
BlockStatement* begin_block(Context& context, SourceLocation location);
void finish_block(Context& context, BlockStatement& block, SourceLocation end);
void add_obligation(Context& context, Obligation::Kind kind, const Local* local = nullptr, const Expr* call = nullptr);

/// The first obligation that a jump between two places would enter but may not, or null.
const Obligation* forbidden_entry(const Obligation* from, const Obligation* to);
std::string_view describe_entry(const Obligation& entered);

Label* make_label(Context& context, Identifier* name, SourceLocation location);
/// The label that a name stands for, which a later statement may define.
Label* find_label(Context& context, Identifier* name, SourceLocation location);
void declare_local_label(Context& context, Identifier* name, SourceLocation location);
LabelStatement* define_label(Context& context, Label& label, SourceLocation location);
Expr* check_label_address(Context& context, Label& label, SourceLocation location);
/// Notes a jump from here, to be checked once the label is known.
void note_jump(Context& context, Label& label, SourceLocation location);

JumpStatement* make_goto(Context& context, Label& label, SourceLocation location);
JumpStatement* check_computed_goto(Context& context, Expr* target, SourceLocation location);
/// `value` may be null.
JumpStatement* check_return(Context& context, Expr* value, SourceLocation location);
void check_asm(Context& context, AsmStatement& statement);

/// Collects the cases of one switch statement.
class SwitchBuilder {
 public:
  SwitchBuilder(Context& context, SwitchStatement& statement, Expr* value);

  /// Starts a run of cases, which all lead to one place.
  LabelStatement* add_label(SourceLocation location);
  /// `high` is null unless it is a range.
  void add_case(const Label* label, Expr* low, Expr* high, SourceLocation location);
  void add_default(const Label* label, SourceLocation location);
  void finish();
  size_t label_count() const { return label_count_; }

 private:
  Context& context_;
  SwitchStatement& statement_;
  const Obligation* obligations_;
  const Expr* written_;  ///< The value, before its promotion.
  std::vector<SwitchCase> cases_;
  size_t label_count_ = 0;
};

}  // namespace prism::frontend
