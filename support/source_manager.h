// Holds the text of a translation unit, and turns a SourceLocation into a file, a line and a column.
//
// Locations count characters in the order in which the preprocessor reads them, so comparing two locations tells
// which came first, even across files. The count is cut into regions: a new one starts wherever reading jumps to
// another file or back, and at each #line.
//
//     a.c: "#include <b.h>\n"  |  b.h: "int b;\n"  |  a.c: "int a;\n"
//          1                      17                  25
//
// A token that comes from a macro's body has the location of the outermost macro call; a token spelled in an
// argument keeps its own. One thread adds to the manager; any thread may ask about locations that it was given.
#pragma once

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/id.h"
#include "support/source_location.h"
#include "support/stable_vector.h"

namespace prism {

/// A file's name as it is shown to users. Names are numbered as they are first met: the main file is number 0.
using FileId = Id<struct FileTag>;

/// The text of one file, after lines that end in a backslash were joined.
class SourceText {
 public:
  /// `joins` holds, in order, the offsets at which a joined line starts.
  explicit SourceText(std::string text, std::vector<uint32_t> joins = {})
      : text_(std::move(text)), joins_(std::move(joins)) {}

  /// A null character follows the text.
  std::string_view text() const { return text_; }
  /// The offset of each line as it was written. Computed on first use.
  const std::vector<uint32_t>& line_starts() const;

 private:
  std::string text_;
  std::vector<uint32_t> joins_;
  mutable std::once_flag lines_found_;
  mutable std::vector<uint32_t> line_starts_;
};

/// Lines and columns count from 1, and columns count bytes. "Nowhere" has no file, and line 0.
struct SourcePosition {
  FileId file;
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const SourcePosition&) const = default;
};

/// Consecutive locations that stand for consecutive characters of one text.
struct SourceRegion {
  SourceLocation start;
  uint32_t text_offset = 0;  ///< Of the character at `start`.
  const SourceText* text = nullptr;
  FileId file;
  uint32_t line_shift = 0;  ///< What #line adds to line numbers, modulo 2^32.
  SourceLocation included_from;
  bool is_system_header = false;
};

/// One replacement of a macro. All that a call expands to has the call's location, so many may share one.
struct MacroExpansion {
  SourceLocation outermost;  ///< The call in the file's own text that led here, perhaps through its arguments.
  SourceLocation call;
  SourceLocation definition;  ///< Of the macro's name.
};

class SourceManager {
 public:
  /// Finds positions quickly when each is near the one before. Every thread makes its own.
  class Cursor {
   public:
    explicit Cursor(const SourceManager& sources) : sources_(&sources) {}

    SourcePosition position(SourceLocation location) {
      if (location.offset - first_ >= count_) seek(location);
      return {file_, line_, location.offset - line_start_ + 1};
    }

   private:
    void seek(SourceLocation location);

    const SourceManager* sources_;
    uint32_t first_ = 0;  ///< The `count_` locations from here on are known to lie on the current line.
    uint32_t count_ = 0;
    uint32_t line_start_ = 0;
    uint32_t line_ = 0;
    FileId file_;
    const SourceRegion* region_ = nullptr;
    uint32_t region_end_ = 0;
    std::span<const uint32_t> line_starts_;  ///< Of the region's text.
    uint32_t line_index_ = 0;                ///< The current line's place among those.
  };

  SourcePosition position(SourceLocation location) const { return Cursor(*this).position(location); }
  std::string_view file_name(FileId file) const { return file_names_[file]; }
  uint32_t file_count() const { return file_names_.size(); }
  bool is_in_system_header(SourceLocation location) const { return location && region(location).is_system_header; }
  /// The line that holds `location`, without its end.
  std::string_view line_text(SourceLocation location) const;
  /// The text of the file from `location` to its end, and from its start to `location`.
  std::string_view text_from(SourceLocation location) const;
  std::string_view text_before(SourceLocation location) const;
  /// Where the macros that were expanded at `location` are defined, the outermost first.
  std::vector<SourceLocation> macros_expanded_at(SourceLocation location) const;
  const SourceRegion& region(SourceLocation location) const { return regions_[find_region(location)]; }

  // For the one thread that reads the source.
  FileId add_file_name(std::string_view name);
  const SourceText& add_text(std::string text, std::vector<uint32_t> joins = {});
  /// Ends the latest region. The new one must not start before it.
  void add_region(const SourceRegion& region) { regions_.add(region); }
  void add_expansion(SourceLocation call, SourceLocation definition, bool is_outermost) {
    if (is_outermost) {
      outermost_call_ = std::max(outermost_call_, call);
      expansions_left_ = most_expansions_of_a_call;
    }
    if (expansions_left_ == 0) return;
    --expansions_left_;
    expansions_.add({outermost_call_, call, definition});
  }

 private:
  using RegionId = Id<struct RegionTag>;
  using ExpansionId = Id<struct ExpansionTag>;
  static constexpr uint32_t most_expansions_of_a_call = 4096;
  RegionId find_region(SourceLocation location) const;

  StableVector<RegionId, SourceRegion> regions_;
  StableVector<ExpansionId, MacroExpansion> expansions_;
  SourceLocation outermost_call_;
  uint32_t expansions_left_ = 0;
  StableVector<FileId, std::string> file_names_;
  std::unordered_map<std::string_view, FileId> file_ids_;
  std::vector<std::unique_ptr<SourceText>> texts_;
};

}  // namespace prism
