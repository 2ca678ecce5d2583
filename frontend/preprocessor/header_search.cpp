#include "frontend/preprocessor/header_search.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <filesystem>
#include "frontend/preprocessor/macro.h"
#include "frontend/preprocessor/source_cleaner.h"
#include "support/spelling.h"
#include "support/words.h"

namespace prism::frontend {
namespace {

using Kind = IncludeDirectory::Kind;

std::string join(std::string_view directory, std::string_view name) {
  return concat(directory, directory.ends_with('/') ? "" : "/", name);
}

/// The path that `name` has beside `includer`.
std::string beside(const FoundFile& includer, std::string_view name) {
  if (!includer.file || name.starts_with('/')) return std::string(name);
  const std::string_view path = includer.file->path;
  return concat(path.substr(0, path.rfind('/') + 1), name);
}

}  // namespace

SourceFile& HeaderSearch::add_file(std::string_view path, std::string text, SourceLocation reported_at) {
  if (is_wide_text(text)) {
    environment_.diagnostics.fatal(reported_at, path, " is encoded in UTF-16 or UTF-32; save it as UTF-8");
  }
  const bool trigraphs =
      environment_.language.trigraphs && environment_.options.input != PreprocessorOptions::Input::PreprocessedC;
  return files_.emplace_back(std::string(path), &add_clean_text(environment_.sources, std::move(text), trigraphs));
}

SourceFile* HeaderSearch::load(const std::string& path, SourceLocation location) {
  const auto [entry, is_new] = by_path_.try_emplace(path, nullptr);
  if (!is_new) return entry->second;
  std::optional<FileContent> content = read_file(path);
  if (!content) {
    if (errno == ENOENT || errno == ENOTDIR || errno == EISDIR) return nullptr;
    environment_.diagnostics.fatal(location, path, ": ", std::strerror(errno));
  }
  entry->second = &add_file(path, std::move(content->bytes), location);
  entry->second->identity = content->identity;
  return entry->second;
}

SourceFile* HeaderSearch::load_embedded(std::string_view name) {
  constexpr std::string_view of_one_family = "arm_acle.h cpuid.h emmintrin.h mm_malloc.h xmmintrin.h";
  if (is_listed(of_one_family, name) && !environment_.facts.has_extension(name)) return nullptr;
  for (const EmbeddedHeader& header : environment_.options.embedded_headers) {
    if (header.name != name) continue;
    // Tools that read line markers, such as ccache, know that a name in angle brackets is no file on disk.
    const std::string path = concat("<prismcc/", name, '>');
    SourceFile*& file = by_path_[path];
    if (!file) file = &add_file(path, std::string(header.text));
    file->is_embedded = true;
    return file;
  }
  return nullptr;
}

FoundFile HeaderSearch::find(const HeaderName& name, const FoundFile& includer, bool is_next) {
  if (name.text.starts_with('/'))
    return {load(name.text, name.location), FoundFile::unlisted, includer.is_system_header};

  is_next = is_next && includer.next_directory != FoundFile::unlisted;
  if (!name.is_angled && !is_next && !(includer.file && includer.file->is_embedded)) {
    if (SourceFile* file = load(beside(includer, name.text), name.location))
      return {file, 0, includer.is_system_header};
  }
  const std::vector<IncludeDirectory>& directories = environment_.options.directories;
  for (uint32_t index = is_next ? includer.next_directory : 0; index < directories.size(); ++index) {
    const IncludeDirectory& directory = directories[index];
    if (directory.kind == Kind::Quoted && name.is_angled && !is_next) continue;
    SourceFile* file = directory.kind == Kind::Embedded ? load_embedded(name.text)
                                                        : load(join(directory.path, name.text), name.location);
    if (file) return {file, index + 1, directory.kind >= Kind::System || includer.is_system_header};
  }
  return {};
}

std::string HeaderSearch::similar_header(const HeaderName& name, const FoundFile& includer) const {
  if (name.is_angled && access(beside(includer, name.text).c_str(), R_OK) == 0) return concat('"', name.text, '"');
  const size_t stem = name.text.rfind('/') + 1;
  const std::string folder = name.text.substr(0, stem);
  std::set<std::string> candidates;
  const auto add_files_of = [&](const std::string& path) {
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(path + ".", ignored), end; entry != end; entry.increment(ignored))
      candidates.insert(entry->path().filename());
  };
  if (!name.is_angled) add_files_of(beside(includer, folder));
  for (const IncludeDirectory& directory : environment_.options.directories) {
    if (directory.kind != Kind::Embedded) add_files_of(join(directory.path, folder));
  }
  for (const EmbeddedHeader& header : environment_.options.embedded_headers) {
    if (folder.empty()) candidates.emplace(header.name);
  }
  // Most headers that are missing are spelled right, so only a slip of one character counts.
  const std::string_view written = std::string_view(name.text).substr(stem);
  Speller speller(written);
  for (const std::string& candidate : candidates) speller.consider(candidate);
  if (speller.best().empty() || edit_distance(written, speller.best()) > 1) return {};
  return concat(name.is_angled ? '<' : '"', folder, speller.best(), name.is_angled ? '>' : '"');
}

std::string HeaderSearch::find_resource(const HeaderName& name, const FoundFile& includer) const {
  std::vector<std::string> paths;
  if (!name.is_angled || name.text.starts_with('/')) paths.push_back(beside(includer, name.text));
  for (const IncludeDirectory& directory : environment_.options.directories) {
    if (directory.kind == Kind::Embedded || (directory.kind == Kind::Quoted && name.is_angled)) continue;
    paths.push_back(join(directory.path, name.text));
  }
  const auto found =
      std::find_if(paths.begin(), paths.end(), [](const std::string& path) { return access(path.c_str(), R_OK) == 0; });
  return found == paths.end() ? "" : *found;
}

bool HeaderSearch::can_skip(const SourceFile& file) const {
  return (file.guard && is_defined(*file.guard)) || (!file.is_embedded && read_once_.contains(file.identity));
}

void HeaderSearch::add_dependency(const FoundFile& found) {
  if (found.file->is_embedded || std::exchange(found.file->is_dependency, true)) return;
  dependencies_.push_back({found.file->path, found.is_system_header});
}

void HeaderSearch::add_dependency(std::string_view path, bool is_system_header) {
  const auto is_same = [&](const Preprocessor::Dependency& other) { return other.path == path; };
  if (std::any_of(dependencies_.begin(), dependencies_.end(), is_same)) return;
  dependencies_.push_back({environment_.arena.copy(path), is_system_header});
}

}  // namespace prism::frontend
