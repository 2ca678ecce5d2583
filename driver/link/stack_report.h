// --stack-report: the most stack that each entry point of a linked program can need.
#pragma once

#include <string>

namespace prism::driver {

/// Reads the records that -fstack-usage left in the program. Throws an Error if it has none.
std::string report_stack(const std::string& program_path);

}  // namespace prism::driver
