#include "frontend/llvm/metadata.h"

#include <algorithm>
#include <charconv>

namespace prism::llvm {
namespace {

using Kind = Token::Kind;

[[gnu::always_inline]] inline std::optional<uint32_t> number_of(const Token& token) {
  constexpr size_t most_digits = 9;
  if (token.text.empty() || token.text.size() > most_digits) return std::nullopt;
  uint32_t number = 0;
  for (const char digit : token.text) {
    if (digit < '0' || digit > '9') return std::nullopt;
    number = 10 * number + (digit - '0');
  }
  return number;
}

}  // namespace

std::optional<uint64_t> Node::Field::number() const {
  if (value.kind != Kind::Number) return std::nullopt;
  const bool is_negative = value.text[0] == '-';
  uint64_t number = 0;
  std::from_chars(value.text.begin() + (is_negative ? 1 : 0), value.text.end(), number);
  return is_negative ? -number : number;
}

const Node::Field& Node::operator[](std::string_view name) const {
  static constexpr Field absent;
  for (const Field& field : fields) {
    if (field.name == name) return field;
  }
  return absent;
}

bool Node::has_flag(std::string_view name, std::string_view flag) const { return text(name).find(flag) != flag.npos; }

void Metadata::note_definition(Lexer& lexer) {
  const Token name = lexer.take(Kind::Metadata, "metadata");
  lexer.expect('=');
  if (lexer.is("metadata"))
    lexer.fail("this is the syntax of LLVM 3.5 or older; metadata has no type now, as in '!0 = !{i32 1}'");
  lexer.accept("distinct");
  if (!lexer.is(Kind::Metadata)) lexer.fail("expected a metadata node");
  const NodeId node(lexer.offset());
  if (!compile_unit_ && lexer.token().text == "DICompileUnit") compile_unit_ = node;
  if (const std::optional<uint32_t> number = number_of(name); number && !numbered_.emplace(*number, node).second)
    fail_at(name.offset, "'!", name.text, "' is defined twice");
  // Within a node, a comma would stand between a closing bracket and a '!'.
  const size_t end = std::min(text_.find('\n', node.index), text_.size());
  const bool is_whole_line = (text_[end - 1] == ')' || text_[end - 1] == '}') && text_.substr(end).starts_with("\n!");
  is_whole_line ? lexer.seek(static_cast<uint32_t>(end)) : lexer.skip_line();
}

void Metadata::skip_reference(Lexer& lexer) {
  if (lexer.accept("null")) return;
  lexer.accept("distinct");
  if (number_of(lexer.take(Kind::Metadata, "metadata"))) return;
  if (lexer.accept(Kind::String)) return;
  if (!lexer.is('(') && !lexer.is('{')) lexer.fail("expected a metadata node");
  lexer.skip_brackets();
}

NodeId Metadata::read_reference(Lexer& lexer) const {
  lexer.accept("distinct");
  const Token token = lexer.token();
  if (const std::optional<uint32_t> number = lexer.is(Kind::Metadata) ? number_of(token) : std::nullopt) {
    const auto found = numbered_.find(*number);
    if (found == numbered_.end()) lexer.fail("'!", token.text, "' is not defined");
    lexer.advance();
    return found->second;
  }
  skip_reference(lexer);
  return token.kind == Kind::Metadata ? NodeId(token.offset) : NodeId();
}

Node Metadata::read(NodeId id) const {
  Node node;
  if (!id) return node;
  Lexer lexer(text_, id.index);
  node.offset = id.index;
  node.kind = lexer.take(Kind::Metadata, "metadata").text;
  const char closer = node.kind.empty() ? '}' : ')';
  lexer.expect(node.kind.empty() ? '{' : '(');
  if (lexer.is(closer)) return node;
  do {
    Node::Field& field = node.fields.emplace_back();
    if (lexer.is(Kind::Label)) field.name = lexer.take(Kind::Label, "a name").text;
    while (!lexer.is(',') && !lexer.is(closer)) {
      if (lexer.is(Kind::End)) lexer.fail("expected '", closer, "'");
      if (lexer.is(Kind::Metadata) && text_[lexer.offset() + 1] != '"') {
        field.node = read_reference(lexer);
      } else if (lexer.is('(') || lexer.is('{') || lexer.is('[')) {
        lexer.skip_brackets();
      } else if (field.value.kind == Kind::Word && lexer.accept('|')) {
        field.value.text = {field.value.text.begin(), lexer.take(Kind::Word, "a flag").text.end()};
      } else {
        field.value = lexer.token();
        lexer.advance();
      }
    }
  } while (lexer.accept(','));
  return node;
}

}  // namespace prism::llvm
