// Which constants and addresses are made before a loop, and not where they are used.
//
// The selector's first pass has shown which of them need a register at all. Their uses are added up over each loop, and
// the most used are taken, as many as may hope to keep a register. One that does not is made again where it is needed.
#include <algorithm>

#include "backends/codegen/select/walk.h"

namespace prism::codegen {
namespace {

using ir::BlockId;
using ir::Opcode;

/// In a loop that calls on more of its rounds than this, a constant needs a register that calls keep.
constexpr float calling_share = 0.25;
/// On how many of its loop's rounds a constant must be used, without and with such calls.
constexpr float least_share = 0.25, least_share_among_calls = 0.5;

struct Destination {
  BlockId block;
  bool has_calls = false;
};

/// For each loop, the block before it; or before the outermost loop around it that seldom calls.
IdVector<ir::LoopId, Destination> find_destinations(const ir::Function& function, ir::Analyses& analyses) {
  const ir::Loops& loops = analyses.loops();
  IdVector<ir::LoopId, float> call_frequencies(loops.count(), 0);
  for (BlockId block : loops.order()) {
    if (!loops.loop_of(block)) continue;
    for (ValueId value : function.instructions(block)) {
      if (function[value].is(Opcode::Call)) call_frequencies[loops.loop_of(block)] += function[block].frequency;
    }
  }
  for (ir::LoopId loop : loops.ids()) {
    if (loops[loop].parent) call_frequencies[loops[loop].parent] += call_frequencies[loop];
  }

  IdVector<ir::LoopId, Destination> destinations(loops.count());
  for (uint32_t index = loops.count(); index-- > 0;) {
    const ir::LoopId id(index);
    const ir::Loop& loop = loops[id];
    const bool has_calls = call_frequencies[id] > calling_share * function[loop.header].frequency;
    const bool goes_further = loop.parent && !has_calls && !destinations[loop.parent].has_calls;
    destinations[id] =
        goes_further ? destinations[loop.parent] : Destination{analyses.dominators().parent(loop.header), has_calls};
  }
  return destinations;
}

struct Candidate {
  Destination to;
  ValueId value;        ///< A switch stands for the address of its table.
  float frequency = 0;  ///< Of its uses.
  float share = 0;      ///< The same, with each measured against its own loop's header.
};

}  // namespace

void Walk::choose_hoisting() {
  if (!analyses_.flow().has_cycles()) return;
  const ir::Loops& loops = analyses_.loops();
  const bool is_for_speed = function_.target.options.optimizes_speed();
  const auto destinations = find_destinations(ir_, analyses_);
  std::vector<Candidate> candidates;
  boost::unordered_flat_map<std::pair<uint32_t, uint32_t>, size_t> numbers;
  for (BlockId block : loops.order()) {
    const ir::LoopId loop = loops.loop_of(block);
    if (!loop) continue;
    const Destination to = destinations[loop];
    const float share = ir_[block].frequency / ir_[loops[loop].header].frequency;
    if (!is_for_speed && (to.has_calls || share < least_share)) continue;
    blocks_[block].hoists_to = to.block;
    const auto count = [&](ValueId value) {
      const auto [entry, is_new] = numbers.try_emplace({to.block.index, value.index}, candidates.size());
      Candidate& candidate = is_new ? candidates.emplace_back(Candidate{to, value}) : candidates[entry->second];
      candidate.frequency += ir_[block].frequency;
      candidate.share += share;
    };
    for (ValueId user : ir_.instructions(block)) {
      if (is_for_speed && ir_[user].is(Opcode::Switch)) count(user);
      for (uint32_t index = values_[user].requests.first; index < values_[user].requests.end; ++index) {
        const Request& request = requests_[index];
        if (is_shareable(request) && (!to.has_calls || ir::is_integer(ir_.type_of(request.value))))
          count(request.value);
      }
    }
  }

  std::erase_if(candidates, [&](const Candidate& each) {
    return each.frequency <= 2 * ir_[each.to.block].frequency ||
           each.share < (each.to.has_calls ? least_share_among_calls : least_share);
  });
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::frequency);
  const ir::TargetCosts& costs = function_.target.costs;
  IdVector<BlockId, unsigned> counts(ir_.block_count(), 0);
  for (const Candidate& each : candidates) {
    const unsigned room = each.to.has_calls ? costs.preserved_integer_registers / 3U : costs.integer_registers * 2U / 3;
    if (counts[each.to.block]++ < room) hoisted_[{each.to.block.index, each.value.index}] = Operand::none();
  }
}

bool Walk::is_shareable(const Request& request) const {
  return request.may_share && is_virtual(request.place) && !ir_[request.value].is(Opcode::Undefined);
}

/// Whether the instruction makes its first operand from no virtual register, and does nothing else.
bool Walk::is_repeatable(const Instruction& instruction) const {
  const Operands operands = function_.operands(instruction);
  return !function_.has(instruction, Property::SetsFlags | Property::SideEffects) && !instruction.is(Generic::Copy) &&
         !operands.empty() && is_virtual(operands[0]) && is_def(operands[0]) &&
         std::none_of(operands.begin() + 1, operands.end(),
                      [](const Operand& other) { return is_virtual(other) || is_def(other); });
}

/// Gives nothing for a value that was not chosen.
Operand Walk::hoist(const Request& request, BlockId to) {
  const auto chosen = hoisted_.find({to.index, request.value.index});
  if (chosen == hoisted_.end()) return Operand::none();
  if (!chosen->second.is_none()) return chosen->second;

  MachineBuilder out(function_, blocks_[to].hoisted);
  MachineBuilder* const inside = std::exchange(out_, &out);
  const ValueId user = std::exchange(selector_.source, ir_.terminator(to));
  hoists_to_ = {};
  sharing_start_ = ++clock_;
  satisfy({request.value, request.place, false});
  sharing_start_ = ++clock_;
  hoists_to_ = to;
  selector_.source = user;
  out_ = inside;
  return chosen->second = request.place;
}

void Walk::hoist_table_address(ValueId dispatch, BlockId to) {
  if (!hoisted_.contains({to.index, dispatch.index})) return;
  Range& group = values_[dispatch].instructions;
  const auto first = selected_.begin() + group.first, end = selected_.begin() + group.end;
  const auto address = std::find_if(first, end, [&](const Instruction& each) { return is_repeatable(each); });
  if (address == end) return;
  std::rotate(first, address, address + 1);
  ++group.first;
  first->source = ir_.terminator(to);
  function_.virtuals[VirtualId(function_.operands(*first)[0].id)].is_rematerializable = true;
  blocks_[to].hoisted.push_back(*first);
}

}  // namespace prism::codegen
