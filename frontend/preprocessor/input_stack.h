// The files that are being read, innermost last. Tells the source manager each time that reading jumps.
#pragma once

#include <functional>
#include <vector>

#include "frontend/preprocessor/header_search.h"
#include "frontend/preprocessor/lexer.h"

namespace prism::frontend {

enum class FileChange : uint8_t { Rename, Enter, Return };

struct OpenFile {
  FoundFile found;
  SourceRegion region;            ///< The latest one.
  SourceLocation first_token;     ///< Where a guard's #ifndef would have to be.
  size_t outer_conditionals = 0;  ///< How many #if groups were open when the file was entered.
  Lexer suspended;                ///< Its lexer, while an inner file is read.
};

class InputStack {
 public:
  explicit InputStack(Environment& environment) : environment_(environment) {}

  Lexer& lexer() { return lexer_; }
  OpenFile& current() { return files_.back(); }
  const std::vector<OpenFile>& files() const { return files_; }

  void enter(const FoundFile& found, SourceLocation included_from, size_t outer_conditionals);
  void leave();

  /// From the start of a line on, gives the current file another name, line number, or standing as a system header.
  void rename(FileId file, uint32_t line, bool is_system_header, FileChange change = FileChange::Rename);
  void mark_system_header();

  /// Called after each change, with the first location that it applies to.
  std::function<void(FileChange, SourceLocation)> on_change;

 private:
  void start_region(SourceLocation start, FileChange change);
  SourceLocation unused_location() const { return {lexer_.location().offset + 1}; }

  Environment& environment_;
  Lexer lexer_;
  std::vector<OpenFile> files_;
  /// The #include lines that the line markers of a preprocessed file stand for.
  std::vector<SourceLocation> marked_includers_;
};

}  // namespace prism::frontend
