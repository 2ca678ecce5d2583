#include "support/diagnostic_printer.h"

#include <algorithm>

#include "support/unicode.h"

namespace prism {
namespace {

struct Look {
  std::string_view label;
  std::string_view style;  ///< Parameters of the terminal's "select graphic rendition".
};

Look look_of(Severity severity) {
  switch (severity) {
    case Severity::Warning: return {"warning:", "1;35"};
    case Severity::Error: return {"error:", "1;31"};
    case Severity::Fatal: return {"fatal error:", "1;31"};
    default: return {"note:", "1;36"};
  }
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

void DiagnosticPrinter::print(const Diagnostics::Message& message) {
  const SourcePosition position = sources_.position(message.location);
  if (message.location) {
    print_includers(message.location);
    print_styled("1", concat(sources_.file_name(position.file), ':', position.line, ':', position.column, ':'));
  } else {
    print_styled("1", "prismcc:");
  }
  const Look look = look_of(message.severity);
  text_ += ' ';
  print_styled(look.style, look.label);
  text_ += ' ';
  size_t columns = 0;
  append_printable(text_, message.text, columns);
  text_ += '\n';
  if (message.location && options_.show_source) print_source(message.location, position);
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

void DiagnosticPrinter::print_source(SourceLocation location, SourcePosition position) {
  const std::string_view line = sources_.line_text(location);
  const size_t caret = std::min<size_t>(position.column - 1, line.size());
  const size_t first = caret - std::min(caret, context_bytes);
  const std::string number = std::to_string(position.line);
  const size_t width = std::max(margin_width, number.size());

  append(text_, std::string(width - number.size(), ' '), number, " | ");
  size_t columns = 0;
  if (first > 0) append_printable(text_, "...", columns);
  append_printable(text_, line.substr(first, caret - first), columns);
  const size_t caret_column = columns;
  append_printable(text_, line.substr(caret, context_bytes), columns);
  if (line.size() - caret > context_bytes) text_ += "...";
  append(text_, '\n', std::string(width, ' '), " | ", std::string(caret_column, ' '));
  print_styled("1;32", "^");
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
