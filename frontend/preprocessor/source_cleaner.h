// The first two phases of translation, done to a whole file at once so that the lexer need not know of them.
#pragma once

#include <string>

#include "support/source_manager.h"

namespace prism::frontend {

/// Drops a byte order mark, turns every kind of line end into "\n", replaces trigraphs if asked to, joins lines that
/// end in a backslash, and gives the result to `sources`.
const SourceText& add_clean_text(SourceManager& sources, std::string text, bool trigraphs);

/// Whether `text` starts with the byte order mark of UTF-16 or UTF-32.
bool is_wide_text(std::string_view text);

}  // namespace prism::frontend
