// Arithmetic on integers of any width. Each operation gets and gives values whose unused bits are zero.
#pragma once

#include "frontend/llvm/emitter.h"

namespace prism::llvm {

/// Add, Subtract, Multiply, a division, a remainder, And, Or, Xor or a shift, of two integers of one type.
/// Dividing limbs takes a loop, and so ends the block.
Value integer_binary(Emitter& emitter, ir::Opcode opcode, const Value& left, const Value& right, uint8_t flags = 0);
/// Gives an i32 that is 0 or 1. It compares pointers too.
ValueId compare_integers(Emitter& emitter, ir::Predicate predicate, const Value& left, const Value& right);
Value resize_integer(Emitter& emitter, const Value& value, const Type* type, bool is_signed);
/// The same, for the type that fills an IR type.
ValueId resized_part(Emitter& emitter, const Value& value, ir::Type type, bool is_signed);
/// The integer in the low bits of an IR value of its `part_type`.
Value from_part(Emitter& emitter, const Type* type, ValueId part);

/// Any integer as i64 limbs, extended with zeros, and back. There may be more limbs than the type needs.
ir::ValueList limbs_of(Emitter& emitter, const Value& value);
Value from_limbs(Emitter& emitter, const Type* type, ir::ValueList limbs);

/// Lets an expansion be written as its formula: `(a ^ b) & ~a`.
class Integer {
 public:
  Integer(Emitter& emitter, Value value) : emitter_(&emitter), value_(std::move(value)) {}

  const Value& value() const { return value_; }
  const Type* type() const { return value_.type; }
  uint32_t width() const { return value_.type->width; }
  /// A constant of the same type.
  Integer of(Int128 number) const { return {*emitter_, emitter_->number(type(), number)}; }
  Integer resized(uint32_t width, bool is_signed) const {
    return {*emitter_, resize_integer(*emitter_, value_, emitter_->types.integer(width), is_signed)};
  }
  Integer with(ir::Opcode opcode, const Integer& other) const {
    return {*emitter_, integer_binary(*emitter_, opcode, value_, other.value_)};
  }
  ValueId is(ir::Predicate predicate, const Integer& other) const {
    return compare_integers(*emitter_, predicate, value_, other.value_);
  }
  ValueId is_negative() const { return is(ir::Predicate::Less, of(0)); }
  /// This where the condition holds, and else the other.
  Integer where(ValueId condition, const Integer& otherwise) const {
    return {*emitter_, emitter_->choose(condition, value_, otherwise.value_)};
  }
  Integer negated_where(ValueId condition) const { return (of(0) - *this).where(condition, *this); }

  Integer operator+(const Integer& other) const { return with(ir::Opcode::Add, other); }
  Integer operator-(const Integer& other) const { return with(ir::Opcode::Subtract, other); }
  Integer operator&(const Integer& other) const { return with(ir::Opcode::And, other); }
  Integer operator|(const Integer& other) const { return with(ir::Opcode::Or, other); }
  Integer operator^(const Integer& other) const { return with(ir::Opcode::Xor, other); }
  Integer operator~() const { return *this ^ of(-1); }
  Integer operator<<(uint32_t amount) const { return amount == 0 ? *this : with(ir::Opcode::ShiftLeft, of(amount)); }
  Integer operator>>(uint32_t amount) const {
    return amount == 0 ? *this : with(ir::Opcode::ShiftRightUnsigned, of(amount));
  }

 private:
  Emitter* emitter_;
  Value value_;
};

}  // namespace prism::llvm
