// One run of the compiler: answers questions, compiles the sources side by side, writes the outputs, and links.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "driver/compilation.h"
#include "driver/invocation.h"
#include "driver/output_files.h"
#include "driver/scheduler.h"
#include "driver/timeline.h"

namespace prism::driver {

class Driver {
 public:
  Driver(Invocation invocation, OutputFiles& files);

  /// Returns whether all went well. A failure that concerns no one source is thrown as an Error.
  bool run();

 private:
  /// A source file.
  struct Job {
    const Input* input = nullptr;
    std::string output;  ///< Empty if the result is for the linker, or if there is none.
    std::string rules;   ///< For make.
    CompilationResult result;
  };

  void plan();
  std::string output_of(const Input& input) const;
  std::string dependency_file_of(const Job& job) const;
  void protect_inputs(const std::string& output) const;
  void compile(Job& job);
  void write_outputs(const Job& job);
  void link();
  void report_time();

  Invocation invocation_;
  OutputFiles& files_;
  Timeline timeline_;
  Scheduler scheduler_;
  std::vector<Job> jobs_;
  std::unique_ptr<Compilation> only_compilation_;  ///< Kept, so that no time is spent on freeing it.
};

}  // namespace prism::driver
