// What comes before the declarators of a declaration, with the bodies of structs, unions and enums.
#include "frontend/warnings/specifiers.h"
#include <algorithm>
#include <functional>
#include "frontend/parser/parser.h"
#include "frontend/parser/type_specifiers.h"
#include "frontend/sema/access.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/tags.h"
#include "frontend/warnings/suggestions.h"

namespace prism::frontend {

using enum TokenKind;

bool Parser::starts_specifiers(const Token& token) {
  switch (token.kind) {
    case Identifier: return is_typedef_name(token.identifier);
    // clang-format off
    case KwTypedef: case KwExtern: case KwStatic: case KwAuto: case KwRegister: case KwThreadLocal: case KwConstexpr:
    case KwInline: case KwNoreturn: case KwAlignas: case KwAttribute:
    case KwConst: case KwVolatile: case KwRestrict: case KwAtomic:
    case KwVoid: case KwBool: case KwChar: case KwShort: case KwInt: case KwLong: case KwSigned: case KwUnsigned:
    case KwInt128: case KwBitInt: case KwFloat: case KwDouble: case KwComplex: case KwImaginary:
    case KwFloat32: case KwFloat64: case KwFloat128: case KwFloat32x: case KwFloat64x:
    case KwStruct: case KwUnion: case KwEnum: case KwTypeof: case KwTypeofUnqual: case KwAutoType: return true;
    // clang-format on
    default: return false;
  }
}

Specifiers Parser::parse_specifiers(DeclaratorRole role, const Attributes& leading) {
  Specifiers specifiers;
  specifiers.location = token_.location;
  specifiers.attributes = leading;
  TypeSpecifiers type(context_);
  bool is_first = true;
  while (at(Identifier) ? !specifiers.is_deduced && parse_type_identifier(type, role, is_first)
                        : parse_specifier(specifiers, type, role))
    is_first = false;
  if (is_first && leading.empty() && role != DeclaratorRole::Ordinary)
    fail(role == DeclaratorRole::TypeName ? "type name" : "declaration specifiers");

  if (specifiers.is_auto && type.empty() && context_.language.at_least(Standard::C23)) {
    specifiers.is_deduced = true;
  } else if (specifiers.is_auto) {
    if (specifiers.storage != StorageClass::None)
      context_.error(specifiers.location, "multiple storage classes in declaration specifiers");
    specifiers.storage = StorageClass::Auto;
  }
  if (specifiers.is_deduced && (!type.empty() || role != DeclaratorRole::Ordinary)) {
    context_.error(specifiers.location, "a deduced type is not allowed here");
    specifiers.is_deduced = false;
  }
  if (specifiers.is_thread_local && specifiers.storage == StorageClass::Typedef)
    context_.error(specifiers.location, "'_Thread_local' used with 'typedef'");
  specifiers.is_implicit_int = type.empty() && !specifiers.is_deduced;
  specifiers.says_signed = type.says_signed;
  if (specifiers.is_constexpr) type.qualifiers |= qualifier::is_const;
  const Type* named = type.finish(specifiers.location);
  if (named->qualifiers & type.qualifiers)
    context_.extension_before(Standard::C99, specifiers.location, "the named type already has this qualifier");
  specifiers.type = qualify(context_, named, type.qualifiers, specifiers.location);
  return specifiers;
}

/// A typedef name is a specifier only where no type was given yet; afterwards it is the name being declared.
bool Parser::parse_type_identifier(TypeSpecifiers& type, DeclaratorRole role, bool is_first) {
  if (!type.empty()) return false;
  if (is_typedef_name(token_.identifier)) {
    const Binding& binding = *token_.identifier->ordinary;
    binding.entity->is_used = true;
    if (!binding.entity->attributes.empty()) check_availability(context_, *binding.entity, token_.location);
    type.says_signed = binding.entity->says_signed;
    type.add_whole(binding.type, advance());
    return true;
  }
  const bool must_be_type = is_first && role != DeclaratorRole::Ordinary;
  if (!must_be_type && !peek().is(Identifier) && !peek().is(Star)) return false;
  const Diagnostics::Report report = context_.error(token_.location, "unknown type name '", token_.identifier, "'");
  suggest_name(context_, report, token_.identifier, NameRole::Type, token_.location);
  type.add_whole(context_.types.error(), advance());
  return true;
}

void Parser::set_once(bool& is_given) {
  if (std::exchange(is_given, true)) context_.error(token_.location, "duplicate '", token_.text(), "'");
}

void Parser::set_storage(Specifiers& specifiers, StorageClass storage) {
  if (specifiers.storage != StorageClass::None)
    context_.error(token_.location, "multiple storage classes in declaration specifiers");
  specifiers.storage = storage;
}

/// Whether the current token is a specifier by itself.
bool Parser::apply_keyword(Specifiers& specifiers, TypeSpecifiers& type) {
  switch (token_.kind) {
    case KwTypedef: set_storage(specifiers, StorageClass::Typedef); break;
    case KwExtern: set_storage(specifiers, StorageClass::Extern); break;
    case KwStatic: set_storage(specifiers, StorageClass::Static); break;
    case KwRegister: set_storage(specifiers, StorageClass::Register); break;
    case KwAuto: set_once(specifiers.is_auto); break;
    case KwAutoType: specifiers.is_deduced = true; break;
    case KwThreadLocal: set_once(specifiers.is_thread_local); break;
    case KwConstexpr: set_once(specifiers.is_constexpr); break;
    case KwInline: specifiers.is_inline = true; break;
    case KwNoreturn:
      specifiers.is_noreturn = true;
      specifiers.attributes.add(AttributeKind::NoReturn);
      break;
    case KwConst: type.qualifiers |= qualifier::is_const; break;
    case KwVolatile: type.qualifiers |= qualifier::is_volatile; break;
    case KwRestrict: type.qualifiers |= qualifier::is_restrict; break;
    case KwAtomic: type.qualifiers |= qualifier::is_atomic; break;
    default: return type.add_keyword(token_);
  }
  return true;
}

bool Parser::parse_specifier(Specifiers& specifiers, TypeSpecifiers& type, DeclaratorRole role) {
  const SourceLocation location = token_.location;
  if (may_warn_about_specifiers(context_)) warn_about_specifier(context_, token_, type.qualifiers, !type.empty());
  switch (token_.kind) {
    case KwAtomic:
      if (!peek().is(LeftParen)) break;
      type.add_whole(parse_atomic_type(specifiers), location);
      return true;
    case KwStruct:
    case KwUnion:
    case KwEnum:
      specifiers.has_tag = true;
      type.add_whole(at(KwEnum) ? parse_enum() : parse_record(role), location);
      return true;
    case KwTypeof:
    case KwTypeofUnqual: type.add_whole(parse_typeof(specifiers), location); return true;
    case KwBitInt:
      advance();
      expect(LeftParen);
      type.add_bit_int(parse_conditional(), location);
      expect(RightParen);
      return true;
    case KwAlignas: parse_alignas(specifiers); return true;
    case KwAttribute:
    case LeftBracket:
      if (!at_attributes()) return false;
      parse_attributes(specifiers.attributes);
      return true;
    default: break;
  }
  if (!apply_keyword(specifiers, type)) return false;
  if (role == DeclaratorRole::Member && (specifiers.has_storage() || specifiers.is_noreturn)) fail("member type");
  advance();
  return true;
}

const Type* Parser::parse_typeof(Specifiers& specifiers) {
  const Nesting nesting(*this);
  const bool drops_qualifiers = at(KwTypeofUnqual);
  advance();
  expect(LeftParen);
  const size_t references = context_.reference_count();
  const Type* type = nullptr;
  Expr* evaluated = nullptr;
  ++context_.dead_depth;
  if (starts_specifiers(token_)) {
    const TypeName name = parse_type_name();
    type = name.type;
    evaluated = name.bounds;
  } else {
    Expr* operand = parse_expression();
    if (operand->is_bit_field()) context_.error(operand->location, "'typeof' applied to a bit-field");
    type = operand->type;
    if (type->is_reversed())
      type =
          context_.types.qualified(context_.types.without_qualifiers(type), type->qualifiers & ~qualifier::is_reversed);
    if (type->is_variably_modified) evaluated = value_of(context_, operand);
  }
  --context_.dead_depth;
  if (!evaluated) context_.drop_references(references);
  specifiers.bounds = sequence(context_, specifiers.bounds, evaluated);
  expect(RightParen);
  return drops_qualifiers ? context_.types.without_qualifiers(type) : type;
}

const Type* Parser::parse_atomic_type(Specifiers& specifiers) {
  const Nesting nesting(*this);
  const SourceLocation location = advance();
  advance();
  const TypeName name = parse_type_name();
  expect(RightParen);
  if (name.type->qualifiers) context_.error(location, "'_Atomic' applied to a qualified type");
  specifiers.bounds = sequence(context_, specifiers.bounds, name.bounds);
  return qualify(context_, name.type, qualifier::is_atomic, location);
}

void Parser::parse_alignas(Specifiers& specifiers) {
  const Nesting nesting(*this);
  const SourceLocation location = advance();
  expect(LeftParen);
  Expr* value = starts_specifiers(token_) ? check_alignment_of_type(context_, parse_type_name().type, false, location)
                                          : parse_conditional();
  specifiers.has_alignas = true;
  specifiers.alignment = std::max(specifiers.alignment, check_alignment(context_, value));
  expect(RightParen);
}

const Type* Parser::parse_record(DeclaratorRole role) {
  const TypeKind kind = at(KwStruct) ? TypeKind::Struct : TypeKind::Union;
  const bool starts_declaration = role != DeclaratorRole::Member &&
                                  (previous_.is(Semicolon) || previous_.is(LeftBrace) || previous_.is(RightBrace));
  advance();
  Attributes attributes;
  parse_attributes(attributes);
  const SourceLocation location = token_.location;
  auto* name = at(LeftBrace) ? nullptr : expect_identifier();
  if (!at(LeftBrace)) {
    return declare_tag(context_, kind, name,
                       starts_declaration && at(Semicolon) ? TagUse::Declaration : TagUse::Reference, location)
        ->type;
  }

  const Nesting nesting(*this);
  Tag* tag = declare_tag(context_, kind, name, TagUse::Definition, location);
  std::vector<Field> fields;
  open_brace();
  const Checkpoint start = checkpoint();
  while (!at(RightBrace) && !at(EndOfFile)) {
    try {
      parse_members(fields);
    } catch (const SyntaxError&) {
      recover(start);
    }
  }
  close_brace();
  while (at(KwAttribute)) parse_attribute_list(attributes);
  if (std::all_of(fields.begin(), fields.end(), std::mem_fn(&Field::is_padding)))
    context_.extension(location, "ISO C forbids a struct or union without named members");
  complete_record(context_, *tag, fields, attributes);
  return tag->type;
}

void Parser::parse_members(std::vector<Field>& fields) {
  if (at(Semicolon)) return context_.extension(advance(), "extra semicolon in struct or union specified");
  if (at(KwStaticAssert)) return parse_static_assert();
  const unsigned extension_depth = context_.extension_depth;
  while (accept(KwExtension)) ++context_.extension_depth;
  const Specifiers specifiers = parse_specifiers(DeclaratorRole::Member);
  if (!at(Semicolon) && !at(RightBrace)) {
    do {
      Expr* width = nullptr;
      const Declarator declarator = parse_declarator(specifiers, DeclaratorRole::Member, &width);
      fields.push_back(check_field(context_, specifiers, declarator, width));
    } while (accept(Comma));
  } else if (specifiers.type->is_record() &&
             (context_.language.microsoft_extensions || (specifiers.has_tag && !specifiers.type->tag->name))) {
    context_.extension_before(Standard::C11, specifiers.location, "ISO C99 doesn't support unnamed structs/unions");
    fields.push_back(
        check_field(context_, specifiers, {nullptr, specifiers.location, {}, {}, specifiers.type}, nullptr));
  } else if (!specifiers.type->is_error()) {
    context_.warning(Warning::Constraint, specifiers.location, "declaration does not declare anything");
  }
  context_.extension_depth = extension_depth;
  if (!at(RightBrace)) return expect_semicolon();
  context_.warning(Warning::Constraint, token_.location, "no semicolon at end of struct or union");
}

const Type* Parser::parse_enum() {
  const Nesting nesting(*this);
  advance();
  Attributes attributes;
  parse_attributes(attributes);
  const SourceLocation location = token_.location;
  auto* name = at(Identifier) ? expect_identifier() : nullptr;
  const Type* underlying = nullptr;
  if (at(Colon) && starts_specifiers(peek())) {
    context_.extension_before(Standard::C23, advance(),
                              "ISO C does not support specifying 'enum' underlying types before C23");
    underlying = parse_specifiers(DeclaratorRole::Member).type;
  }
  if (!name && !at(LeftBrace)) fail_for_token(LeftBrace);
  const TagUse use = at(LeftBrace) ? TagUse::Definition : underlying ? TagUse::Declaration : TagUse::Reference;
  Tag* tag = declare_tag(context_, TypeKind::Enum, name, use, location);
  if (underlying) fix_underlying_type(context_, *tag, underlying, location);
  if (use != TagUse::Definition) return tag->type;

  EnumBuilder builder(context_, *tag);
  open_brace();
  do {
    const SourceLocation enumerator_location = token_.location;
    auto* enumerator = expect_identifier();
    Attributes own_attributes;
    parse_attributes(own_attributes);
    builder.add(enumerator, accept(Equal) ? parse_conditional() : nullptr, own_attributes, enumerator_location);
    if (at(Identifier)) report_expected("',' or '}'", token_.location);
  } while (at(Identifier) || (accept(Comma) && !at(RightBrace)));
  if (previous_.is(Comma))
    context_.extension_before(Standard::C99, previous_.location, "comma at end of enumerator list");
  close_brace();
  while (at(KwAttribute)) parse_attribute_list(attributes);
  builder.complete(attributes);
  return tag->type;
}

}  // namespace prism::frontend
