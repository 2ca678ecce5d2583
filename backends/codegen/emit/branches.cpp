#include "backends/codegen/emit/branches.h"

#include <algorithm>
#include <limits>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// The most instructions that a jump is traded for.
constexpr size_t longest_copied_exit = 3, longest_copied_dispatch = 8;
/// The same for a block in a loop, with the jump that ends it. One that chooses its way also has a branch.
constexpr size_t longest_copied_step = 3, longest_copied_choice = 5;
/// A block is copied only if that saves a jump on this share of the runs of the copy.
constexpr float least_saving = 0.6;
/// Every copy of a dispatch has all its edges, which the debugger's analysis must follow.
constexpr size_t most_copied_edges = 100'000;
/// An edge that is taken less often than this share of the time does not stand in the way of the other.
constexpr float rare_edge_share = 0.4;

class Branches {
 public:
  explicit Branches(MachineFunction& function) : function_(function), options_(function.target.options) {}

  void run() {
    skip_empty_blocks();
    if (options_.optimize && !options_.optimize_size) copy_short_targets();
    drop_unreferenced_blocks();
    if (options_.optimize) order_edge_blocks();
    if (options_.optimize_size) {
      join_chains();
    } else if (options_.optimize && !options_.keeps_slots && has_loops()) {
      fall_into_headers();
      if (copy_loop_blocks()) drop_unreferenced_blocks();
    }
    const std::vector<MachineBlockId>& order = function_.order;
    for (size_t index = 0; index < order.size(); ++index) {
      finish_block(function_.blocks[order[index]], index + 1 < order.size() ? order[index + 1] : MachineBlockId());
    }
  }

 private:
  /// Where the block's last instruction jumps, if it is a jump.
  MachineBlockId jump_target(const MachineBlock& block) const {
    const Instruction& last = block.instructions.back();
    return last.is(Generic::Jump) ? MachineBlockId(function_.operands(last)[0].id) : MachineBlockId();
  }

  /// Calls `visit` with each id by which code or a jump table names a block.
  template <class Visitor>
  void for_each_reference(Visitor visit) {
    for (MachineBlockId block : function_.order) {
      for (const Instruction& instruction : function_.blocks[block].instructions) {
        for (Operand& operand : function_.operands(instruction)) {
          if (is_block(operand)) visit(operand.id);
        }
      }
    }
    for (JumpTable& table : function_.jump_tables) {
      for (MachineBlockId& target : table.targets) visit(target.index);
    }
  }

  /// Without optimization, a jump of the source stays as a place to stop at.
  bool is_empty(MachineBlockId id) const {
    const MachineBlock& block = function_.blocks[id];
    return block.instructions.size() == 1 && jump_target(block) && id != function_.order.front() &&
           (options_.optimize || block.is_edge);
  }

  void skip_empty_blocks() {
    final_targets_.resize(function_.blocks.size());
    std::vector<MachineBlockId> chain;
    for (MachineBlockId start : function_.order) {
      // A block on the chain stands for itself until the end is known, which also stops at a cycle of empty blocks.
      MachineBlockId end = start;
      for (; !final_targets_[end]; end = is_empty(end) ? jump_target(function_.blocks[end]) : end) {
        chain.push_back(final_targets_[end] = end);
      }
      const MachineBlockId final_target = final_targets_[end];
      for (MachineBlockId link : chain) final_targets_[link] = final_target;
      chain.clear();
    }

    for_each_reference([&](uint32_t& id) { id = final_targets_[MachineBlockId(id)].index; });
    std::erase_if(function_.order, [&](MachineBlockId id) { return final_targets_[id] != id; });
    for (MachineBlockId id : function_.blocks.ids()) {
      if (final_targets_[id]) function_.blocks[id].label = function_.blocks[final_targets_[id]].label;
    }
    is_entered_unseen_.assign(function_.blocks.size(), false);
    is_entered_unseen_[function_.order.front()] = true;
    for (MachineBlockId id : function_.blocks.ids()) {
      if (function_.blocks[id].symbol) is_entered_unseen_[final_targets_[id]] = true;
    }
  }

