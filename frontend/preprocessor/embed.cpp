#include "frontend/preprocessor/embed.h"

#include <array>
#include <cerrno>
#include <cstring>

#include "frontend/preprocessor/condition.h"
#include "support/input_limits.h"

namespace prism::frontend {
namespace {

struct EmbedRequest {
  HeaderName name;
  uint64_t limit = UINT64_MAX;
  std::vector<Token> prefix;
  std::vector<Token> suffix;
  std::vector<Token> if_empty;
  std::optional<Token> unknown_parameter;
};

/// Reads up to the parenthesis that closes the one just read.
bool read_balanced(const DirectiveReader& reader, std::vector<Token>& out) {
  for (unsigned depth = 0;;) {
    const Token token = reader.expander.next();
    if (token.is(TokenKind::EndOfLine) || token.is(TokenKind::EndOfFile)) {
      reader.diagnostics().error(token.location, "expected ')' to end the parameter");
      return false;
    }
    if (token.is(TokenKind::LeftParen)) ++depth;
    if (token.is(TokenKind::RightParen) && depth-- == 0) return true;
    out.push_back(token);
  }
}

bool read_parameter(const DirectiveReader& reader, Token name, EmbedRequest& request) {
  const auto is_named = [&](std::string_view word) {
    return name.text() == word || name.text() == concat("__", word, "__");
  };
  std::vector<Token>* tokens = is_named("prefix")     ? &request.prefix
                               : is_named("suffix")   ? &request.suffix
                               : is_named("if_empty") ? &request.if_empty
                                                      : nullptr;
  if (tokens) return reader.expect(TokenKind::LeftParen, name) && read_balanced(reader, *tokens);
  if (is_named("limit")) {
    if (!reader.expect(TokenKind::LeftParen, name)) return false;
    const std::optional<int64_t> limit = evaluate_condition(reader.environment, reader.expander, TokenKind::RightParen);
    if (limit && *limit < 0) reader.diagnostics().error(name.location, "the limit is negative");
    request.limit = limit.value_or(0);
    return limit && *limit >= 0;
  }
  if (!request.unknown_parameter) request.unknown_parameter = name;
  std::vector<Token> ignored;
  return !name.is(TokenKind::LeftParen) || read_balanced(reader, ignored);
}

std::optional<EmbedRequest> read_request(const DirectiveReader& reader, TokenKind closer) {
  const std::optional<HeaderName> name = reader.header_name();
  if (!name) return std::nullopt;
  EmbedRequest request{*name};
  for (Token token = reader.expander.next(); !token.is(closer); token = reader.expander.next()) {
    if (token.is(TokenKind::EndOfLine) || token.is(TokenKind::EndOfFile)) {
      reader.diagnostics().error(name->location, "expected ')' after the operand of '__has_embed'");
      return std::nullopt;
    }
    if (!read_parameter(reader, token, request)) return std::nullopt;
  }
  return request;
}

std::vector<Token> list_bytes(Environment& environment, const EmbedRequest& request, std::string_view bytes) {
  if (bytes.empty()) return request.if_empty;
  std::array<Token, 256> numbers;
  for (size_t value = 0; value < numbers.size(); ++value) {
    numbers[value] = environment.new_token(TokenKind::Number, std::to_string(value), request.name.location);
  }
  const Token comma = environment.token_for(TokenKind::Comma, ",", request.name.location);
  std::vector<Token> tokens = request.prefix;
  tokens.reserve(tokens.size() + 2 * bytes.size() + request.suffix.size());
  for (const char byte : bytes) tokens.insert(tokens.end(), {numbers[static_cast<uint8_t>(byte)], comma});
  tokens.pop_back();
  tokens.insert(tokens.end(), request.suffix.begin(), request.suffix.end());
  return tokens;
}

}  // namespace

void run_embed(const DirectiveReader& reader, Token name) {
  const std::optional<EmbedRequest> request = read_request(reader, TokenKind::EndOfLine);
  if (!request) return;
  if (const std::optional<Token> unknown = request->unknown_parameter) {
    reader.diagnostics().error(unknown->location, "unknown #embed parameter '", unknown->text(), "'");
    return;
  }
  const std::string path = reader.headers.find_resource(request->name, reader.input.current().found);
  const std::optional<FileContent> content = read_file(path, std::min(request->limit, limits::embedded_bytes + 1));
  if (!content) reader.diagnostics().fatal(request->name.location, request->name.text, ": ", std::strerror(errno));
  if (content->bytes.size() > limits::embedded_bytes) {
    reader.diagnostics().fatal(name.location, "cannot embed more than ", limits::embedded_bytes, " bytes");
  }
  reader.headers.add_dependency(path, false);

  std::vector<Token> tokens = list_bytes(reader.environment, *request, content->bytes);
  for (Token& token : tokens) token.flags |= Token::NeverExpands;
  if (!tokens.empty()) tokens[0].flags |= Token::StartsLine;
  reader.finish();
  reader.expander.insert(std::move(tokens));
}

int has_embed(const DirectiveReader& reader) {
  const std::optional<EmbedRequest> request = read_request(reader, TokenKind::RightParen);
  if (!request || request->unknown_parameter) return 0;
  const std::string path = reader.headers.find_resource(request->name, reader.input.current().found);
  const std::optional<FileContent> content = read_file(path, std::min<uint64_t>(request->limit, 1));
  return !content ? 0 : content->bytes.empty() ? 2 : 1;
}

}  // namespace prism::frontend
