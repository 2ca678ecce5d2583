#include "support/diagnostic_printer.h"

#include <algorithm>

#include <utility>
#include "support/source_words.h"
#include "support/unicode.h"

namespace prism {
namespace {

// Styles are parameters of the terminal's "select graphic rendition".
constexpr std::string_view bold = "1", green = "1;32";

std::string_view style_of(Severity severity) {
  if (severity >= Severity::Error) return "1;31";
  return severity == Severity::Warning ? "1;35" : "1;36";
}

/// How much of a long line is shown on each side of the caret.
constexpr size_t context_bytes = 120;
constexpr size_t margin_width = 5;
constexpr size_t tab_width = 8;

/// Appends `text` with tabs expanded, and with what a terminal could take for a command replaced. Counts columns.
void append_printable(std::string& out, std::string_view text, size_t& columns) {
  while (!text.empty()) {
    const std::optional<char32_t> code = take_utf8(text);
    if (code == U'\t') {
      const size_t spaces = tab_width - columns % tab_width;
      out.append(spaces, ' ');
      columns += spaces;
      continue;
    }
    const bool is_printable = code && *code >= ' ' && (*code < 0x7f || *code >= 0xa0);
    append_utf8(out, is_printable ? *code : U'\ufffd');
    ++columns;
  }
}

}  // namespace

std::string_view severity_name(Severity severity) {
  switch (severity) {
    case Severity::Warning: return "warning";
    case Severity::Error: return "error";
    case Severity::Fatal: return "fatal error";
    default: return "note";
  }
}

size_t display_width(std::string_view text) {
  std::string shown;
  size_t columns = 0;
  append_printable(shown, text, columns);
  return columns;
}

void DiagnosticPrinter::print(const Diagnostics::Entry& entry) {
  if (entry.message.marks.caret) print_includers(entry.message.marks.caret);
  print_message(entry.message, options_.show_option ? entry.option : "");
  for (const Diagnostics::Message& note : entry.notes) print_message(note, "");
}

void DiagnosticPrinter::print_message(const Diagnostics::Message& message, std::string_view option) {
  const SourceLocation caret = message.marks.caret;
  const SourcePosition position = sources_.position(caret);
  print_styled(bold, caret ? concat(sources_.file_name(position.file), ':', position.line, ':', position.column, ':')
                           : "prismcc:");
  text_ += ' ';
  print_styled(style_of(message.severity), concat(severity_name(message.severity), ':'));
  text_ += ' ';
  size_t columns = 0;
  append_printable(text_, message.text, columns);
  if (!option.empty()) {
    text_ += " [";
    print_styled(style_of(message.severity), option);
    text_ += ']';
  }
  text_ += '\n';
  if (caret && options_.show_source) print_source(message, position);
}

void DiagnosticPrinter::print_includers(SourceLocation location) {
  SourceLocation includer = sources_.region(location).included_from;
  if (std::exchange(last_includer_, includer) == includer) return;
  for (std::string_view lead = "In file included from "; includer; lead = "                 from ") {
    const SourcePosition position = sources_.position(includer);
    includer = sources_.region(includer).included_from;
    append(text_, lead, sources_.file_name(position.file), ':', position.line, includer ? ",\n" : ":\n");
  }
}

void DiagnosticPrinter::print_source(const Diagnostics::Message& message, SourcePosition position) {
  const Marks& marks = message.marks;
  const std::string_view line = sources_.line_text(marks.caret);
  const size_t caret = std::min<size_t>(position.column - 1, line.size());
  const size_t first = caret - std::min(caret, context_bytes);
  const std::string shown = concat(first > 0 ? "..." : "", line.substr(first, caret - first + context_bytes));
  const std::string number = std::to_string(position.line);
  const std::string margin(std::max(margin_width, number.size()), ' ');

  append(text_, margin.substr(number.size()), number, " | ");
  size_t columns = 0;
  append_printable(text_, shown, columns);
  append(text_, line.size() - caret > context_bytes ? "...\n" : "\n", margin, " | ");

  // What lies before or after the part of the line that is shown counts as being at its edge.
  const int64_t shown_start = int64_t{marks.caret.offset} - static_cast<int64_t>(caret - first) - (first > 0 ? 3 : 0);
  const auto column_of = [&](uint32_t offset) {
    return display_width(std::string_view(shown).substr(0, std::max<int64_t>(offset - shown_start, 0)));
  };
  const size_t caret_column = column_of(marks.caret.offset);
  const size_t indentation = display_width(std::string_view(shown).substr(0, shown.find_first_not_of(" \t")));
  std::string underline(columns + 1, ' ');
  const auto mark = [&](SourceRange range) {
    const size_t end = column_of(range.last.offset + 1);
    for (size_t column = std::max(column_of(range.first.offset), indentation); column < end; ++column)
      underline[column] = '~';
  };
  const bool points_between_tokens = marks.ranges[0].is_exact || (!message.fix.empty() && !message.fix_replaces_token);
  if (const auto length = static_cast<uint32_t>(token_at(sources_, marks.caret).size()); !points_between_tokens)
    mark({marks.caret, {marks.caret.offset + length - 1}});
  for (const SourceRange& range : marks.ranges) {
    if (range.first) mark(exact_range(sources_, range));
  }
  underline[caret_column] = '^';
  print_styled(green, underline.substr(0, underline.find_last_not_of(' ') + 1));
  text_ += '\n';

  if (message.fix.empty()) return;
  append(text_, margin, " | ", std::string(caret_column, ' '));
  print_styled(green, message.fix);
  text_ += '\n';
}

void DiagnosticPrinter::print_styled(std::string_view style, std::string_view text) {
  if (options_.color) {
    append(text_, "\033[", style, 'm', text, "\033[m");
  } else {
    text_ += text;
  }
}

}  // namespace prism
