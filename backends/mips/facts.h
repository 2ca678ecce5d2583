// What C needs to know about the MIPS targets.
#pragma once

#include "support/target_facts.h"

namespace prism {
struct Platform;
}

namespace prism::mips {

constexpr TargetFacts o32_facts(std::string_view triple, ByteOrder byte_order) {
  return {
      .triple = triple,
      .byte_order = byte_order,
      .pointer_size = 4,
      .largest_alignment = 8,
      .largest_vector_alignment = 128,
      .largest_atomic_size = 4,
      .quiet_nan_bit_is_clear = true,
      .va_list = VaListKind::VoidPointer,
  };
}

inline constexpr TargetFacts mips_facts = o32_facts("mips-linux-gnu", ByteOrder::Big);
inline constexpr TargetFacts mipsel_facts = o32_facts("mipsel-linux-gnu", ByteOrder::Little);

inline constexpr TargetFacts mips64el_facts{
    .triple = "mips64el-linux-gnuabi64",
    .largest_vector_alignment = 128,
    .long_double_format = FloatFormat::Quad,
    .long_double_size = 16,
    .long_double_alignment = 16,
    .has_float128 = true,
    .quiet_nan_bit_is_clear = true,
    .va_list = VaListKind::VoidPointer,
};

/// Checks the machine options, and derives from them the facts, the macros and the linker's options.
void configure(Platform& platform);

}  // namespace prism::mips
