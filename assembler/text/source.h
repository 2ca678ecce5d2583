// Cuts assembly text into statements, without comments. Included files and expansions of macros are read from a stack.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/text/assembler.h"
#include "assembler/text/dialect.h"
#include "support/arena.h"

namespace prism::assembler {

/// A statement that may have to be spoken of later. Number 0 is none.
using PlaceId = uint32_t;

struct FileLine {
  uint32_t file = 0;
  uint32_t line = 0;
};

/// The statements between a directive such as `.macro` and its end.
struct Body {
  std::string_view text;
  FileLine start;
};

class Source {
 public:
  explicit Source(const Syntax& syntax);

  /// Copies text to where it stays as long as the source.
  std::string_view keep(std::string_view text) { return arena_.copy(text); }
  void start(std::string_view name, std::string_view text, uint32_t tag);
  /// These put text before what is left. They throw a StatementError past the limits on expansion.
  void include(std::string_view name, std::string_view text);
  void repeat(const Body& body, uint64_t count);
  void expand_macro(const Body& body, size_t open_conditions);
  /// Leaves the innermost macro, and returns how many conditions were open when it began.
  std::optional<size_t> leave_macro();
  void stop() { frames_.clear(); }

  /// The next statement that is not empty, or an empty one at the end.
  std::string_view next_statement();
  /// Takes the statements up to the `.endm` or `.endr` that closes the current one.
  Body take_body(bool is_macro);

  PlaceId place();
  /// Of the current statement, or of the outermost macro call that it comes from.
  FileLine outermost_line() const;
  std::string_view file_name(uint32_t file) const { return files_[file]; }
  /// Adds the message, and a note for each macro call that led to it. `position` may be null.
  void describe(TextMessage message, PlaceId place, const char* position, std::vector<TextMessage>& messages) const;

 private:
  enum class CharacterClass : uint8_t { Plain, End, Comment, Slash, Quote, Apostrophe, Backslash };

  struct Frame {
    std::string_view text;
    const char* next = nullptr;
    const char* line_start = nullptr;
    FileLine first;                         ///< Of the text itself.
    FileLine current;                       ///< As line markers have it.
    uint32_t lines = 0;                     ///< Read so far.
    uint64_t repeats = 0;                   ///< Still to come.
    PlaceId called_at = 0;                  ///< Within a macro.
    std::optional<size_t> open_conditions;  ///< For a macro.

    const char* end() const { return text.data() + text.size(); }
  };

  struct Place {
    std::string_view line;  ///< It may run on past the end of the line.
    FileLine position;
    uint32_t column = 0;
    PlaceId called_at = 0;
    uint32_t tag = 0;
  };

  uint32_t add_file(std::string_view name);
  void push(std::string_view text, FileLine first, uint64_t count);
  std::string_view next_in_frame(Frame& frame);
  void skip_blanks(Frame& frame);
  const char* find_statement_end(const char* next, const char* end) const;
  std::string_view join_around_comments(Frame& frame, const char* start);
  static void skip_block_comment(Frame& frame);
  void read_line_marker(Frame& frame);

  std::array<CharacterClass, 256> classes_{};
  bool has_slash_comments_;
  Arena arena_;
  std::vector<Frame> frames_;
  std::vector<std::string_view> files_;
  std::vector<Place> places_{1};
  Place current_;
  PlaceId current_id_ = 0;
  uint64_t expanded_bytes_ = 0;
};

}  // namespace prism::assembler
