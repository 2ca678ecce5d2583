#pragma once

#include <cstdint>

#include "middle/ir/function.h"

namespace prism::powerpc {

/// The number of an intrinsic that only the selector sees. As an action it sets the count register; as the condition
/// of a branch it counts down, and holds until zero is reached.
inline constexpr uint8_t count_intrinsic = UINT8_MAX;

/// Keeps a word that only counts an inner loop down to zero in the count register. It runs just before selection.
void use_count_register(ir::Function& function);

}  // namespace prism::powerpc
