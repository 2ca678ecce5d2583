// Finds and loads the files that #include names. No path is tried twice.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <set>
#include <string>
#include <vector>

#include "frontend/preprocessor/environment.h"
#include "support/files.h"

namespace prism::frontend {

struct SourceFile {
  std::string path;
  const SourceText* text = nullptr;
  FileIdentity identity;
  bool is_embedded = false;
  bool is_dependency = false;
  /// A macro that, while it is defined, makes reading the file again useless.
  const Identifier* guard = nullptr;
};

struct HeaderName {
  std::string text;
  bool is_angled = false;
  SourceLocation location;
};

struct FoundFile {
  /// The `next_directory` of a file that was not found through the list of directories.
  static constexpr uint32_t unlisted = UINT32_MAX;

  SourceFile* file = nullptr;
  uint32_t next_directory = unlisted;  ///< Where #include_next goes on from.
  bool is_system_header = false;
};

class HeaderSearch {
 public:
  explicit HeaderSearch(Environment& environment) : environment_(environment) {}

  /// A file that is not searched for: the main one, or the predefined macros.
  SourceFile& add_file(std::string_view path, std::string text, SourceLocation reported_at = {});

  /// Gives no file if there is none. `includer` may have no file: then quoted names start from the working directory.
  FoundFile find(const HeaderName& name, const FoundFile& includer, bool is_next = false);

  /// What a header that was not found may have been meant to be, with its delimiters, or nothing.
  std::string similar_header(const HeaderName& name, const FoundFile& includer) const;
  /// The path of a file for #embed, or an empty one. The file is not read.
  std::string find_resource(const HeaderName& name, const FoundFile& includer) const;

  /// Whether reading the file again would give nothing, by its guard or by #pragma once.
  bool can_skip(const SourceFile& file) const;
  void mark_once(const SourceFile& file) { read_once_.insert(file.identity); }

  void add_dependency(const FoundFile& found);
  void add_dependency(std::string_view path, bool is_system_header);
  const std::vector<Preprocessor::Dependency>& dependencies() const { return dependencies_; }

 private:
  SourceFile* load(const std::string& path, SourceLocation location);
  SourceFile* load_embedded(std::string_view name);

  Environment& environment_;
  std::deque<SourceFile> files_;
  boost::unordered_flat_map<std::string, SourceFile*> by_path_;  ///< Null for a path that leads to no file.
  std::set<FileIdentity> read_once_;
  std::vector<Preprocessor::Dependency> dependencies_;
};

}  // namespace prism::frontend
