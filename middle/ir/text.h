// The IR as text, which docs/ir.md describes. Printing and parsing lose nothing.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism {
class Diagnostics;
class SourceManager;
}  // namespace prism

namespace prism::ir {

inline constexpr unsigned text_format_version = 1;

/// A whole `.ir` file, with the functions in the order of their symbols. A symbol that is defined as a function but is
/// not among `functions` is printed as a declaration. Locations are printed if there are `sources`: pass them under -g.
std::string print_module(const Module& module, std::span<const Function* const> functions,
                         const SourceManager* sources);

/// One function, without locations. Without a module, symbols are shown by number.
std::string print_function(const Function& function, const Module* module = nullptr);

/// The triple that an `.ir` file names, or nothing.
std::string_view target_of_text(std::string_view text);

/// Reads an `.ir` file into an empty module and an empty source manager, and verifies it. The first fault is reported
/// through `Diagnostics::fatal`. With `locates_all`, an instruction that names no location gets its own in the text.
std::vector<std::unique_ptr<Function>> parse_module(std::string_view file_name, std::string text, Module& module,
                                                    SourceManager& sources, Diagnostics& diagnostics,
                                                    bool locates_all = false);

}  // namespace prism::ir