  bool is_worth_copying(const MachineBlock& block) const {
    if (block.instructions.size() > longest_copied_dispatch) return false;
    const Instruction& last = block.instructions.back();
    const auto is_generic = [](const Instruction& each) { return each.row < assembler::first_row; };
    if (std::ranges::any_of(block.instructions, is_generic)) return false;
    if (function_.has(last, Property::Return)) return block.instructions.size() <= longest_copied_exit;
    return last.source && function_.source[last.source].is(ir::Opcode::IndirectJump) &&
           block.successors.size() * block.predecessors.size() <= most_copied_edges;
  }

  void copy_short_targets() {
    const std::vector<MachineBlockId>& order = function_.order;
    for (size_t index = 0; index < order.size(); ++index) {
      MachineBlock& block = function_.blocks[order[index]];
      const MachineBlockId target = jump_target(block);
      const bool falls_through = index + 1 < order.size() && order[index + 1] == target;
      if (target && !falls_through && block.successors.size() == 1 && is_worth_copying(function_.blocks[target]))
        replace_jump_with_target(block);
    }
  }

  void replace_jump_with_target(MachineBlock& block) {
    const MachineBlockId target = jump_target(block);
    MachineBuilder out(function_, block.instructions);
    out.drop(block.instructions.back());
    block.instructions.pop_back();
    for (MachineBlockId skipped = block.successors[0]; skipped != target;
         skipped = function_.blocks[skipped].successors[0]) {
      out.drop(function_.clone(function_.blocks[skipped].instructions.front()));
    }
    for (const Instruction& instruction : function_.blocks[target].instructions)
      out.append(function_.clone(instruction));
    block.successors = function_.blocks[target].successors;
  }

  void drop_unreferenced_blocks() {
    IdVector<MachineBlockId, bool> is_referenced = is_entered_unseen_;
    for_each_reference([&](uint32_t id) { is_referenced[MachineBlockId(id)] = true; });
    std::erase_if(function_.order, [&](MachineBlockId id) { return !is_referenced[id]; });
  }

  /// The blocks of edges follow their source. The one that leads to the next block goes last among them, so that it
  /// falls through, and the rare ones go to the end of the function.
  void order_edge_blocks() {
    std::vector<MachineBlockId>& order = function_.order;
    std::vector<MachineBlockId> kept, rare;
    const auto is_edge = [&](MachineBlockId id) { return function_.blocks[id].is_edge; };
    for (auto source = order.begin(); source != order.end();) {
      const auto next = std::find_if_not(source + 1, order.end(), is_edge);
      kept.push_back(*source);
      MachineBlockId falling;
      for (MachineBlockId id : std::span(source + 1, next)) {
        const MachineBlock& edge = function_.blocks[id];
        if (!falling && next != order.end() && jump_target(edge) == *next) {
          falling = id;
        } else {
          (edge.frequency < rare_edge_share * function_.blocks[*source].frequency ? rare : kept).push_back(id);
        }
      }
      if (falling) kept.push_back(falling);
      source = next;
    }
    kept.insert(kept.end(), rare.begin(), rare.end());
    order = std::move(kept);
  }

  Operand* find_block_operand(const Instruction& instruction) {
    const auto operands = function_.operands(instruction);
    const auto found = std::ranges::find_if(operands, is_block);
    return found == operands.end() ? nullptr : &*found;
  }

  /// The blocks that this one could fall into: the target of its jump, and of a conditional branch before that.
  std::array<MachineBlockId, 2> exits_of(MachineBlockId id) {
    const MachineBlock& block = function_.blocks[id];
    std::array<MachineBlockId, 2> exits{jump_target(block), {}};
    if (!exits[0] || block.instructions.size() < 2) return exits;
    const Instruction& branch = block.instructions.end()[-2];
    const Operand* taken = function_.has(branch, Property::Branch) ? find_block_operand(branch) : nullptr;
    if (taken) exits[1] = MachineBlockId(taken->id);
    return exits;
  }

