// The stack of contexts, and the reading of macro calls. substitution.cpp builds their expansions.
#include "frontend/preprocessor/expander.h"

#include "support/input_limits.h"

namespace prism::frontend {
namespace {

constexpr uint8_t spacing_flags = Token::StartsLine | Token::AfterSpace;

}  // namespace

Token Expander::next_from_context() {
  for (; top_; pop()) {
    if (top_->cursor != top_->end) return top_->take();
    if (top_->is_isolated) return {};
  }
  return next_from_file();
}

/// Runs directives and leaves files until there is a token to give.
Token Expander::after_boundary(Token token) {
  for (;; token = lexer_.next()) {
    if (token.is(TokenKind::Hash) && token.has(Token::StartsLine)) {
      const uint8_t inherited = std::exchange(inherited_flags_, 0);
      host_.run_directive(token);
      inherited_flags_ = inherited;
      if (top_) return next_from_context();
    } else if (!token.is(TokenKind::EndOfFile) || call_depth_ != 0 || !host_.leave_file()) {
      return token;
    }
  }
}

Expander::Context& Expander::push(std::span<const Token> tokens) {
  const size_t depth = top_ ? top_ - contexts_.data() + 1 : 0;
  Context& context = depth == contexts_.size() ? contexts_.emplace_back() : contexts_[depth];
  top_ = &context;
  context.cursor = tokens.data();
  context.end = tokens.data() + tokens.size();
  context.macro = nullptr;
  context.location = {};
  context.is_isolated = false;
  return context;
}

void Expander::pop() {
  if (top_->macro) top_->macro->is_expanding = false;
  top_ = top_ == contexts_.data() ? nullptr : top_ - 1;
}

void Expander::insert(std::vector<Token> tokens) {
  if (tokens.empty()) return;
  Context& context = push(tokens);
  context.storage = std::move(tokens);
}

bool Expander::reads_from_lexer() {
  for (; top_; pop()) {
    if (top_->cursor != top_->end || top_->is_isolated) return false;
  }
  return true;
}

void Expander::discard_contexts() {
  while (top_) pop();
}

bool Expander::next_is_left_paren() {
  if (reads_from_lexer()) return lexer_.peek() == '(';
  return top_->cursor != top_->end && top_->cursor->is(TokenKind::LeftParen);
}

void Expander::expand_alone(std::span<const Token> tokens, std::vector<Token>& out) {
  if (tokens.empty()) return;
  if (++isolated_depth_ > limits::macro_argument_depth) {
    environment_.diagnostics.fatal(tokens[0].location, "macro calls are nested more than ",
                                   limits::macro_argument_depth, " deep");
  }
  const uint8_t inherited = std::exchange(inherited_flags_, 0);
  push(tokens).is_isolated = true;
  for (Token token = next(); !token.is(TokenKind::EndOfFile); token = next()) out.push_back(token);
  pop();
  inherited_flags_ = inherited;
  --isolated_depth_;
}

void Expander::spend(size_t tokens, SourceLocation location) {
  spent_tokens_ += tokens;
  if (spent_tokens_ <= limits::macro_expansion_tokens) return;
  environment_.diagnostics.fatal(location, "macro expansion takes more than ", limits::macro_expansion_tokens,
                                 " tokens");
}

Token Expander::expand_fully(Token name) {
  while (names_macro(name) && expand(name)) name = next_unexpanded();
  return name;
}

bool Expander::expand(Token& name) {
  Macro& macro = *name.identifier->macro;
  if (macro.is_expanding) name.flags |= Token::NeverExpands;
  if (name.has(Token::NeverExpands)) return false;
  const bool is_outermost = !top_ && call_depth_ == 0;
  if (is_outermost) spent_tokens_ = 0;

  if (macro.kind > MacroKind::Function) return expand_computed(name, macro);
  if (macro.kind == MacroKind::Function && !next_is_left_paren()) return false;
  environment_.sources.add_expansion(name.location, macro.location, is_outermost);
  if (macro.kind == MacroKind::Function || !macro.is_verbatim) {
    if (!expand_call(name, macro)) {
      name.flags |= Token::NeverExpands;
      return false;
    }
  } else {
    spend(macro.body.size(), name.location);
    push(macro.body).location = name.location;
  }
  top_->macro = &macro;
  macro.is_expanding = true;
  inherited_flags_ = name.flags & spacing_flags;
  return true;
}

bool Expander::expand_computed(Token& name, const Macro& macro) {
  if (macro.kind == MacroKind::Poisoned) {
    if (!name.has(Token::FromMacro)) {
      environment_.diagnostics.error(name.location, "attempt to use poisoned '", name.identifier, "'");
    }
    return false;
  }
  // A _Pragma in an argument waits for the rescan, so that it acts where the body puts it.
  if (macro.kind == MacroKind::Pragma && (isolated_depth_ != 0 || lexer_.in_directive())) return false;

  // Operators such as __has_attribute expand their operands, and so may nest.
  if (++isolated_depth_ > limits::macro_argument_depth) {
    environment_.diagnostics.fatal(name.location, "'", name.identifier, "' is nested too deeply");
  }
  std::optional<Token> value = host_.compute_macro(name, macro.kind);
  --isolated_depth_;
  if (!value) return true;
  value->flags = (name.flags & spacing_flags) | Token::FromMacro;
  name = *value;
  return false;
}

/// Pushes the expansion of a macro that needs substitution. Returns false after an error.
bool Expander::expand_call(Token name, Macro& macro) {
  if (call_depth_ == calls_.size()) calls_.emplace_back();
  Call& call = calls_[call_depth_++];
  call.name = name;
  call.macro = &macro;
  const bool is_valid = macro.kind != MacroKind::Function || (collect_arguments(call) && check_argument_count(call));
  if (is_valid) {
    build_expansion(call);
    push(call.result).storage.swap(call.result);
  }
  --call_depth_;
  return is_valid;
}

bool Expander::collect_arguments(Call& call) {
  call.written.clear();
  call.arguments.assign(1, {});
  const size_t most_arguments = call.macro->is_variadic ? call.macro->parameters.size() : SIZE_MAX;
  next_unexpanded();
  for (unsigned depth = 0;;) {
    Token token = next_unexpanded();
    switch (token.kind) {
      case TokenKind::EndOfFile:
      case TokenKind::EndOfLine:
        environment_.diagnostics.error(call.name.location, "unterminated argument list of macro '",
                                       call.name.identifier, "'");
        return false;
      case TokenKind::LeftParen: ++depth; break;
      case TokenKind::RightParen:
        if (depth-- != 0) break;
        call.arguments.back().written.end = static_cast<uint32_t>(call.written.size());
        spend(call.written.size(), call.name.location);
        return true;
      case TokenKind::Comma:
        if (depth != 0 || call.arguments.size() == most_arguments) break;
        call.arguments.back().written.end = static_cast<uint32_t>(call.written.size());
        call.arguments.push_back({.written = {.begin = static_cast<uint32_t>(call.written.size())}});
        continue;
      case TokenKind::Identifier:
        if (const Macro* named = token.identifier->macro) {
          call.arguments.back().names_macros = true;
          if (named->is_expanding) token.flags |= Token::NeverExpands;
        }
        break;
      default: break;
    }
    if (token.has(Token::StartsLine)) token.flags = (token.flags & ~Token::StartsLine) | Token::AfterSpace;
    call.written.push_back(token);
  }
}

bool Expander::check_argument_count(Call& call) {
  const Macro& macro = *call.macro;
  const size_t wanted = macro.parameters.size();
  const size_t given = call.arguments.size();
  const bool is_empty_call = given == 1 && call.written.empty();
  call.omits_variadic_argument =
      macro.is_variadic && (given + 1 == wanted || (is_empty_call && environment_.language.gnu_extensions));
  if (macro.is_variadic && given + 1 == wanted) call.arguments.emplace_back();
  if (call.arguments.size() == wanted || (wanted == 0 && is_empty_call)) return true;

  const size_t needed = macro.is_variadic ? wanted - 1 : wanted;
  environment_.diagnostics
      .error(call.name.location, "macro '", call.name.identifier, "' takes ", macro.is_variadic ? "at least " : "",
             needed, needed == 1 ? " argument" : " arguments", ", but is given ", given)
      .note(macro.location, "macro '", call.name.identifier, "' is defined here");
  return false;
}

}  // namespace prism::frontend
