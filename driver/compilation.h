// The compilation of one source file, from its text to the bytes of its output. It writes no file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/invocation.h"
#include "driver/task_graph.h"
#include "frontend/frontend.h"

namespace prism::driver {

struct CompilationResult {
  bool succeeded = false;
  bool was_terminated = false;  ///< By an error after which nothing makes sense, such as a missing header.
  bool has_crashed = false;
  std::string text;
  std::vector<uint8_t> object;  ///< Instead of `text`.
  std::string messages;         ///< For the standard error stream.
  std::string stack_usage;      ///< The text of the .su file.
  Timeline::Duration longest_path{};

  std::string_view output() const {
    return object.empty() ? std::string_view(text)
                          : std::string_view(reinterpret_cast<const char*>(object.data()), object.size());
  }
};

/// It holds all that it builds until it is destroyed, so that a process about to end need not free any of it.
class Compilation {
 public:
  Compilation(const Invocation& invocation, const Input& input, Scheduler& scheduler, Timeline& timeline);

  CompilationResult run();

  std::vector<frontend::Preprocessor::Dependency> dependencies() const;

  // For the interpreter: the options before `run`, and the optimized IR after it.
  ir::PipelineOptions& pipeline_options() { return pipeline_options_; }
  const ir::Module& module() const { return module_; }
  const SourceManager& sources() const { return sources_; }
  std::vector<const ir::Function*> functions() const;

 private:
  void compile();
  std::string report_crash(const InternalError& error, std::string_view place);
  void assemble_source();
  std::string read_source() const;
  std::string_view shown_name() const { return input_.text == "-" ? std::string_view("<stdin>") : input_.text; }
  void start_preprocessor(std::string source);
  void start_backend();
  void start_tasks();
  void parse_c();
  void parse_ir(std::string source);
  void parse_llvm_ir(std::string source);
  void finish();
  bool stops_in_ir() const;

  const Invocation& invocation_;
  const Input& input_;
  Scheduler& scheduler_;
  Timeline& timeline_;
  CompilationResult result_;
  bool assembly_has_failed_ = false;
  std::vector<std::string> assembly_includes_;

  SourceManager sources_;
  Diagnostics diagnostics_;
  /// Apart from the front end's, so that what a worker reports cannot change how the parser goes on.
  Diagnostics backend_diagnostics_;
  frontend::PreprocessorOptions preprocessor_options_;
  ir::PipelineOptions pipeline_options_;
  ir::Module module_;
  std::optional<frontend::Preprocessor> preprocessor_;
  std::optional<codegen::Backend> backend_;
  std::optional<frontend::Frontend> frontend_;
  std::vector<std::unique_ptr<ir::Function>> parsed_functions_;
  std::optional<ir::Pipeline> pipeline_;
  std::optional<TaskGraph> tasks_;
};

}  // namespace prism::driver
