#include "frontend/warnings/calls.h"

#include <algorithm>
#include <optional>

#include "frontend/sema/builtins.h"
#include "frontend/warnings/expressions.h"
#include "frontend/warnings/formats.h"
#include "frontend/warnings/marks.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

/// Each pair of arguments is compared, so only the first few are.
constexpr size_t most_ordered_arguments = 8;
/// Every declaration of a function repeats its attributes, so only the latest are searched.
constexpr size_t most_promises = 64;

std::optional<FormatCall> format_of(const Global& function, const Type* type) {
  if (const AttributeArgument* format = function.attributes.argument(AttributeKind::Format)) {
    const bool scans = format->text == "scanf" || format->text == "gnu_scanf";
    if (!scans && format->text != "printf" && format->text != "gnu_printf") return std::nullopt;
    return FormatCall{scans, static_cast<uint32_t>(format->number),
                      static_cast<uint32_t>(format->number >> first_argument_shift)};
  }
  // The C library leaves these to the compiler. The format comes last, or before a va_list.
  const std::string_view name = function.builtin ? function.builtin->name : "";
  const bool scans = name.ends_with("scanf");
  if (!type->has_prototype || (!scans && !name.ends_with("printf") && !name.ends_with("printf_chk")))
    return std::nullopt;
  const auto count = static_cast<uint32_t>(type->parameters.size());
  return type->is_variadic ? FormatCall{scans, count, count + 1} : FormatCall{scans, count - 1, 0};
}

bool forbids_null(const Global& function, size_t position) {
  const AttributeArgument* promise = function.attributes.argument(AttributeKind::NonNull);
  for (size_t count = 0; promise && count < most_promises; promise = promise->next, ++count) {
    if (promise->kind == AttributeKind::NonNull && (promise->number == 0 || promise->number == position)) return true;
  }
  return false;
}

void check_nulls(Context& context, const Global& function, std::span<Expr* const> arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Expr* argument = arguments[index];
    if (!argument->is_number() || argument->bits != 0 || !argument->type->is_pointer()) continue;
    if (!forbids_null(function, index + 1)) continue;
    context.warning(Warning::NonNull, marks(argument), "argument ", index + 1, " null where non-null expected")
        .note(function.location, "in a call to function '", function.name, "' declared 'nonnull'");
  }
}

/// `memset(p, 0, sizeof p)`
void check_size_of_pointer(Context& context, const Global& function, std::span<Expr* const> arguments) {
  const Expr* size = as_written(arguments[2]);
  if (!size->is_number() || size->op != Operator::SizeOf || !size->left->type->is_pointer()) return;
  const Entity* measured = entity_of(size->left);
  for (const Expr* argument : arguments.first(2)) {
    if (!measured || measured != entity_of(as_written(argument))) continue;
    context.warning(Warning::SizeofPointerMemaccess, marks(size), "argument to 'sizeof' in '", function.name,
                    "' call is the pointer '", measured->name, "' itself; did you mean to dereference it?");
  }
}

void check_library_call(Context& context, const Global& function, std::span<Expr* const> arguments) {
  const std::string_view name = function.builtin->name;
  if (arguments.size() == 1 && name == "free") {
    const Expr* pointer = without_pointer_casts(arguments[0]);
    if (const Entity* object = pointer->is(ExprKind::Address) ? entity_of(pointer->left) : nullptr) {
      context.warning(Warning::FreeNonheapObject, marks(pointer), "'free' called on unallocated object '", object->name,
                      "'");
    }
  }
  if (arguments.size() != 3 || (!name.starts_with("mem") && !name.starts_with("strn")) || name == "memchr") return;
  check_size_of_pointer(context, function, arguments);
  const Expr* length = as_written(arguments[2]);
  const bool is_literal_zero = length->is_number() && context.sources.text_from(length->location).starts_with("0)");
  if (name == "memset" && is_literal_zero && !(arguments[1]->is_number() && arguments[1]->bits == 0)) {
    context.warning(Warning::MemsetTransposedArgs, marks(length),
                    "'memset' used with constant zero length parameter; this could be due to transposed parameters");
  }
}

}  // namespace

void warn_about_call(Context& context, const Global* function, const Type* type, std::span<Expr* const> arguments) {
  if (context.may_warn(Warning::SequencePoint)) {
    for (size_t second = 1; second < std::min(arguments.size(), most_ordered_arguments); ++second) {
      for (const Expr* first : arguments.first(second))
        warn_about_order(context, first, arguments[second], arguments[second]->location);
    }
  }
  if (!function || context.dead_depth) return;
  if (context.may_warn(Warning::Format)) {
    if (const std::optional<FormatCall> format = format_of(*function, type)) check_format(context, *format, arguments);
  }
  if (function->attributes.has(AttributeKind::NonNull) && context.may_warn(Warning::NonNull))
    check_nulls(context, *function, arguments);
  if (function->builtin && function->builtin->is_library()) check_library_call(context, *function, arguments);
}

}  // namespace prism::frontend
