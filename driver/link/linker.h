// Running the target's linker, the only other program that prismcc ever starts.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "driver/invocation.h"
#include "driver/toolchain.h"

namespace prism::driver {

/// `inputs` are the files and options for the linker, in order. `runtime` is the folder of prismcc's own runtime, or
/// empty if gcc's is used. Throws an Error if a part of the toolchain is missing.
std::vector<std::string> linker_command(const Invocation& invocation, const Toolchain& toolchain,
                                        const std::string& runtime, std::span<const std::string> inputs);

/// Throws an Error unless the command succeeds.
void run_linker(const std::vector<std::string>& command);

/// The command on one line, quoted for a shell.
std::string spell_command(std::span<const std::string> command);

}  // namespace prism::driver
