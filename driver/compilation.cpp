#include "driver/compilation.h"

#include <cerrno>
#include <cstring>

#include "backends/stack_usage.h"
#include "driver/assemble.h"
#include "driver/error.h"
#include "driver/link/linker.h"
#include "driver/llvm_input.h"
#include "middle/ir/text.h"
#include "middle/passes/pass_error.h"
#include "support/check.h"
#include "support/files.h"

namespace prism::driver {
namespace {

/// The file that preprocessed text came from, which its first line marker names, so that the object names it too.
std::string_view original_name(std::string_view text, std::string_view otherwise) {
  constexpr std::string_view marker = "# 1 \"";
  if (!text.starts_with(marker) && !text.starts_with("# 0 \"")) return otherwise;
  text.remove_prefix(marker.size());
  const size_t end = text.find_first_of("\"\\\n");
  return end != std::string_view::npos && text[end] == '"' ? text.substr(0, end) : otherwise;
}

bool asks_for_no_pass(const ir::PipelineOptions& options) {
  return options.level == ir::OptimizationLevel::None && options.passes.empty() && options.print_after.empty() &&
         options.stop_after.empty();
}

}  // namespace

Compilation::Compilation(const Invocation& invocation, const Input& input, Scheduler& scheduler, Timeline& timeline)
    : invocation_(invocation),
      input_(input),
      scheduler_(scheduler),
      timeline_(timeline),
      diagnostics_(sources_, invocation.diagnostics),
      backend_diagnostics_(sources_, invocation.diagnostics),
      preprocessor_options_(invocation.preprocessor),
      pipeline_options_(invocation.pipeline),
      module_(invocation.facts, invocation.relocation_model) {}

CompilationResult Compilation::run() {
  std::string failure;
  try {
    compile();
  } catch (FatalError) {
    result_.was_terminated = true;
    failure = "compilation terminated.\n";
  } catch (const Error& error) {
    failure = concat("prismcc: error: ", error.message, '\n');
  } catch (const ir::PassError& error) {
    failure =
        report_crash(error, concat(", function '", module_.symbols[error.function].name, "', pass '", error.pass, "'"));
  } catch (const InternalError& error) {
    failure = report_crash(error, "");
  }
  if (!failure.empty() || diagnostics_.has_errors()) tasks_.reset();

  // After an error in the source, how far the back end had come is a matter of timing.
  result_.messages += diagnostics_.render(diagnostics_.has_errors() ? nullptr : &backend_diagnostics_);
  result_.messages += failure;
  result_.succeeded =
      failure.empty() && !assembly_has_failed_ && !diagnostics_.has_errors() && !backend_diagnostics_.has_errors();
  return std::move(result_);
}

std::string Compilation::report_crash(const InternalError& error, std::string_view place) {
  result_.has_crashed = true;
  return concat("prismcc: internal compiler error in ", shown_name(), place, ": ", error.message,
                "\nprismcc: note: to reproduce it, run:", spell_command(invocation_.words), '\n');
}

void Compilation::compile() {
  const bool is_assembly = input_.kind == Input::Kind::Assembly || input_.kind == Input::Kind::AssemblyToPreprocess;
  if (invocation_.goal == Goal::Preprocess) {
    const Timeline::Span span = timeline_.begin(Stage::Preprocess);
    start_preprocessor(read_source());
    result_.text = preprocessor_->print();
    timeline_.end(span, shown_name());
    return;
  }
  if (is_assembly) return assemble_source();
  if (input_.kind == Input::Kind::Ir && invocation_.goal == Goal::EmitIr && asks_for_no_pass(pipeline_options_)) {
    // Even the passes of -O0 may find work in optimized code, and the text is to come out as it went in.
    parsed_functions_ = ir::parse_module(shown_name(), read_source(), module_, sources_, diagnostics_);
    result_.text = ir::print_module(module_, functions(), invocation_.language.debug_info ? &sources_ : nullptr);
    return;
  }

  if (input_.kind == Input::Kind::Ir) {
    parse_ir(read_source());
  } else if (input_.kind == Input::Kind::LlvmIr) {
    parse_llvm_ir(read_source());
  } else {
    start_backend();
    start_tasks();
    start_preprocessor(read_source());
    parse_c();
  }
  if (diagnostics_.has_errors()) return;
  tasks_->finish();
  if (invocation_.goal != Goal::CheckSyntax) finish();
}

void Compilation::assemble_source() {
  if (invocation_.goal == Goal::EmitIr) fail(shown_name(), ": an assembly file has no IR");
  std::string text = read_source();
  if (input_.kind == Input::Kind::AssemblyToPreprocess) {
    start_preprocessor(std::move(text));
    text = preprocessor_->print();
    if (diagnostics_.has_errors()) return;
  }
  if (invocation_.code.writes_text) {
    result_.text = std::move(text);
    return;
  }
  start_backend();
  AssemblyResult assembled = assemble(invocation_, backend_->machine(), shown_name(), text);
  result_.object = std::move(assembled.object);
  result_.messages = std::move(assembled.messages);
  assembly_has_failed_ = result_.object.empty();
  assembly_includes_ = std::move(assembled.included_files);
}

std::string Compilation::read_source() const {
  if (input_.content) return *input_.content;
  std::optional<FileContent> content = input_.text == "-" ? read_standard_input() : read_file(input_.text);
  if (!content) fail(shown_name(), ": ", std::strerror(errno));
  return std::move(content->bytes);
}

void Compilation::start_preprocessor(std::string source) {
  using Kind = frontend::PreprocessorOptions::Input;
  preprocessor_options_.input = input_.kind == Input::Kind::C                      ? Kind::C
                                : input_.kind == Input::Kind::AssemblyToPreprocess ? Kind::Assembly
                                                                                   : Kind::PreprocessedC;
  const auto features = [this](frontend::FeatureKind kind, std::string_view scope, std::string_view name) {
    return frontend::query_feature(kind, scope, name, invocation_.language, invocation_.facts);
  };
  const std::string name(input_.kind == Input::Kind::PreprocessedC ? original_name(source, shown_name())
                                                                   : shown_name());
  preprocessor_.emplace(name, std::move(source), preprocessor_options_, invocation_.language, invocation_.facts,
                        features, sources_, diagnostics_);
}

void Compilation::start_backend() {
  backend_.emplace(invocation_.target->architecture->family.make_backend, module_, invocation_.code, sources_,
                   backend_diagnostics_);
  pipeline_options_.costs = backend_->costs();
  pipeline_options_.makes_tables &= invocation_.code.uses_jump_tables;
}

bool Compilation::stops_in_ir() const {
  return invocation_.goal == Goal::EmitIr || invocation_.goal == Goal::Interpret ||
         (!pipeline_options_.stop_after.empty() && ir::is_pass_name(pipeline_options_.stop_after));
}

void Compilation::start_tasks() {
  pipeline_.emplace(module_, pipeline_options_);
  tasks_.emplace(module_, *pipeline_, stops_in_ir() ? nullptr : &*backend_, scheduler_, timeline_);
}

void Compilation::parse_c() {
  frontend_.emplace(*preprocessor_, invocation_.language, sources_, diagnostics_, backend_->classifier(), module_);
  if (invocation_.goal == Goal::CheckSyntax) return frontend_->parse(nullptr);
  frontend_->parse([this](const frontend::PendingFunction& pending) {
    tasks_->add(pending.symbol(), pending.weight(), [pending] { return pending.lower(); });
  });
  module_.debug.macros = preprocessor_->take_macro_log();
}

void Compilation::parse_ir(std::string source) {
  parsed_functions_ = ir::parse_module(shown_name(), std::move(source), module_, sources_, diagnostics_,
                                       invocation_.goal == Goal::Interpret);
  // The text numbers its symbols from 0, so the back end adds its own afterwards.
  start_backend();
  start_tasks();
  if (invocation_.goal == Goal::CheckSyntax) return;
  for (std::unique_ptr<ir::Function>& function : parsed_functions_) {
    tasks_->add(function->symbol, function->value_count(), [&function] { return std::move(function); });
  }
}

void Compilation::parse_llvm_ir(std::string source) {
  start_backend();
  start_tasks();
  const auto hand_over = [this](std::unique_ptr<ir::Function> function) {
    if (invocation_.goal == Goal::CheckSyntax) return;
    const auto held = std::make_shared<std::unique_ptr<ir::Function>>(std::move(function));
    tasks_->add((*held)->symbol, (*held)->value_count(), [held] { return std::move(*held); });
  };
  llvm::read_module(shown_name(), std::move(source), llvm_options(invocation_), backend_->classifier(), module_,
                    sources_, diagnostics_, hand_over);
}

void Compilation::finish() {
  Timeline::Span span = timeline_.begin(Stage::Finish, tasks_->longest_path());
  result_.messages = pipeline_->listing();
  if (stops_in_ir()) {
    parsed_functions_ = tasks_->take_optimized();
    if (invocation_.goal != Goal::Interpret)
      result_.text = ir::print_module(module_, functions(), invocation_.language.debug_info ? &sources_ : nullptr);
  } else {
    std::vector<codegen::CompiledFunction> functions = tasks_->take_compiled();
    const bool stops_early = !invocation_.code.stop_after.empty();
    for (const codegen::CompiledFunction& function : functions) {
      (stops_early ? result_.text : result_.messages) += function.listing;
      if (function.stack_usage) result_.stack_usage += describe_stack_usage(*function.stack_usage, module_, sources_);
    }
    const auto is_needed = [this](SymbolId symbol) { return pipeline_->is_needed(symbol); };
    const auto parallel_for = [&](size_t count, const std::function<void(size_t)>& task) {
      span = tasks_->fork_and_join(span, shown_name(), count, task);
    };
    if (!stops_early)
      result_.object = backend_->finish(std::move(functions), is_needed, invocation_.assembly, parallel_for);
  }
  result_.longest_path = timeline_.end(span, shown_name());
}

std::vector<const ir::Function*> Compilation::functions() const {
  std::vector<const ir::Function*> functions;
  for (const std::unique_ptr<ir::Function>& function : parsed_functions_) functions.push_back(function.get());
  return functions;
}

std::vector<frontend::Preprocessor::Dependency> Compilation::dependencies() const {
  std::vector<frontend::Preprocessor::Dependency> files;
  if (preprocessor_) files = preprocessor_->dependencies();
  for (const std::string& path : assembly_includes_) files.push_back({path, false});
  return files;
}

}  // namespace prism::driver
