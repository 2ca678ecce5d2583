// How far assembly text may go before it is refused with an error. docs/limits.md states these.
#pragma once

#include <cstdint>

namespace prism::limits {

/// Macro calls, repetitions and included files inside each other, and all the text that they make.
inline constexpr unsigned assembly_expansion_depth = 1000;
inline constexpr uint64_t assembly_expansion_bytes = uint64_t{1} << 26;
inline constexpr uint64_t assembly_file_bytes = uint64_t{1} << 28;  ///< Of one that is included.
inline constexpr unsigned assembly_macro_parameters = 1024;         ///< With its `LOCAL` names.

/// Parentheses inside each other, and symbols that are defined through each other.
inline constexpr unsigned assembly_expression_depth = 2048;
/// Symbols that one expression may lead to.
inline constexpr unsigned assembly_expression_steps = 1U << 16;

/// Readings of a text whose operands depend on later ones, and layouts of sizes that depend on each other.
inline constexpr unsigned assembly_passes = 16;
inline constexpr unsigned assembly_layouts = 256;

inline constexpr uint64_t assembly_section_bytes = uint64_t{1} << 31;  ///< Of one that has contents.
inline constexpr unsigned assembly_alignment_power = 28;
inline constexpr uint32_t assembly_file_number = 1U << 20;
inline constexpr unsigned assembly_messages = 1000;

/// A longer jump in the line numbers of a macro's body comes from a line marker, and is not followed.
inline constexpr unsigned assembly_blank_lines = 1000;

}  // namespace prism::limits
