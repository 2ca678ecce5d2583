// The blocks that lead to one place are sorted by their last instruction. Each run of equal ones gives up its common
// tail to a new block, and is then such a set itself, so that some of its members may share more.
#include "backends/codegen/frame/tails.h"

#include <algorithm>
#include <compare>
#include <tuple>

#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

/// How many blocks without code a jump is followed through.
constexpr unsigned most_empty_blocks = 4;

/// A block, and where its tail begins so far.
struct Member {
  MachineBlockId block;
  size_t start = 0;
};
using Members = std::vector<Member>;

class TailMerger {
 public:
  explicit TailMerger(MachineFunction& function) : function_(function), added_after_(function.blocks.size()) {}

  void run() {
    find_scratch_registers();
    // The blocks that leave the function are filed under the entry, to which nothing jumps.
    IdVector<MachineBlockId, Members> leading_to(function_.blocks.size());
    next_in_order_.resize(function_.blocks.size());
    MachineBlockId previous;
    for (MachineBlockId id : function_.order) {
      if (previous) next_in_order_[previous] = id;
      previous = id;
      pass_empty_blocks(id);
      const MachineBlock& block = function_.blocks[id];
      if (block.successors.empty()) leading_to[function_.order.front()].push_back({id});
      if (jump_target(id)) leading_to[jump_target(id)].push_back({id});
    }
    for (Members& members : leading_to) {
      if (members.size() > 1) work_.push_back(std::move(members));
    }
    while (!work_.empty()) {
      Members members = std::move(work_.back());
      work_.pop_back();
      merge_within(members);
    }
    update_lists();
  }

 private:
  std::vector<Instruction>& code(MachineBlockId id) const { return function_.blocks[id].instructions; }

  /// Those that the allocator leaves to the target for a few instructions, and that a far jump may destroy.
  void find_scratch_registers() {
    for (MachineBlockId id : std::span(function_.order).subspan(1)) {
      for (const Instruction& instruction : code(id)) {
        if (function_.has(instruction, Property::Call)) continue;  // The link register is in the frame by then.
        for (const Operand& operand : function_.operands(instruction)) {
          if (operand.is_register() && is_def(operand)) scratch_.insert(operand.id);
        }
      }
    }
    const Registers& registers = function_.target.registers;
    for (RegisterId reg : registers.allocation_order) scratch_ = scratch_ - RegisterSet{reg};
    scratch_ = scratch_ - RegisterSet{registers.stack_pointer};
  }

  RegisterSet scratch_in(const Instruction& instruction, uint8_t role) const {
    RegisterSet found;
    for (const Operand& operand : function_.operands(instruction)) {
      if (operand.is_register() && (operand.flags & role) != 0) found.insert(operand.id);
    }
    return found & scratch_;
  }

  MachineBlockId jump_target(MachineBlockId id) const {
    const MachineBlock& block = function_.blocks[id];
    return block.successors.size() == 1 && block.instructions.back().is(Generic::Jump) ? block.successors[0]
                                                                                       : MachineBlockId();
  }

  bool takes_no_room(const Instruction& instruction) const {
    if (!instruction.is(Generic::Copy)) {
      return instruction.is(Generic::Nothing) || instruction.is(Generic::Undefine) || instruction.is(Generic::Jump) ||
             instruction.is(Generic::Stop);
    }
    return same_place(function_.operands(instruction)[0], function_.operands(instruction)[1]);
  }

  /// Makes the block jump straight to where it leads. It takes over the notes on the way.
  void pass_empty_blocks(MachineBlockId id) {
    for (unsigned count = 0; count < most_empty_blocks; ++count) {
      const MachineBlockId next = jump_target(id);
      const auto is_empty = [&](const Instruction& instruction) { return takes_no_room(instruction); };
      if (!next || next == id || !jump_target(next) || !std::ranges::all_of(code(next), is_empty)) return;
      MachineBuilder out(function_, code(id));
      out.drop(code(id).back());
      code(id).pop_back();
      for (const Instruction& instruction : code(next)) out.append(function_.clone(instruction));
      function_.blocks[id].successors = function_.blocks[next].successors;
    }
  }

