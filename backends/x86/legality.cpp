// Where x86 differs from what the legalizer assumes.
#include "backends/x86/target.h"

namespace prism::x86 {

using codegen::Action;
using codegen::Legality;
using ir::Opcode;

namespace {

/// Keeps a choice between floats if SSE can make a mask of its condition. Any other becomes a branch.
ir::ValueId keep_masked_select(ir::Builder& builder, ir::ValueId select) {
  const ir::Function& function = builder.function();
  const ir::Instruction& condition = function[function.resolve(function[select].operands[0])];
  if (!condition.is(Opcode::FloatCompare) || function.type_of(condition.operands[0]) != function.type_of(select))
    return {};
  const ir::Predicate predicate = condition.predicate();
  const bool has_mask = predicate != ir::Predicate::FloatLessGreater && predicate != ir::Predicate::FloatNotLessGreater;
  return has_mask ? select : ir::ValueId();
}

}  // namespace

Legality make_legality(const Machine& machine, const TargetFacts& facts) {
  const bool has_sse2 = machine.has(Feature::sse2);
  const Type word = ir::integer_type(facts.pointer_size);
  Legality legality = has_sse2 ? Legality(facts, {Type::F32, Type::F64, Type::F80, Type::F128})
                               : Legality(facts, {Type::F32, Type::F64, Type::F80});

  legality.set(Action::Legal,
               {Opcode::MultiplyHighSigned, Opcode::MultiplyHighUnsigned, Opcode::RotateRight,
                Opcode::CountLeadingZeros, Opcode::CountTrailingZeros, Opcode::ByteSwap},
               {Type::I32, word});
  // No instruction gives the old value of these.
  legality.set(Action::Expand, {Opcode::AtomicAnd, Opcode::AtomicOr, Opcode::AtomicXor, Opcode::AtomicNand},
               {Type::I32, word});

  legality.set(Action::Expand, {Opcode::Select}, {Type::F32, Type::F64, Type::F80, Type::F128});
  if (has_sse2) {
    legality.set(Action::Legal, {Opcode::LowHalf, Opcode::HighHalf, Opcode::JoinHalves},
                 {machine.is_64_bit() ? Type::F128 : Type::F64});
    legality.set(Action::Custom, {Opcode::Select}, {Type::F32, Type::F64});
    legality.custom = keep_masked_select;
    legality.copy_type = Type::F128;
  } else {
    legality.set(Action::Expand, {Opcode::Bitcast}, {Type::F32, Type::F64});
  }
  return legality;
}

}  // namespace prism::x86
