// Turns debug metadata into the module's scopes, variables and types, each node once and only if something names it.
// Metadata may chain without limit, and damaged metadata in circles, so nothing here recurses.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <string_view>
#include <vector>

#include "frontend/llvm/metadata.h"
#include "middle/ir/debug_record.h"
#include "middle/ir/module.h"
#include "support/source_manager.h"

namespace prism::llvm {

class DebugReader {
 public:
  /// The compile unit's file becomes the first of `sources`. New locations follow those of the text.
  DebugReader(const Metadata& metadata, std::string_view directory, uint32_t text_size, ir::Module& module,
              SourceManager& sources);

  /// Every function is named before the first scope is made, since it may be inlined before it is defined.
  void name_function(NodeId subprogram, SymbolId symbol) { function_symbols_[subprogram] = symbol; }
  /// Takes a DIGlobalVariableExpression.
  void describe_variable(NodeId description, SymbolId symbol);

  /// Of a function's name.
  ir::Position function_position(NodeId subprogram);

  /// What a DILocation says.
  struct Place {
    SourceLocation location;  ///< None for line 0.
    ir::ScopeId scope;
    NodeId inlined_at;
    FileId file;
    uint32_t line = 0;
  };
  Place place_of(NodeId location);
  ir::ScopeId function_of(ir::ScopeId scope) const { return scope ? scope_facts_[scope].function : scope; }
  /// Takes a DILocalVariable.
  ir::VariableId variable_of(NodeId id);

  /// Describes the variables that have no symbol, and the types that were named.
  void finish();

 private:
  struct Scope {
    ir::ScopeId id;
    FileId file;
  };

  struct ScopeFacts {
    ir::ScopeId function;
    uint32_t depth = 0;
  };

  /// A node of several dimensions gives an array type for each.
  struct PendingType {
    NodeId node;
    uint32_t dimension = 0;
  };

  Node read(NodeId id, std::string_view kind) const;
  std::string_view name_of(const Node& node);
  FileId file_of(NodeId id);
  SourceLocation location_in(FileId file, const Node& node);
  SourceLocation location_of(const Node& node) { return location_in(file_of(node["file"].node), node); }
  Scope scope_of(NodeId id);
  Scope add_block(const Node& node, Scope parent);
  Scope add_function(NodeId id, const Node& node);
  void add_retained_variables();
  ir::VariableId add_variable(NodeId id);

  // In debug_types.cpp.
  ir::DebugTypeId type_of(NodeId id);
  void describe_types();
  ir::DebugType describe(PendingType pending);
  void describe_array(const Node& node, PendingType pending, ir::DebugType& type);
  void describe_members(const Node& node, ir::DebugType& type);
  void describe_function(const Node& node, ir::DebugType& type);

  const Metadata& metadata_;
  std::string_view directory_;
  ir::Module& module_;
  SourceManager& sources_;
  const SourceText& blank_line_;
  uint32_t next_location_;

  boost::unordered_flat_map<NodeId, SymbolId> function_symbols_;
  boost::unordered_flat_map<NodeId, FileId> files_;
  boost::unordered_flat_map<NodeId, Place> places_;
  boost::unordered_flat_map<NodeId, Scope> scopes_;
  boost::unordered_flat_map<NodeId, ir::VariableId> variables_;
  boost::unordered_flat_map<NodeId, ir::DebugTypeId> types_;
  boost::unordered_flat_set<NodeId> globals_;
  IdVector<ir::ScopeId, ScopeFacts> scope_facts_;
  IdVector<ir::DebugTypeId, PendingType> pending_types_;
  std::vector<NodeId> retained_lists_;  ///< Of the functions whose variables are yet to be added.
};

}  // namespace prism::llvm
