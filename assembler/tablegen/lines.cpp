#include "assembler/tablegen/lines.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <span>

#include "assembler/tablegen/table.h"
#include "support/text.h"

namespace prism::tablegen {
namespace {

struct Variable {
  std::string name;
  std::string value;
};
using Variables = std::vector<Variable>;

std::string_view trim(std::string_view text) {
  while (!text.empty() && std::isspace(text.front())) text.remove_prefix(1);
  while (!text.empty() && std::isspace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_comment(std::string_view text) {
  bool in_quotes = false;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '"') in_quotes = !in_quotes;
    if (text[index] == '#' && !in_quotes) return text.substr(0, index);
  }
  return text;
}

std::vector<Line> split_lines(std::string_view path, std::string_view text) {
  std::vector<Line> lines;
  bool continues = false;
  for (unsigned number = 1; !text.empty(); ++number) {
    const size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    std::string_view content = trim(without_comment(text.substr(0, length)));
    text.remove_prefix(length);
    if (content.empty()) continue;
    if (!continues) lines.push_back({concat(path, ":", number), ""});
    continues = content.ends_with(',') || content.ends_with('\\');
    if (content.ends_with('\\')) content.remove_suffix(1);
    append(lines.back().text, content, continues ? " " : "");
  }
  return lines;
}

/// Replaces the uses of variables in one line.
class Substitution {
 public:
  Substitution(const Line& line, const Variables& variables)
      : scanner_(line), variables_(variables), rest_(line.text) {}

  std::string run() {
    std::string result;
    while (!rest_.empty()) {
      if (!accept('@')) {
        result += rest_.front();
        rest_.remove_prefix(1);
      } else if (accept('(')) {
        result += parenthesized();
      } else if (const Variable* variable = take_variable()) {
        result += variable->value;
      } else {
        result += '@';  // As in the modifier "{}@GOTPCREL".
      }
    }
    return result;
  }

