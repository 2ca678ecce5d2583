// Declarators, parameter lists and type names.
#include "frontend/parser/parser.h"
#include "frontend/sema/operators.h"

namespace prism::frontend {

Declarator Parser::parse_declarator(const Specifiers& specifiers, DeclaratorRole role, Expr** bit_width) {
  Declarator declarator{nullptr, token_.location, specifiers.attributes};
  Parts parts;
  try {
    if (!bit_width || !at(TokenKind::Colon)) parse_parts(declarator, role, parts);
  } catch (const SyntaxError&) {
    if (role == DeclaratorRole::Ordinary) broken_name_ = declarator.name;
    throw;
  }
  if (role == DeclaratorRole::Ordinary && accept(TokenKind::KwAsm)) {
    expect(TokenKind::LeftParen);
    declarator.assembler_name = parse_text();
    expect(TokenKind::RightParen);
  }
  parse_attributes(declarator.attributes);
  if (bit_width && accept(TokenKind::Colon)) {
    *bit_width = parse_conditional();
    parse_attributes(declarator.attributes);
  }
  if (specifiers.is_deduced && !parts.empty())
    context_.error(declarator.location, "a deduced type requires a plain identifier as declarator");
  derive_type(context_, specifiers, as_span(parts), role, declarator);
  return declarator;
}

Qualifiers Parser::parse_qualifiers(Attributes& attributes) {
  for (Qualifiers qualifiers = 0;; advance()) {
    parse_attributes(attributes);
    switch (token_.kind) {
      case TokenKind::KwConst: qualifiers |= qualifier::is_const; break;
      case TokenKind::KwVolatile: qualifiers |= qualifier::is_volatile; break;
      case TokenKind::KwRestrict: qualifiers |= qualifier::is_restrict; break;
      case TokenKind::KwAtomic: qualifiers |= qualifier::is_atomic; break;
      default: return qualifiers;
    }
  }
}

/// After an opening parenthesis, tells `int (*p)` from `int (int)`.
bool Parser::at_nested_declarator(Declarator& declarator, DeclaratorRole role) {
  while (at(TokenKind::KwAttribute)) parse_attribute_list(declarator.attributes);
  if (role == DeclaratorRole::Ordinary || role == DeclaratorRole::Member) return true;
  return !at(TokenKind::RightParen) && !at(TokenKind::Ellipsis) && !starts_specifiers(token_) &&
         !at_standard_attributes();
}

void Parser::parse_parts(Declarator& declarator, DeclaratorRole role, Parts& parts) {
  const Nesting nesting(*this);
  SmallVector<DeclaratorPart, 2> pointers;
  while (at(TokenKind::Star)) pointers.push_back(parse_pointer_part(declarator));
  if (at(TokenKind::Identifier) && role != DeclaratorRole::TypeName) {
    declarator.name = token_.identifier;
    declarator.location = advance();
  } else if (at(TokenKind::LeftParen)) {
    const SourceLocation location = advance();
    if (at_nested_declarator(declarator, role)) {
      parse_parts(declarator, role, parts);
      expect(TokenKind::RightParen);
    } else {
      parts.push_back(parse_function_part(location));
    }
  } else if (role == DeclaratorRole::Ordinary || role == DeclaratorRole::Member) {
    fail("identifier or '('");
  }

  for (size_t count = 0; at(TokenKind::LeftParen) || at(TokenKind::LeftBracket); ++count) {
    if (count > limits::nesting_depth) fail_for_depth();
    if (at_standard_attributes()) {
      parse_attribute_list(declarator.attributes);
    } else {
      parts.push_back(at(TokenKind::LeftParen) ? parse_function_part(advance()) : parse_array_part(declarator));
    }
  }
  parts.insert(parts.end(), pointers.rbegin(), pointers.rend());
}

/// Of the attributes after a `*`, only `aligned` belongs to the pointer; the others are the declaration's.
DeclaratorPart Parser::parse_pointer_part(Declarator& declarator) {
  DeclaratorPart pointer{.kind = DeclaratorPart::Kind::Pointer, .location = advance()};
  Attributes attributes;
  pointer.qualifiers = parse_qualifiers(attributes);
  if (attributes.empty()) return pointer;
  pointer.alignment = attributes.alignment();
  attributes.remove(AttributeKind::Aligned);
  declarator.attributes.add_all(context_.arena, attributes);
  return pointer;
}

DeclaratorPart Parser::parse_array_part(Declarator& declarator) {
  DeclaratorPart part{DeclaratorPart::Kind::Array};
  part.location = advance();
  part.is_static = accept(TokenKind::KwStatic);
  part.qualifiers = parse_qualifiers(declarator.attributes);
  part.is_static = part.is_static || accept(TokenKind::KwStatic);
  if (!part.is_static && at(TokenKind::Star) && peek().is(TokenKind::RightBracket)) {
    advance();
    part.is_star = enclosing_.prototype != nullptr;
    if (part.is_star) {
      enclosing_.prototype->unspecified_length = part.location;
    } else {
      part.length = context_.invalid(part.location, "'[*]' not allowed in other than function prototype scope");
    }
  } else if (part.is_static || !at(TokenKind::RightBracket)) {
    part.length = parse_assignment();
  }
  expect(TokenKind::RightBracket);
  return part;
}

/// Starts after the opening parenthesis.
DeclaratorPart Parser::parse_function_part(SourceLocation location) {
  Arena& arena = context_.body->arena;
  ParameterList* list = arena.make<ParameterList>();
  SmallVector<Local*, 8> parameters;
  context_.scopes.enter();
  const bool is_c23 = context_.language.at_least(Standard::C23);
  if (at(TokenKind::RightParen)) {
    list->has_prototype = is_c23;
    if (!is_c23) context_.warning(Warning::StrictPrototypes, location, "function declaration isn't a prototype");
  } else if (at(TokenKind::Identifier) && !is_typedef_name(token_.identifier) &&
             (peek().is(TokenKind::Comma) || peek().is(TokenKind::RightParen))) {
    parse_identifier_list(parameters);
  } else {
    ParameterList* outer = std::exchange(enclosing_.prototype, list);
    parse_parameters(*list, parameters);
    enclosing_.prototype = outer;
  }
  expect(TokenKind::RightParen);
  list->parameters = arena.copy(parameters.data(), parameters.size());

  SmallVector<Binding, 1> others;
  context_.scopes.for_each_innermost([&](const Binding& binding) {
    if (!binding.entity || binding.entity->kind != EntityKind::Local) others.push_back(binding);
    if (!binding.entity && binding.type->tag->name) {
      context_.warning(
          Warning::General, binding.type->tag->location, "'", binding.type,
          "' declared inside parameter list will not be visible outside of this definition or declaration");
    }
  });
  list->other_bindings = arena.copy(others.data(), others.size());
  context_.scopes.leave();
  return {.kind = DeclaratorPart::Kind::Function, .location = location, .parameters = list};
}

void Parser::parse_identifier_list(SmallVector<Local*, 8>& parameters) {
  do {
    if (at(TokenKind::Identifier) && is_typedef_name(token_.identifier)) fail_for_token(TokenKind::RightParen);
    const SourceLocation location = token_.location;
    Local* parameter = context_.make_local(expect_identifier(), context_.types.int_type(), location);
    parameter->is_parameter = true;
    bind_new_name(context_, *parameter);
    parameters.push_back(parameter);
  } while (accept(TokenKind::Comma));
}

void Parser::parse_parameters(ParameterList& list, SmallVector<Local*, 8>& parameters) {
  list.has_prototype = true;
  do {
    if (at(TokenKind::Ellipsis)) {
      if (parameters.empty() && !context_.language.at_least(Standard::C23))
        context_.error(token_.location, "ISO C requires a named argument before '...'");
      list.is_variadic = accept(TokenKind::Ellipsis);
      return;
    }
    const Specifiers specifiers = parse_specifiers(DeclaratorRole::Parameter);
    const Declarator declarator = parse_declarator(specifiers, DeclaratorRole::Parameter);
    if (declarator.type->is_void() && !declarator.name) {
      if (!parameters.empty() || !at(TokenKind::RightParen)) {
        context_.error(specifiers.location, "'void' must be the only parameter");
      } else if (declarator.type->qualifiers || specifiers.has_storage()) {
        context_.error(specifiers.location, "'void' as only parameter may not be qualified");
      }
      continue;
    }
    parameters.push_back(declare_parameter(context_, specifiers, declarator));
    list.bounds = sequence(context_, list.bounds, declarator.bounds);
  } while (accept(TokenKind::Comma));
}

Parser::TypeName Parser::parse_type_name(bool may_have_storage) {
  const Specifiers specifiers = parse_specifiers(DeclaratorRole::TypeName);
  const Declarator declarator = parse_declarator(specifiers, DeclaratorRole::TypeName);
  const bool is_literal = may_have_storage && at(TokenKind::RightParen) && peek().is(TokenKind::LeftBrace);
  const bool suits_literal = specifiers.storage != StorageClass::Typedef &&
                             specifiers.storage != StorageClass::Extern && !specifiers.is_inline;
  if ((specifiers.has_storage() || specifiers.has_alignas) && !(is_literal && suits_literal)) {
    context_.error(specifiers.location, "a type name may have no storage class or alignment");
  }
  if (specifiers.is_noreturn) context_.error(specifiers.location, "a type name may not have '_Noreturn'");
  return {specifiers, declarator.type, declarator.bounds};
}

}  // namespace prism::frontend
