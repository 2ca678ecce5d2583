#pragma once

#include <memory>

#include "middle/ir/text_reader.h"

namespace prism::ir::text {

/// Reads and verifies what follows the word `function`, up to the end of its last line.
std::unique_ptr<Function> parse_function(Reader& reader);

}  // namespace prism::ir::text
