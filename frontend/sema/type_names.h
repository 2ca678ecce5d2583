#pragma once

#include <string>
#include <string_view>

#include "frontend/sema/type.h"

namespace prism::frontend {

/// As gcc spells a type that its kind alone describes: "long unsigned int".
std::string_view basic_type_name(TypeKind kind);

/// Lets a type be part of a message, written as in C: "int (*)[3]".
void append_text(std::string& out, const Type* type);

}  // namespace prism::frontend
