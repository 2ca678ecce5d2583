#include "assembler/arm/relocations.h"

#include <bit>
#include <cstdlib>
#include <optional>

#include "assembler/arm/operands.h"
#include "assembler/byte_writer.h"

namespace prism::arm {
namespace {

/// New contents for some bits of an instruction. The first halfword of a Thumb-2 one is the upper half.
struct Field {
  uint32_t bits;
  uint32_t mask;
};

/// Bits `high` down to `low` of `value`, moved to start at bit `to`.
constexpr uint32_t slice(int64_t value, unsigned high, unsigned low, unsigned to) {
  return zero_extend(value >> low, high - low + 1) << to;
}

std::optional<Field> field_if(bool fits, uint32_t bits, uint32_t mask) {
  return fits ? std::optional(Field{bits, mask}) : std::nullopt;
}

bool reaches(int64_t distance, unsigned bits, unsigned alignment) {
  return fits_signed(distance, bits) && distance % alignment == 0;
}

/// A load's offset: a magnitude of `bits` bits that counts `unit`s, and bit 23 for "upwards".
std::optional<Field> load_offset(int64_t distance, unsigned bits, unsigned unit) {
  constexpr uint32_t upwards = 1 << 23;
  const uint64_t magnitude = std::abs(distance) / unit;
  return field_if(distance % unit == 0 && fits_unsigned(magnitude, bits), magnitude | (distance >= 0 ? upwards : 0),
                  low_mask(bits) | upwards);
}

/// The operation and the constant of an `add` or a `sub`.
std::optional<Field> add_or_subtract(int64_t magnitude, bool subtracts) {
  constexpr uint32_t add = 1 << 23, subtract = 1 << 22;
  const std::optional<Encoded> constant = RotatedImmediate::encode(Operand::immediate(magnitude));
  if (!constant) return std::nullopt;
  return Field{static_cast<uint32_t>(constant->bits) | (subtracts ? subtract : add), 0xfff | add | subtract};
}

/// `adrl` adds the lowest bits first, and then the rest.
bool patch_long_address(uint8_t* bytes, int64_t value, ByteOrder order) {
  const int64_t magnitude = std::abs(value);
  const int64_t low = magnitude & int64_t{0xff} << (std::countr_zero(static_cast<uint32_t>(magnitude)) & ~1);
  const std::optional<Field> first = add_or_subtract(low, value < 0);
  const std::optional<Field> second = add_or_subtract(magnitude - low, value < 0);
  if (!first || !second) return false;
  assembler::store_bits(bytes, first->bits, first->mask, 4, order);
  assembler::store_bits(bytes + 4, second->bits, second->mask, 4, order);
  return true;
}

std::optional<Field> arm_field(assembler::RelocationType type, int64_t value, uint32_t instruction) {
  switch (type) {
    case exchange:
    case R_ARM_CALL:
      // `blx` has one more bit, for the Thumb code that it calls.
      if (instruction >> 28 == 0xf) {
        return field_if(reaches(value, 26, 2), slice(value, 25, 2, 0) | slice(value, 1, 1, 24), 0x1ffffff);
      }
      [[fallthrough]];
    case R_ARM_JUMP24: return field_if(reaches(value, 26, 4), slice(value, 25, 2, 0), 0xffffff);
    case R_ARM_MOVW_ABS_NC:
    case R_ARM_MOVT_ABS:
    case R_ARM_MOVW_PREL_NC:
    case R_ARM_MOVT_PREL:
      return field_if(fits_signed(value, 16), slice(value, 15, 12, 16) | slice(value, 11, 0, 0), 0xf0fff);
    case R_ARM_PREL31: return field_if(fits_signed(value, 31), slice(value, 30, 0, 0), 0x7fffffff);
    case literal12: return load_offset(value, 12, 1);
    case literal8: {
      const std::optional<Field> offset = load_offset(value, 8, 1);
      if (!offset) return std::nullopt;
      return Field{(offset->bits & ~0xf0) | slice(offset->bits, 7, 4, 8), (offset->mask & ~0xf0) | 0xf00};
    }
    case float_literal: return load_offset(value, 8, 4);
    case address: return add_or_subtract(std::abs(value), value < 0);
    default: return Field{static_cast<uint32_t>(value), UINT32_MAX};
  }
}

std::optional<Field> narrow_field(assembler::RelocationType type, int64_t value) {
  switch (type) {
    case thumb_jump6:
      return field_if(value >= 0 && reaches(value, 8, 2), slice(value, 6, 6, 9) | slice(value, 5, 1, 3), 0x2f8);
    case R_ARM_THM_JUMP8:
    case thumb_jump8: return field_if(reaches(value, 9, 2), slice(value, 8, 1, 0), 0xff);
    case R_ARM_THM_JUMP11:
    case thumb_jump11: return field_if(reaches(value, 12, 2), slice(value, 11, 1, 0), 0x7ff);
    default: return field_if(value >= 0 && reaches(value, 11, 4), slice(value, 9, 2, 0), 0xff);
  }
}

std::optional<Field> wide_field(assembler::RelocationType type, int64_t value) {
  switch (type) {
    case thumb_exchange:
    case R_ARM_THM_CALL:
    case R_ARM_THM_JUMP24: {
      // Bits 23 and 22 are stored as whether they equal the sign.
      const int64_t like_sign = value < 0 ? value : ~value;
      const uint32_t top = slice(value, 24, 24, 26) | slice(like_sign, 23, 23, 13) | slice(like_sign, 22, 22, 11);
      return field_if(reaches(value, 25, 2), top | slice(value, 21, 12, 16) | slice(value, 11, 1, 0), 0x07ff2fff);
    }
    case R_ARM_THM_JUMP19: {
      const uint32_t top = slice(value, 20, 20, 26) | slice(value, 19, 19, 11) | slice(value, 18, 18, 13);
      return field_if(reaches(value, 21, 2), top | slice(value, 17, 12, 16) | slice(value, 11, 1, 0), 0x043f2fff);
    }
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
    case R_ARM_THM_MOVW_PREL_NC:
    case R_ARM_THM_MOVT_PREL: {
      const uint32_t top = slice(value, 15, 12, 16) | slice(value, 11, 11, 26);
      return field_if(fits_signed(value, 16), top | slice(value, 10, 8, 12) | slice(value, 7, 0, 0), 0x040f70ff);
    }
    case thumb_literal12: return load_offset(value, 12, 1);
    case R_ARM_THM_ALU_PREL_11_0:
    case thumb_address: {
      constexpr uint32_t subtract = 0xa00000;
      const int64_t magnitude = std::abs(value);
      const uint32_t bits = slice(magnitude, 11, 11, 26) | slice(magnitude, 10, 8, 12) | slice(magnitude, 7, 0, 0);
      return field_if(magnitude < 0x1000, bits | (value < 0 ? subtract : 0), 0x040070ff | subtract);
    }
    default: return load_offset(value, 8, 4);
  }
}

}  // namespace

bool patch_field(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place, ByteOrder order) {
  if (type == R_ARM_NONE) return true;
  if (type == long_address) return patch_long_address(bytes, value, order);
  if (type >= thumb_literal8) value += static_cast<int64_t>(place % 4);
  if (type == thumb_exchange && value % 4 != 0) return false;
  std::optional<Field> field;
  switch (type) {
    case R_ARM_THM_JUMP8:
    case R_ARM_THM_JUMP11:
    case thumb_jump6:
    case thumb_jump8:
    case thumb_jump11:
    case thumb_address8:
    case thumb_literal8:
      field = narrow_field(type, value);
      if (field) assembler::store_bits(bytes, field->bits, field->mask, 2, order);
      break;
    case thumb_exchange:
    case R_ARM_THM_CALL:
    case R_ARM_THM_JUMP24:
    case R_ARM_THM_JUMP19:
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
    case R_ARM_THM_MOVW_PREL_NC:
    case R_ARM_THM_MOVT_PREL:
    case R_ARM_THM_ALU_PREL_11_0:
    case thumb_address:
    case thumb_literal12:
    case thumb_float_literal:
      field = wide_field(type, value);
      if (field) assembler::store_bits(bytes, field->bits >> 16, field->mask >> 16, 2, order);
      if (field) assembler::store_bits(bytes + 2, field->bits, field->mask, 2, order);
      break;
    default:
      field = arm_field(type, value, assembler::load_integer(bytes, 4, order));
      if (field) assembler::store_bits(bytes, field->bits, field->mask, 4, order);
  }
  return field.has_value();
}

}  // namespace prism::arm
