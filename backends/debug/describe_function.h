#pragma once

#include "backends/codegen/emit/encode.h"
#include "backends/debug/function_info.h"
#include "middle/ir/debug_info.h"
#include "support/source_manager.h"

namespace prism::debug {

/// Adds an encoded function's lines to its chunk, and finds its scopes, its calls and where its variables are.
FunctionInfo describe_function(const codegen::MachineFunction& function, const codegen::EncodedFunction& encoded,
                               const ir::DebugInfo& debug, const SourceManager& sources);

}  // namespace prism::debug
