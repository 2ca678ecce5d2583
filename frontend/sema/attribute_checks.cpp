#include "frontend/sema/attribute_checks.h"

#include "frontend/sema/queries.h"
#include "frontend/warnings/calls.h"
#include "support/words.h"

namespace prism::frontend {
namespace {

bool is_text(const Type* type) {
  return type->is_error() || (type->is_pointer() && (type->element->is_character() || type->element->is_error()));
}

/// As in gcc, a number that names no parameter is no error. `number` counts from 1.
void check_format_parameter(Context& context, const Type* function, uint32_t number, SourceLocation location) {
  if (number == 0 || number > function->parameters.size() || is_text(function->parameters[number - 1])) return;
  context.error(location, "parameter ", number, " is named as a format, but has type '",
                function->parameters[number - 1], "'");
}

void check_format(Context& context, const Type* function, const AttributeArgument& format) {
  if (!is_listed("printf scanf strftime strfmon gnu_printf gnu_scanf gnu_strftime gnu_strfmon", format.text)) return;
  const auto position = static_cast<uint32_t>(format.number);
  const auto first_argument = static_cast<uint32_t>(format.number >> first_argument_shift);
  if (position == 0 || position > function->parameters.size()) return;
  check_format_parameter(context, function, position, format.location);
  if (first_argument == 0) return;
  if (format.text.ends_with("strftime")) {
    context.error(format.location, "strftime formats cannot format arguments");
  } else if (!function->is_variadic || first_argument <= function->parameters.size()) {
    context.error(format.location, "argument ", first_argument, " is to be formatted, but is not where '...' starts");
  }
}

void check_formats(Context& context, const Declarator& declarator) {
  const Type* function = declarator.type->is_pointer() ? declarator.type->element : declarator.type;
  if (!function->is_function() || !function->has_prototype) return;
  // The attribute may be meant for the function that the result points to.
  if (function->element->is_pointer() && function->element->element->is_function()) return;
  if (const AttributeArgument* format = declarator.attributes.argument(AttributeKind::Format))
    check_format(context, function, *format);
  if (const AttributeArgument* source = declarator.attributes.argument(AttributeKind::FormatArgument)) {
    check_format_parameter(context, function, static_cast<uint32_t>(source->number), source->location);
    if (!is_text(function->element))
      context.error(source->location, "a function with 'format_arg' must return a string");
  }
}

/// gcc passes a vector in a register as soon as the function may use one that is wide enough.
void check_target(Context& context, const Declarator& declarator) {
  const Type* function = declarator.type;
  const uint64_t widest_unaffected = context.target.pointer_size == 8 ? 16 : 0;
  const auto is_affected = [&](const Type* type) { return type->is_vector() && type->size() > widest_unaffected; };
  if (function->is_function() &&
      (is_affected(function->element) || std::ranges::any_of(function->parameters, is_affected)))
    context.error(declarator.location, "passing such a vector under the attribute 'target' is not supported");
}

}  // namespace

void check_attributes(Context& context, const Specifiers& specifiers, DeclaratorRole role,
                      const Declarator& declarator) {
  const Attributes& attributes = declarator.attributes;
  const bool has_no_symbol = role == DeclaratorRole::Member || role == DeclaratorRole::Parameter ||
                             specifiers.storage == StorageClass::Typedef;
  if (has_no_symbol && attributes.has(AttributeKind::Section))
    context.error(declarator.location, "section attribute not allowed for '", declarator.shown_name(), "'");
  const AttributeArgument* order = attributes.argument(AttributeKind::ScalarStorageOrder);
  if (order && order->text != (context.target.is_big_endian() ? "big-endian" : "little-endian"))
    context.error(order->location, "'scalar_storage_order' is supported only where a struct or union is defined");
  if (attributes.has(AttributeKind::Target)) check_target(context, declarator);
  check_formats(context, declarator);
}

Attributes copied_attributes(Context& context, const Expr* source) {
  using enum AttributeKind;
  while (source->is(ExprKind::Comma)) source = source->right;
  const Entity* entity = entity_of(source->is(ExprKind::Address) ? source->left : source);
  if (!entity) {
    if ((source->type->is_pointer() ? source->type->element : source->type)->is_record())
      context.error(source->location, "copying the attributes of a struct or union is not supported");
    return {};
  }
  // What says how a symbol is defined, linked or inlined stays behind, as does what has already shaped its type.
  Attributes attributes = entity->attributes;
  for (AttributeKind kind : {Alias, Ifunc, Symver, Visibility, Weak, WeakRef, AlwaysInline, GnuInline, NoInline,
                             Deprecated, Unavailable, Mode, VectorSize})
    attributes.remove(kind);
  return attributes;
}

}  // namespace prism::frontend
