// Why a program is stopped. A Fault is thrown where it is found, and the machine adds the place and the backtrace.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "middle/interpreter/value.h"
#include "support/source_location.h"
#include "support/text.h"

namespace prism {
class SourceManager;
}

namespace prism::interpreter {

/// A place in one of the program's files. It may be nowhere.
struct Site {
  const SourceManager* sources = nullptr;
  SourceLocation location;

  explicit operator bool() const { return sources && location; }
};

/// As `file:line:column`.
void append_text(std::string& out, const Site& site);
using prism::append_text;

struct Hexadecimal {
  Uint128 number;
  unsigned digits = 1;  ///< At least.
};
void append_text(std::string& out, const Hexadecimal& hexadecimal);

/// "1 byte", "4 bytes"
std::string count_of_bytes(uint64_t count);

struct Fault {
  struct Note {
    Site site;
    std::string text;
  };

  std::string message;
  std::vector<Note> notes;
  /// For the use of an undefined value: its source, and the words that say what was done with it.
  Source source = 0;
  std::string use;
  int status = 1;
};

template <class... Parts>
[[noreturn, gnu::cold]] void fail(const Parts&... parts) {
  throw Fault{concat(parts...)};
}

/// `use` is such as "branch on".
[[noreturn, gnu::cold]] void fail_on_undefined(Source source, std::string_view use);

inline void require_defined(const Value& value, std::string_view use) {
  if (value.undefined != 0) fail_on_undefined(value.source, use);
}

}  // namespace prism::interpreter
