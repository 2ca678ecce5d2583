// Where x86 differs from what the legalizer assumes.
#include "backends/x86/legalize_vectors.h"
#include "backends/x86/target.h"

namespace prism::x86 {

using codegen::Action;
using codegen::Legality;
using ir::Opcode;

namespace {

/// Keeps a choice between floats if SSE can make a mask of its condition. Any other becomes a branch.
ValueId keep_masked_select(ir::Builder& builder, ValueId select) {
  const ir::Function& function = builder.function();
  const ir::Instruction& condition = function[function.resolve(function[select].operands[0])];
  if (!condition.is(Opcode::FloatCompare) || function.type_of(condition.operands[0]) != function.type_of(select))
    return {};
  const ir::Predicate predicate = condition.predicate();
  const bool has_mask = predicate != ir::Predicate::FloatLessGreater && predicate != ir::Predicate::FloatNotLessGreater;
  return has_mask ? select : ValueId();
}

ValueId legalize_for_sse(ir::Builder& builder, ValueId value) {
  return builder.function()[value].is(Opcode::Select) ? keep_masked_select(builder, value)
                                                      : legalize_vector(builder, value);
}

Legality with_registers(const TargetFacts& facts, const Settings& settings) {
  using enum Type;
  if (settings.has_sse2) return {facts, {F32, F64, F80, F128, V128}};
  return settings.has_x87 ? Legality(facts, {F32, F64, F80}) : Legality(facts, {});
}

}  // namespace

Legality make_legality(const TargetFacts& facts, const Settings& settings) {
  const Type word = ir::integer_type(facts.pointer_size);
  Legality legality = with_registers(facts, settings);
  legality.stack_alignment = settings.stack_alignment;

  legality.set(Action::Legal,
               {Opcode::MultiplyHighSigned, Opcode::MultiplyHighUnsigned, Opcode::RotateRight,
                Opcode::CountLeadingZeros, Opcode::CountTrailingZeros, Opcode::ByteSwap},
               {Type::I32, word});
  // No instruction gives the old value of these.
  legality.set(Action::Expand, {Opcode::AtomicAnd, Opcode::AtomicOr, Opcode::AtomicXor, Opcode::AtomicNand},
               {Type::I32, word});

  legality.set(Action::Expand, {Opcode::Select}, {Type::F32, Type::F64, Type::F80, Type::F128, Type::V128});
  if (settings.has_sse2) {
    legality.set(Action::Legal, {Opcode::LowHalf, Opcode::HighHalf, Opcode::JoinHalves},
                 {word == Type::I64 ? Type::F128 : Type::F64});
    legality.set(Action::Custom, {Opcode::Select}, {Type::F32, Type::F64});
    for (unsigned number = 0; number < ir::opcode_count; ++number) {
      if (is_vector(static_cast<Opcode>(number)))
        legality.set(Action::Custom, {static_cast<Opcode>(number)}, {Type::V128});
    }
    legality.custom = legalize_for_sse;
    // Start-up code may run before SSE is switched on.
    if (!facts.is_bare_metal) legality.copy_type = Type::F128;
  } else {
    legality.set(Action::Expand, {Opcode::Bitcast}, {Type::F32, Type::F64});
  }
  return legality;
}

}  // namespace prism::x86
