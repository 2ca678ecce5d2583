// The selector's first pass: blocks, use counts, and a group of machine instructions for each IR instruction.
#include "backends/codegen/select/walk.h"

#include <algorithm>

#include "backends/codegen/select/inline_assembly.h"

namespace prism::codegen {
namespace {

using ir::BlockId;
using ir::Opcode;

/// Whether the instruction is kept even if nothing uses its value.
bool has_effect(const ir::Instruction& instruction) {
  constexpr uint8_t effects = ir::trait::Writes | ir::trait::Ordered | ir::trait::Terminator;
  return has_trait(instruction.opcode, effects) || (is_load(instruction.opcode) && instruction.has(ir::flag::Volatile));
}

}  // namespace

Walk::Walk(Selector& selector)
    : selector_(selector), function_(selector.function()), ir_(function_.source), analyses_(function_.source) {}

void Walk::run() {
  values_.resize(ir_.value_count());
  blocks_.resize(ir_.block_count());
  selected_.reserve(ir_.value_count());
  selector_.write_to(selected_);
  make_blocks();
  count_uses();

  const auto order = analyses_.flow().reverse_postorder();
  std::for_each(order.rbegin(), order.rend(), [&](BlockId block) { select_block(block); });

  if (function_.target.options.optimize) choose_hoisting();
  for (BlockId block : order) assemble_block(block);
  for (const BlockState& state : blocks_) {
    if (state.hoisted.empty()) continue;
    std::vector<Instruction>& code = function_.blocks[state.block].instructions;
    code.insert(code.begin() + state.terminator_start, state.hoisted.begin(), state.hoisted.end());
  }
  assemble_entry();
}

void Walk::make_blocks() {
  const ir::ControlFlow& flow = analyses_.flow();
  for (BlockId block : ir_.blocks()) {
    if (!flow.is_reachable(block)) continue;
    const bool is_entry = block == ir_.entry();
    const MachineBlockId made =
        is_entry ? MachineBlockId(0) : function_.add_block(ir_[block].frequency, ir_[block].loop_depth);
    function_.blocks[made].symbol = ir_[block].label;
    blocks_[block].block = made;
  }
  for (BlockId block : ir_.blocks()) {
    if (!flow.is_reachable(block)) continue;
    function_.order.push_back(blocks_[block].block);
    make_edge_blocks(block);
  }
}

/// An edge gets a block of its own where code for it could go at neither of its ends.
void Walk::make_edge_blocks(BlockId block) {
  const ir::Block& from = ir_[block];
  const bool is_jump = ir_[from.last].is(Opcode::Jump);
  const auto is_direct = [&](const ir::Edge& edge) {
    return is_jump || (edge.arguments.empty() && analyses_.flow().predecessors(edge.target).size() == 1);
  };
  const auto weight = [&](const ir::Edge& edge) { return std::min(from.frequency, ir_[edge.target].frequency); };

  // What the direct edges leave of the block's frequency is shared among the others.
  float remaining = from.frequency, total_weight = 0;
  for (const ir::Edge& edge : from.edges) {
    if (is_direct(edge)) {
      remaining -= ir_[edge.target].frequency;
    } else {
      total_weight += weight(edge);
    }
  }
  const float share = std::clamp(total_weight > 0 ? remaining / total_weight : 1, 0.01F, 1.0F);

  blocks_[block].first_edge = edge_targets_.size();
  for (const ir::Edge& edge : from.edges) {
    MachineBlockId target = blocks_[edge.target].block;
    if (!is_direct(edge)) {
      const MachineBlockId middle =
          function_.add_block(share * weight(edge), std::min(from.loop_depth, ir_[edge.target].loop_depth));
      function_.blocks[middle].is_edge = true;
      function_.order.push_back(middle);
      function_.add_edge(middle, std::exchange(target, middle));
    }
    function_.add_edge(blocks_[block].block, target);
    edge_targets_.push_back(target);
  }
}

void Walk::count_uses() {
  auto& counts = selector_.use_counts_;
  counts.assign(ir_.value_count(), 0);
  uint32_t epoch = 0;
  const auto order = analyses_.flow().reverse_postorder();
  std::for_each(order.rbegin(), order.rend(), [&](BlockId block) {
    for (const ir::Edge& edge : ir_[block].edges) {
      for (ValueId argument : edge.arguments) ++counts[argument];
    }
    for (ValueId value : ir_.reversed(block)) {
      if (has_effect(ir_[value])) {
        ++epoch;
      } else if (counts[value] == 0) {
        continue;
      }
      values_[value].epoch = epoch;
      for (ValueId operand : ir_.operands(value)) ++counts[operand];
    }
  });
}

bool Walk::can_fold(ValueId value) const {
  const ir::Instruction& instruction = ir_[value];
  if (has_trait(instruction.opcode, ir::trait::Floating)) return true;
  if (selector_.use_counts_[value] != 1 || ir_.is_floating(root_)) return false;
  if (is_load(instruction.opcode)) return !has_effect(instruction) && values_[value].epoch == values_[root_].epoch;
  return has_trait(instruction.opcode, ir::trait::Pure) &&
         ir_[ir_.block_of(root_)].frequency <= ir_[ir_.block_of(value)].frequency;
}

Operand Walk::temporary(Type type) {
  const RegisterClassId register_class = function_.target.registers.class_for(type);
  if (register_class != assembler::no_class) return function_.add_virtual(type, register_class);
  PRISM_CHECK(ir::is_float(type));
  const SlotId slot = function_.add_spill_slot(type);
  slot_types_.resize(slot.index + 1, Type::Void);
  slot_types_[slot] = type;
  return slot_operand(slot);
}

Type Walk::type_of(const Operand& operand) const {
  if (is_virtual(operand)) return function_.virtuals[VirtualId(operand.id)].type;
  return is_slot(operand) && slot_types_.contains(SlotId(operand.id)) ? slot_types_[SlotId(operand.id)] : Type::Void;
}

Operand Walk::place_of(ValueId value) {
  const Type type = ir_.type_of(value);
  if (!is_wanted(value)) values_[value].place = temporary(type).id;
  const uint32_t place = values_[value].place;
  const bool has_class = function_.target.registers.class_for(type) != assembler::no_class;
  return has_class ? virtual_operand(VirtualId(place)) : slot_operand(SlotId(place));
}

Operand Walk::use(ValueId value, bool may_share) {
  value = selector_.holder_of(value);
  if (!ir_.is_floating(value)) return place_of(value);
  return requests_.emplace_back(Request{value, temporary(ir_.type_of(value)), may_share}).place;
}

Operand Walk::claim(Opcode opcode, ValueId left, ValueId right, ValueId folded) {
  constexpr unsigned farthest = 8;
  const auto is_sought = [&](const ir::Instruction& candidate) {
    const ValueId first = candidate.operands[0], second = candidate.operands[1];
    const bool commutes = has_trait(opcode, ir::trait::Commutes);
    return candidate.is(opcode) &&
           ((first == left && second == right) || (commutes && first == right && second == left));
  };
  claimed_place_ = temporary(ir_.type_of(left));
  ValueId found = ir_.previous(root_);
  for (unsigned steps = 0; found && !is_sought(ir_[found]); found = ir_.previous(found)) {
    if (++steps == farthest) return claimed_place_;
  }
  if (!found || values_[found].is_claimed || std::ranges::count(ir_.operands(root_), found) != 0) return claimed_place_;
  for (ValueId between = ir_.next(found); between != root_; between = ir_.next(between)) {
    const bool vanishes = between == folded && selector_.has_one_use(folded);
    if (!vanishes && std::ranges::count(ir_.operands(between), found) != 0) return claimed_place_;
  }
  values_[found].is_claimed = true;
  claimed_ = found;
  return claimed_place_;
}

LabelId Walk::pooled(Uint128 bits, unsigned size) {
  const auto low = static_cast<uint64_t>(bits), high = static_cast<uint64_t>(bits >> 64);
  LabelId& label = pooled_[{low, high, size}];
  if (label) return label;

  assembler::Chunk& chunk = function_.chunk;
  chunk.open(assembler::Section::constants(size));
  chunk.align(size);
  label = chunk.here();
  const bool high_first = size > 8 && function_.target.facts.is_big_endian();
  chunk.add_integer(high_first ? high : low, std::min(size, 8U));
  if (size > 8) chunk.add_integer(high_first ? low : high, 8);
  return label;
}

void Walk::select_block(BlockId block) {
  for (const ir::Edge& edge : ir_[block].edges) {
    for (ValueId argument : edge.arguments) {
      if (!ir_.is_floating(argument)) place_of(argument);
    }
  }
  for (ValueId value : ir_.reversed(block)) {
    if (ir_[value].is(Opcode::Result) || values_[value].is_claimed) continue;
    if (!is_wanted(value) && !has_effect(ir_[value])) continue;
    const uint32_t first_instruction = selected_.size(), first_request = requests_.size();
    select(value);
    if (claimed_) take_result(std::exchange(claimed_, {}), claimed_place_);
    values_[value].instructions = {first_instruction, static_cast<uint32_t>(selected_.size())};
    values_[value].requests = {first_request, static_cast<uint32_t>(requests_.size())};
  }
}

void Walk::select(ValueId value) {
  root_ = selector_.source = value;
  switch (ir_[value].opcode) {
    case Opcode::Jump: break;
    case Opcode::Pause: selector_.emit(Generic::Pause); break;
    case Opcode::Keep:
      if (const ValueId kept = ir_[value].operands[0]; !ir_.is_floating(kept))
        selector_.emit(Generic::Keep, {use(kept)});
      break;
    case Opcode::Unreachable: selector_.emit(Generic::Stop); break;
    case Opcode::Call: select_call(value); break;
    case Opcode::LandingPad: select_landing_pad(value); break;
    case Opcode::Return: select_return(value); break;
    case Opcode::Assembly: select_assembly(selector_, *this, value); break;
    case Opcode::Branch:
      apply_rules(value, Operand::none());
      selector_.emit(Generic::Jump, {block_operand(edge(1))});
      break;
    case Opcode::AssemblyJump: selector_.emit(Generic::Jump, {block_operand(edge(0))}); break;
    default: {
      const size_t first = selected_.size();
      const Operand destination = ir_.type_of(value) == Type::Void ? Operand::none() : place_of(value);
      apply_rules(value, destination);
      if (destination.is_none()) break;
      for (size_t index = selected_.size(); index-- > first;) {
        const Operands operands = function_.operands(selected_[index]);
        if (operands.empty() || !same_place(operands[0], destination)) continue;
        selected_[index].defines = value;
        break;
      }
    }
  }
}

void Walk::apply_rules(ValueId value, Operand destination) {
  root_ = value;
  selector_.destination_ = destination;
  if (!selector_.select_by_rule(value)) selector_.fail_to_select(value);
}

Instruction& Walk::last_emitted_with(uint32_t properties) {
  const auto found = std::find_if(selected_.rbegin(), selected_.rend(), [&](const Instruction& instruction) {
    return instruction.source != root_ || function_.has(instruction, properties);
  });
  PRISM_CHECK(found != selected_.rend() && found->source == root_);
  return *found;
}

void Walk::take_result(ValueId result, Operand from) {
  if (!is_wanted(result)) return;
  selector_.copy(place_of(result), from);
  selected_.back().defines = result;
}

/// Constants and addresses are made in place, after the other values have left the registers that they need.
void Walk::fill_registers(std::span<const RegisterId> registers, std::span<const ValueId> values) {
  const auto is_made_in_place = [&](size_t index) {
    const ir::Instruction& value = ir_[values[index]];
    // Finding a thread-local variable may take a call.
    if (value.is(Opcode::SymbolAddress)) return value.symbol_facts().tls_model == ir::TlsModel::None;
    return (value.is(Opcode::Constant) && ir::is_integer(value.type)) || value.is(Opcode::SlotAddress);
  };
  // Last to first, so that the first ends on top where the registers are a stack.
  for (size_t index = values.size(); index-- > 0;) {
    if (!is_made_in_place(index)) selector_.copy(Operand::reg(registers[index]), use(values[index], false));
  }
  const ValueId user = root_;
  for (size_t index = 0; index < values.size(); ++index) {
    if (is_made_in_place(index)) apply_rules(values[index], Operand::reg(registers[index]));
  }
  root_ = user;
}

void Walk::select_call(ValueId call) {
  const ir::Signature& signature = selector_.signature_of(call);
  fill_registers(signature.parameter_registers, ir_.operands(call).subspan(1));
  apply_rules(call, Operand::none());

  const size_t call_index = &last_emitted_with(Property::Call | Property::Return) - selected_.data();
  for (RegisterId reg : signature.parameter_registers) function_.add_implicit(selected_[call_index], reg, Role::Use);
  if (selector_.is_tail_call(call)) return;
  for (RegisterId reg : signature.result_registers) function_.add_implicit(selected_[call_index], reg, Role::Def);

  SmallVector<ValueId, 4> results(signature.result_registers.size());
  for (ValueId result : ir_.results(call)) results[ir_[result].detail] = result;
  for (size_t index = 0; index < results.size(); ++index) {
    const Operand reg = Operand::reg(signature.result_registers[index]);
    if (results[index] && is_wanted(results[index])) {
      take_result(results[index], reg);
    } else if (function_.target.registers.stacked.contains(reg.id)) {
      selector_.copy(temporary(Type::F80), reg);
    } else if (results[index]) {
      function_.add_note(selected_[call_index].after, {.kind = Note::Kind::Holds, .value = results[index], .to = reg});
    }
  }
}

/// Falling into the pad looks like landing on it with no exception.
void Walk::select_landing_pad(ValueId pad) {
  const RegisterId exception = function_.target.registers.exception_pointer;
  const ValueId none = function_.source.constant(ir_.word_type(), 0);
  fill_registers({&exception, 1}, {&none, 1});
  selector_.bind(function_.landing.pad);
  function_.add_implicit(selected_.back(), exception, Role::Use);
  function_.add_implicit(selected_.back(), exception, Role::Def);
  take_result(pad, Operand::reg(exception));
}

void Walk::select_return(ValueId value) {
  ValueId previous = ir_.previous(value);
  while (previous && ir_[previous].is(Opcode::Result)) previous = ir_.previous(previous);
  if (previous && ir_[previous].is(Opcode::Call) && selector_.is_tail_call(previous)) return;

  const auto results = ir_.operands(value);
  const std::vector<uint8_t>& registers = ir_.signature.result_registers;
  fill_registers(registers, results);
  apply_rules(value, Operand::none());
  Instruction& exit = last_emitted_with(Property::Return);
  for (size_t index = 0; index < results.size(); ++index) function_.add_implicit(exit, registers[index], Role::Use);
}

}  // namespace prism::codegen
