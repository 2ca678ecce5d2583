// #pragma and _Pragma. Each pragma is acted on here, passed to the parser as tokens, or copied to the output of -E.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "frontend/preprocessor/directive_reader.h"

namespace prism::frontend {

class Pragmas {
 public:
  explicit Pragmas(const DirectiveReader& reader) : reader_(reader) {}

  /// `tokens` are those after the word "pragma". The lexer must have left the directive.
  void run(std::span<const Token> tokens, SourceLocation location);

  /// Reads the operand of `_Pragma`, and runs it.
  void run_operator(Token name);

 private:
  struct Pragma {
    std::string name;  ///< With its namespace: "GCC diagnostic".
    std::span<const Token> operands;
    SourceLocation location;
  };

  bool run_for_preprocessor(const Pragma& pragma);
  void run_for_compiler(const Pragma& pragma);
  void push_or_pop_macro(const Pragma& pragma);
  void poison(const Pragma& pragma);
  void set_diagnostics(const Pragma& pragma);
  void check_optimize(const Pragma& pragma);
  void pass_to_parser(TokenKind kind, std::span<const Token> operands, SourceLocation location);
  std::vector<Token> expanded(std::span<const Token> tokens) const;

  const DirectiveReader& reader_;
  std::map<const Identifier*, std::vector<Macro*>> pushed_macros_;
};

}  // namespace prism::frontend
