// Folds the string functions whose arguments are literals and numbers, so that an initializer may call them.
#include <algorithm>

#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"

namespace prism::frontend {
namespace {

Expr* answer(const BuiltinCall& call, Int128 value) {
  Expr* folded = call.context.make_integer(call.result, value, call.location);
  folded->is_loose_constant = true;
  return folded;
}

/// `strcmp`, `strncmp` or `memcmp`.
Expr* compare(const BuiltinCall& call, std::string_view first) {
  const std::optional<std::string_view> second = literal_text(call.arguments[1]);
  const Expr* limit = call.arguments.size() == 3 ? call.arguments[2] : nullptr;
  if (!second || (limit && !limit->is_number())) return nullptr;
  const size_t count = limit ? static_cast<size_t>(limit->bits) : SIZE_MAX;
  const int order = first.compare(0, count, second->substr(0, count));
  const bool reads_past_zero = order == 0 && count > first.size() + 1;
  if (reads_past_zero && call.description.operation == Builtin::MemoryCompare) return nullptr;
  return answer(call, std::clamp(order, -1, 1));
}

Expr* find_character(const BuiltinCall& call, std::string_view text) {
  if (!call.arguments[1]->is_number()) return nullptr;
  const auto character = static_cast<char>(call.arguments[1]->bits);
  const size_t index = character == '\0' ? text.size() : text.find(character);
  if (index == std::string_view::npos) return answer(call, 0);
  Expr* start = convert(call.context, call.arguments[0], call.context.types.pointer_to(call.context.types.char_type()));
  return convert(call.context, call.binary(Operator::Add, start, call.integer(index)), call.result);
}

}  // namespace

Expr* fold_string_builtin(const BuiltinCall& call) {
  const std::optional<std::string_view> text = literal_text(call.arguments[0]);
  if (!text) return nullptr;
  switch (call.description.operation) {
    case Builtin::StringLength: return answer(call, text->size());
    case Builtin::FindCharacter: return find_character(call, *text);
    default: return compare(call, *text);
  }
}

}  // namespace prism::frontend
