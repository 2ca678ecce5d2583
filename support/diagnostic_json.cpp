#include "support/diagnostic_json.h"

#include "support/diagnostic_printer.h"
#include "support/json.h"
#include "support/source_words.h"

namespace prism {
namespace {

std::string position_object(const SourceManager& sources, SourceLocation location) {
  const SourcePosition position = sources.position(location);
  const size_t shown = display_width(sources.line_text(location).substr(0, position.column - 1)) + 1;
  return concat(R"({"file": )", json_string(sources.file_name(position.file)), R"(, "line": )", position.line,
                R"(, "column": )", shown, R"(, "display-column": )", shown, R"(, "byte-column": )", position.column,
                "}");
}

std::string location_object(const SourceManager& sources, SourceLocation caret, SourceLocation finish) {
  return concat(R"({"caret": )", position_object(sources, caret),
                finish > caret ? concat(R"(, "finish": )", position_object(sources, finish)) : "", "}");
}

/// Leaves the object open.
void append_message(std::string& out, const SourceManager& sources, const Diagnostics::Message& message) {
  append(out, R"({"kind": ")", severity_name(message.severity), R"(", "message": )", json_string(message.text),
         R"(, "escape-source": false, "locations": [)");
  const SourceLocation caret = message.marks.caret;
  if (!caret) return append(out, ']');

  const SourceLocation after{caret.offset + static_cast<uint32_t>(token_at(sources, caret).size())};
  out += location_object(sources, caret, {after.offset - 1});
  for (const SourceRange& range : message.marks.ranges) {
    if (!range.first) continue;
    const SourceRange exact = exact_range(sources, range);
    append(out, ", ", location_object(sources, exact.first, exact.last));
  }
  out += ']';
  if (message.fix.empty()) return;
  append(out, R"(, "fixits": [{"start": )", position_object(sources, caret), R"(, "next": )",
         position_object(sources, message.fix_replaces_token ? after : caret), R"(, "string": )",
         json_string(message.fix), "}]");
}

}  // namespace

std::string diagnostics_as_json(const SourceManager& sources, std::span<const Diagnostics::Entry> entries) {
  std::string out = "[";
  for (const Diagnostics::Entry& entry : entries) {
    if (out.back() == '}') out += ", ";
    append_message(out, sources, entry.message);
    if (!entry.option.empty()) append(out, R"(, "option": ")", entry.option, '"');
    out += R"(, "column-origin": 1, "children": [)";
    for (const Diagnostics::Message& note : entry.notes) {
      if (out.back() == '}') out += ", ";
      append_message(out, sources, note);
      out += '}';
    }
    out += "]}";
  }
  return out + "]\n";
}

}  // namespace prism
