#include "middle/passes/answer_questions.h"

#include "middle/analysis/effects.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

/// Modes 0 and 1 ask for an upper bound, 2 for a lower one, and 3 for a lower one within a member, which is gone.
int64_t object_size(const Function& function, const Instruction& question, const Module* module) {
  const int64_t unknown = question.detail < 2 ? -1 : 0;
  const Place place = place_at(function, question.operands[0]);
  if (question.detail == 3 || (place.base && question.detail == 2)) return unknown;
  uint64_t size = 0;
  if (place.object.kind == Object::Kind::Slot) size = function.slots[SlotId(place.object.index)].size;
  if (place.object.kind == Object::Kind::Symbol && module &&
      module->has_final_definition(SymbolId(place.object.index))) {
    size = module->symbols[SymbolId(place.object.index)].size;
  }
  if (size == 0) return unknown;
  if (place.base) return static_cast<int64_t>(size);
  return static_cast<uint64_t>(place.offset) > size ? 0 : static_cast<int64_t>(size) - place.offset;
}

}  // namespace

bool answer_questions(Function& function, const Module* module) {
  Rewriter rewriter(function);
  bool changed = false;
  for (BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      const Instruction question = function[value];
      if (question.opcode < Opcode::IsConstant || question.opcode > Opcode::VaPackLength) continue;
      int64_t answer = 0;
      if (question.is(Opcode::ObjectSize)) answer = object_size(function, question, module);
      if (question.is(Opcode::IsConstant)) answer = function.is_constant(function.resolve(question.operands[0]));
      rewriter.replace(value, function.constant(question.type, answer));
      changed = true;
    }
  }
  if (changed) rewriter.resolve_all();
  return changed;
}

}  // namespace prism::ir
