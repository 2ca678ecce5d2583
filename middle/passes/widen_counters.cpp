// An `int` does not overflow, so extending a sum is the same as adding the extended operands:
//
//     loop(%i): a[sext(%i + %n)]; jump loop(%i + 1)     =>     loop(%w): a[%w + sext(%n)]; jump loop(%w + 1)
//
// The other uses of the counter take the low half of the wide one.
#include "middle/passes/widen_counters.h"

#include "middle/analysis/counters.h"
#include "middle/analysis/loop_effects.h"
#include "middle/passes/edits.h"

namespace prism::ir {
namespace {

using enum Opcode;

class Widener {
 public:
  Widener(Function& function, Analyses& analyses) : function_(function), analyses_(analyses), rewriter_(function) {}
  bool widen(LoopId loop, const Counter& counter);

 private:
  bool is_invariant(ValueId value) const {
    const BlockId block = function_.block_of(function_.resolve(value));
    return !block || !analyses_.loops().contains(loop_, block);
  }
  bool follows_counter(ValueId value, unsigned depth) const;
  ValueId rebuild(ValueId value);

  Function& function_;
  Analyses& analyses_;
  Rewriter rewriter_;
  LoopId loop_;
  Counter narrow_, wide_;
};

/// Whether the value is made of the counter and invariants, by steps that do not overflow.
bool Widener::follows_counter(ValueId value, unsigned depth) const {
  if (value == narrow_.parameter) return true;
  const Instruction& instruction = function_[value];
  const bool is_linear =
      instruction.is(Add) || instruction.is(Subtract) || instruction.is(Multiply) || instruction.is(ShiftLeft);
  if (depth == 0 || !is_linear || !instruction.has(flag::NoSignedWrap)) return false;
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  if (is_invariant(right)) return follows_counter(left, depth - 1);
  return !instruction.is(ShiftLeft) && is_invariant(left) && follows_counter(right, depth - 1);
}

ValueId Widener::rebuild(ValueId value) {
  if (value == narrow_.parameter) return wide_.parameter;
  if (value == narrow_.next) return wide_.next;
  if (is_invariant(value)) return rewriter_.convert(SignExtend, Type::I64, value);
  const Instruction instruction = function_[value];
  const ValueId left = rebuild(instruction.operands[0]);
  return rewriter_.binary(instruction.opcode, left,
                          instruction.is(ShiftLeft) ? instruction.operands[1] : rebuild(instruction.operands[1]));
}

bool Widener::widen(LoopId loop, const Counter& counter) {
  constexpr unsigned deepest = 4;
  if (function_.type_of(counter.parameter) != Type::I32 || !function_[counter.next].has(flag::NoSignedWrap))
    return false;
  loop_ = loop;
  narrow_ = counter;
  SmallVector<ValueId, 8> extensions;
  for (BlockId block : analyses_.loops().blocks(loop)) {
    for (ValueId value : function_.instructions(block)) {
      const Instruction& instruction = function_[value];
      if (instruction.is(SignExtend) && instruction.type == Type::I64 &&
          follows_counter(instruction.operands[0], deepest))
        extensions.push_back(value);
    }
  }
  if (extensions.empty()) return false;

  const BlockId header = analyses_.loops()[loop].header, preheader = preheader_of(analyses_, loop);
  rewriter_.insert_before(function_.terminator(preheader));
  wide_.first = rewriter_.convert(SignExtend, Type::I64, counter.first);
  wide_.parameter = rewriter_.add_parameter(header, Type::I64);
  rewriter_.insert_before(counter.next);
  wide_.next = rewriter_.binary(Add, wide_.parameter, function_.constant(Type::I64, counter.step), flag::NoSignedWrap);
  const ValueId low_next = rewriter_.add({Truncate, Type::I32, flag::NoSignedWrap, 0, {wide_.next}});
  for (const Predecessor& from : analyses_.flow().predecessors(header)) {
    edge_of(function_, from).arguments.push_back(from.block == preheader ? wide_.first : wide_.next);
  }
  for (ValueId extension : extensions) {
    rewriter_.insert_before(extension);
    rewriter_.replace(extension, rebuild(function_[extension].operands[0]));
  }
  rewriter_.replace(counter.next, low_next);
  rewriter_.insert_at_start(header);
  rewriter_.position = function_.position_of(function_[header].first);
  rewriter_.replace(counter.parameter, rewriter_.add({Truncate, Type::I32, flag::NoSignedWrap, 0, {wide_.parameter}}));
  return true;
}

}  // namespace

bool widen_counters(Function& function, Analyses& analyses) {
  if (function.word_type() != Type::I64 || !analyses.flow().has_cycles()) return false;
  add_preheaders(function, analyses);
  Widener widener(function, analyses);
  bool changed = false;
  for (LoopId loop : inner_loops(analyses.loops())) {
    for (const Counter& counter : find_counters(function, analyses, loop)) changed |= widener.widen(loop, counter);
  }
  if (!changed) return false;
  drop_forgotten_parameters(function);
  Rewriter(function).resolve_all();
  return true;
}

}  // namespace prism::ir
