#include "frontend/frontend.h"

#include "frontend/lower/module_builder.h"
#include "frontend/parser/parser.h"
#include "frontend/sema/builtins.h"

namespace prism::frontend {

SymbolId PendingFunction::symbol() const { return job_->symbol; }
size_t PendingFunction::weight() const { return job_->body->expressions.count(); }
std::unique_ptr<ir::Function> PendingFunction::lower() const { return lower_function(*job_); }

struct Frontend::State {
  Preprocessor& preprocessor;
  const ir::Classifier& classifier;
  ir::Module& module;
  Context context;
};

Frontend::Frontend(Preprocessor& preprocessor, const LanguageOptions& language, const SourceManager& sources,
                   Diagnostics& diagnostics, const ir::Classifier& classifier, ir::Module& module)
    : state_(new State{preprocessor,
                       classifier,
                       module,
                       {language, module.target, sources, diagnostics, preprocessor.identifiers()}}) {}

Frontend::~Frontend() = default;

void Frontend::parse(const FunctionSink& sink) {
  Context& context = state_->context;
  declare_builtins(context);
  ModuleBuilder builder(context, state_->classifier, state_->module, sink);
  const auto is_building = [&] { return sink && !context.diagnostics.has_errors(); };
  Parser parser(state_->preprocessor, context);
  while (parser.parse_external_declaration()) {
    if (is_building()) builder.update();
    context.changed_definitions.clear();
  }
  finish_unit(context);
  if (is_building()) builder.finish();
}

long query_feature(FeatureKind kind, std::string_view scope, std::string_view name, const LanguageOptions& language,
                   const TargetFacts& target) {
  if (kind == FeatureKind::Builtin) return is_builtin_name(name, language, target);
  const long version = scope.empty() ? standard_attribute_version(name) : 0;
  if (version || (scope.empty() ? kind == FeatureKind::StandardAttribute : scope != "gnu")) return version;
  const AttributeDescription* attribute = find_gnu_attribute(name, target);
  // A program that finds `target` goes on to use the intrinsics that it would bring.
  return attribute && attribute->kind != AttributeKind::Refused && attribute->kind != AttributeKind::Target;
}

}  // namespace prism::frontend
