// Replaces macros.
//
// Tokens are read from a stack of contexts, with the lexer at its bottom. A macro's expansion is pushed as a context
// and so is rescanned along with whatever follows it. While that context is on the stack the macro is disabled, and
// its name, if it is met, is marked never to expand:
//
//     #define x (4 + y)        x  ->  [x: (4 + y)]  ->  [x: (4 + .)] [y: (2 * x)]  ->  (4 + (2 * x))
//     #define y (2 * x)
//
// An argument is expanded by pushing it as a context whose end reads as the end of the file.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/macro.h"

namespace prism::frontend {

/// What the expander leaves to the rest of the preprocessor.
class ExpanderHost {
 public:
  /// The lexer stands after a '#' that starts a line.
  virtual void run_directive(Token hash) = 0;
  /// Returns false if no file is left to go back to.
  virtual bool leave_file() = 0;
  /// The value of `__LINE__` and its like. `_Pragma` has none.
  virtual std::optional<Token> compute_macro(Token name, MacroKind kind) = 0;

 protected:
  ~ExpanderHost() = default;
};

class Expander {
 public:
  Expander(Environment& environment, Lexer& lexer, ExpanderHost& host)
      : environment_(environment), lexer_(lexer), host_(host) {}

  Token next() {
    const Token token = next_unexpanded();
    return names_macro(token) ? expand_fully(token) : token;
  }

  Token next_unexpanded() {
    Token token = !top_ ? next_from_file() : top_->cursor != top_->end ? top_->take() : next_from_context();
    if (inherited_flags_ != 0) token.flags |= std::exchange(inherited_flags_, 0);
    return token;
  }

  /// Expands `tokens` on their own, onto the end of `out`.
  void expand_alone(std::span<const Token> tokens, std::vector<Token>& out);

  /// Makes `tokens` the next to be read.
  void insert(std::vector<Token> tokens);

  /// Whether the next token will come straight from the lexer.
  bool reads_from_lexer();

  /// Drops what a directive left unread.
  void discard_contexts();

 private:
  struct Context {
    const Token* cursor = nullptr;
    const Token* end = nullptr;
    Macro* macro = nullptr;
    SourceLocation location;   ///< If there is one, every token takes it.
    bool is_isolated = false;  ///< Reading stops at its end.
    std::vector<Token> storage;

    Token take() {
      Token token = *cursor++;
      if (location) token.location = location;
      return token;
    }
  };

  struct Range {
    uint32_t begin = 0;
    uint32_t end = 0;
  };

  struct Argument {
    Range written;
    std::optional<Range> expanded;
    bool names_macros = false;
  };

  /// A macro whose expansion is being built. These are reused, to keep their memory.
  struct Call {
    Token name;
    const Macro* macro = nullptr;
    std::vector<Argument> arguments;
    std::vector<Token> written;
    std::vector<Token> expanded;
    std::vector<Token> result;
    bool omits_variadic_argument = false;
    bool has_placemarkers = false;
  };

  Token next_from_file() {
    const Token token = lexer_.next();
    return token.is(TokenKind::Hash) || token.is(TokenKind::EndOfFile) ? after_boundary(token) : token;
  }
  Token next_from_context();
  Token after_boundary(Token token);
  Context& push(std::span<const Token> tokens);
  void pop();
  bool next_is_left_paren();
  void spend(size_t tokens, SourceLocation location);

  static bool names_macro(Token token) { return token.is(TokenKind::Identifier) && token.identifier->macro; }
  /// Gives the first token from `name` on that is not replaced.
  Token expand_fully(Token name);
  /// Returns false if `name` stands as it is now.
  bool expand(Token& name);
  bool expand_computed(Token& name, const Macro& macro);
  bool expand_call(Token name, Macro& macro);
  bool collect_arguments(Call& call);
  bool check_argument_count(Call& call);

  // In substitution.cpp.
  void build_expansion(Call& call);
  void substitute(Call& call, std::span<const Token> body);
  void append_argument(Call& call, Token parameter, bool is_pasted);
  void append_optional(Call& call, Token start, std::span<const Token> inside);
  std::span<const Token> written_argument(const Call& call, size_t index) const;
  std::span<const Token> expanded_argument(Call& call, size_t index);
  Token stringify(std::span<const Token> tokens, SourceLocation location);
  void paste(Call& call, size_t right_index);
  std::optional<Token> join(Token left, Token right, SourceLocation location);

  Environment& environment_;
  Lexer& lexer_;
  ExpanderHost& host_;
  std::vector<Context> contexts_;  ///< Those after `top_` are kept only for their memory.
  Context* top_ = nullptr;
  std::deque<Call> calls_;  ///< The first `call_depth_` are in use.
  size_t call_depth_ = 0;
  unsigned isolated_depth_ = 0;
  uint8_t inherited_flags_ = 0;  ///< The spacing of a replaced name, which the next token takes over.
  uint64_t spent_tokens_ = 0;
  std::string spelling_;
};

}  // namespace prism::frontend
