// `__attribute__((...))` and `[[...]]`.
#include "frontend/parser/parser.h"
#include "frontend/sema/attribute_checks.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/fold.h"
#include "frontend/warnings/calls.h"
#include "support/words.h"

namespace prism::frontend {
namespace {

bool is_known_argument(const AttributeArgument& argument, const TargetFacts& target) {
  if (argument.kind == AttributeKind::Interrupt) return target.has_interrupt_kind(argument.text);
  return argument.kind != AttributeKind::Pcs || argument.text == "aapcs" || argument.text == "aapcs-vfp";
}

}  // namespace

void Parser::parse_attribute_list(Attributes& attributes) {
  const bool is_standard = !accept(TokenKind::KwAttribute);
  if (is_standard)
    context_.extension_before(Standard::C23, token_.location, "ISO C does not support '[[]]' attributes before C23");
  const TokenKind opening = is_standard ? TokenKind::LeftBracket : TokenKind::LeftParen;
  const TokenKind closing = is_standard ? TokenKind::RightBracket : TokenKind::RightParen;
  expect(opening);
  expect(opening);
  do {
    if (token_.is_word()) parse_attribute(attributes, is_standard);
  } while (accept(TokenKind::Comma));
  expect(closing);
  expect(closing);
}

void Parser::parse_attribute(Attributes& attributes, bool is_standard) {
  std::string_view name = at(TokenKind::KwConst) ? "const" : without_underscores(token_.text());
  const SourceLocation location = advance();
  const AttributeDescription* description =
      is_standard ? find_standard_attribute(name) : find_gnu_attribute(name, context_.target);
  if (is_standard && accept(TokenKind::Colon)) {
    expect(TokenKind::Colon);
    if (!token_.is_word()) fail("attribute name");
    const bool is_gnu = std::exchange(name, without_underscores(token_.text())) == "gnu";
    description = is_gnu ? find_gnu_attribute(name, context_.target) : nullptr;
    advance();
  }
  if (!description) {
    context_.warning(Warning::Attributes, location, "'", name, "' attribute directive ignored");
  } else if (description->kind == AttributeKind::Refused) {
    context_.error(location, "the attribute '", name, "' is not supported");
  } else if (description->kind == AttributeKind::Optimize) {
    return parse_optimize_options(attributes);
  } else if (description->kind == AttributeKind::Target || description->kind == AttributeKind::TargetClones) {
    return parse_target_options(attributes, description->kind);
  } else if (description->kind == AttributeKind::Format || description->kind == AttributeKind::FormatArgument) {
    return parse_argument_numbers(attributes, description->kind, location);
  } else if (description->kind == AttributeKind::NonNull) {
    if (context_.may_warn(Warning::NonNull)) return parse_argument_numbers(attributes, description->kind, location);
  } else {
    return parse_attribute_argument(attributes, *description, location);
  }
  if (at(TokenKind::LeftParen)) skip_parentheses();
}

void Parser::parse_attribute_argument(Attributes& attributes, const AttributeDescription& description,
                                      SourceLocation location) {
  using enum AttributeArguments;
  const AttributeArguments expected = description.arguments;
  if (at(TokenKind::LeftParen) && (expected == Skipped || peek().is(TokenKind::RightParen))) skip_parentheses();
  const bool has_argument = at(TokenKind::LeftParen);
  const bool needs_argument = expected == Required || expected == Integer || expected == String || expected == Word;
  if (has_argument ? expected == None : needs_argument) {
    context_.error(location, "wrong number of arguments specified for '", description.name, "' attribute");
    if (has_argument) skip_parentheses();
    return;
  }
  if (description.kind == AttributeKind::Advisory) {
    if (description.name == "copy") return parse_copied_attributes(attributes);
    if (has_argument) skip_parentheses();
    return;
  }
  AttributeArgument argument{description.kind, location};
  if (!has_argument) {
    if (description.kind != AttributeKind::Aligned) return attributes.add(description.kind);
    argument.number = context_.target.largest_alignment;
    return attributes.add(context_.arena, argument);
  }
  advance();
  if (expected == Word) {
    argument.text = expect_identifier()->name;
  } else if (expected == String || expected == OptionalString) {
    unsigned depth = 0;
    while (accept(TokenKind::LeftParen)) ++depth;
    argument.text = parse_text();
    for (; depth > 0; --depth) expect(TokenKind::RightParen);
    if (!is_known_argument(argument, context_.target))
      context_.error(location, "invalid argument '", argument.text, "' of the '", description.name, "' attribute");
  } else if (description.kind == AttributeKind::Aligned) {
    argument.number = check_alignment(context_, parse_assignment());
  } else if (const Expr* value = require_integer_constant(context_, parse_assignment(), "attribute argument")) {
    const bool is_priority =
        description.kind == AttributeKind::Constructor || description.kind == AttributeKind::Destructor;
    if (value->bits > (is_priority ? UINT16_MAX : UINT32_MAX))
      context_.error(location, "argument of '", description.name, "' attribute is out of range");
    argument.number = static_cast<uint32_t>(value->bits);
  }
  expect(TokenKind::RightParen);
  attributes.add(context_.arena, argument);
}

/// `format (printf, 1, 2)`, `format_arg (1)`, or `nonnull` with any number of them, where none stands for all.
void Parser::parse_argument_numbers(Attributes& attributes, AttributeKind kind, SourceLocation location) {
  const auto parse_number = [&] {
    const Expr* number = fold_to_integer(context_, parse_assignment());
    return uint64_t{number ? static_cast<uint32_t>(number->bits) : UINT32_MAX};
  };
  AttributeArgument argument{kind, location};
  if (kind == AttributeKind::NonNull && (!at(TokenKind::LeftParen) || peek().is(TokenKind::RightParen))) {
    if (at(TokenKind::LeftParen)) skip_parentheses();
    return attributes.add(context_.arena, argument);
  }
  expect(TokenKind::LeftParen);
  if (kind == AttributeKind::Format) {
    argument.text = without_underscores(expect_identifier()->name);
    expect(TokenKind::Comma);
    argument.number = parse_number();
    expect(TokenKind::Comma);
    argument.number |= parse_number() << first_argument_shift;
    attributes.add(context_.arena, argument);
  } else {
    do {
      argument.number = parse_number();
      attributes.add(context_.arena, argument);
    } while (kind == AttributeKind::NonNull && accept(TokenKind::Comma));
  }
  expect(TokenKind::RightParen);
}

void Parser::parse_copied_attributes(Attributes& attributes) {
  const Nesting nesting(*this);
  expect(TokenKind::LeftParen);
  const Expr* source = parse_operand(true, [&] { return parse_assignment(); });
  attributes.add_all(context_.arena, copied_attributes(context_, source));
  expect(TokenKind::RightParen);
}

/// Most options only tune. Those that define more programs are followed; those that define fewer need not be.
void Parser::parse_optimize_options(Attributes& attributes) {
  expect(TokenKind::LeftParen);
  do {
    if (!at(TokenKind::String)) {
      require_integer_constant(context_, parse_assignment(), "optimization level");
      continue;
    }
    const SourceLocation location = token_.location;
    const std::string_view options = parse_text();
    const auto has = [&](std::string_view option) { return options.find(option) != std::string_view::npos; };
    if ((has("wrapv") && !has("no-wrapv")) || has("no-strict-overflow")) attributes.add(AttributeKind::WrapsOnOverflow);
    if (has("no-strict-aliasing")) attributes.add(AttributeKind::NoStrictAliasing);
    if (has("fp-contract=off") || has("fp-contract=on")) attributes.add(AttributeKind::NoContraction);
    if (has("trapv") && !has("no-trapv")) context_.error(location, "the option 'trapv' is not supported");
  } while (accept(TokenKind::Comma));
  expect(TokenKind::RightParen);
}

/// Leave to use more instructions need not be taken. An option that forbids some, or changes results, is refused.
void Parser::parse_target_options(Attributes& attributes, AttributeKind kind) {
  constexpr std::string_view binding =
      "no-sse no-sse2 no-80387 no-ieee-fp general-regs-only fpmath=* cld arch=i386 arch=i486 arch=i586 arch=i686 "
      "arch=pentium arch=pentium-mmx arch=pentiumpro arch=pentium2 arch=pentium3* arch=lakemont";
  attributes.add(kind);
  expect(TokenKind::LeftParen);
  do {
    const SourceLocation location = token_.location;
    for (const std::string_view option : split(parse_text(), ',')) {
      if (is_listed(binding, option)) context_.error(location, "the target option '", option, "' is not supported");
    }
  } while (accept(TokenKind::Comma));
  expect(TokenKind::RightParen);
}

void Parser::skip_parentheses() {
  size_t depth = 0;
  do {
    if (at(TokenKind::EndOfFile) || at(TokenKind::Semicolon)) fail_for_token(TokenKind::RightParen);
    if (at(TokenKind::LeftParen)) ++depth;
    if (at(TokenKind::RightParen)) --depth;
    // What an attribute names counts as used, as a deallocator does in `malloc (free)`.
    if (at(TokenKind::Identifier) && token_.identifier->ordinary) token_.identifier->ordinary->entity->is_used = true;
    advance();
  } while (depth > 0);
}

std::string_view Parser::parse_text() {
  if (!at(TokenKind::String)) fail("string literal");
  const Expr* string = parse_string();
  if (string->type->element->size() != 1) context_.error(string->location, "a wide string is invalid in this context");
  return string->text.substr(0, string->text.find('\0'));
}

}  // namespace prism::frontend
