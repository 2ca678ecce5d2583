// Runs any instruction in the general way: on values that may be wide or undefined, and with every check.
#include <algorithm>

#include "middle/interpreter/definedness.h"
#include "middle/interpreter/library/reals.h"
#include "middle/interpreter/machine.h"
#include "middle/ir/evaluate.h"
#include "middle/ir/evaluate_integers.h"
#include "middle/ir/vector.h"
#include "support/exact_float.h"
#include "support/intrinsics.h"

namespace prism::interpreter {
namespace {

using ir::Opcode;
using ir::Type;
using ir::ValueId;
using ir::integers::as_signed;

std::string signed_text(Uint128 value, unsigned bits) {
  const Int128 number = as_signed(value, bits);
  return number == static_cast<int64_t>(number) ? concat(static_cast<int64_t>(number)) : concat(Hexadecimal{value});
}

std::string_view operator_of(Opcode opcode) {
  switch (opcode) {
    case Opcode::Add: return " + ";
    case Opcode::Subtract: return " - ";
    case Opcode::Multiply: return " * ";
    case Opcode::DivideSigned: return " / ";
    case Opcode::RemainderSigned: return " % ";
    default: return " << ";
  }
}

/// The suspended fault that an undefined result comes from, if any.
Source source_among(std::span<const Value> operands) {
  const auto found = std::ranges::find_if(operands, is_suspended_fault, &Value::source);
  return found == operands.end() ? 0 : found->source;
}

Value select(const Value& condition, const Value& if_true, const Value& if_false) {
  if ((condition.bits & ~condition.undefined) != 0) return if_true;
  if (condition.undefined == 0) return if_false;
  const Uint128 undefined = if_true.undefined | if_false.undefined | (if_true.bits ^ if_false.bits);
  return {if_true.bits, undefined, undefined != 0 ? condition.source : if_true.source};
}

/// What the target makes of an operation that has no number for a result, such as 0.0 / 0.0.
Uint128 default_nan(FloatFormat format, const TargetFacts& target) {
  if (target.quiet_nan_bit_is_clear) return ExactFloat::nan(format, false, ~Uint128{0}).bits;
  const ExactFloat nan = ExactFloat::nan(format, true, 0);
  // The processors that have the x87 format set the sign.
  return (target.long_double_format == FloatFormat::X87 ? -nan : nan).bits;
}

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\n") == std::string_view::npos; }

}  // namespace

Value Machine::overflow(const ir::Instruction& instruction, const std::array<Value, 3>& operands) {
  const unsigned bits = function().bits_of(instruction.type);
  const bool is_as_written = frames_.back().routine->unit->is_as_written;
  if (is_as_written && instruction.is(Opcode::ShiftLeft)) {
    // As for gcc's warning, a bit may go into the sign, as it does in `1 << 31`, but not beyond.
    const Uint128 shifted = operands[0].bits << operands[1].bits & ir::integers::mask_of(bits);
    if (shifted >> operands[1].bits == operands[0].bits) return shifted;
  }
  const std::string left = signed_text(operands[0].bits, bits);
  const std::string expression = instruction.is(Opcode::Negate) ? concat("-(", left, ')')
                                                                : concat(left, operator_of(instruction.opcode),
                                                                         signed_text(operands[1].bits, bits));
  Fault fault{concat("signed overflow: ", expression, " does not fit in ", bits, " bits")};
  if (is_as_written || has_trait(instruction.opcode, ir::trait::MayTrap)) throw fault;
  return suspend(std::move(fault), instruction.type);
}

/// For the operands to which the evaluator has no answer.
Value Machine::without_result(const ir::Instruction& instruction, Type type, const std::array<Value, 3>& operands) {
  using enum Opcode;
  const auto& [left, right, third] = operands;
  const unsigned bits = function().bits_of(instruction.type);
  switch (instruction.opcode) {
    case LowHalf: return left;
    case HighHalf: return {left.bits >> bits, left.undefined >> bits};
    case JoinHalves: return {left.bits | right.bits << bits / 2, left.undefined | right.undefined << bits / 2};
    default: break;
  }
  if ((left.undefined | right.undefined) != 0) return {0, ~Uint128{0}, source_among(operands)};
  switch (instruction.opcode) {
    case DivideSigned:
    case RemainderSigned:
      if (!frames_.back().routine->unit->overflow_wraps) return overflow(instruction, operands);
      return instruction.is(DivideSigned) ? left : Value();
    case ShiftLeft:
    case ShiftRightUnsigned:
    case ShiftRightSigned:
      return suspend({concat("shift of ", bits, " bits by ", signed_text(right.bits, 32))}, instruction.type);
    case CountLeadingZeros:
    case CountTrailingZeros: return suspend({"the zeros of 0 are counted"}, instruction.type);
    case FloatToSigned:
    case FloatToUnsigned:
      return suspend(
          {concat("overflow: a floating number does not fit in ",
                  instruction.is(FloatToSigned) ? "a signed" : "an unsigned", " integer of ", bits, " bits")},
          instruction.type);
    case FloatSquareRoot: return square_root({float_format(type), left.bits}).bits;
    default: fail("the interpreter cannot run '", name_of(instruction.opcode), "'");
  }
}

Value Machine::compute_scalar(const ir::Instruction& instruction, Type type, const std::array<Value, 3>& operands) {
  const auto& [left, right, third] = operands;
  const Opcode opcode = instruction.opcode;
  const bool is_defined = (left.undefined | right.undefined) == 0;
  if (has_trait(opcode, ir::trait::MayTrap)) {
    require_defined(right, "division by");
    if (right.bits == 0) fail("division by zero");
  }
  if (is_defined && is_integer(type) && instruction.has(ir::flag::NoSignedWrap) &&
      overflows(opcode, left.bits, right.bits, function().bits_of(type))) {
    return overflow(instruction, operands);
  }
  const std::optional<Uint128> bits = ir::evaluate(instruction, type, {left.bits, right.bits, third.bits}, target_);
  Value result = bits ? Value(*bits) : without_result(instruction, type, operands);
  if (bits && !is_defined) {
    result.undefined = undefined_bits(instruction, type, operands, target_);
    result.source = source_among(operands);
  }
  if (opcode == Opcode::PointerAdd && result.source == 0) result.source = left.source;
  if (opcode >= Opcode::FloatAdd && opcode <= Opcode::FloatSquareRoot) {
    const auto is_nan = [&](const Value& value) { return ExactFloat{float_format(type), value.bits}.is_nan(); };
    if (is_nan(result) && !is_nan(left) && !is_nan(right)) result.bits = default_nan(float_format(type), target_);
  }
  return result;
}

/// A narrow lane is computed as an i32, extended as the operation needs it.
Value Machine::compute_lanes(const ir::Instruction& instruction, const Value& left, const Value& right) {
  const ir::Lane lane = lane_of(instruction);
  const bool compares = instruction.is(Opcode::VectorCompare);
  const bool is_signed_operation =
      compares ? is_signed(lane_predicate_of(instruction)) : instruction.is(Opcode::VectorShiftRightSigned);
  const Type type = scalar_type(lane);
  const ir::Instruction scalar{scalar_opcode(instruction.opcode, lane), compares ? Type::I32 : type, 0,
                               static_cast<uint8_t>(lane_index_of(instruction))};
  Value result;
  for (unsigned index = 0; index < lane_count(lane); ++index) {
    const auto part = [&](Uint128 vector) -> Uint128 {
      const uint64_t bits = lane_bits(vector, lane, index);
      return is_signed_operation ? zero_extend(sign_extend(bits, 8 * size_of(lane)), function().bits_of(type)) : bits;
    };
    const Value second =
        is_vector_shift(instruction.opcode) ? right : Value(part(right.bits), part(right.undefined), right.source);
    const Value each =
        compute_scalar(scalar, type, {Value(part(left.bits), part(left.undefined), left.source), second});
    result.bits = with_lane_bits(result.bits, lane, index, static_cast<uint64_t>(compares ? -each.bits : each.bits));
    result.undefined = with_lane_bits(result.undefined, lane, index,
                                      static_cast<uint64_t>(compares ? -each.undefined : each.undefined));
    if (each.undefined != 0) result.source = each.source;
  }
  return result;
}

Value Machine::compute(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  std::array<Value, 3> operands;
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index)
    operands[index] = read(instruction.operands[index]);
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Select) return select(operands[0], operands[1], operands[2]);
  if (opcode == Opcode::IsConstant) return function().is_constant(instruction.operands[0]);
  if (opcode == Opcode::ObjectSize) return instruction.detail < 2 ? -1 : 0;
  if (ir::has_lane(opcode) && opcode <= Opcode::VectorCompare)
    return compute_lanes(instruction, operands[0], operands[1]);
  // Whether an exchange took place is asked of all the bits of an object, its padding too.
  const auto is_exchange = [&](unsigned index) {
    return function()[instruction.operands[index]].is(Opcode::AtomicCompareExchange);
  };
  if (opcode == Opcode::Compare && (is_exchange(0) || is_exchange(1)))
    operands[0].undefined = operands[1].undefined = 0;
  return compute_scalar(instruction, function().type_of(instruction.operands[0]), operands);
}

