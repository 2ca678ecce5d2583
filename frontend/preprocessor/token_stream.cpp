#include "frontend/preprocessor/token_stream.h"

#include <algorithm>
#include <charconv>

#include "frontend/preprocessor/embed.h"
#include "frontend/preprocessor/literals.h"
#include "frontend/preprocessor/predefined_macros.h"

namespace prism::frontend {

using Input = PreprocessorOptions::Input;
using Output = PreprocessorOptions::Output;

TokenStream::TokenStream(const PreprocessorOptions& options, const LanguageOptions& language, const TargetFacts& facts,
                         FeatureQuery features, SourceManager& sources, Diagnostics& diagnostics)
    : environment_{options, language, facts, std::move(features), sources, diagnostics, IdentifierTable(language)} {
  mark_directive_names(environment_.identifiers, language);
}

void TokenStream::start(std::string_view file_name, std::string text) {
  const PreprocessorOptions& options = environment_.options;
  input_.enter({&headers_.add_file(file_name, std::move(text))}, {}, 0);
  if (options.input == Input::PreprocessedC) return;

  computed_macros_.define_all();
  SourceFile& built_in =
      headers_.add_file("<built-in>", predefined_macros(options, environment_.language, environment_.facts));
  read_for_macros({.file = &built_in, .is_system_header = true});
  read_for_macros({&headers_.add_file("<command-line>", command_line_macros(options))});
  for (const std::string& name : options.macro_files) {
    const FoundFile found = find_option_file(name);
    headers_.add_dependency(found);
    read_for_macros(found);
  }
  if (options.include_library_predefinitions) {
    if (const FoundFile found = headers_.find({"stdc-predef.h", true}, {}); found.file) {
      headers_.add_dependency(found);
      read_for_macros(found);
    }
  }
  enter_forced_header();
}

/// Runs the directives of a file, and drops its text.
void TokenStream::read_for_macros(const FoundFile& found) {
  input_.enter(found, {}, 0);
  outermost_depth_ = 2;
  while (!next().is(TokenKind::EndOfFile)) continue;
  outermost_depth_ = 1;
  input_.leave();
}

FoundFile TokenStream::find_option_file(const std::string& name) {
  const FoundFile found = headers_.find({name}, {});
  if (!found.file) environment_.diagnostics.fatal({}, name, ": No such file or directory");
  return found;
}

void TokenStream::enter_forced_header() {
  const std::vector<std::string>& names = environment_.options.forced_headers;
  while (forced_headers_read_ < names.size()) {
    if (enter_header(find_option_file(names[forced_headers_read_++]), {})) return;
  }
}

/// Returns false if the file need not be read.
bool TokenStream::enter_header(const FoundFile& found, SourceLocation included_from) {
  if (headers_.can_skip(*found.file)) return false;
  headers_.add_dependency(found);
  input_.enter(found, included_from, conditionals_.depth());
  return true;
}

bool TokenStream::leave_file() {
  conditionals_.end_file();
  if (input_.files().size() == outermost_depth_) return false;
  input_.leave();
  if (input_.files().size() == 1) enter_forced_header();
  return true;
}

std::optional<Token> TokenStream::compute_macro(Token name, MacroKind kind) {
  if (kind != MacroKind::Pragma) return computed_macros_.compute(name, kind);
  pragmas_.run_operator(name);
  return std::nullopt;
}

void TokenStream::run_directive(Token hash) {
  input_.lexer().begin_directive();
  const Token name = input_.lexer().next();
  if (directive_named(name) != Directive::None) {
    run_named_directive(hash, name);
  } else if (environment_.is_assembly()) {
    // In assembly, any other line that starts with '#' is a comment.
  } else if (name.is(TokenKind::Number)) {
    set_line(name, true);
  } else if (!name.is(TokenKind::EndOfLine)) {
    environment_.diagnostics.error(name.location, "invalid preprocessing directive #", name.text())
        .suggest(similar_directive(name.text()));
  }
  reader_.finish();
}

void TokenStream::run_named_directive(Token hash, Token name) {
  switch (directive_named(name)) {
    case Directive::Define: return define(name);
    case Directive::Undef: return undefine(name);
    case Directive::Include:
    case Directive::IncludeNext:
    case Directive::Import: return include(name);
    case Directive::Embed: return run_embed(reader_, name);
    case Directive::Line: return set_line(expander_.next(), false);
    case Directive::Error:
      environment_.diagnostics.error(name.location, "#error ", spell(reader_.rest_of_line()));
      return;
    case Directive::Warning:
      environment_.diagnostics.warning(Warning::Cpp, name.location, "#warning ", spell(reader_.rest_of_line()));
      return;
    case Directive::Ident:
      if (environment_.makes_text()) copy_to_output("#ident " + spell(reader_.rest_of_line()), hash.location);
      return;
    case Directive::Pragma: {
      const std::vector<Token> tokens = reader_.rest_of_line();
      reader_.finish();
      return pragmas_.run(tokens, hash.location);
    }
    default: return conditionals_.run(hash, name);
  }
}

/// The name after #define or #undef, or null if the directive is not to be carried out.
Identifier* TokenStream::read_changed_macro(Token directive) {
  // Definitions that -dD left in preprocessed text have already had their effect.
  if (environment_.options.input == Input::PreprocessedC) return nullptr;
  const std::optional<Token> name = reader_.macro_name(directive);
  if (!name) return nullptr;
  const Macro* old = name->identifier->macro;
  if (name->text() == "defined" || (old && old->kind == MacroKind::Poisoned)) {
    environment_.diagnostics.error(name->location, "'", name->text(), "' cannot be used as a macro name");
    return nullptr;
  }
  if (old && old->is_computed()) {
    environment_.diagnostics.warning(Warning::BuiltinMacroRedefined, name->location, "changing the built-in macro '",
                                     name->text(), "'");
  }
  return name->identifier;
}

void TokenStream::define(Token directive) {
  const SourceLocation location = input_.lexer().next_location();
  Identifier* name = read_changed_macro(directive);
  Macro* macro = name ? macro_reader_.read(input_.lexer(), location, input_.current().found.is_system_header) : nullptr;
  if (!macro) return;
  if (const Macro* old = name->macro; old && !old->is_computed() && !are_equivalent(*old, *macro)) {
    environment_.diagnostics.warning(Warning::Constraint, location, "'", name, "' redefined")
        .note(old->location, "the previous definition is here");
  }
  name->macro = macro;
  if (environment_.options.logs_macros) {
    environment_.macro_log.push_back({location, true, spell_definition(*name, *macro).substr(sizeof "#define")});
  }
  if (environment_.options.output == Output::Definitions) defined_names_.push_back(name);
  if (environment_.options.output == Output::TextAndDefinitions)
    copy_to_output(spell_definition(*name, *macro), location);
}

void TokenStream::undefine(Token directive) {
  Identifier* name = read_changed_macro(directive);
  if (!name) return;
  name->macro = nullptr;
  if (environment_.options.logs_macros) environment_.macro_log.push_back({directive.location, false, concat(name)});
  reader_.finish_at_end(directive);
  if (environment_.options.output == Output::TextAndDefinitions)
    copy_to_output(concat("#undef ", name), directive.location);
}

void TokenStream::include(Token directive) {
  const std::optional<HeaderName> name = reader_.header_name();
  if (!name) return;
  reader_.finish_at_end(directive);
  const FoundFile found =
      headers_.find(*name, input_.current().found, directive_named(directive) == Directive::IncludeNext);
  if (found.file) {
    enter_header(found, name->location);
    if (directive_named(directive) == Directive::Import) headers_.mark_once(*found.file);
  } else if (environment_.options.missing_headers_are_generated) {
    headers_.add_dependency(name->text, false);
  } else {
    const std::string near = headers_.similar_header(*name, input_.current().found);
    environment_.diagnostics.fatal(name->location, name->text, ": No such file or directory",
                                   near.empty() ? "" : concat("; did you mean ", near, "?"));
  }
}

/// `#line 12 "file"`, or the marker `# 12 "file" 1 3` whose flags say: 1 entered, 2 returned to, 3 a system header.
void TokenStream::set_line(Token number, bool is_marker) {
  std::string digits(number.text());
  std::erase(digits, '\'');
  uint32_t line = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), line);
  if (error != std::errc() || end != digits.data() + digits.size()) {
    environment_.diagnostics.error(number.location, "'", number.text(), "' is not a valid line number");
    return;
  }
  SourceRegion region = input_.current().region;
  const Token name = expander_.next();
  if (name.is(TokenKind::String) && name.text().starts_with('"')) {
    region.file = environment_.sources.add_file_name(
        decode_string({&name, 1}, environment_.facts, environment_.diagnostics).bytes);
    if (is_marker) region.is_system_header = false;
  } else if (!name.is(TokenKind::EndOfLine)) {
    environment_.diagnostics.error(name.location, "'", name.text(), "' is not a valid file name");
    return;
  }
  FileChange change = FileChange::Rename;
  for (const Token flag : is_marker ? reader_.rest_of_line() : std::vector<Token>()) {
    if (flag.text() == "1") change = FileChange::Enter;
    if (flag.text() == "2") change = FileChange::Return;
    if (flag.text() == "3") region.is_system_header = true;
  }
  reader_.finish();
  input_.rename(region.file, line, region.is_system_header, change);
}

void TokenStream::copy_to_output(std::string_view text, SourceLocation location) {
  reader_.finish();
  expander_.insert({environment_.new_token(TokenKind::Directive, text, location)});
}

}  // namespace prism::frontend
