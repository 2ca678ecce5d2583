// Assembles a .s file, or the preprocessed text of a .S file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "assembler/text/assembler.h"
#include "driver/invocation.h"

namespace prism::driver {

struct AssemblyResult {
  std::vector<uint8_t> object;  ///< Empty after an error.
  std::string messages;
  std::vector<std::string> included_files;
};

AssemblyResult assemble(const Invocation& invocation, const assembler::Machine& machine, std::string_view name,
                        std::string_view text);

}  // namespace prism::driver
