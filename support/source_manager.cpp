#include "support/source_manager.h"

#include <algorithm>

namespace prism {
namespace {

/// The index of the line that holds `offset`.
uint32_t find_line(std::span<const uint32_t> starts, uint32_t offset) {
  return static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin()) - 1;
}

/// The same, for an offset that is likely to be within a few lines of the one at `near`.
uint32_t find_line_near(std::span<const uint32_t> starts, uint32_t offset, uint32_t near) {
  constexpr uint32_t reach = 4;
  const uint32_t first = near - std::min(near, reach), end = near + reach;
  if (end >= starts.size() || offset < starts[first] || offset >= starts[end]) return find_line(starts, offset);
  while (starts[near] > offset) --near;
  while (starts[near + 1] <= offset) ++near;
  return near;
}

}  // namespace

const std::vector<uint32_t>& SourceText::line_starts() const {
  std::call_once(lines_found_, [this] {
    const std::string_view text = text_;
    auto join = joins_.begin();
    line_starts_ = {0};
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
      while (join != joins_.end() && *join <= end) line_starts_.push_back(*join++);
      line_starts_.push_back(static_cast<uint32_t>(end + 1));
    }
    line_starts_.insert(line_starts_.end(), join, joins_.end());
  });
  return line_starts_;
}

void SourceManager::Cursor::seek(SourceLocation location) {
  if (!location) {
    *this = Cursor(*sources_);
    line_start_ = 1;
    return;
  }
  if (!region_ || location < region_->start || location.offset >= region_end_) {
    const RegionId id = sources_->find_region(location);
    region_ = &sources_->regions_[id];
    // The latest region may still end anywhere, so it is only known to reach as far as this location.
    const RegionId next(id.index + 1);
    const bool has_ended = next.index < sources_->regions_.size() && sources_->regions_[next].start > location;
    region_end_ = has_ended ? sources_->regions_[next].start.offset : location.offset + 1;
    line_starts_ = region_->text->line_starts();
  }
  const std::span<const uint32_t> starts = line_starts_;
  const uint32_t shift = region_->start.offset - region_->text_offset;
  const uint32_t offset = location.offset - shift;
  const uint32_t line = line_index_ = find_line_near(starts, offset, line_index_);
  const uint32_t line_end = line + 1 < starts.size() ? starts[line + 1] : offset + 1;

  file_ = region_->file;
  line_ = line + 1 + region_->line_shift;
  line_start_ = starts[line] + shift;
  first_ = std::max(starts[line], region_->text_offset) + shift;
  count_ = std::min(line_end + shift, region_end_) - first_;
}

SourceManager::RegionId SourceManager::find_region(SourceLocation location) const {
  uint32_t low = 0;
  uint32_t high = regions_.size();
  while (high - low > 1) {
    const uint32_t middle = low + (high - low) / 2;
    (regions_[RegionId(middle)].start <= location ? low : high) = middle;
  }
  return RegionId(low);
}

std::string_view SourceManager::line_text(SourceLocation location) const {
  const SourceRegion& found = region(location);
  const std::vector<uint32_t>& starts = found.text->line_starts();
  const uint32_t line = find_line(starts, location.offset - found.start.offset + found.text_offset);
  std::string_view text = found.text->text();
  if (line + 1 < starts.size()) text = text.substr(0, starts[line + 1]);
  text.remove_prefix(starts[line]);
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text;
}

std::string_view SourceManager::text_from(SourceLocation location) const {
  return region(location).text->text().substr(text_before(location).size());
}

std::string_view SourceManager::text_before(SourceLocation location) const {
  const SourceRegion& found = region(location);
  return found.text->text().substr(0, location.offset - found.start.offset + found.text_offset);
}

std::vector<SourceLocation> SourceManager::macros_expanded_at(SourceLocation location) const {
  uint32_t end = 0;
  for (uint32_t high = expansions_.size(); end < high;) {
    const uint32_t middle = end + (high - end) / 2;
    if (expansions_[ExpansionId(middle)].outermost <= location) {
      end = middle + 1;
    } else {
      high = middle;
    }
  }
  std::vector<SourceLocation> definitions;
  for (uint32_t index = end; index-- > 0;) {
    const MacroExpansion& expansion = expansions_[ExpansionId(index)];
    if (expansion.outermost != expansions_[ExpansionId(end - 1)].outermost) break;
    if (expansion.call == location) definitions.push_back(expansion.definition);
  }
  std::reverse(definitions.begin(), definitions.end());
  return definitions;
}

FileId SourceManager::add_file_name(std::string_view name) {
  if (const auto known = file_ids_.find(name); known != file_ids_.end()) return known->second;
  const FileId file = file_names_.add(std::string(name));
  file_ids_.emplace(file_names_[file], file);
  return file;
}

const SourceText& SourceManager::add_text(std::string text, std::vector<uint32_t> joins) {
  return *texts_.emplace_back(std::make_unique<SourceText>(std::move(text), std::move(joins)));
}

}  // namespace prism
