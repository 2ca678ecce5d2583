#include "middle/passes/folder.h"

#include "middle/passes/fold_constants.h"

namespace prism::ir {

Folder::Folder(Function& function, const Dominators& dominators, const Module* module)
    : bits(function),
      conditions(function, dominators),
      function_(function),
      dominators_(dominators),
      module_(module),
      rewriter_(function),
      uses_(count_uses(function)) {
  twins_.reserve(function.value_count() / 8);
}

Folder::WithConstant Folder::match(ValueId value, Opcode opcode) const {
  const Instruction& instruction = function_[value];
  if (!instruction.is(opcode) || !constant(instruction.operands[1])) return {};
  const uint64_t right = function_[instruction.operands[1]].constant();
  if (opcode >= Opcode::ShiftLeft && opcode <= Opcode::RotateRight && right >= size_of(value)) return {};
  return {instruction.operands[0], right, instruction.flags};
}

void Folder::put_constant_right(Instruction& instruction) const {
  const bool is_comparison = instruction.is(Opcode::Compare) || instruction.is(Opcode::FloatCompare);
  if (!is_comparison && !has_trait(instruction.opcode, trait::Commutes)) return;
  if (!function_.is_constant(instruction.operands[0]) || function_.is_constant(instruction.operands[1])) return;
  std::swap(instruction.operands[0], instruction.operands[1]);
  if (is_comparison) instruction.detail = static_cast<uint8_t>(swapped(instruction.predicate()));
}

ValueId Folder::fold_integer(const Instruction& instruction) {
  using enum Opcode;
  const ValueId operand = instruction.operands[0];
  switch (instruction.opcode) {
    case Add: return fold_add(instruction);
    case Subtract: return fold_subtract(instruction);
    case Negate: return fold_negate(instruction);
    case Multiply: return fold_multiply(instruction);
    case DivideSigned:
    case DivideUnsigned:
    case RemainderSigned:
    case RemainderUnsigned: return fold_divide(instruction);
    case And: return fold_and(instruction);
    case Or: return fold_or(instruction);
    case Xor: return fold_xor(instruction);
    case Not:
    case ByteSwap: return operand_of(operand, instruction.opcode);
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned:
    case RotateRight: return fold_shift(instruction);
    case SignExtend8:
    case SignExtend16: return fold_narrow_extension(instruction);
    default: return {};
  }
}

ValueId Folder::fold(const Instruction& instruction) {
  using enum Opcode;
  const ValueId operand = instruction.operands[0];
  if (function_.is_floating(operand)) {
    if (const ValueId result = fold_constant(function_, instruction)) return result;
  }
  switch (instruction.opcode) {
    case PointerAdd: return fold_pointer_add(instruction);
    case Compare: return fold_compare(instruction);
    case Select: return fold_select(instruction);
    case SignExtend:
    case ZeroExtend: return fold_extension(instruction);
    case Truncate: return fold_truncate(instruction);
    case PointerToInteger: return operand_of(operand, IntegerToPointer);
    case IntegerToPointer: return operand_of(operand, PointerToInteger);
    case Bitcast: {
      const ValueId source = operand_of(operand, Bitcast);
      return source && type_of(source) == instruction.type ? source : ValueId();
    }
    case IsConstant: return function_.is_constant(operand) ? number(Type::I32, 1) : ValueId();
    case Intrinsic: return {};
    default: break;
  }
  if (is_vector(instruction.opcode)) return fold_vector(instruction);
  if (is_float(instruction.type) || is_float(type_of(operand))) return fold_float(instruction);
  return instruction.type == Type::I128 ? ValueId() : fold_integer(instruction);
}

/// The table's entry for instructions that compute the same; none unless it dominates the place of work. The walk never
/// returns to where a forgotten one would.
ValueId& Folder::twin_of(Instruction key) {
  key.flags = 0;
  if (key.operands[1] < key.operands[0] && has_trait(key.opcode, trait::Commutes))
    std::swap(key.operands[0], key.operands[1]);
  ValueId& twin = twins_[key];
  if (twin && !dominators_.dominates(function_.block_of(twin), rewriter_.current_block())) twin = {};
  return twin;
}

ValueId Folder::share(ValueId twin, const Instruction& instruction) {
  function_[twin].flags &= instruction.flags;
  if (uses_.contains(twin)) ++uses_[twin];
  return twin;
}

ValueId Folder::make(Instruction instruction) {
  constexpr unsigned deepest = 12;
  put_constant_right(instruction);
  if (depth_ < deepest) {
    ++depth_;
    const ValueId folded = fold(instruction);
    --depth_;
    if (folded) return folded;
  }
  ValueId& twin = twin_of(instruction);
  if (twin) return share(twin, instruction);
  twin = rewriter_.add(instruction);
  bits.learn(twin);
  return twin;
}

ValueId Folder::binary(Opcode opcode, ValueId left, uint64_t right, uint8_t flags) {
  Type type = opcode == Opcode::PointerAdd ? function_.word_type() : type_of(left);
  if (opcode >= Opcode::ShiftLeft && opcode <= Opcode::RotateRight) type = Type::I32;
  return binary(opcode, left, number(type, right), flags);
}

ValueId Folder::simplify_call(ValueId call) {
  Instruction key{Opcode::Call, type_of(call)};
  const auto operands = function_.operands(call);
  bits.learn(call);
  if (operands.size() > key.operands.size() || key.type == Type::Void) return call;
  std::copy(operands.begin(), operands.end(), key.operands.begin());
  ValueId& twin = twin_of(key);
  return twin ? twin : twin = call;
}

ValueId Folder::simplify(ValueId value) {
  if (function_[value].is(Opcode::Call)) return simplify_call(value);
  put_constant_right(function_[value]);
  Instruction instruction = at(value);
  std::fill(instruction.operands.begin() + operand_count(instruction.opcode), instruction.operands.end(), ValueId());
  if (const ValueId folded = fold(instruction)) return folded;
  ValueId& twin = twin_of(instruction);
  if (twin) return share(twin, instruction);
  bits.learn(value);
  if (bits.of(value).possible == 0) return number(instruction.type, 0);
  return twin = value;
}

void Folder::replace(ValueId value, ValueId replacement) {
  if (uses_.contains(value) && uses_[value] > 1) {
    uses_.resize(function_.value_count(), 1);
    uses_[replacement] += uses_[value] - 1;
  }
  rewriter_.replace(value, replacement);
}

}  // namespace prism::ir
