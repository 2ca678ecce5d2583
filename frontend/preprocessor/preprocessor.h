// The preprocessor, as the parser and the driver see it: a stream of tokens.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/language_options.h"
#include "frontend/preprocessor/identifier.h"
#include "frontend/preprocessor/token.h"
#include "middle/ir/debug_info.h"
#include "support/diagnostics.h"
#include "support/source_manager.h"
#include "support/target_facts.h"

namespace prism::frontend {

struct PreprocessorOptions;
class TokenStream;

enum class FeatureKind : uint8_t { Attribute, StandardAttribute, Builtin };

/// Gives the value of `__has_attribute`, `__has_c_attribute` or `__has_builtin`. `scope` is the "gnu" of
/// `gnu::packed`, or empty. An attribute's scope and name come without their `__` wrapping. It is also called under
/// -E, where no parser exists.
using FeatureQuery = std::function<long(FeatureKind kind, std::string_view scope, std::string_view name)>;

class Preprocessor {
 public:
  /// The arguments must outlive the preprocessor. `text` is the content of the main file.
  Preprocessor(std::string_view file_name, std::string text, const PreprocessorOptions& options,
               const LanguageOptions& language, const TargetFacts& facts, FeatureQuery features, SourceManager& sources,
               Diagnostics& diagnostics);
  ~Preprocessor();

  /// The next token for the parser, with keywords told from identifiers; at the end, EndOfFile again and again.
  /// Adjacent strings are not joined, and `::` is two colons. May throw FatalError.
  Token next();

  IdentifierTable& identifiers();

  /// All the rest as text, for -E.
  std::string print();

  struct Dependency {
    std::string_view path;
    bool is_system_header;
  };
  /// The files on disk that were included or embedded so far, each once, in order.
  std::vector<Dependency> dependencies() const;
  /// Each #define and #undef so far, if the options ask for them.
  std::vector<ir::DebugMacro> take_macro_log();

 private:
  std::unique_ptr<TokenStream> stream_;
};

}  // namespace prism::frontend
