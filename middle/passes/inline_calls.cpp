// Callees are finished before their callers, so each call is judged once, by the callee's true size, and the calls that
// come in with its body are not looked at again.
#include "middle/passes/inline_calls.h"

#include <algorithm>

#include "middle/analysis/code_size.h"
#include "middle/ir/rewriter.h"
#include "middle/passes/inline_call.h"

namespace prism::ir {
namespace {

// In units of `code_size`.
constexpr int64_t ordinary_growth = 16, declared_inline_growth = 70, loop_factor = 3;
constexpr uint32_t largest_only_callee = 1500, largest_caller_of_only_callee = 4000;
constexpr uint32_t small_caller = 40;

constexpr uint32_t deepest = 20;  ///< Or a chain of calls would be copied again at each link.
constexpr uint64_t harmless_frame_size = 512;

bool is_same_value(const Passing& one, const Passing& other) {
  if (one.is_aggregate() || other.is_aggregate())
    return one.is_aggregate() == other.is_aggregate() && one.size == other.size;
  return one.scalar == other.scalar && one.size == other.size && (one.size >= 4 || one.is_signed == other.is_signed);
}

/// A call through another type, or without a prototype, may not pass what the callee takes.
bool fits(const Signature& call, const Signature& callee) {
  if (call.parameters.size() < callee.parameters.size() || !is_same_value(call.result, callee.result)) return false;
  if (!callee.is_variadic && call.parameters.size() != callee.parameters.size()) return false;
  return std::equal(callee.parameters.begin(), callee.parameters.end(), call.parameters.begin(), is_same_value);
}

class Inliner {
 public:
  Inliner(Function& function, Analyses& analyses, const PipelineOptions& options, Neighbours& neighbours)
      : function_(function), analyses_(analyses), options_(options), neighbours_(neighbours) {}
  bool run();

 private:
  int64_t growth(ValueId call, const Summary& callee) const;
  int64_t allowed_growth(ValueId call, const Summary& callee);
  bool is_worth_it(ValueId call, const Summary& callee);
  bool add_flags(ValueId call, uint8_t flags);
  void end_after(ValueId call);

