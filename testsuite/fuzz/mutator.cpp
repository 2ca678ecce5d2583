// Changes inputs by words and lines as well as by bytes. Nearly every change of a byte gives a syntax error, where a
// name in the place of a name, or an extreme number in the place of a number, often reaches the back end.
#include <cctype>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "support/text.h"
#include "support/words.h"
#include "testsuite/fuzz/input.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

namespace prism::fuzz {
namespace {

constexpr std::string_view machines =
    "x86_64-linux-gnu,i686-linux-gnu,i686-linux-gnu -mno-sse,aarch64-linux-gnu,arm-linux-gnueabihf,"
    "arm-linux-gnueabihf -marm,arm-linux-gnueabi,arm-none-eabi -mcpu=cortex-m0,arm-none-eabi -mcpu=cortex-m4,"
    "powerpc64le-linux-gnu,powerpc-linux-gnu,powerpc-none-eabi -msoft-float,mips-linux-gnu,mipsel-none-elf,"
    "mips64el-linux-gnuabi64";
constexpr std::string_view levels = "-O0 -O1 -O2 -O2 -O3 -Os -Og";
constexpr std::string_view extras =
    "-g -g -g3 -gdwarf-4 -S -E -emit-ir -fPIC -fno-pie -Wall -Wextra -pedantic -std=c89 -std=gnu23 -ffast-math "
    "-fexceptions -fstack-protector-all -ffunction-sections -fshort-enums -fdiagnostics-format=json";
constexpr std::string_view numbers =
    "0 1 2 3 4 7 8 15 16 31 32 33 63 64 65 127 128 255 256 4095 4096 32767 32768 65535 65536 2147483647 2147483648 "
    "4294967295 4294967296 9223372036854775807 9223372036854775808 18446744073709551615 -1 -2147483648 "
    "-9223372036854775808";

// From the fuzzer's command line.
std::vector<std::string> dictionary;
bool changes_options = false;

/// Texts are cut into runs of characters of one class, except that each mark stands alone.
enum class Class : uint8_t { Name, Number, Mark, Blank };

Class class_of(char character) {
  const auto code = static_cast<unsigned char>(character);
  return std::isdigit(code)                       ? Class::Number
         : std::isalpha(code) || character == '_' ? Class::Name
         : std::isspace(code)                     ? Class::Blank
                                                  : Class::Mark;
}

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    const Class first = class_of(text[end++]);
    const auto continues = [&](Class next) { return next == first || (first == Class::Name && next == Class::Number); };
    while (first != Class::Mark && end < text.size() && continues(class_of(text[end]))) ++end;
    if (first != Class::Blank) tokens.push_back(text.substr(start, end - start));
  }
  return tokens;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::string mutate(const Input& input, size_t capacity) {
    if (changes_options) return concat(change_text(input.options, ' ', capacity), '\n', input.source);
    if (below(12) == 0) return concat(choose_options(input.options), '\n', input.source);
    return concat(input.options, '\n', change_text(input.source, '\n', capacity));
  }

 private:
  size_t below(size_t count) { return random_() % count; }

  template <class Word>
  Word any(const std::vector<Word>& words) {
    return words.empty() ? Word() : words[below(words.size())];
  }

  /// The first word names the language, and stays. So may the second, which names the target.
  std::string choose_options(std::string_view old) {
    std::vector<std::string_view> words = split(old, ' ');
    words.resize(2);
    std::string options =
        below(2) == 0 ? concat(words[0], ' ', words[1]) : concat(words[0], " --target=", any(split(machines, ',')));
    append(options, " -c ", any(split(levels, ' ')));
    for (size_t count = below(4); count != 0; --count) append(options, ' ', any(split(extras, ' ')));
    return options;
  }

  /// `separator` ends a line, or an option.
  std::string change_text(std::string_view text, char separator, size_t capacity) {
    const std::vector<std::string_view> tokens = tokens_of(text), lines = split(text, separator);
    if (tokens.empty()) return change_bytes(text, capacity);
    const auto replace = [&](std::string_view part, std::string_view with) {
      return std::string(text).replace(part.data() - text.data(), part.size(), with);
    };
    const std::string_view token = any(tokens), line = any(lines);
    switch (below(12)) {
      case 0: return replace(line, "");
      case 1:
        return replace(line, concat(line, separator, changes_options ? any(dictionary) : std::string(any(lines))));
      case 2: return replace(token, "");
      case 3: return replace(token, concat(any(dictionary), ' ', token));
      case 4: return replace(token, phrase(tokens));
      case 5: return replace(one_of(tokens, Class::Name), any(dictionary));
      case 6:
      case 7: return replace(one_of(tokens, Class::Number), any(split(numbers, ' ')));
      case 8:
      case 9: return replace(token, one_of(tokens, class_of(token[0])));
      default: return change_bytes(text, capacity);
    }
  }

  /// A token that most likely has the class.
  std::string_view one_of(const std::vector<std::string_view>& tokens, Class wanted) {
    std::string_view token = any(tokens);
    for (int tries = 0; tries < 32 && class_of(token[0]) != wanted; ++tries) token = any(tokens);
    return token;
  }

  /// A few tokens in a row.
  std::string_view phrase(const std::vector<std::string_view>& tokens) {
    const size_t first = below(tokens.size()), last = std::min(first + below(8), tokens.size() - 1);
    return {tokens[first].data(), tokens[last].data() + tokens[last].size()};
  }

  static std::string change_bytes(std::string_view text, size_t capacity) {
    std::string bytes(text);
    bytes.resize(capacity);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), std::min(text.size(), capacity), capacity));
    return bytes;
  }

  std::mt19937 random_;
};

}  // namespace
}  // namespace prism::fuzz

/// libFuzzer leaves the words that start with two dashes to us. Its dictionary has a word in quotes on each line.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  using namespace prism::fuzz;
  for (const std::string_view word : std::vector<std::string_view>(*words, *words + *count)) {
    changes_options |= word == "--change-options";
    if (!word.starts_with("-dict=")) continue;
    std::ifstream file(std::string(word.substr(word.find('=') + 1)));
    for (std::string line; std::getline(file, line);) dictionary.push_back(line.substr(1, line.size() - 2));
  }
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
  using namespace prism::fuzz;
  return Mutator(seed).mutate(Input(bytes, size), capacity).copy(reinterpret_cast<char*>(bytes), capacity);
}
