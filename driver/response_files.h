#pragma once

#include <span>
#include <string>
#include <vector>

namespace prism::driver {

/// Replaces each word `@FILE` by the words in that file, which may be quoted as in a shell and name more such files.
std::vector<std::string> expand_response_files(std::span<const std::string> words);

}  // namespace prism::driver
