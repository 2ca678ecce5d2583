// What MIPS has instructions for, beyond what every target has, and what it lacks.
#include "backends/mips/target.h"

namespace prism::mips {

using codegen::Action;
using ir::Opcode;

codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings) {
  codegen::Legality legality =
      settings.is_soft_float ? codegen::Legality(facts, {}) : codegen::Legality(facts, {Type::F32, Type::F64});
  legality.set(Action::Legal, {Opcode::MultiplyHighSigned, Opcode::MultiplyHighUnsigned, Opcode::CountLeadingZeros},
               {Type::I32, Type::I64});
  legality.set(settings.has_release2() ? Action::Legal : Action::Expand,
               {Opcode::RotateRight, Opcode::ByteSwap, Opcode::SignExtend8, Opcode::SignExtend16},
               {Type::I32, Type::I64});
  if (facts.pointer_size == 4) {
    legality.set(Action::Legal, {Opcode::LowHalf, Opcode::HighHalf, Opcode::JoinHalves}, {Type::F64});
  }
  // neg.fmt and abs.fmt are arithmetic: they need not change the sign of a NaN, and may raise an exception.
  legality.set(Action::Expand, {Opcode::FloatNegate, Opcode::FloatAbsolute}, {Type::F32, Type::F64});

  legality.require_alignment({Type::F32}, 4);
  legality.require_alignment({Type::F64}, 8);
  legality.halfwords_need_alignment = true;
  legality.stack_alignment = 2 * facts.pointer_size;
  legality.fence_style = codegen::FenceStyle::AfterStores;
  legality.smallest_atomic_update = 4;
  return legality;
}

}  // namespace prism::mips
