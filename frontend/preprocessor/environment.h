// What all the parts of the preprocessor share.
#pragma once

#include <span>
#include <string>

#include "frontend/preprocessor/options.h"
#include "frontend/preprocessor/preprocessor.h"
#include "support/arena.h"

namespace prism::frontend {

struct Environment {
  const PreprocessorOptions& options;
  const LanguageOptions& language;
  const TargetFacts& facts;
  FeatureQuery features;
  SourceManager& sources;
  Diagnostics& diagnostics;
  IdentifierTable identifiers;
  Arena arena;
  std::vector<ir::DebugMacro> macro_log;

  bool is_assembly() const { return options.input == PreprocessorOptions::Input::Assembly; }
  bool makes_text() const { return options.output != PreprocessorOptions::Output::Tokens; }

  /// A token that is no word and points to `spelling`, which must last.
  Token token_for(TokenKind kind, std::string_view spelling, SourceLocation location) {
    Token token{kind, 0, static_cast<uint16_t>(spelling.size()), location};
    token.characters = spelling.data();
    if (spelling.size() >= Token::long_length) [[unlikely]] {
      token.length = Token::long_length;
      token.long_text = arena.make<std::string_view>(spelling);
    }
    return token;
  }

  /// The same, with a copy of `spelling`.
  Token new_token(TokenKind kind, std::string_view spelling, SourceLocation location) {
    return token_for(kind, arena.copy(spelling), location);
  }
};

/// The tokens' spellings, with one space wherever the source had any.
std::string spell(std::span<const Token> tokens);

/// `text` as a string literal.
std::string quote(std::string_view text);

/// The inside of a string literal, with `\"` and `\\` undone and other escapes left alone.
std::string unquote(std::string_view literal);

}  // namespace prism::frontend
