#include "driver/response_files.h"

#include <cctype>
#include <cerrno>
#include <cstring>

#include "driver/error.h"
#include "support/files.h"
#include "support/input_limits.h"

namespace prism::driver {
namespace {

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char open_quote = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    if (!open_quote && std::isspace(static_cast<unsigned char>(character))) {
      is_in_word = false;
      continue;
    }
    if (!is_in_word) words.emplace_back();
    is_in_word = true;
    if (character == '\\' && index + 1 < text.size()) {
      words.back() += text[++index];
    } else if (open_quote ? character == open_quote : character == '"' || character == '\'') {
      open_quote = open_quote ? '\0' : character;
    } else {
      words.back() += character;
    }
  }
  return words;
}

void expand(std::span<const std::string> words, unsigned depth, std::vector<std::string>& out) {
  for (const std::string& word : words) {
    if (!word.starts_with('@')) {
      out.push_back(word);
      continue;
    }
    if (depth == limits::response_file_depth) fail(word, ": response files are nested more than ", depth, " deep");
    const std::optional<FileContent> content = read_file(word.substr(1));
    if (!content) fail(word, ": ", std::strerror(errno));
    if (content->bytes.find('\0') != std::string::npos) fail(word, ": a response file cannot hold a null character");
    expand(split_words(content->bytes), depth + 1, out);
  }
}

}  // namespace

std::vector<std::string> expand_response_files(std::span<const std::string> words) {
  std::vector<std::string> expanded;
  expand(words, 0, expanded);
  return expanded;
}

}  // namespace prism::driver
