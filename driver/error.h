#pragma once

#include <string>

#include "support/text.h"

namespace prism::driver {

/// A failure that has no place in any source file: a bad option, a missing input, a full disk.
struct Error {
  std::string message;
};

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error{concat(parts...)};
}

}  // namespace prism::driver
