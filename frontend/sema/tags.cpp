#include "frontend/sema/tags.h"

#include "frontend/sema/constants.h"
#include "frontend/sema/declarations.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/record_layout.h"

namespace prism::frontend {
namespace {

void check_bit_field(Context& context, Field& field, Expr* width) {
  const std::string_view name = field.name ? field.name->name : "<anonymous>";
  const Expr* value = require_integer_constant(context, width, "bit-field width");
  if (!value || field.type->is_error()) return;
  if (!field.type->is_integer() || field.type->is_atomic()) {
    context.error(field.location, "bit-field '", name, "' has invalid type");
  } else if (is_negative(value->bits, value->type)) {
    context.error(field.location, "negative width in bit-field '", name, "'");
  } else if (value->bits > field.type->width()) {
    context.error(field.location, "width of '", name, "' exceeds its type");
  } else if (value->bits == 0 && field.name) {
    context.error(field.location, "zero width for bit-field '", name, "'");
  } else {
    if (!field.type->is(TypeKind::Int) && !field.type->is(TypeKind::UnsignedInt))
      context.extension_before(Standard::C99, field.location, "type of bit-field '", name, "' is a GCC extension");
    field.is_bit_field = true;
    field.bit_width = static_cast<uint8_t>(value->bits);
  }
}

/// An enum keeps its sign.
const Type* as_unsigned(TypeTable& types, const Type* type) {
  if (!type->is_integer() || type->is(TypeKind::Enum) || !type->is_signed()) return type;
  return types.qualified(types.with_signedness(type->plain, false), type->qualifiers);
}

void check_flexible_arrays(Context& context, const Tag& tag, std::span<const Field> fields) {
  for (const Field& field : fields) {
    if (!field.type->is_incomplete_array()) continue;
    if (tag.type->is(TypeKind::Union)) {
      context.error(field.location, "flexible array member in union");
    } else if (&field != &fields.back()) {
      context.error(field.location, "flexible array member not at end of struct");
    } else if (std::all_of(fields.begin(), fields.end() - 1, std::mem_fn(&Field::is_padding))) {
      context.error(field.location, "flexible array member in a struct with no named members");
    } else {
      context.extension_before(Standard::C99, field.location, "ISO C90 does not support flexible array members");
    }
  }
}

/// Makes the names in `field` lead to `entry`, a member of `tag`.
void add_member_names(Context& context, const Tag& tag, const Field& entry, const Field& field) {
  if (field.name) {
    if (!context.members.try_emplace({&tag, field.name}, &entry).second)
      context.error(field.location, "duplicate member '", field.name, "'");
  } else if (field.type->is_record()) {
    for (const Field& inner : field.type->tag->fields) add_member_names(context, tag, entry, inner);
  }
}

/// Marks the scalars, and the arrays of them, of a record that stores them in the other byte order than the target.
void apply_storage_order(Context& context, std::span<Field> fields, const Attributes& attributes) {
  const AttributeArgument* given = attributes.argument(AttributeKind::ScalarStorageOrder);
  const std::string_view order = given ? given->text : context.pragma_storage_order;
  if (given && order != "big-endian" && order != "little-endian")
    context.error(given->location, "'scalar_storage_order' must be 'big-endian' or 'little-endian'");
  if (order != (context.target.is_big_endian() ? "little-endian" : "big-endian")) return;
  for (Field& field : fields) {
    const Type* scalar = field.type->innermost_element();
    if (!scalar->is_arithmetic() || (scalar->size() == 1 && !field.is_bit_field)) continue;
    const Type* real = scalar->is_complex() ? scalar->element : scalar;
    if (scalar->is_atomic() || (real->is_floating() && real->size() > 8))
      context.error(field.location, "reverse storage order is not supported for '", scalar, "'");
    field.type = context.types.qualified(field.type, qualifier::is_reversed);
  }
}

void note_availability(Tag& tag, const Attributes& attributes) {
  tag.is_deprecated = attributes.has(AttributeKind::Deprecated);
  tag.is_unavailable = attributes.has(AttributeKind::Unavailable);
  tag.may_be_unused = attributes.has(AttributeKind::Unused);
}

void set_underlying_type(Tag& tag, const Type* type) {
  tag.underlying = type->plain;
  tag.size = type->size();
  tag.alignment = type->plain->alignment();
  tag.is_complete = true;
}

}  // namespace

Tag* declare_tag(Context& context, TypeKind kind, Identifier* name, TagUse use, SourceLocation location) {
  const Binding* known = name ? name->tag : nullptr;
  Tag* tag = nullptr;
  if (known && (use == TagUse::Reference || context.scopes.is_innermost(known))) {
    tag = known->type->tag;
    const bool has_body =
        tag->is_being_defined || (kind == TypeKind::Enum ? !tag->enumerators.empty() : tag->is_complete);
    if (known->type->kind != kind) {
      context.error(location, "'", name, "' defined as wrong kind of tag")
          .note(tag->location, "previous declaration is here");
      tag = context.types.make_tag(kind, name, location);
    } else if (use == TagUse::Definition && has_body) {
      context.error(location, "redefinition of '", tag->type, "'").note(tag->location, "originally defined here");
      tag = context.types.make_tag(kind, name, location);
    }
  } else {
    tag = context.types.make_tag(kind, name, location);
    if (name) context.scopes.bind(name->tag, nullptr, tag->type);
  }
  if (use == TagUse::Reference) {
    if (tag->is_unavailable) context.error(location, "'", tag->type, "' is unavailable");
    if (kind == TypeKind::Enum && !tag->is_complete)
      context.extension(location, "ISO C forbids forward references to 'enum' types");
  }
  if (use == TagUse::Definition) {
    tag->is_being_defined = true;
    tag->location = location;
  }
  return tag;
}

Field check_field(Context& context, const Specifiers& specifiers, const Declarator& declarator, Expr* width) {
  Field field{declarator.name, declarator.type, declarator.location};
  const Type* type = field.type;
  if (type->is_function() || type->is_variably_modified || (!type->is_complete() && !type->is_incomplete_array())) {
    context.error(field.location, "field '", field.name ? field.name->name : "<anonymous>", "' ",
                  type->is_function()          ? "declared as a function"
                  : type->is_variably_modified ? "has a variably modified type, which is not supported"
                                               : "has incomplete type");
    field.type = context.types.error();
  }
  field.requested_alignment = requested_alignment(context, specifiers, declarator);
  field.is_packed = declarator.attributes.has(AttributeKind::Packed);
  field.is_deprecated = declarator.attributes.has(AttributeKind::Deprecated);
  field.is_unavailable = declarator.attributes.has(AttributeKind::Unavailable);
  if (width && specifiers.has_alignas) context.error(field.location, "alignment specified for bit-field");
  if (!width) return field;
  if (context.language.unsigned_bit_fields && !specifiers.says_signed)
    field.type = as_unsigned(context.types, field.type);
  check_bit_field(context, field, width);
  return field;
}

void complete_record(Context& context, Tag& tag, std::span<Field> fields, const Attributes& attributes) {
  check_flexible_arrays(context, tag, fields);
  if (const AttributeArgument* mode = attributes.argument(AttributeKind::Mode)) apply_mode(context, tag.type, *mode);
  const LayoutRequest request{.is_packed = attributes.has(AttributeKind::Packed) || context.language.packs_records,
                              .alignment = attributes.alignment(),
                              .pragma_pack = context.pragma_pack,
                              .initial_pack = context.language.initial_pack};
  lay_out_record(context.target, request, tag, fields);
  if (tag.size > context.types.size_limit()) {
    context.error(tag.location, "type '", tag.type, "' is too large");
    tag.size = tag.alignment;
  }
  apply_storage_order(context, fields, attributes);
  tag.fields = context.types.keep<Field>(fields);
  for (const Field& field : tag.fields) {
    add_member_names(context, tag, field, field);
    const Tag* inner = field.type->innermost_element()->tag;
    const bool holds_flexible_array = field.type->tag && inner->has_flexible_array;
    if (holds_flexible_array && tag.type->is(TypeKind::Struct))
      context.extension(field.location, "invalid use of structure with flexible array member");
    tag.has_flexible_array |= tag.type->is(TypeKind::Union) ? holds_flexible_array : field.type->is_incomplete_array();
    tag.has_const_member |= field.type->is_const() || (inner && inner->has_const_member);
    tag.has_volatile_member |= field.type->is_volatile() || (inner && inner->has_volatile_member);
  }
  note_availability(tag, attributes);
  tag.may_alias = attributes.has(AttributeKind::MayAlias);
  tag.is_being_defined = false;
  tag.is_complete = true;
  tag.is_transparent_union =
      attributes.has(AttributeKind::TransparentUnion) && check_transparent_union(context, tag.type, tag.location);
}

void fix_underlying_type(Context& context, Tag& tag, const Type* type, SourceLocation location) {
  if (type->is_error()) return;
  if (!type->is_integer() || type->is(TypeKind::Enum) || type->is(TypeKind::BitInt)) {
    context.error(location, "invalid 'enum' underlying type");
  } else if (tag.is_complete && (!tag.has_fixed_underlying_type || tag.underlying != type->plain)) {
    context.error(location, "'enum' underlying type incompatible with previous declaration");
  } else if (!tag.is_complete) {
    tag.has_fixed_underlying_type = true;
    set_underlying_type(tag, type);
  }
}

Expr* EnumBuilder::next_value(SourceLocation location) {
  if (entities_.empty()) return context_.make_integer(context_.types.int_type(), 0, location);
  const Entity& last = *entities_.back();
  Expr* value = context_.make_integer(last.type, last.constant->bits + 1, location);
  if (!*fold_binary(Operator::Greater, last.type, value->bits, last.constant->bits)) {
    if (!tag_.has_fixed_underlying_type && context_.language.at_least(Standard::C23) && last.type->size() < 8) {
      return context_.make_integer(context_.types.integer_of_size(8, last.type->is_signed()), last.constant->bits + 1,
                                   location);
    }
    context_.error(location, "overflow in enumeration values");
  }
  return value;
}

void EnumBuilder::add(Identifier* name, Expr* value, const Attributes& attributes, SourceLocation location) {
  if (value) value = require_integer_constant(context_, value, "enumerator value");
  if (!value) value = next_value(location);
  const Type* type = tag_.has_fixed_underlying_type ? tag_.type : context_.types.int_type();
  if (!is_representable(value->bits, value->type, type)) {
    if (tag_.has_fixed_underlying_type)
      context_.error(location, "enumerator value outside the range of underlying type");
    context_.extension_before(Standard::C23, location, "ISO C restricts enumerator values to range of 'int'");
    type = value->type->plain;
  }
  Entity* entity = context_.arena.make<Entity>(EntityKind::Enumerator, false, false, location, name, type, attributes,
                                               context_.arena.make<Expr>(*value));
  bind_new_name(context_, *entity);
  entities_.push_back(entity);
}

const Type* EnumBuilder::narrowest_type(unsigned least_size, const Type* signedness) const {
  for (unsigned size = least_size; size <= 8; size *= 2) {
    const Type* type = context_.types.integer_of_size(size, signedness->is_signed());
    const auto fits = [&](const Entity* entity) {
      return is_representable(entity->constant->bits, entity->type, type);
    };
    if (std::all_of(entities_.begin(), entities_.end(), fits)) return type;
  }
  context_.warning(Warning::Constraint, tag_.location, "enumeration values exceed range of largest integer");
  return context_.types.integer_of_size(8, true);
}

void EnumBuilder::complete(const Attributes& attributes) {
  if (!tag_.has_fixed_underlying_type) {
    const bool has_negative = std::any_of(entities_.begin(), entities_.end(), [](const Entity* entity) {
      return is_negative(entity->constant->bits, entity->type);
    });
    const Type* signedness = has_negative ? context_.types.int_type() : context_.types.unsigned_type();
    unsigned least_size = attributes.has(AttributeKind::Packed) || context_.target.short_enums ? 1 : 4;
    if (const AttributeArgument* mode = attributes.argument(AttributeKind::Mode))
      least_size = apply_mode(context_, signedness, *mode)->size();
    set_underlying_type(tag_, narrowest_type(least_size, signedness));
    if (attributes.has(AttributeKind::Mode) && tag_.size > least_size)
      context_.error(tag_.location, "specified mode too small for enumerated values");
  }
  note_availability(tag_, attributes);
  std::vector<Enumerator> enumerators;
  for (Entity* entity : entities_) {
    enumerators.push_back({entity->name, entity->constant->bits});
    if (!entity->type->is(TypeKind::Int)) entity->type = tag_.type;
  }
  tag_.enumerators = context_.types.keep<Enumerator>(enumerators);
  tag_.is_being_defined = false;
}

}  // namespace prism::frontend
