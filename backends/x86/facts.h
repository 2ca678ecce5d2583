// What C needs to know about the x86 targets.
#pragma once

#include "support/target_facts.h"

namespace prism {
struct Platform;
}

namespace prism::x86 {

inline constexpr TargetFacts x86_64_facts{
    .triple = "x86_64-linux-gnu",
    .largest_vector_alignment = 128,
    .long_double_format = FloatFormat::X87,
    .long_double_size = 16,
    .long_double_alignment = 16,
    .has_float128 = true,
    .va_list = VaListKind::AreaOffsets,
};

inline constexpr TargetFacts i686_facts{
    .triple = "i686-linux-gnu",
    .pointer_size = 4,
    .eight_byte_alignment = 4,
    .largest_vector_alignment = 128,
    .long_double_format = FloatFormat::X87,
    .long_double_size = 12,
    .long_double_alignment = 4,
    .has_float128 = true,
    .wide_char = WideCharKind::Long,
    .va_list = VaListKind::CharPointer,
    // Through the stub of QEMU 7.2, gdb takes the DWARF number of an xmm register for another register.
    .debugger_reads_float_registers = false,
};

/// Checks the machine options, and derives from them the facts, the macros and the linker's options.
void configure(Platform& platform);

}  // namespace prism::x86
