// Lays diagnostics out for the terminal:
//
//     In file included from a.c:1:
//     b.h:3:9: error: expected ';'
//         3 | int x y;
//           |       ^
#pragma once

#include <string>

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism {

class DiagnosticPrinter {
 public:
  DiagnosticPrinter(const SourceManager& sources, const DiagnosticOptions& options)
      : sources_(sources), options_(options) {}

  void print(const Diagnostics::Message& message);
  const std::string& text() const { return text_; }

 private:
  void print_includers(SourceLocation location);
  void print_source(SourceLocation location, SourcePosition position);
  void print_styled(std::string_view style, std::string_view text);

  const SourceManager& sources_;
  const DiagnosticOptions& options_;
  SourceLocation last_includer_;
  std::string text_;
};

}  // namespace prism
