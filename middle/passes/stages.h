// Runs the passes of one stage on one function.
#pragma once

#include <string>

#include "middle/ir/module.h"
#include "middle/passes/inline_calls.h"
#include "middle/passes/pipeline.h"

namespace prism::ir {

/// What passes may know besides the function.
struct PassContext {
  const PipelineOptions& options;
  const Module* module = nullptr;  ///< None while the parser may still change symbols.
  Neighbours neighbours;
  std::string listing;
  bool is_stopped = false;
};

void run_stage(Pipeline::Task::Stage stage, Function& function, Analyses& analyses, PassContext& context);

}  // namespace prism::ir