  /// The instruction that would join the member's tail next, if it may.
  const Instruction* candidate(const Member& member) const {
    const std::vector<Instruction>& instructions = code(member.block);
    for (size_t index = member.start; index-- > 0;) {
      const Instruction& instruction = instructions[index];
      if (takes_no_room(instruction)) continue;
      const bool is_plain = instruction.row >= assembler::first_row || instruction.is(Generic::Copy);
      const bool branches =
          function_.has(instruction, Property::Branch) && !function_.has(instruction, Property::Return);
      return is_plain && !branches ? &instruction : nullptr;
    }
    return nullptr;
  }

  /// Later passes ask an instruction's source whether an access is volatile or aligned, so that must agree too.
  std::strong_ordering compare(const Instruction& one, const Instruction& other) const {
    const auto summary = [&](const Instruction& instruction) {
      const bool is_access = instruction.source && function_.has(instruction, Property::Loads | Property::Stores);
      const ir::Instruction source = is_access ? function_.source[instruction.source] : ir::Instruction();
      return std::tuple(instruction.row, instruction.type, instruction.operand_count, source.opcode, source.flags,
                        std::min<unsigned>(source.detail, 4));
    };
    if (const auto order = summary(one) <=> summary(other); order != 0) return order;
    const auto key = [](const Operand& operand) {
      return std::tuple(operand.kind, operand.id, operand.value, operand.modifier, is_def(operand));
    };
    const Operands ones = function_.operands(one), others = function_.operands(other);
    for (size_t index = 0; index < ones.size(); ++index) {
      if (const auto order = key(ones[index]) <=> key(others[index]); order != 0) return order;
    }
    return std::strong_ordering::equal;
  }

  void merge_within(Members& members) {
    for (Member& member : members) member.start = code(member.block).size();
    std::erase_if(members, [&](const Member& member) { return !candidate(member); });
    const auto is_less = [&](const Member& one, const Member& other) {
      return compare(*candidate(one), *candidate(other)) < 0;
    };
    std::ranges::stable_sort(members, is_less);
    for (auto first = members.begin(); first != members.end();) {
      const auto end = std::upper_bound(first, members.end(), *first, is_less);
      Members run(first, end);
      if (run.size() > 1 && find_common_tail(run)) share_tail(run);
      first = end;
    }
  }

  /// Flags and scratch registers never live from one block into another, so a tail does not begin while they do.
  bool find_common_tail(Members& members) const {
    Members reached = members;
    bool is_found = false, needs_flags = false;
    RegisterSet needed;
    const auto agrees = [&](const Member& member) {
      return candidate(member) && compare(*candidate(member), *candidate(reached.front())) == 0;
    };
    while (std::ranges::all_of(reached, agrees)) {
      const Instruction& instruction = *candidate(reached.front());
      if (function_.has(instruction, Property::SetsFlags)) needs_flags = false;
      needs_flags |= function_.has(instruction, Property::ReadsFlags);
      needed = (needed - scratch_in(instruction, Role::Def)) | scratch_in(instruction, Role::Use);
      for (Member& member : reached) member.start = candidate(member) - code(member.block).data();
      if (needs_flags || !needed.empty()) continue;
      members = reached;
      is_found = true;
    }
    return is_found;
  }

  /// The tail stays with the member that falls through to what follows it, or else with the most frequent one.
  void share_tail(Members& members) {
    const auto rank = [&](const Member& member) {
      const MachineBlock& block = function_.blocks[member.block];
      const bool falls_through = jump_target(member.block) && jump_target(member.block) == next_in_order_[member.block];
      return std::tuple(falls_through, !block.is_edge, block.frequency);
    };
    const Member kept = *std::ranges::max_element(members, {}, rank);
    const MachineBlockId tail = function_.add_block(0, function_.blocks[kept.block].loop_depth);
    added_after_.resize(function_.blocks.size());
    next_in_order_.resize(function_.blocks.size());
    added_after_[kept.block].push_back(tail);
    next_in_order_[kept.block] = tail;
    function_.blocks[tail].successors = function_.blocks[kept.block].successors;
    code(tail).assign(code(kept.block).begin() + static_cast<ptrdiff_t>(kept.start), code(kept.block).end());
    keep_common_notes(code(tail), members);

    for (const Member& member : members) {
      function_.blocks[tail].frequency += function_.blocks[member.block].frequency;
      replace_tail(member, tail);
    }
    work_.push_back(std::move(members));
  }

  // What the debugger is told must hold on every path into a shared tail.

