// Options of gcc that prismcc knows but does not act on.
#pragma once

#include <string_view>

namespace prism::driver {

/// Whether ignoring it cannot make a program wrong.
bool is_harmless_option(std::string_view word);

/// Whether it promises behaviour that prismcc does not have.
bool is_refused_option(std::string_view word);

}  // namespace prism::driver
