#include "frontend/preprocessor/pragmas.h"

#include <algorithm>

namespace prism::frontend {
namespace {

/// The text of the string literals among `tokens`, joined.
std::string strings_in(std::span<const Token> tokens) {
  std::string text;
  for (const Token token : tokens) {
    if (token.is(TokenKind::String)) text += unquote(token.text());
  }
  return text;
}

/// Pragmas that gcc knows, and that can only tune the code or check the build.
bool is_harmless(std::string_view name) {
  constexpr std::string_view names[] = {"GCC ivdep",       "GCC unroll",        "GCC push_options",
                                        "GCC pop_options", "GCC reset_options", "GCC dependency"};
  return std::ranges::find(names, name) != std::end(names);
}

}  // namespace

void Pragmas::run(std::span<const Token> tokens, SourceLocation location) {
  const bool has_namespace = tokens.size() > 1 && (tokens[0].text() == "GCC" || tokens[0].text() == "STDC");
  const size_t name_length = std::min<size_t>(has_namespace ? 2 : 1, tokens.size());
  const Pragma pragma{spell(tokens.first(name_length)), tokens.subspan(name_length), location};
  if (run_for_preprocessor(pragma)) return;
  if (!reader_.environment.makes_text()) return run_for_compiler(pragma);

  const bool expands = pragma.name == "message" || pragma.name == "redefine_extname";
  const std::string text = expands ? concat(pragma.name, ' ', spell(expanded(pragma.operands))) : spell(tokens);
  if (pragma.name == "GCC diagnostic") set_diagnostics(pragma);
  reader_.expander.insert({reader_.environment.new_token(TokenKind::Directive, concat("#pragma ", text), location)});
}

void Pragmas::run_operator(Token name) {
  if (!reader_.expect(TokenKind::LeftParen, name)) return;
  const Token operand = reader_.expander.next();
  if (!operand.is(TokenKind::String)) {
    reader_.diagnostics().error(name.location, "_Pragma takes a string literal in parentheses");
    return;
  }
  if (!reader_.expect(TokenKind::RightParen, operand)) return;

  const std::string text = unquote(operand.text());
  const char* lasting = reader_.environment.arena.copy(text.c_str(), text.size() + 1).data();
  Lexer lexer(reader_.environment, {lasting, text.size()}, name.location);
  lexer.begin_directive();
  std::vector<Token> tokens;
  for (Token token = lexer.next(); !token.is(TokenKind::EndOfLine); token = lexer.next()) {
    token.location = name.location;
    token.flags &= ~Token::StartsLine;
    tokens.push_back(token);
  }
  run(tokens, name.location);
}

bool Pragmas::run_for_preprocessor(const Pragma& pragma) {
  const bool is_in_main_file = reader_.input.files().size() == 1;
  if (pragma.name == "once") {
    if (is_in_main_file) reader_.diagnostics().warning(Warning::General, pragma.location, "#pragma once in main file");
    reader_.headers.mark_once(*reader_.input.current().found.file);
  } else if (pragma.name == "GCC system_header") {
    if (!is_in_main_file) reader_.input.mark_system_header();
  } else if (pragma.name == "push_macro" || pragma.name == "pop_macro") {
    push_or_pop_macro(pragma);
  } else if (pragma.name == "GCC poison") {
    poison(pragma);
  } else if (pragma.name == "GCC warning") {
    reader_.diagnostics().warning(Warning::General, pragma.location, strings_in(pragma.operands));
  } else if (pragma.name == "GCC error") {
    reader_.diagnostics().error(pragma.location, strings_in(pragma.operands));
  } else {
    return false;
  }
  return true;
}

void Pragmas::run_for_compiler(const Pragma& pragma) {
  Diagnostics& diagnostics = reader_.diagnostics();
  if (pragma.name == "pack") return pass_to_parser(TokenKind::PragmaPack, pragma.operands, pragma.location);
  if (pragma.name == "weak") return pass_to_parser(TokenKind::PragmaWeak, pragma.operands, pragma.location);
  if (pragma.name == "GCC visibility")
    return pass_to_parser(TokenKind::PragmaVisibility, pragma.operands, pragma.location);
  if (pragma.name == "redefine_extname") {
    return pass_to_parser(TokenKind::PragmaRedefineExtname, expanded(pragma.operands), pragma.location);
  }
  if (pragma.name == "scalar_storage_order")
    return pass_to_parser(TokenKind::PragmaStorageOrder, pragma.operands, pragma.location);
  if (pragma.name == "GCC diagnostic") return set_diagnostics(pragma);
  if (pragma.name == "GCC optimize") return check_optimize(pragma);
  if (pragma.name == "message") {
    diagnostics.remark(pragma.location, "'#pragma message: ", strings_in(expanded(pragma.operands)), "'");
  } else if (pragma.name == "GCC target") {
    diagnostics.error(pragma.location, "'#pragma ", pragma.name, "' is not supported");
  } else if (!is_harmless(pragma.name)) {
    diagnostics.warning(Warning::UnknownPragmas, pragma.location, "ignoring '#pragma ", pragma.name, "'");
  }
}

void Pragmas::push_or_pop_macro(const Pragma& pragma) {
  const std::span<const Token> operands = pragma.operands;
  if (operands.size() != 3 || !operands[0].is(TokenKind::LeftParen) || !operands[1].is(TokenKind::String)) {
    reader_.diagnostics().error(pragma.location, "expected (\"NAME\") after #pragma ", pragma.name);
    return;
  }
  Identifier* name = reader_.environment.identifiers.intern(strings_in(operands));
  std::vector<Macro*>& saved = pushed_macros_[name];
  if (pragma.name == "push_macro") {
    saved.push_back(name->macro);
  } else if (!saved.empty()) {
    name->macro = saved.back();
    saved.pop_back();
  }
}

void Pragmas::poison(const Pragma& pragma) {
  for (const Token name : pragma.operands) {
    if (!name.is(TokenKind::Identifier)) {
      reader_.diagnostics().error(name.location, "#pragma GCC poison takes identifiers");
      return;
    }
    name.identifier->macro = reader_.environment.arena.make<Macro>(MacroKind::Poisoned);
  }
}

void Pragmas::set_diagnostics(const Pragma& pragma) {
  Diagnostics& diagnostics = reader_.diagnostics();
  const std::string_view action = pragma.operands.empty() ? "" : pragma.operands[0].text();
  const std::string flag = strings_in(pragma.operands);
  if (action == "push") return diagnostics.push_state();
  // All the tokens of a macro's body share one location, so a pop among them takes effect after the whole call.
  if (action == "pop") return diagnostics.pop_state(reader_.lexer().location());

  const Severity severity = action == "ignored"   ? Severity::Ignored
                            : action == "warning" ? Severity::Warning
                            : action == "error"   ? Severity::Error
                                                  : Severity::Note;
  if (severity != Severity::Note && flag.starts_with("-W")) {
    diagnostics.set_severity(std::string_view(flag).substr(2), severity, pragma.location);
  } else if (action != "ignored_attributes") {
    diagnostics.warning(Warning::Pragmas, pragma.location,
                        "expected 'push', 'pop', or 'ignored', 'warning' or 'error' with a \"-W\" option");
  }
}

/// Most of what this pragma can ask for is a matter of speed, but some programs are wrong without it.
void Pragmas::check_optimize(const Pragma& pragma) {
  const LanguageOptions& language = reader_.environment.language;
  const std::pair<std::string_view, bool> promises[] = {{"wrapv", language.signed_overflow_wraps},
                                                        {"no-strict-overflow", language.signed_overflow_wraps},
                                                        {"no-strict-aliasing", !language.strict_aliasing},
                                                        {"fp-contract=off", !language.contract_floats},
                                                        {"no-fast-math", !language.fast_math},
                                                        {"trapv", false}};
  const std::string text = strings_in(expanded(pragma.operands));
  for (const auto& [option, holds] : promises) {
    if (holds || text.find(option) == std::string::npos) continue;
    reader_.diagnostics().error(pragma.location, "'#pragma GCC optimize' does not support '", option, "'");
  }
}

void Pragmas::pass_to_parser(TokenKind kind, std::span<const Token> operands, SourceLocation location) {
  std::vector<Token> tokens = {reader_.environment.token_for(kind, describe(kind), location)};
  for (Token token : operands) {
    token.flags |= Token::NeverExpands;
    tokens.push_back(token);
  }
  tokens.push_back(reader_.environment.token_for(TokenKind::PragmaEnd, "", location));
  reader_.expander.insert(std::move(tokens));
}

std::vector<Token> Pragmas::expanded(std::span<const Token> tokens) const {
  std::vector<Token> result;
  reader_.expander.expand_alone(tokens, result);
  return result;
}

}  // namespace prism::frontend
