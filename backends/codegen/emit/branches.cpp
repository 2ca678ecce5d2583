#include "backends/codegen/emit/branches.h"

#include <algorithm>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// The most instructions that a jump is traded for.
constexpr size_t longest_copied_exit = 3, longest_copied_dispatch = 8;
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
    if (options_.optimize_size) join_chains();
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
    IdVector<MachineBlockId, MachineBlockId> final_targets(function_.blocks.size());
    std::vector<MachineBlockId> chain;
    for (MachineBlockId start : function_.order) {
      // A block on the chain stands for itself until the end is known, which also stops at a cycle of empty blocks.
      MachineBlockId end = start;
      for (; !final_targets[end]; end = is_empty(end) ? jump_target(function_.blocks[end]) : end) {
        chain.push_back(final_targets[end] = end);
      }
      const MachineBlockId final_target = final_targets[end];
      for (MachineBlockId link : chain) final_targets[link] = final_target;
      chain.clear();
    }

    for_each_reference([&](uint32_t& id) { id = final_targets[MachineBlockId(id)].index; });
    std::erase_if(function_.order, [&](MachineBlockId id) { return final_targets[id] != id; });
    for (MachineBlockId id : function_.blocks.ids()) {
      if (final_targets[id]) function_.blocks[id].label = function_.blocks[final_targets[id]].label;
    }
    is_entered_unseen_.assign(function_.blocks.size(), false);
    is_entered_unseen_[function_.order.front()] = true;
    for (MachineBlockId id : function_.blocks.ids()) {
      if (function_.blocks[id].symbol) is_entered_unseen_[final_targets[id]] = true;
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
      if (!target || falls_through || block.successors.size() != 1 || !is_worth_copying(function_.blocks[target]))
        continue;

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

  /// `branch A; jump B` becomes `branch-not B; jump A` where A is next, or else is the colder of the two.
  void orient_branch(MachineBlock& block, MachineBlockId next) {
    const MachineBlockId otherwise = jump_target(block);
    if (block.instructions.size() < 2 || otherwise == next) return;
    Instruction& branch = block.instructions.end()[-2];
    if (!function_.has(branch, Property::Branch) || !find_block_operand(branch)) return;
    const MachineBlockId taken(find_block_operand(branch)->id);
    if (taken != next && function_.blocks[taken].frequency >= function_.blocks[otherwise].frequency) return;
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
  IdVector<MachineBlockId, bool> is_entered_unseen_;  ///< The entry, and the targets of a computed goto.
};

}  // namespace

void settle_branches(MachineFunction& function) { Branches(function).run(); }

}  // namespace prism::codegen
