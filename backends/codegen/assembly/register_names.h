// Registers as C names them: in register variables, in clobber lists and in -ffixed-.
#pragma once

#include <optional>
#include <string_view>

#include "backends/codegen/target.h"

namespace prism::codegen {

std::optional<RegisterId> find_register(const Target& target, std::string_view name);

/// The register and all that overlap it.
RegisterSet overlapping(const Target& target, RegisterId reg);

/// Those that -ffixed- and the function's global register variables name. Unknown names are left out.
RegisterSet fixed_registers(const Target& target, const ir::Function& function);

}  // namespace prism::codegen
