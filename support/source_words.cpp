#include "support/source_words.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <utility>

#include "support/words.h"

namespace prism {
namespace {

/// No more of the text than this is read for one range or one macro.
constexpr size_t farthest_look = 2000;
constexpr size_t most_macros_searched = 32;
constexpr size_t nowhere = std::string_view::npos;

bool is_word_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

/// Close enough to the lexer for underlining. A blank counts as a token.
size_t token_length(std::string_view text) {
  if (text.empty()) return 0;
  size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  if (is_word_character(text[0])) {
    const bool is_number = text[0] >= '0' && text[0] <= '9';
    while (end < text.size() && (is_word_character(text[end]) || (is_number && text[end] == '.'))) ++end;
    return end;
  }
  for (const std::string_view punctuator : {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "&&", "||"}) {
    if (text.starts_with(punctuator)) return punctuator.size();
  }
  return text.size() > 1 && text[1] == '=' && std::string_view("+-*/%&|^<>=!").find(text[0]) != nowhere ? 2 : 1;
}

int nesting_change(char character) {
  if (character == '(' || character == '[') return 1;
  return character == ')' || character == ']' ? -1 : 0;
}

/// Where an operand ends whose last known token starts at `last`: a `.` takes its member, and a name its arguments.
/// `unopened` is the number of brackets that it closes but does not open.
size_t operand_end(std::string_view text, size_t last, int& unopened) {
  int depth = 0;
  size_t end = 0;
  for (bool wants_more = false; end < text.size() && (end <= last || depth > 0 || wants_more);) {
    const std::string_view token = text.substr(end, token_length(text.substr(end)));
    end += token.size();
    depth += nesting_change(token[0]);
    if (depth < 0) unopened -= std::exchange(depth, 0);
    wants_more = token == "." || token == "->" || (is_word_character(token[0]) && text.substr(end).starts_with('('));
  }
  return depth == 0 ? end : last + token_length(text.substr(last));
}

std::string_view definition_text(const SourceManager& sources, SourceLocation name) {
  const std::string_view text = sources.text_from(name).substr(0, farthest_look);
  return text.substr(0, text.find('\n'));
}

/// Where a macro's definition spells `word`, after its own name.
std::optional<SourceLocation> find_in_macro(const SourceManager& sources, SourceLocation name, std::string_view word) {
  const std::string_view text = definition_text(sources, name);
  for (size_t at = token_length(text), length = 0; at < text.size(); at += length) {
    length = token_length(text.substr(at));
    if (text.substr(at, length) == word) return SourceLocation{name.offset + static_cast<uint32_t>(at)};
  }
  return std::nullopt;
}

/// The word that a message is about: the operator of "binary +", or its first quotation that one of the macros spells.
std::string_view subject_of(const SourceManager& sources, std::string_view text,
                            std::span<const SourceLocation> macros) {
  constexpr std::string_view binary = "to binary ";
  if (const size_t at = text.find(binary); at != nowhere) return split(text.substr(at + binary.size()), ' ')[0];
  const std::vector<std::string_view> parts = split(text, '\'');
  for (size_t index = 1; index < parts.size(); index += 2) {
    for (const SourceLocation macro : macros) {
      if (find_in_macro(sources, macro, parts[index])) return parts[index];
    }
  }
  return {};
}

}  // namespace

std::string_view token_at(const SourceManager& sources, SourceLocation location) {
  const std::string_view text = sources.text_from(location).substr(0, farthest_look);
  return text.substr(0, token_length(text));
}

SourceRange exact_range(const SourceManager& sources, SourceRange range) {
  if (range.is_exact) return range;
  const std::string_view text = sources.text_from(range.first).substr(0, farthest_look);
  const size_t last = range.last.offset - range.first.offset;
  if (last >= text.size() || &sources.region(range.first) != &sources.region(range.last))
    return {range.first, range.first, true};

  int unopened = 0;
  const auto end = static_cast<uint32_t>(operand_end(text, last, unopened));
  std::string_view before = sources.text_before(range.first);
  SourceLocation first = range.first;
  for (; unopened > 0 && (before.ends_with('(') || before.ends_with(' ')); before.remove_suffix(1)) {
    unopened -= nesting_change(before.back());
    --first.offset;
  }
  return {first, {range.first.offset + end - 1}, true};
}

std::vector<Diagnostics::Message> macro_notes(const SourceManager& sources, const Diagnostics::Message& message) {
  std::vector<SourceLocation> macros = sources.macros_expanded_at(message.marks.caret);
  std::erase_if(macros,
                [&](SourceLocation name) { return sources.file_name(sources.region(name).file) == "<built-in>"; });
  macros.resize(std::min(macros.size(), most_macros_searched));

  // Going backwards, each macro that spells the wanted word becomes what is wanted next.
  std::vector<Diagnostics::Message> notes;
  const auto add_note = [&](SourceLocation name, SourceLocation caret) {
    notes.push_back({Severity::Note, caret, concat("expanded from macro '", token_at(sources, name), "'"), {}, false});
  };
  std::string_view wanted = subject_of(sources, message.text, macros);
  for (size_t index = macros.size(); index-- > 0;) {
    const std::optional<SourceLocation> spelled = find_in_macro(sources, macros[index], wanted);
    if (!spelled && index != 0) continue;
    add_note(macros[index], spelled.value_or(macros[index]));
    wanted = token_at(sources, macros[index]);
  }
  std::reverse(notes.begin(), notes.end());
  return notes;
}

}  // namespace prism
