#pragma once

#include "middle/ir/function.h"
#include "middle/passes/options.h"

namespace prism::ir {

/// Recognizes a word that is put together from bytes: those of another word in reverse, or neighbours in memory.
bool combine_bytes(Function& function, const PipelineOptions& options);

}  // namespace prism::ir
