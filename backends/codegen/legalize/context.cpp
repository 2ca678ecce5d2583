#include "backends/codegen/legalize/context.h"

#include <utility>

namespace prism::codegen::legalizer {
namespace {

bool is_shift(Opcode opcode) { return opcode >= Opcode::ShiftLeft && opcode <= Opcode::RotateRight; }

std::optional<uint64_t> fold(Opcode opcode, unsigned bits, uint64_t left, uint64_t right) {
  if (is_shift(opcode)) right %= bits;
  switch (opcode) {
    case Opcode::Add: return left + right;
    case Opcode::Subtract: return left - right;
    case Opcode::Multiply: return left * right;
    case Opcode::And: return left & right;
    case Opcode::Or: return left | right;
    case Opcode::Xor: return left ^ right;
    case Opcode::ShiftLeft: return left << right;
    case Opcode::ShiftRightUnsigned: return zero_extend(left, bits) >> right;
    case Opcode::ShiftRightSigned: return static_cast<int64_t>(left) >> right;
    default: return std::nullopt;
  }
}

}  // namespace

ValueId Context::apply(Opcode opcode, ValueId left, ValueId right) {
  using enum Opcode;
  const Type type = type_of(left);
  if (has_trait(opcode, ir::trait::Commutes) && function_.is_constant(left)) std::swap(left, right);
  const std::optional<int64_t> first = function_.as_constant(left), second = function_.as_constant(right);
  if (first && second) {
    if (const auto folded = fold(opcode, bits_of(type), *first, *second)) return constant(type, *folded);
  }
  if (first == 0 && is_shift(opcode)) return left;
  if (second == 0) {
    if (opcode == And || (opcode >= Multiply && opcode <= MultiplyHighUnsigned)) return right;
    if (opcode == Add || opcode == Subtract || opcode == Or || opcode == Xor || is_shift(opcode)) return left;
  }
  if (second == 1 && opcode == Multiply) return left;
  if (second == -1 && (opcode == And || opcode == Or)) return opcode == And ? left : right;
  return binary(opcode, left, right);
}

ValueId Context::apply(Opcode opcode, ValueId left, int64_t right) {
  return apply(opcode, left, constant(is_shift(opcode) ? Type::I32 : type_of(left), right));
}

ValueId Context::extend_or_truncate(ValueId value, Type type, bool is_signed) {
  const std::optional<int64_t> number = function_.as_constant(value);
  if (!number) return resize(value, type, is_signed);
  return is_signed ? constant(type, *number) : function_.constant_from_bits(type, function_.constant_bits(value));
}

ValueId Context::half(Opcode which, ValueId value) {
  const Instruction whole = function_[value];
  const Type type = half_type(whole.type);
  const unsigned index = which == Opcode::HighHalf ? 1 : 0;
  if (whole.is(Opcode::JoinHalves)) return whole.operands[index];
  if (whole.is(Opcode::Undefined)) return function_.undefined(type);
  if (function_.is_constant(value)) {
    return function_.constant_from_bits(type, function_.constant_bits(value) >> (index * bits_of(type)));
  }
  return convert(which, type, value);
}

ValueId Context::bits(ValueId value) {
  const Instruction number = function_[value];
  const Type type = bits_type(number.type);
  if (number.is(Opcode::Bitcast)) return number.operands[0];
  if (number.is(Opcode::Undefined)) return function_.undefined(type);
  if (function_.is_constant(value)) return function_.constant_from_bits(type, function_.constant_bits(value));
  return convert(Opcode::Bitcast, type, value);
}

ValueId Context::scratch() {
  if (!scratch_) scratch_ = add_slot(16, legality.stack_alignment);
  function_[scratch_].type = word_type;
  return scratch_;
}

ValueId Context::call_helper(HelperKey key, Type result, std::initializer_list<ValueId> arguments) {
  const bool is_from_libgcc = key.opcode != Opcode::FloatSquareRoot;
  const bool passes_bits = is_from_libgcc && legality.helpers_pass_floats_as_integers;
  const auto passing = [&](Type type) {
    return ir::Passing::of(passes_bits && is_float(type) ? bits_type(type) : type, function_.target().pointer_size);
  };

  ir::Signature signature{.result = passing(result), .named_count = static_cast<uint32_t>(arguments.size())};
  ir::ValueList operands{function_.symbol_address(helpers_.find(key), {ir::flag::Code})};
  for (ValueId argument : arguments) {
    signature.parameters.push_back(passing(type_of(argument)));
    operands.push_back(passes_bits && is_float(type_of(argument)) ? bits(argument) : argument);
  }
  const ValueId value = calls_.build(signature, convention_.assign(signature), as_span(operands), 0);
  return passes_bits && is_float(result) ? from_bits(result, value) : value;
}

}  // namespace prism::codegen::legalizer
