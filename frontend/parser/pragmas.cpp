// The pragmas that the preprocessor leaves to the parser. They take effect as soon as they are read.
#include "frontend/parser/parser.h"
#include "frontend/preprocessor/literals.h"

namespace prism::frontend {
namespace {

bool is_word(const Token& token, std::string_view word) { return token.is_word() && token.text() == word; }

bool has_shape(std::span<const Token> tokens, std::initializer_list<TokenKind> kinds) {
  return std::equal(tokens.begin(), tokens.end(), kinds.begin(), kinds.end(), std::mem_fn(&Token::is));
}

/// `big-endian`, `little-endian` or `default`. As in gcc, the first word decides.
void apply_storage_order(Context& context, SourceLocation location, std::span<const Token> tokens) {
  const std::string_view word = !tokens.empty() && tokens[0].is_word() ? tokens[0].text() : "";
  if (word != "big" && word != "little" && word != "default")
    context.error(location, "expected 'big-endian', 'little-endian' or 'default' after '#pragma scalar_storage_order'");
  context.pragma_storage_order = word == "big" ? "big-endian" : word == "little" ? "little-endian" : "";
}

}  // namespace

Token Parser::read_pragmas(Token first) {
  using enum TokenKind;
  for (; first.kind >= PragmaPack && first.kind < PragmaEnd; first = preprocessor_.next()) {
    std::vector<Token> tokens;
    for (Token token = preprocessor_.next(); !token.is(PragmaEnd) && !token.is(EndOfFile); token = preprocessor_.next())
      tokens.push_back(token);
    if (first.is(PragmaPack)) {
      apply_pack(first.location, tokens);
    } else if (first.is(PragmaVisibility)) {
      apply_visibility(first.location, tokens);
    } else if (first.is(PragmaStorageOrder)) {
      apply_storage_order(context_, first.location, tokens);
    } else if (first.is(PragmaWeak) &&
               (has_shape(tokens, {Identifier}) || has_shape(tokens, {Identifier, Equal, Identifier}))) {
      apply_weak_pragma(context_, tokens[0].identifier, tokens.size() == 3 ? tokens[2].identifier : nullptr,
                        first.location);
    } else if (first.is(PragmaRedefineExtname) && has_shape(tokens, {Identifier, Identifier})) {
      context_.pragma_renames[tokens[0].identifier] = tokens[1].text();
    } else {
      context_.warning(Warning::Pragmas, first.location, "malformed '", describe(first.kind), "', ignored");
    }
  }
  return first;
}

/// `pack(N)`, `pack()`, `pack(push [, name] [, N])` and `pack(pop [, name])`.
void Parser::apply_pack(SourceLocation location, std::span<const Token> tokens) {
  if (context_.language.packs_records) {
    context_.warning(Warning::Pragmas, location, "'#pragma pack' has no effect with -fpack-struct, and is ignored");
    return;
  }
  bool is_valid =
      tokens.size() >= 2 && tokens.front().is(TokenKind::LeftParen) && tokens.back().is(TokenKind::RightParen);
  const bool pushes = is_valid && is_word(tokens[1], "push"), pops = is_valid && is_word(tokens[1], "pop");
  const Identifier* name = nullptr;
  Uint128 alignment = pushes ? context_.pragma_pack : context_.language.initial_pack;
  for (size_t index = pushes || pops ? 2 : 1; is_valid && index + 1 < tokens.size(); ++index) {
    if (tokens[index].is(TokenKind::Number) && !is_floating_literal(tokens[index].text())) {
      const std::optional<IntegerLiteral> number = decode_integer(tokens[index], context_.diagnostics);
      alignment = number ? number->value : 0;
      is_valid = number && !pops && alignment <= 16 && (alignment & (alignment - 1)) == 0;
    } else if (tokens[index].is(TokenKind::Identifier) && (pushes || pops)) {
      name = tokens[index].identifier;
    } else {
      is_valid = tokens[index].is(TokenKind::Comma);
    }
  }
  if (!is_valid || (pops && pushed_packs_.empty())) {
    context_.warning(Warning::Pragmas, location,
                     is_valid ? "'#pragma pack (pop)' without a matching push" : "malformed '#pragma pack', ignored");
    return;
  }
  if (pushes) pushed_packs_.emplace_back(name, context_.pragma_pack);
  if (pops) {
    const auto named = std::find_if(pushed_packs_.rbegin(), pushed_packs_.rend(),
                                    [&](const auto& entry) { return entry.first == name; });
    if (name && named != pushed_packs_.rend()) pushed_packs_.erase(named.base(), pushed_packs_.end());
    alignment = pushed_packs_.back().second;
    pushed_packs_.pop_back();
  }
  context_.pragma_pack = static_cast<uint32_t>(alignment);
}

void Parser::apply_visibility(SourceLocation location, std::span<const Token> tokens) {
  if (tokens.size() == 1 && is_word(tokens[0], "pop") && !pushed_visibilities_.empty()) {
    context_.pragma_visibility = pushed_visibilities_.back();
    pushed_visibilities_.pop_back();
    return;
  }
  const bool is_push = tokens.size() == 4 && is_word(tokens[0], "push") && tokens[1].is(TokenKind::LeftParen) &&
                       tokens[3].is(TokenKind::RightParen);
  for (std::string_view visibility : {"default", "hidden", "protected", "internal"}) {
    if (!is_push || !is_word(tokens[2], visibility)) continue;
    pushed_visibilities_.push_back(std::exchange(context_.pragma_visibility, visibility));
    return;
  }
  context_.warning(Warning::Pragmas, location, "malformed or unmatched '#pragma GCC visibility', ignored");
}

}  // namespace prism::frontend
