#include "middle/passes/cloner.h"

namespace prism::ir {

void Cloner::inline_at(const Position& call) {
  slots_.resize(source_.slots.size());
  if (!source_.position.scope) return;
  site_ = target_.inline_sites.add({source_.position.scope, call});
  for (const InlineSite& site : source_.inline_sites) target_.inline_sites.add({site.callee, copy_of(site.call)});
}

Position Cloner::copy_of(Position position) const {
  if (site_) position.inlined_at = position.inlined_at ? InlineId(site_.index + 1 + position.inlined_at.index) : site_;
  return position;
}

void Cloner::map(ValueId value, ValueId copy) {
  values_[value] = copy;
  mapped_values_.push_back(value);
}

ValueId Cloner::copy_of(ValueId value) {
  if (values_.contains(value) && values_[value]) return values_[value];
  if (!is_inlining()) return value;
  const Instruction& floating = source_[value];
  if (floating.is(Opcode::SlotAddress)) {
    SlotId& slot = slots_[floating.slot()];
    if (!slot) slot = target_.slots.add(source_.slots[floating.slot()]);
    return target_.slot_address(slot);
  }
  const bool is_wide = floating.is(Opcode::WideConstant);
  return values_[value] = is_wide ? target_.constant_from_bits(floating.type, source_.constant_bits(value))
                                  : target_.intern(floating);
}

void Cloner::clone_instruction(ValueId value) {
  Instruction instruction = source_[value];
  rewriter_.position = copy_of(source_.position_of(value));
  if (instruction.is(Opcode::Switch)) {
    instruction.set_data(target_.switches.add(source_.switches[instruction.cases()]));
  } else if (instruction.is(Opcode::Assembly)) {
    instruction.set_data(target_.assemblies.add(source_.assemblies[instruction.assembly()]));
  } else if (instruction.is(Opcode::Call) || instruction.is(Opcode::VaArgument)) {
    instruction.set_data(target_.signatures.add(source_.signatures[instruction.signature()]));
  }
  const unsigned count = operand_count(instruction.opcode);
  if (count != trait::Listed) {
    for (unsigned index = 0; index < count; ++index) instruction.operands[index] = copy_of(instruction.operands[index]);
    return map(value, rewriter_.add(instruction));
  }
  SmallVector<ValueId, 8> operands;
  for (ValueId operand : source_.operands(value)) operands.push_back(copy_of(operand));
  map(value, rewriter_.add_listed(instruction, as_span(operands)));
}

/// Makes no slot, since that would change the code. A removed instruction's copy is removed too.
ValueId Cloner::copy_for_debugger(ValueId value, unsigned depth) {
  constexpr unsigned deepest = 6;
  if (!value) return {};
  value = source_.resolve(value);
  Instruction instruction = source_[value];
  if (values_.contains(value) && values_[value]) return values_[value];
  if (source_.is_floating(value)) {
    return is_inlining() && instruction.is(Opcode::SlotAddress) && !slots_[instruction.slot()] ? ValueId()
                                                                                               : copy_of(value);
  }
  if (source_.block_of(value)) return is_inlining() ? ValueId() : value;
  if (!has_trait(instruction.opcode, trait::Pure) || depth == deepest || !values_.contains(value)) return {};
  bool is_same = !is_inlining();
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index) {
    const ValueId operand = source_.resolve(instruction.operands[index]);
    instruction.operands[index] = copy_for_debugger(operand, depth + 1);
    if (!instruction.operands[index]) return {};
    is_same = is_same && instruction.operands[index] == operand;
  }
  const ValueId copy = is_same ? value : rewriter_.add(instruction);
  if (!is_same) rewriter_.remove(copy);
  map(value, copy);
  return copy;
}

BlockId Cloner::clone(std::span<const BlockId> blocks, BlockId previous) {
  for (ValueId value : mapped_values_) values_[value] = {};
  for (BlockId block : mapped_blocks_) blocks_[block] = {};
  mapped_values_.clear();
  mapped_blocks_.assign(blocks.begin(), blocks.end());
  values_.resize(source_.value_count());
  blocks_.resize(source_.block_count());
  for (BlockId block : blocks) previous = blocks_[block] = rewriter_.add_block(previous);

  SmallVector<RecordId, 16> records;
  for (BlockId block : blocks) {
    rewriter_.append_to(blocks_[block]);
    for (ValueId parameter : source_[block].parameters) {
      rewriter_.position = copy_of(source_.position_of(parameter));
      map(parameter, rewriter_.add_parameter(blocks_[block], source_.type_of(parameter)));
    }
    for (ValueId value : source_.instructions(block)) {
      source_.for_each_record_before(value, [&](RecordId id) {
        DebugRecord record = source_[id];
        record.position = copy_of(record.position);
        records.push_back(rewriter_.record(record));
      });
      clone_instruction(value);
    }
    for (Edge edge : source_[block].edges) {
      if (edge.target != blocks[0] && blocks_[edge.target]) edge.target = blocks_[edge.target];
      for (ValueId& argument : edge.arguments) argument = copy_of(argument);
      target_[blocks_[block]].edges.push_back(std::move(edge));
    }
  }
  // A record may name a value that is defined after it.
  rewriter_.insert_before(target_.terminator(previous));
  for (RecordId id : records) {
    const ValueId value = copy_for_debugger(target_[id].value, 0);
    target_[id].value = value;
    if (!value && target_[id].kind == DebugRecord::Kind::Address) target_[id].kind = DebugRecord::Kind::Value;
  }
  return blocks_[blocks[0]];
}

void Cloner::clone_homes() {
  for (const Home& home : source_.homes) {
    const ValueId address = copy_for_debugger(home.address, 0);
    if (address)
      target_.homes.push_back({home.variable, copy_of(Position{.inlined_at = home.inlined_at}).inlined_at, address});
  }
}

}  // namespace prism::ir
