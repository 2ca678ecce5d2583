// The text of a table as a list of declarations: comments dropped, continuations joined and `for` loops stamped out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace prism::tablegen {

struct Line {
  std::string place;  ///< "file:line"
  std::string text;
};

std::vector<Line> expand_lines(std::string_view path, std::string_view text);

/// Reads one line word by word. A comma and each parenthesis are words of their own.
class Scanner {
 public:
  explicit Scanner(const Line& line) : line_(line), rest_(line.text) { skip_spaces(); }

  const std::string& place() const { return line_.place; }
  bool at_end() const { return rest_.empty(); }
  bool at(char first) const { return rest_.starts_with(first); }
  std::string_view peek() const;
  /// Takes the next word if it is this one.
  bool accept(std::string_view expected);
  void expect(std::string_view expected);
  std::string word();
  std::string quoted();
  /// The text from a "{" to its partner, with both.
  std::string braced();
  std::string remainder();
  long number() { return to_number(word()); }
  long to_number(std::string_view digits) const;

  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::string take(size_t length);
  void skip_spaces();

  const Line& line_;
  std::string_view rest_;
};

}  // namespace prism::tablegen
