#include "middle/interpreter/fault.h"

#include "support/source_manager.h"

namespace prism::interpreter {

void append_text(std::string& out, const Site& site) {
  if (!site) return append(out, "prismcc");
  const SourcePosition position = site.sources->position(site.location);
  append(out, site.sources->file_name(position.file), ':', position.line, ':', position.column);
}

void append_text(std::string& out, const Hexadecimal& hexadecimal) {
  std::string digits;
  for (Uint128 rest = hexadecimal.number; rest != 0 || digits.size() < hexadecimal.digits; rest >>= 4) {
    digits.insert(digits.begin(), "0123456789abcdef"[static_cast<unsigned>(rest & 15)]);
  }
  append(out, "0x", digits);
}

std::string count_of_bytes(uint64_t count) { return concat(count, count == 1 ? " byte" : " bytes"); }

void fail_on_undefined(Source source, std::string_view use) {
  throw Fault{concat(use, " an uninitialized value"), {}, source, std::string(use)};
}

}  // namespace prism::interpreter
