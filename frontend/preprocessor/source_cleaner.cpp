#include "frontend/preprocessor/source_cleaner.h"

#include <cstring>

namespace prism::frontend {
namespace {

/// What a rewrite does at one place: it drops `length` characters, and puts `character` there unless that is 0.
struct Replacement {
  size_t length = 0;
  char character = 0;
};

/// Edits `text` in place. At each `trigger`, asks `replace(the text from there on, its offset in the result)`.
template <class Replace>
void rewrite(std::string& text, char trigger, Replace replace) {
  const std::string_view original = text;
  size_t read = 0;
  size_t written = 0;
  const auto keep_until = [&](size_t end) {
    if (written != read) std::memmove(text.data() + written, text.data() + read, end - read);
    written += end - read;
  };
  for (size_t at = original.find(trigger); at != std::string::npos; at = original.find(trigger, at)) {
    const Replacement replacement = replace(original.substr(at), written + (at - read));
    if (replacement.length == 0) {
      ++at;
      continue;
    }
    keep_until(at);
    if (replacement.character) text[written++] = replacement.character;
    read = at += replacement.length;
  }
  keep_until(original.size());
  text.resize(written);
}

Replacement replace_line_end(std::string_view text, size_t) { return {text.starts_with("\r\n") ? 2u : 1u, '\n'}; }

Replacement replace_trigraph(std::string_view text, size_t) {
  constexpr std::string_view endings = "=(/)'<!>-";
  constexpr std::string_view meanings = "#[\\]^{|}~";
  const size_t index = text.size() >= 3 && text[1] == '?' ? endings.find(text[2]) : std::string::npos;
  return index == std::string::npos ? Replacement{} : Replacement{3, meanings[index]};
}

}  // namespace

const SourceText& add_clean_text(SourceManager& sources, std::string text, bool trigraphs) {
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  rewrite(text, '\r', replace_line_end);
  if (trigraphs) rewrite(text, '?', replace_trigraph);

  std::vector<uint32_t> joins;
  rewrite(text, '\\', [&](std::string_view rest, size_t offset) {
    // Like gcc, this forgives blanks between the backslash and the end of the line.
    size_t end = 1;
    while (end < rest.size() && (rest[end] == ' ' || rest[end] == '\t')) ++end;
    if (end == rest.size() || rest[end] != '\n') return Replacement{};
    joins.push_back(static_cast<uint32_t>(offset));
    return Replacement{end + 1};
  });
  return sources.add_text(std::move(text), std::move(joins));
}

bool is_wide_text(std::string_view text) {
  using namespace std::string_view_literals;
  return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || text.starts_with("\0\0\xfe\xff"sv);
}

}  // namespace prism::frontend
