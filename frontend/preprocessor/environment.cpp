#include "frontend/preprocessor/environment.h"

namespace prism::frontend {

std::string spell(std::span<const Token> tokens) {
  std::string text;
  for (const Token token : tokens) {
    if (token.has(Token::AfterSpace) && !text.empty()) text += ' ';
    text += token.text();
  }
  return text;
}

std::string quote(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\' || character == '\n' || character == '\r') literal += '\\';
    literal += character == '\n' ? 'n' : character == '\r' ? 'r' : character;
  }
  return literal + '"';
}

std::string unquote(std::string_view literal) {
  std::string text;
  for (size_t index = literal.find('"') + 1; index + 1 < literal.size(); ++index) {
    if (literal[index] == '\\' && (literal[index + 1] == '"' || literal[index + 1] == '\\')) ++index;
    text += literal[index];
  }
  return text;
}

}  // namespace prism::frontend
