#include "assembler/arm/relocations.h"

#include <cstdlib>
#include <optional>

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

std::optional<Field> arm_field(assembler::RelocationType type, int64_t value) {
  switch (type) {
    case R_ARM_CALL:
    case R_ARM_JUMP24: return field_if(reaches(value, 26, 4), slice(value, 25, 2, 0), 0xffffff);
    case R_ARM_MOVW_ABS_NC:
    case R_ARM_MOVT_ABS:
      return field_if(fits_signed(value, 16), slice(value, 15, 12, 16) | slice(value, 11, 0, 0), 0xf0fff);
    case R_ARM_REL32: return Field{static_cast<uint32_t>(value), UINT32_MAX};
    case R_ARM_PREL31: return field_if(fits_signed(value, 31), slice(value, 30, 0, 0), 0x7fffffff);
    case literal12: return load_offset(value, 12, 1);
    case float_literal: return load_offset(value, 8, 4);
    default: PRISM_UNREACHABLE();
  }
}

std::optional<Field> narrow_field(assembler::RelocationType type, int64_t value) {
  switch (type) {
    case thumb_jump6:
      return field_if(value >= 0 && reaches(value, 8, 2), slice(value, 6, 6, 9) | slice(value, 5, 1, 3), 0x2f8);
    case thumb_jump8: return field_if(reaches(value, 9, 2), slice(value, 8, 1, 0), 0xff);
    case thumb_jump11: return field_if(reaches(value, 12, 2), slice(value, 11, 1, 0), 0x7ff);
    default: return field_if(value >= 0 && reaches(value, 11, 4), slice(value, 9, 2, 0), 0xff);
  }
}

std::optional<Field> wide_field(assembler::RelocationType type, int64_t value) {
  switch (type) {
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
    case R_ARM_THM_MOVT_ABS: {
      const uint32_t top = slice(value, 15, 12, 16) | slice(value, 11, 11, 26);
      return field_if(fits_signed(value, 16), top | slice(value, 10, 8, 12) | slice(value, 7, 0, 0), 0x040f70ff);
    }
    case thumb_literal12: return load_offset(value, 12, 1);
    default: return load_offset(value, 8, 4);
  }
}

}  // namespace

bool patch_field(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place, ByteOrder order) {
  if (type >= thumb_literal8) value += static_cast<int64_t>(place % 4);
  std::optional<Field> field;
  switch (type) {
    case thumb_jump6:
    case thumb_jump8:
    case thumb_jump11:
    case thumb_literal8:
      field = narrow_field(type, value);
      if (field) assembler::store_bits(bytes, field->bits, field->mask, 2, order);
      break;
    case R_ARM_THM_CALL:
    case R_ARM_THM_JUMP24:
    case R_ARM_THM_JUMP19:
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
    case thumb_literal12:
    case thumb_float_literal:
      field = wide_field(type, value);
      if (field) assembler::store_bits(bytes, field->bits >> 16, field->mask >> 16, 2, order);
      if (field) assembler::store_bits(bytes + 2, field->bits, field->mask, 2, order);
      break;
    default:
      field = arm_field(type, value);
      if (field) assembler::store_bits(bytes, field->bits, field->mask, 4, order);
  }
  return field.has_value();
}

}  // namespace prism::arm
