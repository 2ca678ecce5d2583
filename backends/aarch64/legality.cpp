// What AArch64 has instructions for, beyond what every target has, and what it lacks.

#include "backends/aarch64/target.h"
#include "middle/ir/vector.h"

namespace prism::aarch64 {
namespace {

using ir::Lane;
using ir::Opcode;
using ir::Predicate;

/// NEON multiplies no lanes of 64 bits, and compares floats only as C's operators do. The rest goes lane by lane.
ValueId keep_if_neon_has_it(ir::Builder& builder, ValueId value) {
  using enum Predicate;
  const ir::Instruction& instruction = builder.function()[value];
  const Lane lane = lane_of(instruction);
  if (instruction.is(Opcode::VectorMultiply)) return lane == Lane::I64 ? ValueId() : value;
  switch (lane_predicate_of(instruction)) {
    case FloatEqual:
    case FloatNotEqual:
    case FloatLess:
    case FloatLessEqual:
    case FloatGreater:
    case FloatGreaterEqual: return value;
    default: return is_float(lane) ? ValueId() : value;
  }
}

}  // namespace

codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings) {
  using codegen::Action;
  const codegen::Legality::Types integers = {Type::I32, Type::I64};
  const codegen::Legality::Types floats = {Type::F32, Type::F64};
  codegen::Legality legality(facts, {Type::F32, Type::F64, Type::F128, Type::V128});

  legality.set(Action::Legal,
               {Opcode::MultiplyHighSigned, Opcode::MultiplyHighUnsigned, Opcode::RotateRight,
                Opcode::CountLeadingZeros, Opcode::CountTrailingZeros, Opcode::CountOnes, Opcode::ByteSwap},
               integers);
  legality.set(Action::Expand, {Opcode::RemainderSigned, Opcode::RemainderUnsigned}, integers);
  legality.set_conversion(Action::Legal, Opcode::UnsignedToFloat, integers, floats);
  legality.set_conversion(Action::Legal, Opcode::FloatToUnsigned, floats, integers);
  legality.set_float_predicates({Predicate::FloatEqual, Predicate::FloatNotEqual, Predicate::FloatLess,
                                 Predicate::FloatNotLess, Predicate::FloatLessEqual, Predicate::FloatNotLessEqual,
                                 Predicate::FloatGreater, Predicate::FloatNotGreater, Predicate::FloatGreaterEqual,
                                 Predicate::FloatNotGreaterEqual, Predicate::FloatOrdered, Predicate::FloatNotOrdered});

  legality.set(Action::Expand, {Opcode::Select}, {Type::F128, Type::V128});
  legality.set(Action::Custom, {Opcode::VectorMultiply, Opcode::VectorCompare}, {Type::V128});
  legality.custom = keep_if_neon_has_it;
  legality.set(Action::Legal, {Opcode::LowHalf, Opcode::HighHalf, Opcode::JoinHalves}, {Type::F128});
  if (settings.uses_floats) legality.copy_type = Type::F128;
  if (!settings.uses_vectors) legality.set(Action::Expand, {Opcode::CountOnes}, integers);
  if (settings.is_strictly_aligned) {
    for (Type type : {Type::I32, Type::I64, Type::F32, Type::F64, Type::F128, Type::V128}) {
      legality.require_alignment({type}, ir::size_of(type, facts.pointer_size));
    }
    legality.halfwords_need_alignment = true;
  }
  return legality;
}

}  // namespace prism::aarch64
