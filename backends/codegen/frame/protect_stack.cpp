// A secret word, the guard, is copied into the frame on entry and compared before each return. The frame's layout puts
// it above all other locals and the arrays right below it, so that an overflow reaches the guard before the saved
// registers, and no other variable at all.
#include "backends/codegen/frame/protect_stack.h"

#include "middle/analysis/effects.h"
#include "middle/ir/rewriter.h"

namespace prism::codegen {
namespace {

using ir::Opcode;
using Content = ir::Slot::Content;

ir::Access guard_access(const ir::Function& function) { return {function.target().pointer_size, true}; }

}  // namespace

StackProtection::StackProtection(ir::Module& module, const Target& target) : target_(target) {
  if (target.options.stack_protector == StackProtector::None) return;
  guard_ = module.symbols.add({.name = "__stack_chk_guard"});
  handler_ = module.symbols.add({.name = "__stack_chk_fail", .kind = ir::Symbol::Kind::Function});
  guard_facts_ = module.facts_of(guard_);
  handler_facts_ = module.facts_of(handler_);
}

bool StackProtection::is_wanted(const ir::Function& function) const {
  const StackProtector level = target_.options.stack_protector;
  const ir::FunctionAttributes& attributes = function.attributes;
  if (level == StackProtector::None || attributes.refuses_stack_protector || attributes.is_naked) return false;
  if (level == StackProtector::All || attributes.wants_stack_protector) return true;
  if (level == StackProtector::Explicit) return false;

  const ir::Effects effects(function, nullptr);
  const auto is_at_risk = [&](SlotId id) {
    const ir::Slot& slot = function.slots[id];
    if (level == StackProtector::Strong) return slot.content != Content::Plain || effects.escapes(id);
    return slot.content == Content::Characters && slot.size >= target_.options.stack_buffer_size;
  };
  for (ir::BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      if (function[value].is(Opcode::StackAllocate)) return true;
      if (function[value].is(Opcode::LifetimeStart) || function[value].is(Opcode::LifetimeEnd)) continue;
      for (ValueId operand : function.operands(value)) {
        if (function[operand].is(Opcode::SlotAddress) && is_at_risk(function[operand].slot())) return true;
      }
    }
    for (const ir::Edge& edge : function[block].edges) {
      for (ValueId argument : edge.arguments) {
        if (function[argument].is(Opcode::SlotAddress) && is_at_risk(function[argument].slot())) return true;
      }
    }
  }
  return false;
}

ValueId StackProtection::load_guard(ir::Builder& builder) const {
  ir::Function& function = builder.function();
  if (target_.has_thread_stack_guard) return builder.add({Opcode::StackGuard, function.word_type()});
  return builder.load(function.word_type(), function.symbol_address(guard_, guard_facts_), guard_access(function));
}

void StackProtection::apply(ir::Function& function) const {
  if (!is_wanted(function)) return;
  std::vector<ValueId> returns;
  for (ir::BlockId block : function.blocks()) {
    if (function[function.terminator(block)].is(Opcode::Return)) returns.push_back(function.terminator(block));
  }
  if (returns.empty()) return;

  ir::Rewriter rewriter(function);
  rewriter.insert_at_start(function.entry());
  rewriter.position = function.position;
  const ValueId slot = rewriter.add_slot(function.target().pointer_size, function.target().pointer_size);
  function.slots[function[slot].slot()].content = Content::Guard;
  rewriter.store(slot, load_guard(rewriter), guard_access(function));

  const ir::BlockId failure = rewriter.add_block();
  rewriter.append_to(failure);
  rewriter.position.location = function.end_location;
  const ValueId handler = function.symbol_address(handler_, handler_facts_);
  rewriter.call({}, {&handler, 1}, ir::flag::NoReturn | ir::flag::Cold);
  rewriter.unreachable();

  for (ValueId exit : returns) {
    const ir::BlockId block = function.block_of(exit);
    for (ValueId value : function.instructions(block)) {
      if (function[value].is(Opcode::Call)) function[value].flags &= ~ir::flag::Tail;
    }
    const ir::BlockId intact = rewriter.split_before(exit);
    rewriter.append_to(block);
    rewriter.position = function.position_of(exit);
    const ValueId copy = rewriter.load(function.word_type(), slot, guard_access(function));
    const ValueId is_intact = rewriter.compare(ir::Predicate::Equal, copy, load_guard(rewriter));
    rewriter.branch(is_intact, {intact}, {failure}, ir::Likelihood::Likely);
  }
}

}  // namespace prism::codegen
