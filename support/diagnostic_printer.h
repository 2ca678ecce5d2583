// Lays diagnostics out for the terminal:
//
//     In file included from a.c:1:
//     b.h:3:20: error: invalid operands to binary * (have 'char *' and 'int')
//         3 | int size = p->name * 2;
//           |            ~~~~~~~ ^ ~
#pragma once

#include <string>

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism {

std::string_view severity_name(Severity severity);

/// How many columns the start of a line takes, with its tabs expanded.
size_t display_width(std::string_view text);

class DiagnosticPrinter {
 public:
  DiagnosticPrinter(const SourceManager& sources, const DiagnosticOptions& options)
      : sources_(sources), options_(options) {}

  void print(const Diagnostics::Entry& entry);
  const std::string& text() const { return text_; }

 private:
  void print_message(const Diagnostics::Message& message, std::string_view option);
  void print_includers(SourceLocation location);
  void print_source(const Diagnostics::Message& message, SourcePosition position);
  void print_styled(std::string_view style, std::string_view text);

  const SourceManager& sources_;
  const DiagnosticOptions& options_;
  SourceLocation last_includer_;
  std::string text_;
};

}  // namespace prism
