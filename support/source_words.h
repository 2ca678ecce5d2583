// Reads source text again, after the fact, to show a message well. A location is only where a token starts, which
// keeps tokens and expressions small; how far it reaches, and which macro spelled it, is worked out here.
#pragma once

#include <string_view>
#include <vector>

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism {

/// The token that starts at `location`.
std::string_view token_at(const SourceManager& sources, SourceLocation location);

/// The same range, by its first and last characters.
SourceRange exact_range(const SourceManager& sources, SourceRange range);

/// If a message points at the call of a macro: notes that lead from there to the macro that spells the word which
/// the message quotes, or else to the outermost one.
std::vector<Diagnostics::Message> macro_notes(const SourceManager& sources, const Diagnostics::Message& message);

}  // namespace prism
