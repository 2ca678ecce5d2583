// `.macro`, `.rept`, `.irp` and `.include`. Their expansions are text, which is put before the rest of the source.
#include "assembler/text/macros.h"

#include <algorithm>
#include <array>

#include "assembler/listing/spelling.h"
#include "assembler/text/assembly.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

using Parameters = std::vector<Macro::Parameter>;

/// Spaces part two arguments unless they stand beside an operator.
bool parts_arguments(char before, char after) {
  const bool ends = is_name_character(before) || std::string_view("\")]}").find(before) != std::string_view::npos;
  return ends && (is_name_character(after) || std::string_view("\"%#[{\\").find(after) != std::string_view::npos);
}

/// The length of the string that the text starts with.
size_t quoted_length(std::string_view text) {
  size_t length = 1;
  while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
  return std::min(length + 1, text.size());
}

std::string read_bare_argument(Parser& parser) {
  const std::string_view text = parser.rest();
  std::string argument;
  size_t index = 0;
  for (int depth = 0; index < text.size() && (text[index] != ',' || depth > 0);) {
    const char character = text[index];
    if (static_cast<uint8_t>(character) <= ' ' && depth == 0) {
      while (static_cast<uint8_t>(text[index]) <= ' ') ++index;
      if (parts_arguments(argument.back(), text[index])) break;
      continue;
    }
    depth += character == '(' || character == '[' ? 1 : (character == ')' || character == ']') && depth > 0 ? -1 : 0;
    const size_t length = character == '"' ? quoted_length(text.substr(index)) : 1;
    argument += text.substr(index, length);
    index += length;
  }
  parser.move_to(text.data() + index);
  return argument;
}

/// `<text>` of the alternate syntax, in which `!` escapes a character.
std::string read_bracketed_argument(Parser& parser) {
  const std::string_view text = parser.rest();
  std::string argument;
  size_t index = 1;
  for (int depth = 0; index < text.size() && (text[index] != '>' || depth > 0); ++index) {
    depth += text[index] == '<' ? 1 : text[index] == '>' ? -1 : 0;
    if (text[index] == '!' && index + 1 < text.size()) ++index;
    argument += text[index];
  }
  parser.move_to(text.data() + std::min(index + 1, text.size()));
  return argument;
}

Macro::Parameter* find_parameter(Parameters& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Macro::Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

void add_parameter(Parameters& parameters, Macro::Parameter parameter) {
  if (parameters.size() == limits::assembly_macro_parameters)
    throw StatementError{nullptr, concat("the macro has more than ", parameters.size(), " parameters")};
  parameters.push_back(std::move(parameter));
}

std::string_view name_at(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), is_name_character)};
}

/// Replaces `\name`, `\@` and `\()`; in the alternate syntax also a bare name, with an `&` beside it.
std::string substitute(const Macros& macros, std::string_view body, Parameters& parameters) {
  std::string text;
  while (!body.empty()) {
    if (text.size() > limits::assembly_expansion_bytes) break;
    const size_t plain = macros.is_alternate ? 0 : std::min(body.find('\\'), body.size());
    text += body.substr(0, plain);
    body.remove_prefix(plain);
    if (body.starts_with("\\@") || body.starts_with("\\()")) {
      if (body[1] == '@') append(text, macros.call_count);
      body.remove_prefix(body[1] == '@' ? 2 : 3);
      continue;
    }
    const size_t mark = body.starts_with('\\') || body.starts_with('&') ? 1 : 0;
    const std::string_view name = name_at(body.substr(mark));
    const Macro::Parameter* parameter = find_parameter(parameters, name);
    const size_t length = std::min(std::max<size_t>(mark + name.size(), 1), body.size());
    text += parameter ? std::string_view(parameter->value) : body.substr(0, length);
    body.remove_prefix(length);
    if (parameter && macros.is_alternate && body.starts_with('&')) body.remove_prefix(1);
  }
  return text;
}

/// Takes the `LOCAL` lines from the start of a body, and gives each of their names a label of its own.
void add_local_names(Macros& macros, Parser body, Body& rest, Parameters& parameters) {
  while (body.accept_word("local")) {
    do {
      add_parameter(parameters, {body.expect_name(), concat(".LL", ++macros.local_count)});
    } while (body.accept(','));
    body.accept(';');
    rest.text = body.rest();
  }
}

void read_arguments(Assembly& assembly, Parser& parser, std::string_view macro, Parameters& parameters) {
  for (size_t position = 0; !parser.at_end(); parser.accept(',')) {
    Parser keyword = parser;
    Macro::Parameter* parameter = find_parameter(parameters, keyword.name());
    if (parameter && keyword.accept('=') && keyword.peek() != '=') {
      parser = keyword;
    } else if (position < parameters.size()) {
      parameter = &parameters[position++];
    } else {
      parser.fail(concat("too many arguments for the macro '", macro, "'"));
    }
    std::string argument = parameter->takes_rest ? std::string(parser.take_rest()) : read_argument(assembly, parser);
    if (!argument.empty()) parameter->value = std::move(argument);
  }
  for (const Macro::Parameter& parameter : parameters) {
    if (parameter.is_required && parameter.value.empty())
      parser.fail(concat("the macro '", macro, "' needs a value for '", parameter.name, "'"));
  }
}

