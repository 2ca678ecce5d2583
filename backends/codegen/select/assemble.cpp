// The selector's second pass: strings the groups together into blocks, and makes the constants that they asked for.
#include <algorithm>

#include "backends/codegen/select/walk.h"

namespace prism::codegen {
namespace {

using ir::BlockId;
using ir::Opcode;

/// How many instructions a constant waits in its register for another use.
constexpr uint32_t sharing_distance = 24;
/// A loop that calls on more of its rounds than this would only spill a hoisted constant.
constexpr float calling_share = 0.25;

}  // namespace

/// Runs `emit`, which may use the selector, and appends what it made after the constants that it asked for.
template <class Emit>
void Walk::emit_with_requests(Emit emit) {
  const uint32_t first_instruction = selected_.size(), first_request = requests_.size();
  emit();
  append_group({first_instruction, static_cast<uint32_t>(selected_.size())},
               {first_request, static_cast<uint32_t>(requests_.size())});
}

/// A block's constants go before the outermost loop around it that seldom calls, if that is colder.
void Walk::choose_hoisting() {
  if (!analyses_.flow().has_cycles()) return;
  const ir::Loops& loops = analyses_.loops();
  IdVector<ir::LoopId, float> call_frequencies(loops.count(), 0);
  for (BlockId block : loops.order()) {
    if (!loops.loop_of(block)) continue;
    for (ValueId value : ir_.instructions(block)) {
      if (ir_[value].is(Opcode::Call)) call_frequencies[loops.loop_of(block)] += ir_[block].frequency;
    }
  }
  for (ir::LoopId loop : loops.ids()) {
    if (loops[loop].parent) call_frequencies[loops[loop].parent] += call_frequencies[loop];
  }

  IdVector<ir::LoopId, BlockId> outside(loops.count());
  for (uint32_t index = loops.count(); index-- > 0;) {
    const ir::LoopId id(index);
    const ir::Loop& loop = loops[id];
    if (call_frequencies[id] > calling_share * ir_[loop.header].frequency) continue;
    outside[id] =
        loop.parent && outside[loop.parent] ? outside[loop.parent] : analyses_.dominators().parent(loop.header);
  }
  for (BlockId block : loops.order()) {
    const ir::LoopId loop = loops.loop_of(block);
    if (!loop || !outside[loop]) continue;
    const float frequency = ir_[block].frequency;
    if (frequency > 2 * ir_[outside[loop]].frequency && frequency >= ir_[loops[loop].header].frequency / 4) {
      blocks_[block].hoists_to = outside[loop];
    }
  }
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
  emit_with_requests([&] { selector_.select_entry(); });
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
  const bool may_share = request.may_share && function_.target.options.optimize && is_virtual(request.place) &&
                         !ir_[request.value].is(Opcode::Undefined);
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
  if (is_virtual(request.place) && clock_ == start + 1) {
    const Instruction& only = out_->last();
    const Operands operands = function_.operands(only);
    function_.virtuals[VirtualId(request.place.id)].is_rematerializable =
        !function_.has(only, Property::SetsFlags | Property::SideEffects) && !only.is(Generic::Copy) &&
        std::none_of(operands.begin() + 1, operands.end(),
                     [](const Operand& other) { return is_virtual(other) || is_def(other); });
  }
  if (may_share) {
    state.place = request.place.id;
    state.epoch = clock_;
  }
  return request.place;
}

/// Gives nothing once the loop has as many constants as it can hope to keep in registers.
Operand Walk::hoist(const Request& request, BlockId to) {
  const std::pair key(to.index, request.value.index);
  if (const auto found = hoisted_.find(key); found != hoisted_.end()) return found->second;
  BlockState& outside = blocks_[to];
  if (outside.hoisted_count >= function_.target.costs.integer_registers * 2U / 3) return Operand::none();
  ++outside.hoisted_count;

  MachineBuilder out(function_, outside.hoisted);
  MachineBuilder* const inside = std::exchange(out_, &out);
  const ValueId user = std::exchange(selector_.source, ir_.terminator(to));
  hoists_to_ = {};
  sharing_start_ = ++clock_;
  satisfy({request.value, request.place, false});
  sharing_start_ = ++clock_;
  hoists_to_ = to;
  selector_.source = user;
  out_ = inside;
  return hoisted_[key] = request.place;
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
