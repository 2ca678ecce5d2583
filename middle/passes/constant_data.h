#pragma once

#include "middle/analysis/effects.h"

namespace prism::ir {

/// Whether the place lies in an object that never changes.
bool is_read_only(const Module& module, const Place& place);

/// What a load from `place` gives, if the initializer of a constant object tells.
ValueId read_constant_data(Function& function, const Module& module, ValueId load, const Place& place);

}  // namespace prism::ir
