// The C front end: from tokens to a module and its functions.
//
//     Frontend frontend(preprocessor, language, sources, diagnostics, classifier, module);
//     frontend.parse([&](PendingFunction pending) { tasks.run([=] { compile(pending.lower()); }); });
//
// Only functions that the object needs are handed over, each once, in an order that depends on the source alone.
// Without optimization an InlineOnly function is among them only if it must always be inlined.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "frontend/language_options.h"
#include "frontend/preprocessor/preprocessor.h"
#include "middle/ir/function.h"
#include "middle/ir/module.h"
#include "support/diagnostics.h"

namespace prism::frontend {

struct LoweringJob;

/// A checked function body, with copies of all that the rest of the file could still change.
class PendingFunction {
 public:
  explicit PendingFunction(std::shared_ptr<const LoweringJob> job) : job_(std::move(job)) {}

  SymbolId symbol() const;
  /// About how many instructions it will have.
  size_t weight() const;
  /// Any thread may call this while the Frontend lives. It reports nothing. The body is freed with the last copy.
  std::unique_ptr<ir::Function> lower() const;

 private:
  std::shared_ptr<const LoweringJob> job_;
};

using FunctionSink = std::function<void(PendingFunction)>;

class Frontend {
 public:
  /// The arguments must outlive the front end, and it must outlive all use of the names in the module.
  Frontend(Preprocessor& preprocessor, const LanguageOptions& language, const SourceManager& sources,
           Diagnostics& diagnostics, const ir::Classifier& classifier, ir::Module& module);
  ~Frontend();

  /// Reads the whole unit, after which the module is complete unless there were errors. Nothing is handed over after
  /// the first error, nor if `sink` is empty, as for -fsyntax-only. May throw FatalError.
  void parse(const FunctionSink& sink);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Answers `__has_attribute`, `__has_c_attribute` and `__has_builtin`: see FeatureQuery.
long query_feature(FeatureKind kind, std::string_view scope, std::string_view name, const LanguageOptions& language,
                   const TargetFacts& target);

}  // namespace prism::frontend
