// One run of the compiler: answers questions, compiles the sources side by side, writes the outputs, and links.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "driver/compilation.h"
#include "driver/cores.h"
#include "driver/invocation.h"
#include "driver/output_files.h"
#include "driver/scheduler.h"
#include "driver/timeline.h"
#include "driver/toolchain.h"

namespace prism::driver {

class Driver {
 public:
  Driver(Invocation invocation, OutputFiles& files, CoreBudget& cores);

  /// Gives the exit status. A failure that concerns no one source is thrown as an Error.
  int run();

 private:
  /// A source file.
  struct Job {
    Input input;
    std::string output;  ///< Empty if the result is for the linker, or if there is none.
    std::string rules;   ///< For make.
    CompilationResult result;
    std::vector<std::pair<std::string, std::string>> side_outputs;  ///< Their paths and contents.
  };

  void answer_queries();
  void plan();
  std::string output_of(const Input& input) const;
  std::string dependency_file_of(const Job& job) const;
  std::string side_output_of(const Job& job, std::string_view suffix) const;
  void protect_inputs(const std::string& output) const;
  void compile(Job& job);
  void make_side_outputs(Job& job);
  void explain_missing_headers() const;
  void write_outputs(const Job& job);
  void link();
  void report_time();

  Invocation invocation_;
  const Toolchain toolchain_;
  OutputFiles& files_;
  CoreBudget& cores_;
  Timeline timeline_;
  Scheduler scheduler_;
  std::vector<Job> jobs_;
  std::unique_ptr<Compilation> only_compilation_;  ///< Kept, so that no time is spent on freeing it.
};

}  // namespace prism::driver
