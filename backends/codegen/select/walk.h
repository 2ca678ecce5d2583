// The selector's way through a function. It takes two passes.
//
// The first goes backwards, so that every user is seen before what it uses. It runs the rules, and keeps what they
// emit as one group for each IR instruction. The second goes forwards and strings the groups together with the
// constants that they asked for, the copies on edges, and the debug records.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "backends/codegen/select/selector.h"
#include "middle/analysis/analyses.h"

namespace prism::codegen {

class Walk {
 public:
  explicit Walk(Selector& selector);

  void run();

  bool can_fold(ValueId value) const;
  Operand use(ValueId value, bool may_share = true);
  Operand claim(ir::Opcode opcode, ValueId left, ValueId right, ValueId folded);
  Operand temporary(Type type);
  /// The type of what a virtual register or a value's slot holds; none for anything else.
  Type type_of(const Operand& operand) const;
  MachineBlockId edge(unsigned index) const { return edge_target(ir_.block_of(root_), index); }
  ValueId root() const { return root_; }
  /// Copies the `result` of a call or an `asm` out of `from`, if anything wants it.
  void take_result(ValueId result, Operand from);
  LabelId pooled(Uint128 bits, unsigned size);

 private:
  /// A range of one of the scratch lists.
  struct Range {
    uint32_t first = 0, end = 0;
  };

  /// A floating value that a group wants in `place` before it runs.
  struct Request {
    ValueId value;
    Operand place;
    bool may_share;
  };

  struct ValueState {
    static constexpr uint32_t unwanted = UINT32_MAX;
    uint32_t place = unwanted;  ///< Its virtual register or slot. Of a floating value, the latest one.
    /// Instructions of one epoch see the same memory. Of a floating value, when `place` was filled, in `clock_`.
    uint32_t epoch = 0;
    Range instructions, requests;
    bool is_claimed = false;  ///< A later instruction's group computes it.
  };

  struct BlockState {
    MachineBlockId block;
    uint32_t first_edge = 0;        ///< In `edge_targets_`.
    uint32_t terminator_start = 0;  ///< Where the code of its terminator begins.
    ir::BlockId hoists_to;          ///< Where those of its constants are made that leave the loop.
    std::vector<Instruction> hoisted;
  };

  // walk.cpp
  void make_blocks();
  void make_edge_blocks(ir::BlockId block);
  void count_uses();
  void select_block(ir::BlockId block);
  void select(ValueId value);
  void apply_rules(ValueId value, Operand destination);
  void fill_registers(std::span<const RegisterId> registers, std::span<const ValueId> values);
  void select_call(ValueId call);
  void select_landing_pad(ValueId pad);
  void select_return(ValueId value);
  Instruction& last_emitted_with(uint32_t properties);
  Operand place_of(ValueId value);
  bool is_wanted(ValueId value) const { return values_[value].place != ValueState::unwanted; }
  MachineBlockId edge_target(ir::BlockId block, unsigned index) const {
    return edge_targets_[blocks_[block].first_edge + index];
  }

  // hoist.cpp
  void choose_hoisting();
  bool is_shareable(const Request& request) const;
  bool is_repeatable(const Instruction& instruction) const;
  Operand hoist(const Request& request, ir::BlockId to);
  void hoist_table_address(ValueId dispatch, ir::BlockId to);

  // assemble.cpp
  void assemble_block(ir::BlockId block);
  void assemble_parameters();
  void assemble_edge(const ir::Edge& edge);
  void assemble_entry();
  void append_group(Range instructions, Range requests);
  Operand satisfy(const Request& request);
  void materialize(ValueId value, Operand place);
  template <class Emit>
  void emit_with_requests(Emit emit);

  Selector& selector_;
  MachineFunction& function_;
  const ir::Function& ir_;
  ir::Analyses analyses_;

  IdVector<ValueId, ValueState> values_;
  IdVector<ir::BlockId, BlockState> blocks_;
  IdVector<SlotId, Type> slot_types_;
  std::vector<MachineBlockId> edge_targets_;
  std::vector<Instruction> selected_;
  std::vector<Request> requests_;
  ValueId root_;
  ValueId claimed_;  ///< What the last rule computed besides its own value, in `claimed_place_`.
  Operand claimed_place_;

  MachineBuilder* out_ = nullptr;  ///< Where the second pass appends.
  ir::BlockId hoists_to_;
  uint32_t clock_ = 0;          ///< Counts the instructions of the second pass.
  uint32_t sharing_start_ = 0;  ///< Constants made before this time are in another block, or beyond a call.
  /// The values that were chosen for hoisting, by block and value. Each has its place once it is made.
  boost::unordered_flat_map<std::pair<uint32_t, uint32_t>, Operand> hoisted_;
  boost::unordered_flat_map<std::array<uint64_t, 3>, LabelId> pooled_;
};

}  // namespace prism::codegen
