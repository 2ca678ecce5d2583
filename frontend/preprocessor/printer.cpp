#include "frontend/preprocessor/printer.h"

#include <algorithm>

#include "frontend/preprocessor/characters.h"

namespace prism::frontend {
namespace {

/// Gaps of more lines than this are crossed with a line marker.
constexpr uint32_t most_blank_lines = 8;

/// Whether `second`, written straight after `first`, might be read as part of another token.
bool might_join(Token first, Token second) {
  const std::string_view left = first.text();
  const char next = second.text()[0];
  const bool continues_word = word_characters.contains(next) || next == '\\' || static_cast<uint8_t>(next) >= 0x80;
  switch (first.kind) {
    case TokenKind::Identifier: return continues_word || next == '"' || next == '\'';
    case TokenKind::Number: return continues_word || next == '.' || next == '+' || next == '-' || next == '\'';
    case TokenKind::String:
    case TokenKind::Character: return false;
    case TokenKind::Dot: return next == '.' || is_digit(next);
    case TokenKind::Stray: return left == "\\" && continues_word;
    default: break;
  }
  constexpr std::string_view pairs =
      "++ -- -> << >> && || ## // /* <: <% :> %> %: :% += -= *= /= %= &= |= ^= <= >= == !=";
  const std::array pair = {left.back(), next};
  return pairs.find(std::string_view(pair.data(), pair.size())) != std::string_view::npos;
}

class Printer {
 public:
  explicit Printer(TokenStream& stream)
      : stream_(stream), environment_(stream.environment()), cursor_(environment_.sources) {}

  std::string print() {
    for (const OpenFile& file : stream_.input().files()) {
      change_file(file.region.file == FileId(0) ? FileChange::Rename : FileChange::Enter, file.region.start);
    }
    stream_.input().on_change = [this](FileChange change, SourceLocation start) { change_file(change, start); };
    for (Token token = stream_.next(); !token.is(TokenKind::EndOfFile); token = stream_.next()) print_token(token);
    stream_.input().on_change = nullptr;
    end_line();
    return std::move(text_);
  }

 private:
  void print_token(Token token) {
    const bool is_directive = token.is(TokenKind::Directive);
    if (is_directive || token.has(Token::StartsLine) || is_at_line_start()) {
      const SourcePosition position = cursor_.position(token.location);
      move_to_line(position.line);
      // A '#' in the first column would start a directive.
      if (!is_directive) text_.append(std::max<size_t>(indentation(token, position), token.is(TokenKind::Hash)), ' ');
    } else if (token.has(Token::AfterSpace) || (!is_written_next(token) && might_join(previous_, token))) {
      text_ += ' ';
    }
    text_ += token.text();
    previous_ = token;
    if (is_directive) end_line();
  }

  size_t indentation(Token token, SourcePosition position) const {
    // Unless the lexer has just read it, the token may come from an argument that stands far into its line.
    const bool is_from_lexer = token.location.offset + token.text().size() == stream_.input().lexer().location().offset;
    if (is_from_lexer && token.has(Token::StartsLine)) return position.column - 1;
    const std::string_view line = environment_.sources.line_text(token.location);
    return std::min(line.find_first_not_of(" \t"), line.size());
  }

  bool is_written_next(Token token) const {
    return !previous_.has(Token::FromMacro) && !token.has(Token::FromMacro) &&
           previous_.location.offset + previous_.text().size() == token.location.offset;
  }

  bool is_at_line_start() const { return text_.empty() || text_.back() == '\n'; }

  void end_line() {
    if (is_at_line_start()) return;
    text_ += '\n';
    ++line_;
  }

  void move_to_line(uint32_t line) {
    end_line();
    if (!environment_.options.line_markers) return;
    if (line < line_ || line - line_ > most_blank_lines) return print_marker(line, "");
    text_.append(line - line_, '\n');
    line_ = line;
  }

  void change_file(FileChange change, SourceLocation start) {
    const SourceRegion& region = environment_.sources.region(start);
    if (change == FileChange::Enter && region.included_from) move_to_line(cursor_.position(region.included_from).line);
    end_line();
    quoted_name_ = quote(environment_.sources.file_name(region.file));
    is_system_header_ = region.is_system_header;
    if (!environment_.options.line_markers) return;
    print_marker(cursor_.position(start).line, change == FileChange::Enter    ? " 1"
                                               : change == FileChange::Return ? " 2"
                                                                              : "");
  }

  void print_marker(uint32_t line, std::string_view flag) {
    append(text_, "# ", line, ' ', quoted_name_, flag, is_system_header_ ? " 3 4\n" : "\n");
    line_ = line;
  }

  TokenStream& stream_;
  Environment& environment_;
  SourceManager::Cursor cursor_;
  std::string text_;
  std::string quoted_name_;
  bool is_system_header_ = false;
  uint32_t line_ = 1;  ///< That of the source which the output has reached.
  Token previous_;
};

}  // namespace

std::string print_tokens(TokenStream& stream) { return Printer(stream).print(); }

std::string print_definitions(TokenStream& stream) {
  while (!stream.next().is(TokenKind::EndOfFile)) continue;
  std::vector<const Identifier*> names = stream.defined_names();
  std::ranges::sort(names, {}, &Identifier::name);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::string text;
  for (const Identifier* name : names) {
    if (is_defined(*name) && !name->macro->is_computed()) append(text, spell_definition(*name, *name->macro), '\n');
  }
  return text;
}

}  // namespace prism::frontend
