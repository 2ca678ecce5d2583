// What prismcc says about itself. Build systems parse these texts, so they have gcc's form.
#pragma once

#include <string>

#include "driver/invocation.h"

namespace prism::driver {

std::string answer(const Query& query, const Invocation& invocation);

/// What -v prints first.
std::string verbose_banner(const Invocation& invocation);
std::string describe_header_search(const Invocation& invocation);

}  // namespace prism::driver
