// What C needs to know about a target. Each family fills these in under backends/.
#pragma once

#include <cstdint>
#include <string_view>

namespace prism {

enum class ByteOrder : uint8_t { Little, Big };

enum class FloatFormat : uint8_t { Single, Double, X87, Quad, DoubleDouble };

/// The C type behind `__builtin_va_list`.
enum class VaListKind : uint8_t {
  CharPointer,
  VoidPointer,
  WrappedPointer,  ///< struct __va_list { void *__ap; }
  AreaOffsets,     ///< struct { unsigned gp_offset, fp_offset; void *overflow_arg_area, *reg_save_area; }[1]
  AreaTops,        ///< struct __va_list { void *__stack, *__gr_top, *__vr_top; int __gr_offs, __vr_offs; }
  AreaCounts,      ///< struct { unsigned char gpr, fpr; short reserved; void *overflow_arg_area, *reg_save_area; }[1]
};

enum class WideCharKind : uint8_t { Int, UnsignedInt, Long };

struct TargetFacts {
  std::string_view triple;
  ByteOrder byte_order = ByteOrder::Little;
  uint8_t pointer_size = 8;          ///< Also the size of `long`, and of an integer register.
  uint8_t eight_byte_alignment = 8;  ///< Of `long long` and `double` as members.
  uint8_t largest_alignment = 16;    ///< What `__attribute__((aligned))` gives.
  uint8_t largest_vector_alignment = 16;
  uint8_t largest_atomic_size = 8;  ///< Wider atomic operations are calls to libatomic.
  uint32_t small_data_limit = 0;    ///< Objects of up to this size lie together, within reach of one register.
  FloatFormat long_double_format = FloatFormat::Double;
  uint8_t long_double_size = 8;
  uint8_t long_double_alignment = 8;
  bool has_float128 = false;
  bool char_is_signed = true;
  bool unnamed_bit_fields_align = false;        ///< Whether their type adds to the alignment of the struct.
  bool volatile_bit_fields_keep_width = false;  ///< Whether they are accessed at their declared type's width.
  bool quiet_nan_bit_is_clear = false;          ///< The legacy encoding of NaNs on MIPS.
  WideCharKind wide_char = WideCharKind::Int;
  VaListKind va_list = VaListKind::CharPointer;

  bool is_big_endian() const { return byte_order == ByteOrder::Big; }
  bool has_int128() const { return pointer_size == 8; }
};

}  // namespace prism
