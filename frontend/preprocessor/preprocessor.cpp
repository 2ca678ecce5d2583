#include "frontend/preprocessor/preprocessor.h"

#include "frontend/preprocessor/printer.h"
#include "frontend/preprocessor/token_stream.h"

namespace prism::frontend {
namespace {

[[gnu::cold]] void report_stray(Token token, Diagnostics& diagnostics) {
  const std::string_view text = token.text();
  if (const size_t quote = text.find_first_of("'\""); quote != std::string_view::npos) {
    diagnostics.error(token.location, "missing terminating ", text[quote], " character");
  } else {
    diagnostics.error(token.location, "stray '", text, "' in program");
  }
}

}  // namespace

Preprocessor::Preprocessor(std::string_view file_name, std::string text, const PreprocessorOptions& options,
                           const LanguageOptions& language, const TargetFacts& facts, FeatureQuery features,
                           SourceManager& sources, Diagnostics& diagnostics)
    : stream_(std::make_unique<TokenStream>(options, language, facts, std::move(features), sources, diagnostics)) {
  stream_->start(file_name, std::move(text));
}

Preprocessor::~Preprocessor() = default;

Token Preprocessor::next() {
  for (;;) {
    Token token = stream_->next();
    if (token.is(TokenKind::Identifier)) token.kind = token.identifier->kind;
    if (!token.is(TokenKind::Stray)) return token;
    report_stray(token, stream_->environment().diagnostics);
  }
}

IdentifierTable& Preprocessor::identifiers() { return stream_->environment().identifiers; }

std::string Preprocessor::print() {
  const bool only_definitions = stream_->environment().options.output == PreprocessorOptions::Output::Definitions;
  return only_definitions ? print_definitions(*stream_) : print_tokens(*stream_);
}

std::vector<Preprocessor::Dependency> Preprocessor::dependencies() const { return stream_->headers().dependencies(); }

std::vector<ir::DebugMacro> Preprocessor::take_macro_log() { return std::move(stream_->environment().macro_log); }

}  // namespace prism::frontend
