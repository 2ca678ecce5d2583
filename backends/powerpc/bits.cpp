// What is known of the bits of an i32: the fields that one rotation and one mask give, and the upper half of its
// register.
#include <bit>

#include "backends/codegen/select/patterns.h"
#include "backends/powerpc/selector.h"

namespace prism::powerpc {

using ir::Opcode;

std::optional<Mask> doubleword_mask(uint64_t bits) {
  const std::optional<codegen::BitRun> run = codegen::run_of_ones(bits);
  return run ? std::optional(Mask{63 - run->highest(), 63 - run->lowest}) : std::nullopt;
}

std::optional<Mask> word_mask(uint64_t bits) {
  if (const auto run = doubleword_mask(bits << 32)) return run;
  if (const auto gap = doubleword_mask(~bits << 32); gap && gap->last != 31) return Mask{gap->last + 1, gap->first - 1};
  return std::nullopt;
}

uint32_t Selector::possible_bits(ValueId value) const {
  const ir::Instruction& instruction = node(value);
  if (instruction.is(Opcode::LoadUnsigned8)) return UINT8_MAX;
  if (instruction.is(Opcode::LoadUnsigned16)) return UINT16_MAX;
  const bool shifts = instruction.is(Opcode::ShiftLeft) || instruction.is(Opcode::ShiftRightUnsigned);
  const auto constant = shifts || instruction.is(Opcode::And) ? ir.as_constant(instruction.operands[1]) : std::nullopt;
  if (!constant || !shifts) return constant.value_or(UINT32_MAX);
  return instruction.is(Opcode::ShiftLeft) ? UINT32_MAX << (*constant & 31) : UINT32_MAX >> (*constant & 31);
}

// From the outside in, for as long as the steps are masks and shifts by constants.
std::optional<Selector::Field> Selector::field_of(ValueId value, bool is_root) const {
  constexpr unsigned most_steps = 3;
  std::optional<Field> longest;
  Field field{value};
  for (unsigned step = 0; step < most_steps; ++step) {
    const ir::Instruction& outer = node(field.source);
    const bool shifts = outer.is(Opcode::ShiftLeft) || outer.is(Opcode::ShiftRightUnsigned);
    if ((!shifts && !outer.is(Opcode::And)) || !ir.is_constant(outer.operands[1])) break;
    if (!(is_root && step == 0) && !can_fold(field.source)) break;
    field.bits &= std::rotl(possible_bits(field.source), field.rotation);
    const int amount = shifts ? static_cast<int>(node(outer.operands[1]).constant() & 31) : 0;
    field.rotation = (field.rotation + (outer.is(Opcode::ShiftLeft) ? amount : -amount)) & 31;
    field.source = outer.operands[0];
    if (word_mask(field.bits)) longest = field;
  }
  return longest;
}

std::optional<Selector::Field> Selector::scaled_field(ValueId value, int64_t shift) const {
  const std::optional<Field> field = shift > 0 && shift < 32 ? field_of(value) : std::nullopt;
  if (!field || std::countl_zero(field->bits) < shift) return std::nullopt;
  return Field{field->source, static_cast<int>((field->rotation + shift) & 31), field->bits << shift};
}

std::optional<Selector::Field> Selector::inserted_field(ValueId value, uint32_t kept) const {
  const std::optional<Field> field = field_of(value);
  // A mask that wraps round would change the upper half too.
  return field && (field->bits & kept) == 0 && doubleword_mask(field->bits) ? field : std::nullopt;
}

std::array<Operand, 4> Selector::operands_of(const Field& field) {
  const Mask mask = word_mask(field.bits).value_or(Mask());
  return {use(field.source), immediate(field.rotation), immediate(mask.first), immediate(mask.last)};
}

// This follows what the rules select for each operation.
uint8_t Selector::extensions_of(ValueId value, unsigned depth) const {
  constexpr uint8_t both = with_zeros | with_sign;
  const ir::Instruction& instruction = node(value);
  const auto constant = [&] { return ir.as_constant(instruction.operands[1]); };
  const auto of_operand = [&](unsigned index) -> uint8_t {
    return depth == 0 ? 0 : extensions_of(instruction.operands[index], depth - 1);
  };
  switch (instruction.opcode) {
    case Opcode::Constant: return instruction.constant() >= 0 ? both : 0;
    case Opcode::LoadUnsigned8:
    case Opcode::LoadUnsigned16:
    case Opcode::Compare:
    case Opcode::FloatCompare: return both;
    case Opcode::Load: return with_zeros;
    case Opcode::ShiftLeft: return (constant().value_or(1) & 31) != 0 ? with_zeros : 0;
    case Opcode::ShiftRightUnsigned:
      if (!constant()) return with_zeros;
      return (constant().value_or(0) & 31) != 0 ? both : 0;
    case Opcode::LoadSigned8:
    case Opcode::LoadSigned16:
    case Opcode::SignExtend8:
    case Opcode::SignExtend16:
    case Opcode::ShiftRightSigned: return with_sign;
    case Opcode::Truncate: return instruction.has(ir::flag::NoSignedWrap) ? with_sign : 0;
    case Opcode::And: {
      if (constant()) return constant() >= 0 ? both : 0;
      const uint8_t left = of_operand(0), right = of_operand(1);
      return left == both || right == both ? both : (left & right) | ((left | right) & with_zeros);
    }
    case Opcode::Or:
      // An insertion starts from the operand of a mask, and keeps its upper half.
      if (node(instruction.operands[0]).is(Opcode::And) || node(instruction.operands[1]).is(Opcode::And)) return 0;
      return of_operand(0) & of_operand(1);
    case Opcode::Xor: return of_operand(0) & of_operand(1);
    case Opcode::Select: return of_operand(1) & of_operand(2);
    default: return 0;
  }
}

}  // namespace prism::powerpc
