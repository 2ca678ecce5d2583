#include "middle/ir/text_reader.h"

#include <algorithm>

namespace prism::ir::text {
namespace {

bool is_consistent(const Passing& passing, const TargetFacts& target) {
  constexpr uint32_t largest_alignment = 1 << 28;
  if (std::max(passing.alignment, passing.argument_alignment) > largest_alignment) return false;
  if (!passing.is_aggregate()) {
    const bool is_narrow = passing.scalar == Type::I32 && (passing.size == 1 || passing.size == 2);
    return passing.part_count == 0 && (is_narrow || passing.size == plain_passing(passing.scalar, target).size);
  }
  if (passing.scalar != Type::Ptr || passing.part_count > passing.parts.size()) return false;
  return std::all_of(passing.parts.begin(), passing.parts.begin() + passing.part_count,
                     [&](Passing::Part part) { return part.type != Type::Void && part.offset < passing.size; });
}

}  // namespace

Token Reader::take(Token::Kind kind, std::string_view what) {
  if (!is(kind)) fail(token_, "expected ", what);
  return take();
}

bool Reader::accept(std::string_view text) {
  if (!is(text)) return false;
  take();
  return true;
}

void Reader::expect(std::string_view text) {
  if (!accept(text)) fail(token_, "expected '", text, "'");
}

void Reader::end_line() {
  if (!is(Token::Kind::End)) take(Token::Kind::LineEnd, "the end of the line");
}

std::optional<unsigned> Reader::accept_one_of(std::string_view words) {
  for (unsigned index = 0; !word_at(words, index).empty(); ++index) {
    if (accept(word_at(words, index))) return index;
  }
  return std::nullopt;
}

void Reader::row_number(uint32_t expected) {
  const Token at = token_;
  if (number<uint32_t>() != expected) fail(at, "expected number ", expected);
}

uint32_t Reader::power_of_two() {
  const Token at = token_;
  const auto value = number<uint32_t>();
  if (!std::has_single_bit(value)) fail(at, "expected a power of two");
  return value;
}

uint32_t Reader::index_below(uint32_t count, std::string_view what) {
  const Token at = token_;
  const auto index = number<uint32_t>();
  if (index >= count) fail(at, "there is no ", what, " ", index);
  return index;
}

void Reader::check_size(const Token& at, uint64_t size) const {
  if (size >> (8 * module.target.pointer_size - 1) != 0) fail(at, "no object on the target can be so large");
}

std::string Reader::string() {
  const Token token = take(Token::Kind::String, "a string");
  std::optional<std::string> bytes = bytes_of(token);
  if (!bytes) fail(token, "a backslash needs two hexadecimal digits");
  return std::move(*bytes);
}

void Reader::read(SymbolId& symbol) {
  const Token name = take(Token::Kind::Symbol, "a symbol");
  const auto found = symbols.find(name.text);
  if (found == symbols.end()) fail(name, "symbol '@", name.text, "' is not declared");
  symbol = found->second;
}

void Reader::read(SourceLocation& location) {
  const Token token = take(Token::Kind::Location, "a location");
  const auto found = locations.find(token.text);
  if (found == locations.end()) fail(token, "this is no location in a declared file");
  location = found->second;
}

void Reader::read(std::vector<uint8_t>& bytes) {
  const std::string text = string();
  bytes.assign(text.begin(), text.end());
}

void Reader::read(bool& truth) {
  truth = !accept("=");
  if (!truth) expect("false");
}

void Reader::read(Type& type) {
  const Token name = token_;
  read<Type>(type);
  if ((type == Type::F80 || type == Type::DoubleDouble) && type != float_type(module.target.long_double_format))
    fail(name, "the target has no type '", name.text, "'");
}

Position Reader::position() {
  Position position;
  if (is(Token::Kind::Location)) read(position.location);
  if (accept("in")) read(position.scope);
  if (accept("from")) position.inlined_at = InlineId(index_below(inline_site_count, "inlined call"));
  return position;
}

Passing Reader::passing() {
  const Token type = token_;
  Passing passing = plain_passing(read<Type>(), module.target);
  // Fields stand close to the type; a function's body does not.
  if (token_.offset == type.offset + type.text.size()) fields(passing);
  check_size(type, passing.size);
  if (!is_consistent(passing, module.target)) fail(type, "these fields contradict each other");
  return passing;
}

Signature Reader::signature() {
  Signature signature;
  expect("(");
  while (!accept(")")) {
    if (signature.is_variadic) expect(")");
    if (!signature.parameters.empty()) expect(",");
    signature.is_variadic = accept("...");
    if (is("void")) fail(token_, "a parameter cannot be void");
    if (!signature.is_variadic) signature.parameters.push_back(passing());
  }
  expect("->");
  signature.result = passing();
  signature.named_count = signature.parameters.size();
  const Token at = token_;
  if (accept("with")) fields(signature);
  if (signature.is_lowered) fail(at, "a lowered signature is only for showing, and cannot be compiled");
  return signature;
}

}  // namespace prism::ir::text
