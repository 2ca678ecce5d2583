#include "backends/debug/scopes.h"

namespace prism::debug {

Scopes::Scopes(const CodeMap& code, const ir::DebugInfo& debug, FunctionInfo& info)
    : source_(code.function().source), debug_(debug), instances_(info.scopes), innermost_(code.number_count()) {
  const codegen::MachineFunction& function = code.function();
  current_ = instances_.add({.scope = source_.position.scope, .ranges = {{0, 0}}});
  depths_.add(0);
  ids_[{source_.position.scope, {}}] = current_;

  ir::Position latest = source_.position;
  bool awaits_delay_slot = false;
  for (codegen::MachineBlockId block : function.order) {
    uint32_t number = code.first_number(block);
    for (const codegen::Instruction& instruction : function.blocks[block].instructions) {
      ir::Position position = instruction.source ? source_.position_of(instruction.source) : latest;
      // A statement's first instruction is in the statement's scope, as the line table has it.
      function.for_each_note(instruction.before, [&](const codegen::Note& note) {
        if (starts_statement(note, source_)) position = source_[note.record].position;
      });
      // So is a delay slot in its branch's.
      if (std::exchange(awaits_delay_slot, function.has(instruction, codegen::Property::DelaySlot))) position = latest;
      const bool is_new = position.scope != latest.scope || position.inlined_at != latest.inlined_at;
      if (is_new && position.scope && code.offset(number) != code.end_offset(number)) {
        latest = position;
        move_to(find_or_add(position.scope, position.inlined_at), code.offset(number));
      }
      innermost_[number++] = current_;
    }
  }
  move_to(InstanceId(0), code.size());
  instances_[current_].ranges.back().end = code.size();
}

InstanceId Scopes::find(ir::ScopeId scope, ir::InlineId inlined_at) const {
  const auto found = ids_.find({scope, inlined_at});
  return found == ids_.end() ? InstanceId() : found->second;
}

InstanceId Scopes::find_or_add(ir::ScopeId scope, ir::InlineId inlined_at) {
  SmallVector<ScopeInstance, 4> missing;
  InstanceId parent;
  while (!(parent = find(scope, inlined_at))) {
    // A call with no position, or a scope of another function, counts as the function's own code.
    if (!scope || (!debug_.scopes[scope].parent && !inlined_at)) {
      parent = InstanceId(0);
      break;
    }
    missing.push_back({scope, inlined_at});
    scope = debug_.scopes[scope].parent;
    if (scope) continue;
    const ir::Position& call = source_.inline_sites[inlined_at].call;
    missing.back().call = call.location;
    scope = call.scope;
    inlined_at = call.inlined_at;
  }
  for (auto instance = missing.rbegin(); instance != missing.rend(); ++instance) {
    instance->parent = parent;
    depths_.add(depths_[parent] + 1);
    parent = ids_[{instance->scope, instance->inlined_at}] = instances_.add(*instance);
  }
  return parent;
}

/// Ends the ranges of the scopes that are left, and starts those of the scopes that are entered.
void Scopes::move_to(InstanceId next, uint32_t offset) {
  InstanceId left = std::exchange(current_, next), entered = next;
  while (left != entered) {
    if (depths_[left] >= depths_[entered]) {
      instances_[left].ranges.back().end = offset;
      left = instances_[left].parent;
    } else {
      instances_[entered].ranges.push_back({offset, offset});
      entered = instances_[entered].parent;
    }
  }
}

}  // namespace prism::debug
