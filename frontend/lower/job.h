// What the parser's thread hands to the thread that lowers one function.
#pragma once

#include <memory>
#include <vector>

#include "frontend/language_options.h"
#include "frontend/sema/statement.h"
#include "middle/ir/function.h"

namespace prism::frontend {

/// What was known of a global when a function that names it was handed over.
struct KnownGlobal {
  SymbolId symbol;
  ir::SymbolFacts facts;
  uint8_t call_flags = 0;
  std::string_view register_name;  ///< Of a global register variable, which has no symbol.
};

struct LoweringJob {
  const LanguageOptions& language;
  const TargetFacts& target;
  const ir::Classifier& classifier;
  std::shared_ptr<const FunctionBody> body;
  SymbolId symbol;
  ir::FunctionAttributes attributes;
  bool wraps = false;                   ///< Whether signed overflow is defined.
  bool aliases_anything = false;        ///< Whether types say nothing about overlap.
  bool contracts_floats = false;        ///< Whether a * b + c may round once.
  std::vector<KnownGlobal> references;  ///< As in the body.
  std::vector<std::string_view> global_registers;

  // Empty without -g.
  std::vector<ir::ScopeId> scopes;        ///< For each block.
  std::vector<ir::VariableId> variables;  ///< For each local.

  bool exposes_overflow() const { return language.exposes_faults && !language.optimize && !wraps; }
};

std::unique_ptr<ir::Function> lower_function(const LoweringJob& job);

}  // namespace prism::frontend
