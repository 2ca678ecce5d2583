// Typed statements, and the function body that owns them.
//
// Statements form lists through `next`. A label is a statement of its own, so a run of labels is no deep tree.
// `break` and `continue` are jumps to labels that their loop owns, and each `case` is a label in its switch's table.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/sema/expression.h"
#include "support/arena.h"

namespace prism::frontend {

/// Something that a jump must mind when it crosses the border of a scope. Those in force at a place form a chain,
/// innermost first; a jump fulfils the ones that its own chain has and its label's has not.
struct Obligation {
  enum class Kind : uint8_t {
    Cleanup,              ///< Leaving evaluates `call`.
    ReleaseStack,         ///< Leaving frees the variable-length array `local`. No jump may enter.
    VariablyModified,     ///< No jump may enter.
    StatementExpression,  ///< No jump may enter.
  };
  Kind kind;
  uint32_t depth = 0;
  const Obligation* outer = nullptr;
  const Local* local = nullptr;
  const Expr* call = nullptr;
};

inline uint32_t depth_of(const Obligation* chain) { return chain ? chain->depth : 0; }

/// The outer part that two chains have in common.
inline const Obligation* shared_obligations(const Obligation* first, const Obligation* second) {
  while (first != second) {
    const Obligation*& deeper = depth_of(first) > depth_of(second) ? first : second;
    deeper = deeper->outer;
  }
  return first;
}

enum class StatementKind : uint8_t {
  Expression,
  Declaration,
  Block,
  If,
  Loop,
  Switch,
  Label,
  Goto,
  ComputedGoto,
  Return,
  Asm
};

struct Statement {
  StatementKind kind;
  /// Whether it holds a label that code outside it may jump to. If not, it is dead when control cannot flow into it.
  bool has_entry = false;
  SourceLocation location;
  Statement* next = nullptr;

  template <class Derived>
  const Derived& as() const {
    return static_cast<const Derived&>(*this);
  }
};

struct ExpressionStatement : Statement {
  Expr* expression = nullptr;
};

/// The place where an automatic variable comes into being.
struct DeclarationStatement : Statement {
  const Local* local = nullptr;
  const Expr* variable_size = nullptr;  ///< In bytes.
  const Initializer* initializer = nullptr;
};

struct BlockStatement : Statement {
  const Statement* first = nullptr;
  SourceLocation end;
  std::span<Entity* const> entities;  ///< What it declares, in order.
  const Obligation* obligations_before = nullptr;
  const Obligation* obligations_at_end = nullptr;
  uint32_t index = 0;  ///< Among the blocks of its function, in the order in which they open.
  const BlockStatement* parent = nullptr;
};

struct IfStatement : Statement {
  const Expr* condition = nullptr;
  const Statement* then = nullptr;
  const Statement* otherwise = nullptr;
};

struct LoopStatement : Statement {
  bool tests_first = true;
  const Expr* condition = nullptr;  ///< Null in `for (;;)`.
  const Expr* step = nullptr;
  SourceLocation condition_location, step_location;
  const Statement* body = nullptr;
  Label* break_label = nullptr;
  Label* continue_label = nullptr;
};

struct SwitchCase {
  Uint128 low = 0, high = 0;
  const Label* label = nullptr;
  SourceLocation location;
};

struct SwitchStatement : Statement {
  const Expr* value = nullptr;
  const Statement* body = nullptr;
  std::span<const SwitchCase> cases;  ///< In ascending order.
  const Label* default_label = nullptr;
  Label* break_label = nullptr;
};

struct LabelStatement : Statement {
  const Label* label = nullptr;
};

/// A Goto to `label`, a ComputedGoto to `value`, or a Return with `value` if there is one.
struct JumpStatement : Statement {
  const Label* label = nullptr;
  const Expr* value = nullptr;
  const Obligation* obligations = nullptr;
};

struct AsmOperand {
  std::string_view name;
  std::string_view constraint;
  Expr* value = nullptr;
  bool is_memory = false;   ///< Its constraint allows nothing else.
  bool is_address = false;  ///< `value` is the address of the memory, and not a value to be put there.
};

struct AsmStatement : Statement {
  bool is_volatile = false;
  bool is_basic = false;  ///< Without colons, so `%` means nothing.
  std::string_view text;
  std::span<AsmOperand> outputs, inputs;
  std::span<std::string_view> clobbers;
  std::span<Label*> labels;
};

/// All that lowering needs of one function. It is never changed once the parser has handed it over.
struct FunctionBody {
  Arena arena;
  ExprPool expressions;

  Global* function = nullptr;
  const Type* type = nullptr;
  SourceLocation location;
  std::span<Local* const> parameters;
  /// Computes the bounds of the parameters' variable-length arrays.
  Expr* prologue = nullptr;
  const BlockStatement* block = nullptr;
  std::vector<Local*> locals;
  std::vector<Label*> labels;
  std::vector<BlockStatement*> blocks;
  std::vector<const Obligation*> cleanups;  ///< In the order of their declarations.
  /// One for each use of a global; null where that use is never evaluated.
  std::vector<Global*> references;
  /// The library functions that lowering may call, by their place among the references.
  std::vector<std::pair<std::string_view, uint32_t>> helpers;
  bool is_main = false;
  bool calls_returns_twice = false;
  bool calls_alloca = false;

  bool owns(const Local& local) const { return local.index < locals.size() && locals[local.index] == &local; }
};

}  // namespace prism::frontend