void Machine::jump(ValueId terminator) {
  Frame& frame = frames_.back();
  const Routine& routine = *frame.routine;
  const ir::Instruction& instruction = function()[terminator];
  const Value operand = read(instruction.operands[0]);
  const bool has_defined_one = (operand.bits & ~operand.undefined) != 0;
  if (!instruction.is(Opcode::Branch) || !has_defined_one) require_defined(operand, "branch on");
  uint32_t target = operand.bits != 0 ? frame.step->right : frame.step->third;
  if (instruction.is(Opcode::Switch)) {
    const Int128 number = as_signed(operand.bits, function().bits_of(function().type_of(instruction.operands[0])));
    const std::vector<ir::SwitchCase>& cases = function().switches[instruction.cases()];
    const auto found =
        std::ranges::partition_point(cases, [&](const ir::SwitchCase& each) { return each.high < number; });
    target = routine.lists[frame.step->right + (found != cases.end() && found->low <= number ? found->edge : 0)];
  } else if (instruction.is(Opcode::IndirectJump)) {
    const auto found = routine.labels.find(static_cast<uint64_t>(operand.bits));
    if (found == routine.labels.end())
      fail("jump to ", Hexadecimal{operand.bits}, ", which is no label of '", routine.name, "'");
    target = found->second;
  }
  frame.step = routine.steps.data() + target;
}

