// Finds the code of each scope and of each inlined call.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "backends/debug/code_map.h"
#include "backends/debug/function_info.h"
#include "middle/ir/debug_info.h"

namespace prism::debug {

class Scopes {
 public:
  /// Fills `info.scopes`.
  Scopes(const CodeMap& code, const ir::DebugInfo& debug, FunctionInfo& info);

  /// None if it has no code.
  InstanceId find(ir::ScopeId scope, ir::InlineId inlined_at) const;
  /// The innermost scope at an instruction.
  InstanceId at(uint32_t instruction_number) const { return innermost_[instruction_number]; }

 private:
  InstanceId find_or_add(ir::ScopeId scope, ir::InlineId inlined_at);
  void move_to(InstanceId next, uint32_t offset);

  const ir::Function& source_;
  const ir::DebugInfo& debug_;
  IdVector<InstanceId, ScopeInstance>& instances_;
  IdVector<InstanceId, uint32_t> depths_;
  boost::unordered_flat_map<std::pair<ir::ScopeId, ir::InlineId>, InstanceId> ids_;
  std::vector<InstanceId> innermost_;
  InstanceId current_;
};

}  // namespace prism::debug
