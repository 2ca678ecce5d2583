// Checks the arguments of `printf`, `scanf` and their like against the format.
#pragma once

#include <span>

#include "frontend/sema/context.h"

namespace prism::frontend {

/// Arguments count from 1, as in the `format` attribute.
struct FormatCall {
  bool scans;
  uint32_t format;
  uint32_t first_argument;  ///< Zero where a va_list holds them.
};

void check_format(Context& context, FormatCall call, std::span<Expr* const> arguments);

}  // namespace prism::frontend
