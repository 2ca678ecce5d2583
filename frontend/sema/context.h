// What all of semantic analysis shares. The checks themselves are functions that take the Context first.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "frontend/sema/scopes.h"
#include "frontend/sema/statement.h"
#include "frontend/sema/type_names.h"
#include "frontend/sema/type_table.h"
#include "support/diagnostics.h"

namespace prism::frontend {

/// What is needed only while a function is being checked.
struct FunctionState {
  const BlockStatement* block = nullptr;  ///< The innermost that is open.
  const Obligation* obligations = nullptr;
  /// Jumps to named labels, which are checked at the end.
  struct Jump {
    SourceLocation location;
    const Label* label;
    const Obligation* obligations;
  };
  std::vector<Jump> jumps;
  boost::unordered_flat_map<const Identifier*, Label*> labels;
  std::vector<const Expr*> loose_packs;      ///< Each `__builtin_va_arg_pack()` that is not yet a call's last argument.
  Global* name_variable = nullptr;           ///< `__func__`
  std::vector<SourceLocation> fallthroughs;  ///< Where that attribute stands, in order.
  uint32_t faults_before = 0;                ///< Errors in the unit when the function began.
};

struct Context {
  Context(const LanguageOptions& language, const TargetFacts& target, const SourceManager& sources,
          Diagnostics& diagnostics, IdentifierTable& identifiers);

  const LanguageOptions& language;
  const TargetFacts& target;
  const SourceManager& sources;
  Diagnostics& diagnostics;
  IdentifierTable& identifiers;

  Arena arena;  ///< For what outlives a function.
  TypeTable types;
  Scopes scopes;
  const Type* va_list_type = nullptr;

  /// A name in an anonymous member leads to that member.
  boost::unordered_flat_map<std::pair<const Tag*, const Identifier*>, const Field*> members;
  std::deque<Global> globals;
  /// What has linkage but was not declared at file scope when it was first met.
  boost::unordered_flat_map<const Identifier*, Global*> hidden_globals;
  boost::unordered_flat_map<const Identifier*, Global*> helpers;
  boost::unordered_flat_map<std::pair<std::string_view, const Type*>, Global*> strings;
  /// Those that were defined, or whose definition changed its standing, since this list was last emptied.
  std::vector<Global*> changed_definitions;
  std::vector<std::pair<std::string_view, SourceLocation>> top_level_assembly;
  std::vector<const Global*> global_registers;
  bool has_assembly = false;  ///< Whether an `asm` with any text has been read.

  // What pragmas have said.
  uint32_t pragma_pack = 0;
  std::string_view pragma_visibility;
  std::string_view pragma_storage_order;
  boost::unordered_flat_map<const Identifier*, std::string_view> pragma_renames;
  boost::unordered_flat_set<const Identifier*> weak_names;
  struct WeakAlias {
    Identifier* name;
    Identifier* target;
    SourceLocation location;
  };
  std::vector<WeakAlias> weak_aliases;

  /// Holds the nodes of the external declaration being read, which may turn out to define a function.
  std::shared_ptr<FunctionBody> body;
  FunctionState function;
  unsigned extension_depth = 0;  ///< How many `__extension__` are in force.
  unsigned dead_depth = 0;       ///< How many operands that are never evaluated are open.
  /// Each "did you mean" looks at every name, so there are only so many.
  unsigned suggestions_left = 50;
  /// Whether anything but a function was declared `noreturn`, which a pointer's type does not record.
  bool has_noreturn_pointers = false;

  bool is_in_function() const { return body->function != nullptr; }

  template <class... Parts>
  Diagnostics::Report error(const Marks& marks, const Parts&... parts) {
    return diagnostics.error(marks, parts...);
  }
  template <class... Parts>
  Diagnostics::Report warning(Warning warning, const Marks& marks, const Parts&... parts) {
    return diagnostics.warning(warning, marks, parts...);
  }
  /// For skipping a check that nobody asked for.
  bool may_warn(Warning warning) const { return diagnostics.may_be_enabled(warning); }
  /// After an error in a function, what it seems to leave unused or undone means nothing.
  bool has_faulty_function() const { return diagnostics.fault_count() != function.faults_before; }
  /// For what is not ISO C.
  template <class... Parts>
  void extension(SourceLocation location, const Parts&... parts) {
    if (may_warn(Warning::Pedantic) && !extension_depth) warning(Warning::Pedantic, location, parts...);
  }
  template <class... Parts>
  void extension_before(Standard standard, SourceLocation location, const Parts&... parts) {
    if (!language.at_least(standard)) extension(location, parts...);
  }
  /// Reports an error, and gives an expression that causes no more of them.
  template <class... Parts>
  [[gnu::cold]] Expr* invalid(const Marks& marks, const Parts&... parts) {
    error(marks, parts...);
    return error_expr(marks.caret);
  }

  Expr* make(ExprKind kind, const Type* type, SourceLocation location, Expr* left = nullptr, Expr* right = nullptr) {
    Expr* made = body->expressions.make();
    made->kind = kind;
    made->type = type;
    made->location = location;
    made->left = left;
    made->right = right;
    made->has_effects = (left && left->has_effects) || (right && right->has_effects);
    return made;
  }
  Expr* error_expr(SourceLocation location) { return make(ExprKind::Error, types.error(), location); }
  Expr* make_integer(const Type* type, Uint128 value, SourceLocation location);
  Expr* make_floating(const Type* type, ExactFloat value, SourceLocation location);
  Expr* make_builtin(Builtin builtin, const Type* type, SourceLocation location, std::span<Expr* const> arguments);
  Expr* refer_to(Local* local, SourceLocation location);
  Expr* refer_to(Global* global, const Type* type, SourceLocation location);

  Local* make_local(Identifier* name, const Type* type, SourceLocation location);
  void add_local(Local& local, const Type* type, SourceLocation location);
  Global* make_global(GlobalKind kind, Identifier* name, const Type* type, SourceLocation location);
  /// The function or object with linkage that `name` has stood for in any scope so far.
  Global* find_linked(const Identifier* name) const;
  /// A function of a run-time library, whatever the program may declare by that name.
  Global* helper(std::string_view name);
  /// Lets lowering call that function from this one. The name must never move.
  void require_helper(std::string_view name);

  size_t reference_count() const { return body->references.size(); }
  /// Says that the globals named since there were `first` references are never evaluated.
  void drop_references(size_t first);
};

}  // namespace prism::frontend
