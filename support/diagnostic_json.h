// Writes diagnostics in the form of gcc's -fdiagnostics-format=json.
#pragma once

#include <span>
#include <string>

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism {

/// One line: an array with an object for each entry, whose notes are its "children".
std::string diagnostics_as_json(const SourceManager& sources, std::span<const Diagnostics::Entry> entries);

}  // namespace prism