  /// Saves jumps. The blocks that fall into one another form a chain; one that ends in a jump to the start of another
  /// gets that other to follow it.
  void join_chains() {
    std::vector<MachineBlockId>& order = function_.order;
    // Only the two ends of a chain know of each other.
    IdVector<MachineBlockId, MachineBlockId> next(function_.blocks.size()), other_end(function_.blocks.size());
    IdVector<MachineBlockId, bool> is_led_into(function_.blocks.size(), false);
    for (MachineBlockId id : order) other_end[id] = id;
    const auto link = [&](MachineBlockId from, MachineBlockId to) {
      if (!to || next[from] || is_led_into[to] || to == order.front() || other_end[from] == to) return;
      next[from] = to;
      is_led_into[to] = true;
      const MachineBlockId first = other_end[from], last = other_end[to];
      other_end[first] = last;
      other_end[last] = first;
    };
    for (size_t index = 0; index + 1 < order.size(); ++index) {
      const auto exits = exits_of(order[index]);
      if (!exits[1] && exits[0] == order[index + 1]) link(order[index], order[index + 1]);
    }
    // A block with a choice comes later, since either of its exits will do.
    for (MachineBlockId id : order) {
      if (const auto exits = exits_of(id); !exits[1] && function_.blocks[id].loop_depth == 0) link(id, exits[0]);
    }
    for (size_t index = 0; index + 1 < order.size(); ++index) {
      if (std::ranges::count(exits_of(order[index]), order[index + 1]) != 0) link(order[index], order[index + 1]);
    }
    for (MachineBlockId id : order) {
      for (MachineBlockId exit : exits_of(id)) link(id, exit);
    }
    for (MachineBlockId first : std::exchange(order, {})) {
      if (is_led_into[first]) continue;
      for (MachineBlockId id = first; id; id = next[id]) order.push_back(id);
    }
  }

  // Loops.

  bool has_loops() const {
    return std::ranges::any_of(function_.order,
                               [&](MachineBlockId id) { return function_.blocks[id].loop_depth != 0; });
  }

  /// How much of what leaves the block goes to `target`. No edge is critical, so each successor counts one edge.
  float share_of(const MachineBlock& block, MachineBlockId target) const {
    float part = 0, total = std::numeric_limits<float>::min();
    for (MachineBlockId successor : block.successors) {
      total += function_.blocks[successor].frequency;
      if (final_targets_[successor] == target) part += function_.blocks[successor].frequency;
    }
    return part / total;
  }

  /// The share of the block's runs that would end in a jump, if `next` followed it.
  float jump_share(MachineBlockId id, MachineBlockId next) {
    const auto exits = exits_of(id);
    if (!exits[0] || (next && std::ranges::count(exits, next) != 0)) return 0;
    const float share = share_of(function_.blocks[id], exits[0]);
    return exits[1] ? std::min(share, 1 - share) : 1;
  }

  /// The block that follows each in the order.
  IdVector<MachineBlockId, MachineBlockId> find_followers() const {
    IdVector<MachineBlockId, MachineBlockId> followers(function_.blocks.size());
    for (size_t index = 1; index < function_.order.size(); ++index)
      followers[function_.order[index - 1]] = function_.order[index];
    return followers;
  }

  /// Moves a block that jumps back to before its target, where one jump on the way in replaces one on each round.
  ///
  ///     head:  ...; branch-if done exit                    jump head
  ///            step; jump head               =>     again: step
  ///     exit:                                       head:  ...; branch-unless done again
  void fall_into_headers() {
    std::vector<MachineBlockId>& order = function_.order;
    struct Place {
      MachineBlockId previous;  ///< None until the walk has been here.
      MachineBlockId lead_in;
      float gain = 0;
      bool is_in_table = false;  ///< Some tables reach only forwards.
      bool is_moved = false;
    };
    IdVector<MachineBlockId, Place> places(function_.blocks.size());
    for (const JumpTable& table : function_.jump_tables) {
      for (MachineBlockId target : table.targets) places[target].is_in_table = true;
    }
    const auto jumps = [&](MachineBlockId id, MachineBlockId next) {
      return jump_share(id, next) * function_.blocks[id].frequency;
    };
    for (size_t index = 1; index < order.size(); ++index) {
      const MachineBlockId id = order[index], previous = order[index - 1];
      const MachineBlockId next = index + 1 < order.size() ? order[index + 1] : MachineBlockId();
      const MachineBlock& block = function_.blocks[id];
      const MachineBlockId header = block.successors.size() == 1 ? jump_target(block) : MachineBlockId();
      if (header && places[header].previous && block.loop_depth != 0 && !places[id].is_in_table &&
          block.loop_depth == function_.blocks[header].loop_depth) {
        Place& place = places[header];
        const float gain = block.frequency + jumps(previous, id) - jumps(previous, next) +
                           jumps(place.previous, header) - jumps(place.previous, id);
        if (gain > std::max(place.gain, block.frequency / 4)) {
          place.lead_in = id;
          place.gain = gain;
        }
      }
      places[id].previous = previous;
    }

    for (MachineBlockId id : order) {
      if (places[id].lead_in) places[places[id].lead_in].is_moved = true;
    }
    for (MachineBlockId id : std::exchange(order, {})) {
      if (places[id].is_moved) continue;
      const auto first = std::ssize(order);
      for (MachineBlockId link = id; link; link = places[link].lead_in) order.push_back(link);
      std::reverse(order.begin() + first, order.end());
    }
  }

