// Where x86 differs from what the legalizer assumes.
#include "backends/x86/target.h"

namespace prism::x86 {

using codegen::Action;
using codegen::Legality;
using ir::Opcode;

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
    legality.copy_type = Type::F128;
  } else {
    legality.set(Action::Expand, {Opcode::Bitcast}, {Type::F32, Type::F64});
  }
  return legality;
}

}  // namespace prism::x86
