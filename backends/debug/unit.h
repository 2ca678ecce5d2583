#pragma once

#include <span>

#include "backends/codegen/target.h"
#include "backends/debug/lists.h"
#include "support/source_manager.h"

namespace prism::debug {

/// Adds the compilation unit, its lists and the header of its line table to an object that has the code and the data.
void add_unit(const ir::Module& module, std::span<const PlacedFunction> functions, const SymbolTest& is_needed,
              const codegen::Target& target, const SourceManager& sources, assembler::Object& object,
              const assembler::ParallelFor& parallel_for);

/// For -S: the `.file` lines that number the files as the unit does.
std::string file_directives(const SourceManager& sources, const codegen::Options& options);

}  // namespace prism::debug
