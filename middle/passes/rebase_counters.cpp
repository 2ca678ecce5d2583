// While the old value lives beside the new one, the back edge needs a copy, and mostly a jump of its own:
//
//     loop(%p): %next = %p + 4                    loop(%p): %next = %p + 4
//       store %p + 8, 0                    =>       store %next + 4, 0
//       branch ..., loop(%next), done(%p)           branch ..., loop(%next), done(%next - 4)
//
// A sum with a constant, an address and a test for a constant absorb the difference. Any other use pays an instruction
// for the old value, which stands outside the loop where it can. A counter has all of its late uses changed, or none.
#include "middle/passes/rebase_counters.h"

#include <algorithm>

#include "middle/analysis/counters.h"
#include "middle/ir/rewriter.h"
#include "support/bits.h"

namespace prism::ir {
namespace {

using enum Opcode;

class Rebaser {
 public:
  Rebaser(Function& function, Analyses& analyses)
      : function_(function), analyses_(analyses), loops_(analyses.loops()), rewriter_(function) {}

  bool run();

 private:
  using CandidateId = Id<struct CandidateTag>;
  static constexpr uint32_t no_edge = UINT32_MAX;

  struct Use {
    ValueId user;
    uint32_t edge = no_edge;  ///< Where it is an argument.
    BlockId outside;          ///< The first block beyond the loop that dominates the user, if that lies there.
    bool is_on_exit = false;
  };
  struct Candidate {
    LoopId loop;
    Counter counter;
    bool is_stepped = false;  ///< The walk has passed the step.
    SmallVector<Use, 4> late_uses;
  };

  void find_candidates();
  void note_uses(ValueId user);
  bool absorbs_step(const Use& use, const Counter& counter) const;
  bool plan(Candidate& candidate) const;
  void absorb_step(ValueId user, const Counter& counter);
  ValueId old_value(const Counter& counter);
  void recompute_for(const Use& use, const Counter& counter);
  void move_onto_exits();

