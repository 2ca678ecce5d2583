// How far input may go before it is refused with an error. Each limit is far above what real code needs.
#pragma once

#include <cstddef>
#include <cstdint>

namespace prism::limits {

/// Levels of brackets, statements, declarators, types, initializers and `#if` operators inside each other.
inline constexpr unsigned nesting_depth = 2048;

/// Macro calls inside the arguments of macro calls.
inline constexpr unsigned macro_argument_depth = 1024;

/// Tokens that one macro call in the source may produce, with everything that it calls in turn.
inline constexpr uint64_t macro_expansion_tokens = uint64_t{1} << 24;

inline constexpr unsigned include_depth = 200;
inline constexpr unsigned response_file_depth = 64;
inline constexpr uint64_t embedded_bytes = uint64_t{1} << 25;  ///< Of one #embed.

/// Bytes of one translation unit, with a header counted each time it is read.
inline constexpr uint64_t source_bytes = uint64_t{1} << 31;

/// The stack of every thread, which the depths above must fit in.
inline constexpr size_t thread_stack_bytes = size_t{64} << 20;

}  // namespace prism::limits