  Function& function_;
  Analyses& analyses_;
  const PipelineOptions& options_;
  Neighbours& neighbours_;
  uint32_t first_size_ = 0, size_ = 0;
  uint64_t frame_size_ = 0;
};

int64_t Inliner::growth(ValueId call, const Summary& callee) const {
  const auto arguments = function_.operands(call).subspan(1);
  uint32_t gain = 0;
  for (size_t index = 0; index < callee.constant_gains.size(); ++index) {
    const Instruction& argument = function_[arguments[index]];
    constexpr uint32_t gain_from_slot = 6;  // It may no longer escape.
    if (argument.is(Opcode::SlotAddress)) {
      gain += gain_from_slot;
    } else if (function_.is_floating(arguments[index])) {
      gain += callee.constant_gains[index];
    }
  }
  const uint32_t most_gain = options_.optimizes_size() ? callee.size / 3 : callee.size / 3 * 2;
  return int64_t{callee.size} - std::min(gain, most_gain) - code_size(function_, call);
}

int64_t Inliner::allowed_growth(ValueId call, const Summary& callee) {
  const BlockId block = function_.block_of(call);
  const bool is_cold = function_[call].has(flag::Cold | flag::NoReturn) || function_.attributes.is_cold ||
                       callee.body->attributes.is_cold ||
                       function_[function_.terminator(block)].is(Opcode::Unreachable);
  if (is_cold || options_.optimizes_size() || size_ > 3 * first_size_ + 1000) return 0;
  int64_t allowed = callee.body->attributes.is_declared_inline ? declared_inline_growth : ordinary_growth;
  if (options_.level == OptimizationLevel::Less) return allowed / 2;
  if (options_.level == OptimizationLevel::More) allowed *= 2;
  return analyses_.flow().has_cycles() && analyses_.loops().loop_of(block) ? allowed * loop_factor : allowed;
}

bool Inliner::is_worth_it(ValueId call, const Summary& callee) {
  if (!callee.body || !fits(function_.signatures[function_[call].signature()], callee.body->signature)) return false;
  if (callee.body->attributes.always_inline) return true;
  if (options_.level <= OptimizationLevel::Debug || !options_.inlines || callee.body->attributes.never_inline)
    return false;
  if (callee.inlines_only_if_told || callee.inline_depth >= deepest || function_.attributes.calls_returns_twice)
    return false;
  // The caller may be recursive, or run far more often than the call does.
  if (callee.frame_size > std::max(harmless_frame_size, frame_size_)) return false;
  const int64_t added = growth(call, callee);
  if (added <= 0 || added <= allowed_growth(call, callee)) return true;

  // Where every call is inlined, the callee itself goes. But a small caller is to stay small enough for its own
  // callers.
  if (callee.only_calls == 0 || size_ + callee.size > largest_caller_of_only_callee) return false;
  // The calls of a function that is always inlined come again in each of its copies.
  if (options_.optimizes_size() && function_.attributes.always_inline && neighbours_.only_calls != 1) return false;
  if (callee.only_calls > 1)
    return added * callee.only_calls <= callee.size + (options_.optimizes_size() ? 0 : ordinary_growth);
  if (options_.optimizes_size()) return true;
  const bool is_wrapper = neighbours_.only_calls > 1 && first_size_ <= small_caller;
  return callee.size <= largest_only_callee && !is_wrapper && !callee.body->attributes.is_cold;
}

bool Inliner::add_flags(ValueId call, uint8_t flags) {
  const uint8_t added = options_.level <= OptimizationLevel::Debug ? 0 : flags & ~function_[call].flags;
  function_[call].flags |= added;
  return added != 0;
}

void Inliner::end_after(ValueId call) {
  Rewriter rewriter(function_);
  rewriter.split_before(function_.next(call));
  rewriter.append_to(function_.block_of(call));
  rewriter.position = function_.position_of(call);
  rewriter.unreachable();
}

bool Inliner::run() {
  // A summary stands for a call to inline; none, for a call that turned out never to return.
  SmallVector<std::pair<ValueId, const Summary*>, 16> edits;
  bool changed = false;
  for (BlockId block : analyses_.flow().reverse_postorder()) {
    for (ValueId value : function_.instructions(block)) {
      if (!function_[value].is(Opcode::Call)) continue;
      const Instruction target = function_[function_.operands(value)[0]];
      const bool is_direct = target.is(Opcode::SymbolAddress) && target.symbol_offset() == 0;
      const Summary* callee = is_direct ? neighbours_.summary_of(target.symbol()) : nullptr;
      if (!callee) {
        if (is_direct && (*neighbours_.never_returning)[target.symbol()] && add_flags(value, flag::NoReturn))
          edits.emplace_back(value, nullptr);
        continue;
      }
      if (size_ == 0) {
        first_size_ = size_ = code_size(function_);
        frame_size_ = frame_size(function_);
      }
      if (is_worth_it(value, *callee)) {
        edits.emplace_back(value, callee);
        size_ += callee->size;
        neighbours_.has_inlined_indirect_call |= callee->calls_indirectly;
        neighbours_.inline_depth = std::max(neighbours_.inline_depth, callee->inline_depth + 1);
      } else if (add_flags(value, callee->call_flags)) {
        changed = true;
        if (callee->call_flags & flag::NoReturn) edits.emplace_back(value, nullptr);
      }
    }
  }
  if (edits.empty()) return changed;
  // From the last to the first, so that splitting a block moves each instruction once.
  for (; !edits.empty(); edits.pop_back()) {
    const auto [call, callee] = edits.back();
    callee ? inline_call(function_, call, *callee) : end_after(call);
  }
  Rewriter(function_).resolve_all();
  analyses_.invalidate();
  return true;
}

}  // namespace

bool may_be_inlined(const Summary& callee) {
  if (!callee.body || callee.body->attributes.always_inline) return callee.body;
  const int64_t growth = callee.body->attributes.is_declared_inline ? declared_inline_growth : ordinary_growth;
  return !callee.body->attributes.never_inline && (callee.only_calls == 1 || callee.size <= 4 * loop_factor * growth);
}

bool inline_calls(Function& function, Analyses& analyses, const PipelineOptions& options, Neighbours& neighbours) {
  return Inliner(function, analyses, options, neighbours).run();
}

}  // namespace prism::ir
