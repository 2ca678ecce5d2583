// Puts the parts of the preprocessor together, and runs the directives that have no file of their own.
#pragma once

#include <string>
#include <vector>

#include "frontend/preprocessor/computed_macros.h"
#include "frontend/preprocessor/conditionals.h"
#include "frontend/preprocessor/directive_reader.h"
#include "frontend/preprocessor/pragmas.h"

namespace prism::frontend {

class TokenStream final : private ExpanderHost {
 public:
  TokenStream(const PreprocessorOptions& options, const LanguageOptions& language, const TargetFacts& facts,
              FeatureQuery features, SourceManager& sources, Diagnostics& diagnostics);

  /// Opens the main file, and defines the macros that come before it.
  void start(std::string_view file_name, std::string text);

  Token next() { return expander_.next(); }

  Environment& environment() { return environment_; }
  InputStack& input() { return input_; }
  const HeaderSearch& headers() const { return headers_; }
  /// Under -dM: every name that #define has been used on, in order, and perhaps more than once.
  const std::vector<const Identifier*>& defined_names() const { return defined_names_; }

 private:
  void run_directive(Token hash) override;
  bool leave_file() override;
  std::optional<Token> compute_macro(Token name, MacroKind kind) override;

  void read_for_macros(const FoundFile& found);
  FoundFile find_option_file(const std::string& name);
  void enter_forced_header();
  bool enter_header(const FoundFile& found, SourceLocation included_from);

  void run_named_directive(Token hash, Token name);
  Identifier* read_changed_macro(Token directive);
  void define(Token directive);
  void undefine(Token directive);
  void include(Token directive);
  void set_line(Token number, bool is_marker);
  void copy_to_output(std::string_view text, SourceLocation location);

  Environment environment_;
  InputStack input_{environment_};
  HeaderSearch headers_{environment_};
  Expander expander_{environment_, input_.lexer(), *this};
  DirectiveReader reader_{environment_, input_, expander_, headers_};
  MacroReader macro_reader_{environment_};
  Conditionals conditionals_{reader_};
  Pragmas pragmas_{reader_};
  ComputedMacros computed_macros_{reader_};

  size_t outermost_depth_ = 1;  ///< The stream ends with the file at this depth.
  size_t forced_headers_read_ = 0;
  std::vector<const Identifier*> defined_names_;
};

}  // namespace prism::frontend
