// The selector's second pass: strings the groups together into blocks, and makes the constants that they asked for.
#include <algorithm>

#include "backends/codegen/select/walk.h"

namespace prism::codegen {
namespace {

using ir::BlockId;
using ir::Opcode;

/// How many instructions a constant waits in its register for another use.
constexpr uint32_t sharing_distance = 24;

}  // namespace

/// Runs `emit`, which may use the selector, and appends what it made after the constants that it asked for.
template <class Emit>
void Walk::emit_with_requests(Emit emit) {
  const uint32_t first_instruction = selected_.size(), first_request = requests_.size();
  emit();
  append_group({first_instruction, static_cast<uint32_t>(selected_.size())},
               {first_request, static_cast<uint32_t>(requests_.size())});
}

void Walk::assemble_block(BlockId block) {
  std::vector<Instruction>& code = function_.blocks[blocks_[block].block].instructions;
  size_t expected = 4 + 2 * ir_[block].parameters.size();
  for (ValueId value : ir_.instructions(block)) {
    const ValueState& state = values_[value];
    expected += state.instructions.end - state.instructions.first + state.requests.end - state.requests.first;
  }
  code.reserve(expected);

  MachineBuilder out(function_, code);
  out_ = &out;
  hoists_to_ = blocks_[block].hoists_to;
  sharing_start_ = ++clock_;
  if (block == ir_.entry()) assemble_parameters();
  for (ValueId value : ir_.instructions(block)) {
    ir_.for_each_record_before(value, [&](ir::RecordId record) { out.note({.record = record}); });
    selector_.source = value;
    if (value == ir_.terminator(block)) blocks_[block].terminator_start = code.size();
    if (hoists_to_ && ir_[value].is(Opcode::Switch)) hoist_table_address(value, hoists_to_);
    append_group(values_[value].instructions, values_[value].requests);
  }

  const auto& edges = ir_[block].edges;
  if (ir_[ir_.terminator(block)].is(Opcode::Jump)) return assemble_edge(edges.front());
  for (unsigned index = 0; index < edges.size(); ++index) {
    MachineBlock& middle = function_.blocks[edge_target(block, index)];
    if (!middle.is_edge) continue;
    MachineBuilder edge_out(function_, middle.instructions);
    out_ = &edge_out;
    sharing_start_ = ++clock_;
    assemble_edge(edges[index]);
  }
}

void Walk::assemble_parameters() {
  const ir::ValueList& parameters = ir_[ir_.entry()].parameters;
  const auto register_of = [&](size_t index) { return Operand::reg(ir_.signature.parameter_registers[index]); };
  for (size_t index = 0; index < parameters.size(); ++index) {
    out_->note({.kind = Note::Kind::Holds, .value = parameters[index], .to = register_of(index)});
  }
  selector_.source = {};
  emit_with_requests([&] {
    for (size_t index = 0; index < parameters.size(); ++index) take_result(parameters[index], register_of(index));
  });
}

/// The copies happen all at once, so an argument that is another parameter of the target is first set aside.
void Walk::assemble_edge(const ir::Edge& edge) {
  const ir::ValueList& parameters = ir_[edge.target].parameters;
  const auto is_needed = [&](size_t index) {
    return is_wanted(parameters[index]) && edge.arguments[index] != parameters[index];
  };
  SmallVector<Operand, 8> sources(parameters.size());
  emit_with_requests([&] {
    for (size_t index = 0; index < parameters.size(); ++index) {
      const ValueId argument = edge.arguments[index];
      if (!is_needed(index) || ir_.is_floating(argument)) continue;
      sources[index] = place_of(argument);
      if (ir_[argument].is(Opcode::Parameter) && ir_.block_of(argument) == edge.target) {
        const Operand aside = temporary(ir_.type_of(argument));
        selector_.copy(aside, std::exchange(sources[index], aside));
      }
    }
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (!sources[index].is_none()) take_result(parameters[index], sources[index]);
    }
  });

  for (size_t index = 0; index < parameters.size(); ++index) {
    if (!is_needed(index) || !ir_.is_floating(edge.arguments[index])) continue;
    const Operand place = place_of(parameters[index]);
    materialize(edge.arguments[index], place);
    Instruction& last = out_->last();
    if (last.operand_count > 0 && same_place(function_.operands(last)[0], place)) last.defines = parameters[index];
  }
  out_->source = selector_.source;
  out_->emit(Generic::Jump, {block_operand(blocks_[edge.target].block)});
}

void Walk::assemble_entry() {
  std::vector<Instruction> code;
  MachineBuilder out(function_, code);
  out_ = &out;
  hoists_to_ = {};
  sharing_start_ = ++clock_;
  selector_.source = {};
  emit_with_requests([&] {
    for (const auto& [reg, place] : selector_.entry_values_) selector_.copy(place, Operand::reg(reg));
    selector_.select_entry();
  });
  if (code.empty()) return;

  std::vector<Instruction>& entry = function_.blocks[function_.order.front()].instructions;
  code.front().before = std::exchange(entry.front().before, {});
  entry.insert(entry.begin(), code.begin(), code.end());
}

void Walk::append_group(Range instructions, Range requests) {
  for (uint32_t index = requests.first; index < requests.end; ++index) {
    const Request request = requests_[index];
    const Operand place = satisfy(request);
    if (same_place(place, request.place)) continue;
    for (uint32_t user = instructions.first; user < instructions.end; ++user) {
      for (Operand& operand : function_.operands(selected_[user])) {
        if (same_place(operand, request.place)) operand.id = place.id;
      }
    }
  }
  for (uint32_t index = instructions.first; index < instructions.end; ++index) {
    ++clock_;
    if (function_.has(out_->append(selected_[index]), Property::Call)) sharing_start_ = ++clock_;
  }
}

/// Gives the place that holds the requested value from here on.
Operand Walk::satisfy(const Request& request) {
  const bool may_share = function_.target.options.optimize && is_shareable(request);
  ValueState& state = values_[request.value];
  if (may_share && hoists_to_) {
    if (const Operand place = hoist(request, hoists_to_); !place.is_none()) return place;
  }
  if (may_share && state.epoch >= sharing_start_ && clock_ - state.epoch <= sharing_distance) {
    state.epoch = clock_;
    return virtual_operand(VirtualId(state.place));
  }

  const uint32_t start = clock_;
  materialize(request.value, request.place);
  if (is_virtual(request.place) && clock_ == start + 1)
    function_.virtuals[VirtualId(request.place.id)].is_rematerializable = is_repeatable(out_->last());
  if (may_share) {
    state.place = request.place.id;
    state.epoch = clock_;
  }
  return request.place;
}

void Walk::materialize(ValueId value, Operand place) {
  emit_with_requests([&] {
    if (ir_[value].is(Opcode::Undefined)) {
      selector_.emit(Generic::Undefine, {place});
    } else {
      apply_rules(value, place);
    }
  });
}

}  // namespace prism::codegen
