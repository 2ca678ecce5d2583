// What C needs to know about the PowerPC targets.
#pragma once

#include "support/target_facts.h"

namespace prism {
struct Platform;
}

namespace prism::powerpc {

inline constexpr TargetFacts powerpc64le_facts{
    .triple = "powerpc64le-linux-gnu",
    .largest_vector_alignment = 128,
    .long_double_format = FloatFormat::DoubleDouble,
    .long_double_size = 16,
    .long_double_alignment = 16,
    .char_is_signed = false,
    .va_list = VaListKind::CharPointer,
};

inline constexpr TargetFacts powerpc_facts{
    .triple = "powerpc-linux-gnu",
    .byte_order = ByteOrder::Big,
    .pointer_size = 4,
    .largest_vector_alignment = 128,
    .largest_atomic_size = 4,
    .long_double_format = FloatFormat::DoubleDouble,
    .long_double_size = 16,
    .long_double_alignment = 16,
    .char_is_signed = false,
    .wide_char = WideCharKind::Long,
    .va_list = VaListKind::AreaCounts,
};

/// Checks the machine options, and derives from them the facts, the macros and the linker's options.
void configure(Platform& platform);

}  // namespace prism::powerpc
