// The macros that have no body: __LINE__, __DATE__, __has_include and their like.
#pragma once

#include <ctime>
#include <optional>

#include "frontend/preprocessor/directive_reader.h"

namespace prism::frontend {

class ComputedMacros {
 public:
  explicit ComputedMacros(const DirectiveReader& reader) : reader_(reader), cursor_(reader.environment.sources) {}

  void define_all() const;

  /// Reads the macro's operand if it has one. `kind` is not Pragma.
  Token compute(Token name, MacroKind kind);

 private:
  long compute_number(Token name, MacroKind kind);
  std::string compute_text(Token name, MacroKind kind);
  std::string mapped_file_name(FileId file) const;
  const std::tm& start_time();
  std::string modification_time() const;
  bool has_include(Token name, bool is_next) const;
  long has_feature(Token name, FeatureKind kind) const;

  const DirectiveReader& reader_;
  SourceManager::Cursor cursor_;
  long counter_ = 0;
  std::optional<std::tm> start_time_;
};

}  // namespace prism::frontend
