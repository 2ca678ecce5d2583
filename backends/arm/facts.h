// What C needs to know about the 32-bit ARM targets.
#pragma once

#include "support/target_facts.h"

namespace prism {
struct Platform;
}

namespace prism::arm {

inline constexpr TargetFacts armhf_facts{
    .triple = "arm-linux-gnueabihf",
    .pointer_size = 4,
    .largest_alignment = 8,
    .largest_vector_alignment = 8,
    .char_is_signed = false,
    .unnamed_bit_fields_align = true,
    .volatile_bit_fields_keep_width = true,
    .wide_char = WideCharKind::UnsignedInt,
    .va_list = VaListKind::WrappedPointer,
};

/// Checks the machine options, and derives from them the facts, the macros and the linker's options.
void configure(Platform& platform);

}  // namespace prism::arm
