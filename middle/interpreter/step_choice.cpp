#include "middle/interpreter/step_choice.h"

#include <limits>
#include <utility>

#include "middle/ir/evaluate.h"

namespace prism::interpreter {
namespace {

using ir::Opcode;
using ir::Type;

/// `narrow` is the step for 32 bits, which that for 64 follows.
StepKind of_size(StepKind narrow, unsigned size) {
  if (narrow == StepKind::General || size > 8) return StepKind::General;
  return static_cast<StepKind>(static_cast<unsigned>(narrow) + (size == 8));
}

StepKind checked_step(Opcode opcode) {
#define STEP(name)
#define ARITHMETIC(name)
#define CHECKED(name) \
  if (opcode == Opcode::name) return StepKind::Checked##name##32;
#define COMPARISON(name)
#define FLOATING(name)
#include "middle/interpreter/steps.def"
  return StepKind::General;
}

StepKind arithmetic_step(Opcode opcode) {
#define STEP(name)
#define ARITHMETIC(name) \
  if (opcode == Opcode::name) return StepKind::name##32;
#define CHECKED(name)
#define COMPARISON(name)
#define FLOATING(name) ARITHMETIC(name)
#include "middle/interpreter/steps.def"
  return StepKind::General;
}

StepKind comparison_step(ir::Predicate predicate) {
#define STEP(name)
#define ARITHMETIC(name)
#define CHECKED(name)
#define COMPARISON(name) \
  if (predicate == ir::Predicate::name) return StepKind::name##32;
#define FLOATING(name)
#include "middle/interpreter/steps.def"
  return StepKind::General;
}

/// Asks the evaluator what a comparison of floats gives for less, equal, greater and unordered.
uint32_t truth_table(const ir::Instruction& comparison, const TargetFacts& target) {
  uint32_t table = 0;
  for (const double left : {std::numeric_limits<double>::quiet_NaN(), 1.0, 0.0, -1.0}) {
    table = table << 1 | (ir::evaluate(comparison, Type::F64, {std::bit_cast<uint64_t>(left)}, target) == Uint128{1});
  }
  return table;
}

StepKind access_step(const ir::Function& function, ir::ValueId access) {
  using enum StepKind;
  const ir::Instruction& instruction = function[access];
  if (instruction.is(Opcode::LoadSigned8)) return LoadSigned8;
  if (instruction.is(Opcode::LoadSigned16)) return LoadSigned16;
  const bool loads = is_load(instruction.opcode);
  const unsigned size = function.access_size(access);
  if (size == 1) return loads ? Load8 : Store8;
  if (size == 2) return loads ? Load16 : Store16;
  if (function.type_of(loads ? access : instruction.operands[1]) == Type::Ptr)
    return of_size(loads ? LoadPointer32 : StorePointer32, size);
  return of_size(loads ? Load32 : Store32, size);
}

StepKind kind_of(const ir::Function& function, Step& step) {
  const ir::Instruction& instruction = function[step.instruction];
  const Opcode opcode = instruction.opcode;
  if (is_load(opcode) || is_store(opcode)) return access_step(function, step.instruction);
  if (!has_trait(opcode, ir::trait::Pure)) return StepKind::General;
  const Type from = function.type_of(instruction.operands[0]);
  if (is_wide(from) || is_wide(instruction.type)) return StepKind::General;
  const unsigned size = function.size_of(from), result_size = function.size_of(instruction.type);
  switch (opcode) {
    case Opcode::Select: return StepKind::Select;
    case Opcode::SignExtend8: return StepKind::SignExtend8;
    case Opcode::SignExtend16: return StepKind::SignExtend16;
    case Opcode::SignExtend: return StepKind::SignExtend32;
    case Opcode::ZeroExtend:
    case Opcode::Truncate: return StepKind::ZeroExtend32;
    case Opcode::Bitcast:
    case Opcode::PointerToInteger: return StepKind::Move;
    case Opcode::Compare:
      if (comparison_step(instruction.predicate()) != StepKind::General)
        return of_size(comparison_step(instruction.predicate()), size);
      std::swap(step.left, step.right);
      return of_size(comparison_step(swapped(instruction.predicate())), size);
    case Opcode::FloatCompare: step.third = truth_table(instruction, function.target()); break;
    case Opcode::SignedToFloat:
    case Opcode::UnsignedToFloat: step.third = 8 * size; return of_size(arithmetic_step(opcode), result_size);
    case Opcode::FloatToSigned:
    case Opcode::FloatToUnsigned: step.third = 8 * result_size; break;
    default: break;
  }
  const bool is_checked = instruction.has(ir::flag::NoSignedWrap) && checked_step(opcode) != StepKind::General;
  return of_size(is_checked ? checked_step(opcode) : arithmetic_step(opcode), size);
}

}  // namespace

void choose_step(const ir::Function& function, Step& step) { step.kind = kind_of(function, step); }

}  // namespace prism::interpreter
