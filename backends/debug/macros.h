#pragma once

#include "assembler/chunk.h"
#include "backends/codegen/options.h"
#include "middle/ir/debug_info.h"
#include "support/source_manager.h"

namespace prism::debug {

inline constexpr std::string_view macro_section = ".debug_macro";

/// The section that lists each #define and #undef, within the files that include one another.
assembler::Chunk describe_macros(const ir::DebugInfo& debug, const SourceManager& sources,
                                 const codegen::Options& options, const assembler::Machine& machine);

}  // namespace prism::debug
