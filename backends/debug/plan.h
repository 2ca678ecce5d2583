// What the parts of a unit have to agree on before they are written side by side: which functions and scopes get an
// entry, and the ids by which entries refer to one another.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "backends/codegen/target.h"
#include "backends/debug/entry_writer.h"
#include "backends/debug/lists.h"

namespace prism::debug {

/// For each key from 0 up, the ids that have it, in rising order, as lists through one array.
template <class IdType>
class Groups {
 public:
  /// `key_of` may give none, for an id that is in no group.
  template <class KeyOf>
  Groups(uint32_t key_count, uint32_t id_count, KeyOf key_of) : first_(key_count), next_(id_count) {
    for (uint32_t index = id_count; index-- > 0;) {
      if (const auto key = key_of(IdType(index)))
        next_[IdType(index)] = std::exchange(first_[key.index], IdType(index));
    }
  }

  template <class Key>
  IdType first(Key key) const {
    return first_[key.index];
  }
  IdType next(IdType id) const { return next_[id]; }

 private:
  std::vector<IdType> first_;
  IdVector<IdType, IdType> next_;
};

class Plan {
 public:
  Plan(const ir::Module& module, std::span<const PlacedFunction> functions, const SymbolTest& exists,
       const codegen::Target& target, const SourceManager& sources)
      : module(module),
        exists(exists),
        target(target),
        sources(sources),
        variables(
            module.debug.scopes.size(), module.debug.variables.size(),
            [&](ir::VariableId id) { return has_variables() ? module.debug.variables[id].scope : ir::ScopeId(); }),
        blocks(module.debug.scopes.size(), module.debug.scopes.size(),
               [&](ir::ScopeId id) { return module.debug.scopes[id].parent; }),
        has_concrete_tree(module.symbols.size()),
        is_in_abstract_tree_(module.debug.scopes.size()) {
    for (const PlacedFunction& function : functions) {
      has_concrete_tree[function.symbol] = !function.info->scopes.empty();
      for (const ScopeInstance& instance : function.info->scopes) {
        if (!instance.inlined_at || is_in_abstract_tree_[instance.scope] || module.debug.scopes[instance.scope].parent)
          continue;
        inlined_functions.push_back(instance.scope);
        add_to_abstract_tree(instance.scope);
      }
    }
  }

  const ir::Module& module;
  const SymbolTest& exists;
  const codegen::Target& target;
  const SourceManager& sources;
  const Groups<ir::VariableId> variables;  ///< By scope, as are the next.
  const Groups<ir::ScopeId> blocks;
  IdVector<SymbolId, bool> has_concrete_tree;
  std::vector<ir::ScopeId> inlined_functions;

  bool has_variables() const { return target.options.debug_level > 1; }

  // The ids of entries: first those of the types, then these.

  EntryId function_entry(SymbolId symbol) const { return EntryId(first_function_ + symbol.index); }
  /// None if it was never inlined. A block that declares nothing has no entry, here or in a concrete tree.
  EntryId abstract_entry(ir::ScopeId scope) const {
    const bool has_entry =
        is_in_abstract_tree_[scope] && (variables.first(scope) || !module.debug.scopes[scope].parent);
    return has_entry ? EntryId(first_scope_ + scope.index) : EntryId();
  }
  EntryId abstract_entry(ir::VariableId variable) const {
    return is_in_abstract_tree_[module.debug.variables[variable].scope] ? EntryId(first_variable_ + variable.index)
                                                                        : EntryId();
  }
  uint32_t id_count() const { return first_variable_ + module.debug.variables.size(); }

 private:
  void add_to_abstract_tree(ir::ScopeId scope) {
    is_in_abstract_tree_[scope] = true;
    for (ir::ScopeId block = blocks.first(scope); block; block = blocks.next(block)) add_to_abstract_tree(block);
  }

  IdVector<ir::ScopeId, bool> is_in_abstract_tree_;
  const uint32_t first_function_ = module.debug.types.size();
  const uint32_t first_scope_ = first_function_ + module.symbols.size();
  const uint32_t first_variable_ = first_scope_ + module.debug.scopes.size();
};

}  // namespace prism::debug
