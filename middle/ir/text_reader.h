// Reads the pieces that a module's and a function's text share: numbers, names, records, positions and signatures.
#pragma once

#include <charconv>
#include <limits>
#include <map>
#include <string>
#include <unordered_map>

#include "middle/ir/text_fields.h"
#include "middle/ir/text_lexer.h"
#include "support/diagnostics.h"

namespace prism::ir::text {

class Reader {
 public:
  /// `text` begins at location 1.
  Reader(std::string_view text, Module& module, Diagnostics& diagnostics)
      : module(module), diagnostics_(diagnostics), lexer_(text), token_(lexer_.next()) {}

  Module& module;
  bool locates_all = false;  ///< See `parse_module`.

  // What a first look at the text found, so that names may be used before they are declared.
  std::unordered_map<std::string_view, SymbolId> symbols;
  std::unordered_map<std::string_view, SourceLocation> locations;
  uint32_t type_count = 0, scope_count = 0, variable_count = 0;
  uint32_t inline_site_count = 0;  ///< So far, in the current function.

  const Token& token() const { return token_; }
  bool is(Token::Kind kind) const { return token_.kind == kind; }
  bool is(std::string_view text) const {
    return token_.text == text && (is(Token::Kind::Word) || is(Token::Kind::Mark));
  }
  Token take() { return std::exchange(token_, lexer_.next()); }
  Token take(Token::Kind kind, std::string_view what);
  bool accept(std::string_view text);
  void expect(std::string_view text);
  void end_line();

  template <class... Parts>
  [[noreturn]] void fail(const Token& at, const Parts&... parts) const {
    diagnostics_.fatal(SourceLocation{at.offset + 1}, parts...);
  }

  template <class Number>
  Number to_number(const Token& token) const {
    const std::string_view text = token.text.substr(token.text.starts_with('+'));
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      fail(token, "this number is malformed or out of range");
    return value;
  }
  template <class Number>
  Number number() {
    return to_number<Number>(take(Token::Kind::Number, "a number"));
  }
  /// A number that must be `expected`: tables are numbered in order.
  void row_number(uint32_t expected);
  uint32_t power_of_two();
  void check_size(const Token& at, uint64_t size) const;
  std::string string();
  Position position();
  Signature signature();

  /// Takes one of `words` if it is next, and gives its number.
  std::optional<unsigned> accept_one_of(std::string_view words);

  template <class Value>
  Value read() {
    Value value{};
    read(value);
    return value;
  }
  /// Reads `{name=value ...}`, if it is there, over what `record` holds.
  template <class Record>
  void fields(Record& record);

 private:
  template <class Value>
  void read(Value& value);
  template <class List>
  void read_list(List& list);
  void read(SymbolId& symbol);
  void read(SourceLocation& location);
  void read(DebugTypeId& type) { type = DebugTypeId(index_below(type_count, "type")); }
  void read(ScopeId& scope) { scope = ScopeId(index_below(scope_count, "scope")); }
  void read(VariableId& variable) { variable = VariableId(index_below(variable_count, "variable")); }
  void read(std::string& text) { text = string(); }
  void read(std::string_view& text) { text = module.strings.copy(string()); }
  void read(std::vector<uint8_t>& bytes);
  void read(bool& truth);
  void read(Type& type);
  uint32_t index_below(uint32_t count, std::string_view what);
  Passing passing();

  Diagnostics& diagnostics_;
  Lexer lexer_;
  Token token_;
};

template <class Record>
void Reader::fields(Record& record) {
  if (!accept("{")) return;
  while (!accept("}")) {
    const Token name = take(Token::Kind::Word, "a field's name or '}'");
    bool is_known = false;
    describe(Tag<Record>(), [&]<class Value>(std::string_view field, Value Record::*member) {
      if (field != name.text) return;
      is_known = true;
      if constexpr (!std::same_as<Value, bool>) expect("=");
      if constexpr (std::same_as<Value, uint32_t>) {
        record.*member = field.ends_with("align") ? power_of_two() : number<uint32_t>();
      } else {
        read(record.*member);
      }
    });
    if (!is_known) fail(name, "unknown field '", name.text, "'");
  }
}

template <class List>
void Reader::read_list(List& list) {
  expect("[");
  for (size_t index = 0; !accept("]"); ++index) {
    if constexpr (requires { list.emplace_back(); }) {
      read(list.emplace_back());
    } else {
      if (index == list.size()) fail(token_, "this list is too long");
      read(list[index]);
    }
  }
}

template <class Value>
void Reader::read(Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    const auto index = accept_one_of(names(value));
    if (!index) fail(token_, "expected one of: ", names(value));
    value = static_cast<Value>(*index);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    value = number<Value>();
  } else if constexpr (requires { value.emplace(); }) {
    read(value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    read_list(value);
  } else {
    if (!is("{")) expect("{");
    fields(value);
  }
}

}  // namespace prism::ir::text
