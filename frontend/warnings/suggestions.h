// "Did you mean": what an unknown name may have been meant to be.
#pragma once

#include <string_view>

#include "frontend/sema/context.h"

namespace prism::frontend {

enum class NameRole : uint8_t { Value, Function, Type };

/// Adds to the report about an undeclared name the standard header that declares it, or else a name near to it.
void suggest_name(Context& context, Diagnostics::Report report, const Identifier* name, NameRole role,
                  SourceLocation location);

/// Reports that a complete struct or union has no such member. `location` is that of the `.` or `->`.
void report_missing_member(Context& context, const Type* record, const Identifier* name, SourceLocation location);

/// A label of this function, or an empty name.
std::string_view similar_label(Context& context, const Identifier* name);

}  // namespace prism::frontend
