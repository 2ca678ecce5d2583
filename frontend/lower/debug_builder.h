// Describes functions, variables and their types to the debugger.
//
// A type gets its number when it is first met, and its description at the end of the file, when every struct that
// will be complete is. Describing one type only numbers others, so nothing recurses.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "frontend/lower/job.h"
#include "middle/ir/debug_info.h"

namespace prism::frontend {

class DebugBuilder {
 public:
  explicit DebugBuilder(ir::DebugInfo& info) : info_(info) {}

  /// Fills in the job's scopes and variables.
  void add_function(const Global& function, LoweringJob& job);
  void add_global(const Global& object);
  void finish();

 private:
  /// A type with only these of its own qualifiers.
  struct Layer {
    const Type* type;
    Qualifiers qualifiers;
  };

  ir::DebugTypeId number(const Type* type);
  ir::DebugTypeId number(Layer layer);
  ir::DebugType describe(Layer layer);
  void describe_tag(const Tag& tag, ir::DebugType& description);
  void add_entity(const Entity& entity, ir::ScopeId scope, LoweringJob& job);
  void add_bounds(const Type* type, ir::ScopeId scope, LoweringJob& job);

  ir::DebugInfo& info_;
  boost::unordered_flat_map<std::pair<const void*, Qualifiers>, ir::DebugTypeId> numbers_;
  IdVector<ir::DebugTypeId, Layer> layers_;
  boost::unordered_flat_map<const ArrayBound*, ir::VariableId> bounds_;
};

}  // namespace prism::frontend
