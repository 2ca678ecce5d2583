// What C needs to know about the AArch64 targets.
#pragma once

#include "support/target_facts.h"

namespace prism {
struct Platform;
}

namespace prism::aarch64 {

inline constexpr TargetFacts aarch64_facts{
    .triple = "aarch64-linux-gnu",
    .long_double_format = FloatFormat::Quad,
    .long_double_size = 16,
    .long_double_alignment = 16,
    .has_float128 = true,
    .char_is_signed = false,
    .unnamed_bit_fields_align = true,
    .volatile_bit_fields_keep_width = true,
    .wide_char = WideCharKind::UnsignedInt,
    .va_list = VaListKind::AreaTops,
    .memory_constraints = "Q Ump Umq Utv Utq",
};

/// Checks the machine options, and derives from them the facts, the macros and the linker's options.
void configure(Platform& platform);

}  // namespace prism::aarch64