  Function& function_;
  Analyses& analyses_;
  const Loops& loops_;
  Rewriter rewriter_;
  IdVector<CandidateId, Candidate> candidates_;
  IdVector<ValueId, CandidateId> candidate_of_;            ///< Of a counter and of its next value.
  SmallVector<std::pair<Predecessor, ValueId>, 4> exits_;  ///< With an old value that only the edge needs.
};

void Rebaser::find_candidates() {
  constexpr unsigned step_bits = 8;
  candidate_of_.resize(function_.value_count());
  for (LoopId loop : loops_.ids()) {
    for (const Counter& counter : find_counters(function_, analyses_, loop)) {
      const bool is_word = function_.size_of(function_.type_of(counter.next)) <= function_.target().pointer_size;
      if (is_word && fits_signed(counter.step, step_bits))
        candidate_of_[counter.parameter] = candidate_of_[counter.next] = candidates_.add({loop, counter});
    }
  }
}

void Rebaser::note_uses(ValueId user) {
  const BlockId block = function_.block_of(user);
  const auto note = [&](ValueId used, uint32_t edge) {
    if (!candidate_of_[used]) return;
    Candidate& candidate = candidates_[candidate_of_[used]];
    if (used == candidate.counter.parameter && candidate.is_stepped &&
        analyses_.dominators().dominates(function_.block_of(candidate.counter.next), block))
      candidate.late_uses.push_back({user, edge});
  };
  for (ValueId operand : function_.operands(user)) note(operand, no_edge);
  if (candidate_of_[user]) candidates_[candidate_of_[user]].is_stepped = true;
  if (user != function_.terminator(block)) return;
  for (uint32_t edge = 0; edge < function_[block].edges.size(); ++edge) {
    for (ValueId argument : function_[block].edges[edge].arguments) note(argument, edge);
  }
}

bool Rebaser::absorbs_step(const Use& use, const Counter& counter) const {
  const Instruction& user = function_[use.user];
  if (is_load(user.opcode)) return true;
  if (is_store(user.opcode)) return user.operands[1] != counter.parameter;
  const bool tests_equality = user.is(Compare) && user.predicate() <= Predicate::NotEqual;
  return (user.is(Add) || user.is(PointerAdd) || tests_equality) && function_[user.operands[1]].is(Constant);
}

/// Returns whether the change is worth it: one instruction in the loop is no worse than the copy.
bool Rebaser::plan(Candidate& candidate) const {
  constexpr unsigned most_dominators = 16, most_outside = 4;
  unsigned inside = 0, outside = 0;
  for (Use& use : candidate.late_uses) {
    if (absorbs_step(use, candidate.counter)) continue;
    BlockId block = function_.block_of(use.user);
    for (unsigned count = 0; !loops_.contains(candidate.loop, block); ++count) {
      if (count == most_dominators) return false;
      use.outside = std::exchange(block, analyses_.dominators().parent(block));
    }
    if (function_[use.user].is(AssemblyJump) || function_[use.user].is(Assembly)) return false;
    use.is_on_exit = !use.outside && use.edge != no_edge &&
                     !loops_.contains(candidate.loop, function_[block].edges[use.edge].target);
    ++(use.outside || use.is_on_exit ? outside : inside);
  }
  return !candidate.late_uses.empty() && inside <= 1 && outside <= most_outside;
}

ValueId Rebaser::old_value(const Counter& counter) {
  return rewriter_.binary(function_[counter.next].opcode, counter.next, -counter.step);
}

void Rebaser::absorb_step(ValueId user, const Counter& counter) {
  Instruction instruction = function_[user];
  if (!has_trait(instruction.opcode, trait::Pure)) {
    rewriter_.insert_before(user);
    instruction.operands[0] = old_value(counter);
  } else {
    const uint64_t constant = function_[instruction.operands[1]].constant();
    const uint64_t moved = instruction.is(Compare) ? constant + counter.step : constant - counter.step;
    instruction.operands[0] = counter.next;
    instruction.operands[1] =
        function_.constant(function_.type_of(instruction.operands[1]), static_cast<int64_t>(moved));
    instruction.flags = 0;
  }
  function_[user] = instruction;
}

void Rebaser::recompute_for(const Use& use, const Counter& counter) {
  const BlockId block = function_.block_of(use.user);
  if (use.outside) {
    rewriter_.insert_at_start(use.outside);
    rewriter_.position = function_.position_of(function_[use.outside].first);
  } else {
    rewriter_.insert_before(use.user);
  }
  const ValueId old = old_value(counter);
  if (use.edge == no_edge) return void(std::ranges::replace(function_.operands(use.user), counter.parameter, old));
  std::ranges::replace(function_[block].edges[use.edge].arguments, counter.parameter, old);
  if (use.is_on_exit) exits_.push_back({{block, use.edge}, old});
}

void Rebaser::move_onto_exits() {
  const uint32_t old_block_count = function_.block_count();
  for (const auto& [exit, old] : exits_) {
    BlockId middle = edge_of(function_, exit).target;
    if (middle.index < old_block_count) middle = rewriter_.split_edge(exit.block, exit.edge);
    rewriter_.insert_before(function_.terminator(middle));
    rewriter_.move_here(old);
  }
  if (!exits_.empty()) analyses_.invalidate();
}

bool Rebaser::run() {
  find_candidates();
  if (candidates_.empty()) return false;
  for (BlockId block : analyses_.dominators().tree_order()) {
    for (ValueId value : function_.instructions(block)) note_uses(value);
  }
  bool changed = false;
  for (Candidate& candidate : candidates_) {
    if (!plan(candidate)) continue;
    for (const Use& use : candidate.late_uses) {
      absorbs_step(use, candidate.counter) ? absorb_step(use.user, candidate.counter)
                                           : recompute_for(use, candidate.counter);
    }
    changed = true;
  }
  move_onto_exits();
  return changed;
}

}  // namespace

bool rebase_counters(Function& function, Analyses& analyses) {
  if (!analyses.flow().has_cycles() || function.attributes.calls_returns_twice) return false;
  return Rebaser(function, analyses).run();
}

}  // namespace prism::ir
