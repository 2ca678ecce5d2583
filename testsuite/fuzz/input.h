// What a fuzzer's input means. Its first line is a response file, and the rest is the source:
//
//     -xc --target=mips-linux-gnu -O2 -g
//     int twice(int x) { return 2 * x; }
//
// So one entry point serves every language, and a finding can be given to the compiler itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace prism::fuzz {

struct Input {
  std::string_view options;
  std::string_view source;

  Input(const uint8_t* bytes, size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(bytes), size);
    options = text.substr(0, text.find('\n'));
    source = text.substr(std::min(options.size() + 1, size));
  }
};

}  // namespace prism::fuzz
