#pragma once

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// Whether a switch may only pick constants. It reads no symbol.
bool may_tabulate_switches(const Function& function);

/// Replaces a switch that only picks constants with loads from read-only tables. These are new symbols, so nothing else
/// may run meanwhile.
bool tabulate_switches(Function& function, Module& module, bool optimizes_size);

}  // namespace prism::ir