void define_macro(Assembly& assembly, Parser& parser, int /*argument*/) {
  Macro macro{.body = assembly.source.take_body(true)};
  const std::string_view name = assembly.in_lower_case(parser.expect_name());
  for (parser.accept(','); !parser.at_end(); parser.accept(',')) {
    Macro::Parameter parameter{parser.expect_name()};
    if (parser.accept(':')) {
      parameter.is_required = parser.accept_word("req");
      parameter.takes_rest = !parameter.is_required && parser.accept_word("vararg");
    }
    if (parser.accept('=')) parameter.value = read_argument(assembly, parser);
    add_parameter(macro.parameters, std::move(parameter));
  }
  if (!assembly.macros.defined.emplace(assembly.source.keep(name), std::move(macro)).second) {
    throw StatementError{nullptr, concat("the macro '", name, "' is already defined")};
  }
}

void purge_macro(Assembly& assembly, Parser& parser, int /*argument*/) {
  const std::string_view name = assembly.in_lower_case(parser.expect_name());
  if (assembly.macros.defined.erase(name) == 0) assembly.warn(concat("there is no macro '", name, "'"));
}

void exit_macro(Assembly& assembly, Parser& parser, int /*argument*/) {
  const std::optional<size_t> open_conditions = assembly.source.leave_macro();
  if (!open_conditions) parser.fail("'.exitm' is not in a macro");
  std::vector<Condition>& conditions = assembly.macros.conditions;
  if (conditions.size() > *open_conditions) conditions.resize(*open_conditions);
}

void set_alternate(Assembly& assembly, Parser& /*parser*/, int is_on) { assembly.macros.is_alternate = is_on != 0; }

void refuse_end(Assembly& /*assembly*/, Parser& /*parser*/, int /*argument*/) {
  throw StatementError{nullptr, "this ends no macro or repetition"};
}

void repeat(Assembly& assembly, Parser& parser, int /*argument*/) {
  const Body body = assembly.source.take_body(false);
  assembly.source.repeat(body, parser.expect_constant(0, INT64_MAX));
}

void repeat_for_each(Assembly& assembly, Parser& parser, int by_character) {
  const Body body = assembly.source.take_body(false);
  Parameters parameters = {{parser.expect_name()}};
  std::vector<std::string> values;
  for (parser.accept(','); !parser.at_end(); parser.accept(',')) {
    const std::string argument = read_argument(assembly, parser);
    if (by_character == 0) values.push_back(argument);
    for (size_t index = 0; by_character != 0 && index < argument.size(); ++index)
      values.emplace_back(1, argument[index]);
  }
  if (values.empty()) values.emplace_back();
  // Each round starts with a line marker, so that it has the line numbers of the body.
  const std::string marker =
      concat("\n# ", body.start.line, ' ', string_literal(assembly.source.file_name(body.start.file)), '\n');
  std::string text;
  for (std::string& value : values) {
    if (text.size() > limits::assembly_expansion_bytes) break;
    parameters[0].value = std::move(value);
    append(text, marker, substitute(assembly.macros, body.text, parameters));
  }
  assembly.source.repeat({assembly.source.keep(text), body.start}, 1);
}

void include(Assembly& assembly, Parser& parser, int /*argument*/) {
  const auto [path, text] = assembly.read_named_file(parser);
  assembly.source.include(path, text);
}

void end_text(Assembly& assembly, Parser& parser, int /*argument*/) {
  parser.take_rest();
  assembly.source.stop();
}

constexpr auto directives = std::to_array<Directive>({
    {".macro", define_macro, 0, Directive::Scope::Object},
    {".purgem", purge_macro, 0, Directive::Scope::Object},
    {".altmacro", set_alternate, 1, Directive::Scope::Object},
    {".noaltmacro", set_alternate, 0, Directive::Scope::Object},
    {".include", include, 0, Directive::Scope::Object},
    {".end", end_text, 0, Directive::Scope::Object},
    {".exitm", exit_macro, 0, Directive::Scope::Text},
    {".endm", refuse_end, 0, Directive::Scope::Text},
    {".endr", refuse_end, 0, Directive::Scope::Text},
    {".rept", repeat, 0, Directive::Scope::Text},
    {".rep", repeat, 0, Directive::Scope::Text},
    {".irp", repeat_for_each, 0, Directive::Scope::Text},
    {".irpc", repeat_for_each, 1, Directive::Scope::Text},
});

}  // namespace

std::span<const Directive> macro_directives() { return directives; }

std::string read_argument(Assembly& assembly, Parser& parser) {
  const bool is_alternate = assembly.macros.is_alternate;
  if (is_alternate && parser.peek() == '<') return read_bracketed_argument(parser);
  if (is_alternate && parser.accept('%')) return concat(parser.expect_constant());
  if (parser.peek() != '"') return read_bare_argument(parser);
  const std::string_view quoted = parser.rest().substr(0, quoted_length(parser.rest()));
  parser.move_to(quoted.data() + quoted.size());
  return std::string(is_alternate || quoted.size() < 2 ? quoted : quoted.substr(1, quoted.size() - 2));
}

bool call_macro(Assembly& assembly, std::string_view name, Parser& arguments) {
  Macros& macros = assembly.macros;
  const auto found = macros.defined.find(name);
  if (found == macros.defined.end()) return false;
  auto [parameters, body] = found->second;
  read_arguments(assembly, arguments, name, parameters);
  if (macros.is_alternate) add_local_names(macros, arguments.with_text(body.text), body, parameters);
  body.text = assembly.source.keep(substitute(macros, body.text, parameters));
  ++macros.call_count;
  assembly.source.expand_macro(body, macros.conditions.size());
  return true;
}

}  // namespace prism::assembler
