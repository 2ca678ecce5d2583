// Names, strings, sections and plain data as assembly text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "assembler/section.h"
#include "support/target_facts.h"

namespace prism::assembler {

/// In quotes, with escapes.
std::string string_literal(std::string_view text);
/// In quotes only if it has to be.
std::string symbol_spelling(std::string_view name);
/// The line that enters the section.
std::string section_directive(const Section& section);
/// ".byte", ".2byte" and so on, which mean the same everywhere and never align.
std::string data_directive(unsigned size);

/// Appends lines for the bytes: text as strings, long runs of zeros as such, and the rest as numbers of `unit` bytes.
/// With `expects_text`, short strings are shown as text too.
void append_data(std::string& out, std::span<const uint8_t> bytes, unsigned unit, ByteOrder order, bool expects_text);

}  // namespace prism::assembler