void Machine::manage_stack(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  if (instruction.is(Opcode::StackSave)) return write(value, memory_.stack_depth());
  const Value operand = read(instruction.operands[0]);
  if (instruction.is(Opcode::LifetimeStart)) return memory_.start_lifetime(operand.cell());
  if (instruction.is(Opcode::LifetimeEnd)) return memory_.end_lifetime(operand.cell());
  require_defined(operand, "the size of an array on the stack is");
  const auto number = static_cast<uint64_t>(operand.bits);
  if (instruction.is(Opcode::StackRestore))
    return memory_.pop_to(std::max<uint64_t>(number, frames_.back().stack_depth), Object::State::OutOfScope);
  write(value, memory_.push(number, instruction.alignment(), {"", site(), "an array on the stack"}));
}

void Machine::take_argument(ValueId value) {
  const std::span<const ValueId> operands = function().operands(value);
  const ir::Passing& passing = function().signatures[function()[value].signature()].result;
  const Pointer list = read(operands[0]).cell();
  ArgumentCursor cursor = ArgumentCursor::from_list(memory_, target_, list);
  if (passing.scalar == Type::Void) return;
  const Value argument = cursor.take({{}, passing});
  cursor.store_in_list(list);
  passing.is_aggregate() ? memory_.copy(read(operands[1]).cell(), argument.cell(), passing.size)
                         : write(value, argument);
}

/// Of a statement without text: an output keeps the value of the input that shares its register.
Value Machine::assembly_result(ValueId result) {
  const ValueId statement = function()[result].operands[0];
  const auto& operands = function().assemblies[function()[statement].assembly()].operands;
  const size_t wanted = function()[result].detail;
  const ir::InlineAssembly::Operand& output = operands[wanted];
  const ValueId* input = function().operands(statement).data();
  for (size_t index = 0; index < operands.size(); ++index) {
    if (!operands[index].has_value()) continue;
    const std::string& constraint = operands[index].constraint;
    const bool shares = index == wanted || constraint == concat(wanted) ||
                        constraint == concat('[', output.name, ']') ||
                        (!output.fixed_register.empty() && operands[index].fixed_register == output.fixed_register);
    if (shares) return reinterpret(read(*input), function().type_of(*input), function().type_of(result), target_);
    ++input;
  }
  if (output.fixed_register.empty()) return {};
  return suspend({concat("inline assembly cannot be interpreted: it reads the register '", output.fixed_register, "'")},
                 function().type_of(result));
}

void Machine::execute(ValueId value) {
  using enum Opcode;
  const ir::Instruction& instruction = function()[value];
  const Opcode opcode = instruction.opcode;
  if (is_load(opcode)) return load(value);
  if (is_store(opcode)) return store(value);
  if (opcode >= AtomicLoad && opcode <= AtomicCompareExchange) return access_atomically(value);
  switch (opcode) {
    case Branch:
    case Switch:
    case IndirectJump: return jump(value);
    case MemoryCopy:
    case MemoryMove:
    case MemorySet: return transfer(value);
    case LifetimeStart:
    case LifetimeEnd:
    case StackAllocate:
    case StackSave:
    case StackRestore: return manage_stack(value);
    case ReturnAddress: return write(value, frames_[frames_.size() - 2].address + 1);
    // No access reaches a guard, and nothing throws an exception.
    case StackGuard:
    case LandingPad: return write(value, {});
    case VaStart:
      return ArgumentCursor(memory_, target_, frames_.back().unnamed_arguments)
          .store_in_list(read(instruction.operands[0]).cell());
    case VaArgument: return take_argument(value);
    case VaPackLength: return write(value, unnamed_arguments_of(frames_.size() - 1).size());
    case Assembly: {
      const std::string_view text = function().assemblies[instruction.assembly()].text;
      if (is_blank(text)) return;
      const std::string_view start = text.substr(text.find_first_not_of(" \t\n"));
      fail("inline assembly cannot be interpreted: asm(\"", start.substr(0, start.find('\n')), "\")");
    }
    case Result: return write(value, assembly_result(value));
    case Intrinsic:
    case IntrinsicAction:
      fail("the processor's own instruction '", target_.intrinsics->prefix,
           target_.intrinsics->entries[instruction.detail].name, "' cannot be interpreted");
    case Trap: fail("the program executed a trap");
    case Unreachable: fail("the program reached a point that it declares unreachable");
    default:
      if (!has_trait(opcode, ir::trait::Pure)) fail("the interpreter cannot run '", name_of(opcode), "'");
      return write(value, compute(value));
  }
}

}  // namespace prism::interpreter
