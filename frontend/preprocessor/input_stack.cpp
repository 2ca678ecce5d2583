#include "frontend/preprocessor/input_stack.h"

#include "support/input_limits.h"

namespace prism::frontend {

void InputStack::enter(const FoundFile& found, SourceLocation included_from, size_t outer_conditionals) {
  const SourceText& text = *found.file->text;
  const SourceLocation start = unused_location();
  if (files_.size() > limits::include_depth) {
    environment_.diagnostics.fatal(included_from, "#include is nested more than ", limits::include_depth, " deep");
  }
  if (start.offset + text.text().size() > limits::source_bytes) {
    environment_.diagnostics.fatal(included_from, "the translation unit is larger than ", limits::source_bytes,
                                   " bytes");
  }
  if (!files_.empty()) current().suspended = lexer_;
  lexer_ = Lexer(environment_, text.text(), start);
  const SourceRegion region{.text = &text,
                            .file = environment_.sources.add_file_name(found.file->path),
                            .included_from = included_from,
                            .is_system_header = found.is_system_header};
  files_.push_back({.found = found, .region = region, .outer_conditionals = outer_conditionals});
  start_region(start, FileChange::Enter);
  current().first_token = lexer_.next_location();
}

void InputStack::leave() {
  const SourceLocation start = unused_location();
  files_.pop_back();
  lexer_ = current().suspended;
  start_region(start, FileChange::Return);
}

void InputStack::rename(FileId file, uint32_t line, bool is_system_header, FileChange change) {
  SourceRegion& region = current().region;
  const SourceLocation here = lexer_.location();
  if (change == FileChange::Enter) {
    marked_includers_.push_back(region.included_from);
    region.included_from = {here.offset - 1};
  } else if (change == FileChange::Return && !marked_includers_.empty()) {
    region.included_from = marked_includers_.back();
    marked_includers_.pop_back();
  }
  region.line_shift += line - environment_.sources.position(here).line;
  region.file = file;
  region.is_system_header = current().found.is_system_header = is_system_header;
  start_region(unused_location(), change);
}

void InputStack::mark_system_header() {
  current().region.is_system_header = current().found.is_system_header = true;
  start_region(unused_location(), FileChange::Rename);
}

void InputStack::start_region(SourceLocation start, FileChange change) {
  lexer_.set_location(start);
  SourceRegion& region = current().region;
  region.start = start;
  region.text_offset = lexer_.text_offset();
  environment_.sources.add_region(region);
  if (on_change) on_change(change, start);
}

}  // namespace prism::frontend
