// #if and its family. A group that is not taken is passed over here, so the rest of the preprocessor never sees it.
//
// This is also where include guards are recognized: a file whose every token lies inside one `#ifndef NAME` or
// `#if !defined NAME` is not opened again while NAME is defined.
#pragma once

#include <vector>

#include "frontend/preprocessor/directive_reader.h"

namespace prism::frontend {

class Conditionals {
 public:
  explicit Conditionals(const DirectiveReader& reader) : reader_(reader) {}

  /// Runs one of the directives from If to Endif.
  void run(Token hash, Token name);

  /// Reports and closes what the current file has left open.
  void end_file();

  size_t depth() const { return open_.size(); }

 private:
  struct Conditional {
    SourceLocation location;
    const Identifier* guard = nullptr;
    bool was_taken = false;
    bool has_else = false;
  };

  bool begin(Token hash, Token name);
  bool begin_alternative(Token name);
  void end(Token name);
  bool test(Token name);
  const Identifier* find_guard(Token name) const;
  void skip_groups();

  const DirectiveReader& reader_;
  std::vector<Conditional> open_;
};

}  // namespace prism::frontend
