// What C needs to know about a target. Each family fills these in under backends/.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/words.h"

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

enum class WideCharKind : uint8_t { Int, UnsignedInt, Long, UnsignedShort };

/// Where a function takes and gives floats, on a target that lets the `pcs` attribute choose.
enum class FloatPassing : uint8_t { Usual, IntegerRegisters, FloatRegisters };

/// The attributes that choose among the calling conventions of i686.
enum class Convention : uint8_t { Usual, Stdcall, Fastcall, Thiscall };
/// The number of register parameters of a function without the attribute `regparm`.
inline constexpr uint8_t usual_register_parameters = UINT8_MAX;

struct IntrinsicTable;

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
  bool is_bare_metal = false;         ///< <stdint.h> then has newlib's types: int32_t is a long where that fits.
  bool short_enums = false;           ///< Whether an enumeration has the smallest type that fits.
  bool null_is_address = false;       ///< Whether an object or a function may lie at address 0.
  bool has_float_environment = true;  ///< Whether all floating types heed rounding modes and raise exceptions.
  bool debugger_reads_float_registers = true;  ///< If not, no variable is ever said to be in one.
  bool has_vector_registers = false;           ///< Whether a vector of 16 bytes is one value of the IR.
  bool has_excess_precision = false;           ///< Whether expressions of float and double are computed in long double.
  bool has_long_double = true;      ///< Without its registers, x86 has no way to compute with one or to return it.
  bool has_float_arguments = true;  ///< Likewise, x86-64 without SSE cannot pass or return float and double.
  uint8_t register_parameters = 0;  ///< Of a function that does not say: -mregparm=.
  const IntrinsicTable* intrinsics = nullptr;
  /// The attributes and builtins that only some families have, such as `interrupt`, with a space between two.
  std::string_view extensions;
  std::string_view interrupt_kinds;  ///< What the argument of `interrupt` may be, likewise.
  /// The codes of `asm` constraints that stand for memory in this family, as words.
  std::string_view memory_constraints;

  bool is_big_endian() const { return byte_order == ByteOrder::Big; }
  bool has_int128() const { return pointer_size == 8; }
  bool has_long_int32() const { return is_bare_metal && pointer_size == 4; }
  unsigned wide_char_size() const { return wide_char == WideCharKind::UnsignedShort ? 2 : 4; }
  bool wide_char_is_signed() const { return wide_char == WideCharKind::Int || wide_char == WideCharKind::Long; }
  bool has_extension(std::string_view name) const { return is_listed(extensions, name); }
  bool has_interrupt_kind(std::string_view name) const { return is_listed(interrupt_kinds, name); }
};

}  // namespace prism