 private:
  bool accept(char expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool accept_operator(char expected) {
    while (accept(' ')) continue;
    return accept(expected);
  }

  /// The longest name wins, and among equals the innermost.
  const Variable* take_variable() {
    const Variable* best = nullptr;
    for (const Variable& variable : variables_) {
      if (rest_.starts_with(variable.name) && (!best || variable.name.size() >= best->name.size())) best = &variable;
    }
    if (best) rest_.remove_prefix(best->name.size());
    return best;
  }

  std::string parenthesized() {
    const std::string_view start = rest_;
    if (const Variable* variable = take_variable(); variable && accept(')')) return variable->value;
    rest_ = start;
    const long value = sum();
    std::string result = std::to_string(value);
    if (accept_operator(':')) {
      const long width = factor();
      if (value >> width != 0) scanner_.fail(concat(value, " does not fit in ", width, " bits"));
      result.clear();
      for (long bit = width - 1; bit >= 0; --bit) result += (value >> bit & 1) != 0 ? '1' : '0';
    }
    if (!accept_operator(')')) scanner_.fail("expected ')' after '@('");
    return result;
  }

  long sum() {
    long value = product();
    while (true) {
      if (accept_operator('+')) {
        value += product();
      } else if (accept_operator('-')) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  long product() {
    long value = factor();
    while (true) {
      if (accept_operator('*')) {
        value *= factor();
      } else if (accept_operator('/')) {
        const long divisor = factor();
        if (divisor == 0) scanner_.fail("division by zero");
        value /= divisor;
      } else {
        return value;
      }
    }
  }

  long factor() {
    if (accept_operator('(')) {
      const long value = sum();
      if (!accept_operator(')')) scanner_.fail("expected ')'");
      return value;
    }
    if (const Variable* variable = take_variable()) return scanner_.to_number(variable->value);
    size_t length = 0;
    while (length < rest_.size() && std::isalnum(rest_[length])) ++length;
    const long value = scanner_.to_number(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return value;
  }

  Scanner scanner_;
  const Variables& variables_;
  std::string_view rest_;
};

std::string read_value(Scanner& scanner) {
  if (scanner.at('"')) return scanner.quoted();
  return scanner.accept("-") ? "" : scanner.word();
}

/// The variables of each round of a loop: `for a b in (1 2) (3 4)`, or `for n in 0..7 9`.
std::vector<Variables> read_rounds(const Line& header) {
  Scanner scanner(header);
  scanner.expect("for");
  std::vector<std::string> names;
  while (!scanner.accept("in")) names.push_back(scanner.word());

  std::vector<Variables> rounds;
  while (!scanner.at_end()) {
    if (scanner.accept(",")) continue;
    const size_t dots = scanner.peek().find("..");
    if (scanner.accept("(")) {
      Variables& round = rounds.emplace_back();
      for (const std::string& name : names) round.push_back({name, read_value(scanner)});
      scanner.expect(")");
    } else if (names.size() != 1) {
      scanner.fail("expected a tuple in parentheses");
    } else if (dots != std::string_view::npos) {
      const std::string range = scanner.word();
      const long last = scanner.to_number(range.substr(dots + 2));
      for (long value = scanner.to_number(range.substr(0, dots)); value <= last; ++value) {
        rounds.push_back({{names[0], std::to_string(value)}});
      }
    } else {
      rounds.push_back({{names[0], read_value(scanner)}});
    }
  }
  return rounds;
}

bool is_loop(const Line& line) { return line.text.starts_with("for "); }

size_t find_loop_end(std::span<const Line> lines, size_t header) {
  unsigned depth = 0;
  for (size_t index = header; index < lines.size(); ++index) {
    if (is_loop(lines[index])) ++depth;
    if (lines[index].text == "end" && --depth == 0) return index;
  }
  Scanner(lines[header]).fail("'for' has no 'end'");
}

void expand(std::span<const Line> lines, const Variables& variables, std::vector<Line>& result) {
  for (size_t index = 0; index < lines.size(); ++index) {
    const Line line{lines[index].place, Substitution(lines[index], variables).run()};
    if (!is_loop(line)) {
      result.push_back(line);
      continue;
    }
    const size_t end = find_loop_end(lines, index);
    for (Variables& round : read_rounds(line)) {
      round.insert(round.begin(), variables.begin(), variables.end());
      expand(lines.subspan(index + 1, end - index - 1), round, result);
    }
    index = end;
  }
}

}  // namespace

std::vector<Line> expand_lines(std::string_view path, std::string_view text) {
  std::vector<Line> result;
  expand(split_lines(path, text), {}, result);
  return result;
}

std::string_view Scanner::peek() const {
  const size_t length = rest_.find_first_of(" \t,()");
  return rest_.substr(0, length == 0 ? 1 : length);
}

bool Scanner::accept(std::string_view expected) {
  if (peek() != expected) return false;
  take(expected.size());
  return true;
}

void Scanner::expect(std::string_view expected) {
  if (!accept(expected)) fail(concat("expected '", expected, "' before '", rest_, "'"));
}

std::string Scanner::word() {
  if (at_end()) fail("the line ends too early");
  return take(peek().size());
}

std::string Scanner::quoted() {
  const size_t close = rest_.find('"', 1);
  if (!at('"') || close == std::string_view::npos) fail(concat("expected text in quotes before '", rest_, "'"));
  return take(close + 1).substr(1, close - 1);
}

std::string Scanner::braced() {
  unsigned depth = 0;
  for (size_t index = 0; index < rest_.size(); ++index) {
    if (rest_[index] == '{') ++depth;
    if (rest_[index] == '}' && --depth == 0) return take(index + 1);
  }
  fail("expected '}'");
}

std::string Scanner::remainder() { return take(rest_.size()); }

long Scanner::to_number(std::string_view digits) const {
  const bool is_hexadecimal = digits.starts_with("0x");
  const char* end = digits.data() + digits.size();
  long value = 0;
  const auto result = std::from_chars(digits.data() + (is_hexadecimal ? 2 : 0), end, value, is_hexadecimal ? 16 : 10);
  if (result.ec != std::errc() || result.ptr != end) fail(concat("'", digits, "' is not a number"));
  return value;
}

void Scanner::fail(std::string_view message) const { throw TableError{concat(line_.place, ": error: ", message)}; }

std::string Scanner::take(size_t length) {
  std::string taken(rest_.substr(0, length));
  rest_.remove_prefix(length);
  skip_spaces();
  return taken;
}

void Scanner::skip_spaces() { rest_ = trim(rest_); }

}  // namespace prism::tablegen