  /// Calls `visit` with each note within a tail. Those before its first instruction are not.
  template <class Visitor>
  void for_each_note(const Member& member, Visitor visit) const {
    for (size_t index = member.start; index < code(member.block).size(); ++index) {
      const Instruction& instruction = code(member.block)[index];
      if (index != member.start) function_.for_each_note(instruction.before, visit);
      function_.for_each_note(instruction.after, visit);
      if (instruction.defines && instruction.operand_count > 0) {
        visit(Note{.kind = Note::Kind::Holds, .value = instruction.defines, .to = function_.operands(instruction)[0]});
      }
    }
  }

  bool is_statement(const Note& note) const {
    return note.kind == Note::Kind::Record && function_.source[note.record].kind == ir::DebugRecord::Kind::Statement;
  }

  /// The values that all the tails give to the same place: the parameters of the block that follows.
  std::vector<ValueId> common_values(const Members& members) const {
    using Holding = std::tuple<ValueId, OperandKind, uint32_t>;
    std::vector<Holding> common, own;
    for (const Member& member : members) {
      own.clear();
      for_each_note(member, [&](const Note& note) {
        if (note.kind == Note::Kind::Holds) own.emplace_back(note.value, note.to.kind, note.to.id);
      });
      std::ranges::sort(own);
      if (&member == &members.front()) common = own;
      std::erase_if(common, [&](const Holding& each) { return !std::ranges::binary_search(own, each); });
    }
    std::vector<ValueId> values;
    for (const Holding& holding : common) values.push_back(std::get<0>(holding));
    return values;
  }

  void keep_common_notes(std::vector<Instruction>& tail, const Members& members) {
    if (!function_.target.options.debug_level) return;
    const std::vector<ValueId> values = common_values(members);
    const auto filter = [&](NoteId& ring) {
      function_.for_each_note(std::exchange(ring, {}), [&](Note note) {
        const bool is_common = note.kind == Note::Kind::Holds && std::ranges::binary_search(values, note.value);
        if (is_common || is_statement(note)) function_.add_note(ring, note);
      });
    };
    tail.front().before = {};
    for (Instruction& instruction : tail) {
      filter(instruction.before);
      filter(instruction.after);
      if (!std::ranges::binary_search(values, instruction.defines)) instruction.defines = {};
      if (function_.has(instruction, Property::Call | Property::Return)) {
        function_.add_note(instruction.before, {.kind = Note::Kind::Merged});
      }
    }
  }

  void replace_tail(const Member& member, MachineBlockId tail) {
    std::vector<Instruction>& instructions = code(member.block);
    Instruction jump =
        function_.make(Generic::Jump, std::array{block_operand(tail)}, instructions[member.start].source);
    jump.before = instructions[member.start].before;
    for_each_note(member, [&](Note note) {
      if (note.record && !is_statement(note))
        function_.add_note(jump.before, {.kind = Note::Kind::Merged, .record = note.record});
    });
    instructions.resize(member.start);
    instructions.push_back(jump);
    function_.blocks[member.block].successors = {tail};
  }

  void update_lists() {
    for (MachineBlockId id : std::exchange(function_.order, {})) {
      function_.order.push_back(id);
      function_.order.insert(function_.order.end(), added_after_[id].rbegin(), added_after_[id].rend());
    }
    for (MachineBlock& block : function_.blocks) block.predecessors.clear();
    for (MachineBlockId id : function_.order) {
      for (MachineBlockId successor : function_.blocks[id].successors)
        function_.blocks[successor].predecessors.push_back(id);
    }
  }

  MachineFunction& function_;
  RegisterSet scratch_;
  std::vector<Members> work_;
  IdVector<MachineBlockId, MachineBlockId> next_in_order_;
  IdVector<MachineBlockId, std::vector<MachineBlockId>> added_after_;  ///< Its tails, the last one first.
};

/// A linker may rewrite the call that finds a thread-local variable, together with the instructions before it.
bool calls_for_thread_storage(const ir::Function& function) {
  for (ValueId value : function.values()) {
    if (!function[value].is(ir::Opcode::SymbolAddress)) continue;
    const ir::TlsModel model = function[value].symbol_facts().tls_model;
    if (model == ir::TlsModel::GlobalDynamic || model == ir::TlsModel::LocalDynamic) return true;
  }
  return false;
}

}  // namespace

void merge_tails(MachineFunction& function) {
  if (function.order.size() < 3 || function.source.attributes.calls_returns_twice) return;
  if (!calls_for_thread_storage(function.source)) TailMerger(function).run();
}

}  // namespace prism::codegen
