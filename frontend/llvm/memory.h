// Loads and stores of values of any type, and `bitcast`, which is defined by them.
#pragma once

#include "frontend/llvm/emitter.h"

namespace prism::llvm {

Value load_value(Emitter& emitter, const Type* type, ValueId address, ir::Access access);
void store_value(Emitter& emitter, ValueId address, const Value& value, ir::Access access);

/// The value that a load of `type` would give after a store of `value`. The two have one width.
Value reinterpret(Emitter& emitter, const Value& value, const Type* type);

}  // namespace prism::llvm
