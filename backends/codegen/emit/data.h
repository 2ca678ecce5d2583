// A module's symbols and data, as the assembler wants them.
#pragma once

#include <functional>

#include "assembler/object.h"
#include "backends/codegen/options.h"
#include "middle/ir/module.h"

namespace prism::codegen {

using SymbolFilter = std::function<bool(SymbolId)>;

void declare_symbols(const ir::Module& module, const SymbolFilter& is_needed, assembler::Object& object);
/// Appends the objects that are defined and needed, and the lists of constructors and destructors.
void add_data(const ir::Module& module, const SymbolFilter& is_needed, const Options& options,
              assembler::Object& object);
/// Moves a function to the section that its symbol asks for, which a worker could not know.
void place_function(const ir::Symbol& symbol, const Options& options, assembler::Chunk& chunk, assembler::PieceId code);

}  // namespace prism::codegen
