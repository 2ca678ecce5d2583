// Arithmetic on the x87. Its values live in slots, and its stack is empty between two rules. Within one rule a whole
// expression is computed in postfix order, as far as the eight registers reach:
//
//   a * b + c      fldt a;  fldt b;  fmulp;  fldt c;  faddp;  fstpt result
#include "backends/x86/selector.h"

namespace prism::x86 {
namespace {

constexpr RowId load_row(Type type) {
  return type == Type::F32 ? Row::fld32 : type == Type::F64 ? Row::fld64 : Row::fld80;
}

/// The instruction that works on the top of the stack, or 0.
constexpr RowId arithmetic_row(Opcode opcode) {
  switch (opcode) {
    case Opcode::FloatAdd: return Row::faddp;
    case Opcode::FloatSubtract: return Row::fsubp;
    case Opcode::FloatMultiply: return Row::fmulp;
    case Opcode::FloatDivide: return Row::fdivp;
    case Opcode::FloatNegate: return Row::fchs;
    case Opcode::FloatAbsolute: return Row::fabs;
    case Opcode::FloatSquareRoot: return Row::fsqrt;
    default: return 0;
  }
}

}  // namespace

Operand Selector::scratch() {
  if (scratch_.is_none()) scratch_ = codegen::slot_operand(function().source.slots.add({16, 8}));
  return scratch_;
}

void Selector::push_constant(ValueId constant) {
  constexpr Uint128 one = Uint128{0x3fff} << 64 | uint64_t{1} << 63;
  const Uint128 bits = ir.constant_bits(constant);
  if (bits == 0) {
    make(Row::fldz);
  } else if (bits == one) {
    make(Row::fld1);
  } else {
    make(load_row(type_of(constant)), constant_in_memory(constant));
  }
}

void Selector::push(ValueId value, unsigned room) {
  const ir::Instruction& instruction = node(value);
  if (ir.is_constant(value)) return push_constant(value);

  // A narrower result has to be rounded, which takes a store. Every level uses up room, so that the depth is bounded.
  const bool is_exact =
      instruction.type == Type::F80 && (arithmetic_row(instruction.opcode) != 0 ||
                                        instruction.is(Opcode::FloatConvert) || instruction.is(Opcode::SignedToFloat));
  if ((instruction.is(Opcode::Load) || (is_exact && room > 2)) && can_fold(value)) {
    compute_on_x87(value, room - 1);
  } else if (is_on_x87(value)) {
    make(load_row(instruction.type), at(use(value)));
  } else {
    make(instruction.type == Type::F32 ? Row::movss_mr : Row::movsd_mr, at(scratch()), value);
    make(load_row(instruction.type), at(scratch()));
  }
}

void Selector::compute_on_x87(ValueId value, unsigned room) {
  const ir::Instruction& instruction = node(value);
  const ValueId first = instruction.operands[0];
  switch (instruction.opcode) {
    case Opcode::Constant:
    case Opcode::WideConstant: push_constant(value); break;
    case Opcode::Load: make(load_row(instruction.type), address(first)); break;
    case Opcode::FloatConvert: push(first, room); break;
    case Opcode::SignedToFloat:
      make(type_of(first) == Type::I64 ? Row::mov64_mr : Row::mov32_mr, at(scratch()), first);
      make(type_of(first) == Type::I64 ? Row::fild64 : Row::fild32, at(scratch()));
      break;
    default:
      for (ValueId operand : ir.operands(value)) push(operand, room--);
      make(arithmetic_row(instruction.opcode));
  }
}

void Selector::pop_to(const Group& memory, Type type) {
  make(type == Type::F32 ? Row::fstp32 : type == Type::F64 ? Row::fstp64 : Row::fstp80, memory);
}

void Selector::pop_result(Type type) {
  if (is_on_x87(type)) return pop_to(at(destination()), type);
  pop_to(at(scratch()), type);
  make_into(destination(), type == Type::F32 ? Row::movss_rm : Row::movsd_rm, at(scratch()));
}

// The x87 converts in the current rounding mode, so that is changed for one instruction.
void Selector::pop_truncated_result(Type type) {
  constexpr int64_t round_toward_zero = 0xc00;
  const Group number = at(scratch());
  const Group usual_mode = at(scratch(), 8);
  const Group truncating_mode = at(scratch(), 10);

  make(Row::fnstcw, usual_mode);
  make(Row::mov16_mr, truncating_mode, make(Row::or32_ri, make(Row::movzwl_rm, usual_mode), round_toward_zero));
  make(Row::fldcw, truncating_mode);
  make(type == Type::I64 ? Row::fistp64 : Row::fistp32, number);
  make(Row::fldcw, usual_mode);
  make_into(destination(), type == Type::I64 ? Row::mov64_rm : Row::mov32_rm, number);
}

}  // namespace prism::x86