  bool is_short_and_plain(const MachineBlock& block) const {
    const size_t limit = block.successors.size() == 1 ? longest_copied_step : longest_copied_choice;
    if (!jump_target(block) || block.successors.size() > 2 || block.instructions.size() > limit) return false;
    return std::all_of(block.instructions.begin(), block.instructions.end() - 1, [&](const Instruction& each) {
      return each.row >= assembler::first_row &&
             !function_.has(each, Property::Call | Property::Pseudo | Property::SideEffects);
    });
  }

  /// Replaces jumps with copies of their short targets. Returns whether there was any.
  bool copy_loop_blocks() {
    constexpr float least_share_of_choice = 0.1;
    const auto followers = find_followers();
    bool has_copied = false;
    for (MachineBlockId id : function_.order) {
      MachineBlock& block = function_.blocks[id];
      const MachineBlockId target = block.successors.size() == 1 ? jump_target(block) : MachineBlockId();
      if (!target || target == id || target == followers[id] || block.loop_depth == 0) continue;
      const MachineBlock& copied = function_.blocks[target];
      if (copied.loop_depth != block.loop_depth || !is_short_and_plain(copied)) continue;
      if (copied.successors.size() > 1 && block.frequency < least_share_of_choice * copied.frequency) continue;
      if (1 + jump_share(target, followers[target]) - jump_share(target, followers[id]) < least_saving) continue;
      replace_jump_with_target(block);
      has_copied = true;
    }
    return has_copied;
  }

  // The jumps themselves.

  /// `branch A; jump B` becomes `branch-not B; jump A` where A is next, or else is the colder of the two.
  void orient_branch(MachineBlock& block, MachineBlockId next) {
    const MachineBlockId otherwise = jump_target(block);
    if (block.instructions.size() < 2 || otherwise == next) return;
    Instruction& branch = block.instructions.end()[-2];
    if (!function_.has(branch, Property::Branch) || !find_block_operand(branch)) return;
    const MachineBlockId taken(find_block_operand(branch)->id);
    if (taken != next && share_of(block, taken) >= share_of(block, otherwise)) return;
    if (!function_.target.invert_branch(function_, branch)) return;
    find_block_operand(branch)->id = otherwise.index;
    find_block_operand(block.instructions.back())->id = taken.index;
  }

  void finish_block(MachineBlock& block, MachineBlockId next) {
    if (!jump_target(block)) return;
    orient_branch(block, next);
    const MachineBlockId target = jump_target(block);
    const bool is_a_stop = !options_.optimize && block.instructions.size() == 1 && !block.is_edge;
    Instruction& jump = block.instructions.back();
    const NoteId notes = jump.before;
    jump = target == next && !is_a_stop
               ? function_.make(Generic::Nothing, {}, jump.source)
               : function_.make(function_.target.machine().jump_row, std::array{block_operand(target)}, jump.source);
    jump.before = notes;
  }

  MachineFunction& function_;
  const Options& options_;
  IdVector<MachineBlockId, MachineBlockId> final_targets_;  ///< Where each block leads, if it is empty; else itself.
  IdVector<MachineBlockId, bool> is_entered_unseen_;        ///< The entry, and the targets of a computed goto.
};

}  // namespace

void settle_branches(MachineFunction& function) { Branches(function).run(); }

}  // namespace prism::codegen
