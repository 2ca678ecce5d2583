// Expressions in the syntax of GNU as, with the family's relocation operators.
#pragma once

#include <optional>

#include "assembler/text/names.h"

namespace prism::assembler {

/// Takes nothing if there is no expression.
std::optional<Value> read_value(Assembly& assembly, Parser& parser, Parser::Keywords keywords = nullptr);
Value expect_value(Assembly& assembly, Parser& parser);
/// A number in any of the bases, without a sign.
std::optional<Uint128> read_number(Parser& parser);
/// Applies the relocation operator of a constant.
int64_t fold_modifier(const Dialect& dialect, const Value& constant);

}  // namespace prism::assembler
