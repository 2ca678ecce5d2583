//     a: jump c(0)                           a: jump no
//     b: jump c(%x)                    =>    b: jump c(%x)
//     c(%p): branch %p, yes, no              c(%p): branch %p, yes, no
//
// A loop's header is left alone, since a copy of it would be a second way into the loop.
#include "middle/passes/thread_jumps.h"

#include <algorithm>

#include "middle/analysis/code_size.h"
#include "middle/analysis/conditions.h"
#include "middle/ir/evaluate.h"
#include "middle/passes/duplicator.h"
#include "middle/passes/edits.h"
#include "middle/passes/fold_constants.h"

namespace prism::ir {
namespace {

class Threader {
 public:
  Threader(Function& function, const ControlFlow& flow, const PipelineOptions& options)
      : function_(function), flow_(flow), options_(options), duplicator_(function) {}

  void thread(BlockId block);
  bool finish(Analyses& analyses) { return duplicator_.finish(analyses); }

 private:
  ValueId value_on(Predecessor from, ValueId value, unsigned depth);
  std::optional<bool> decide(Predecessor from, const Condition& question);
  std::optional<uint32_t> edge_after(Predecessor from);

  Function& function_;
  const ControlFlow& flow_;
  const PipelineOptions& options_;
  Duplicator duplicator_;
  BlockId block_;
};

/// What a value of the block is when control comes along the edge; itself where that says no more.
ValueId Threader::value_on(Predecessor from, ValueId value, unsigned depth) {
  if (function_.block_of(value) != block_ || depth == 0) return value;
  Instruction instruction = function_[value];
  if (instruction.is(Opcode::Parameter)) {
    constexpr size_t most_parameters = 64;
    const ValueList& parameters = function_[block_].parameters;
    if (parameters.size() > most_parameters) return value;
    return edge_of(function_, from)
        .arguments[std::find(parameters.begin(), parameters.end(), value) - parameters.begin()];
  }
  if (!has_trait(instruction.opcode, trait::Pure)) return value;
  for (unsigned index = 0; index < operand_count(instruction.opcode); ++index) {
    instruction.operands[index] = value_on(from, instruction.operands[index], depth - 1);
  }
  const ValueId constant = fold_constant(function_, instruction);
  return constant ? constant : value;
}

std::optional<bool> Threader::decide(Predecessor from, const Condition& question) {
  const Instruction left = function_[question.left];
  const auto right = function_.as_constant(question.right);
  if (right && left.is(Opcode::Constant) && !is_float(question.predicate)) {
    return evaluate_comparison(question.predicate, left.constant(), *right, function_.bits_of(left.type));
  }
  const bool is_address =
      left.is(Opcode::SlotAddress) ||
      (left.is(Opcode::SymbolAddress) && !left.has(flag::MayBeNull) && !function_.target().null_is_address);
  if (is_address && right == 0 && question.predicate <= Predicate::NotEqual)
    return question.predicate == Predicate::NotEqual;
  constexpr unsigned most_edges = 5;
  for (unsigned count = 0; count < most_edges; ++count) {
    const auto fact = condition_on_edge(function_, from.block, from.edge);
    if (const auto answer = fact ? implication(function_, *fact, question) : std::nullopt) return answer;
    if (flow_.predecessors(from.block).size() != 1) break;
    from = flow_.predecessors(from.block)[0];
  }
  return std::nullopt;
}

std::optional<uint32_t> Threader::edge_after(Predecessor from) {
  constexpr unsigned deepest = 4;
  const ValueId terminator = function_.terminator(block_), operand = function_[terminator].operands[0];
  if (function_[terminator].is(Opcode::Switch)) {
    const auto constant = function_.as_constant(value_on(from, operand, deepest));
    return constant ? std::optional(edge_taken(function_, terminator, *constant)) : std::nullopt;
  }
  Condition question = condition_of(function_, operand);
  question.left = value_on(from, question.left, deepest);
  question.right = value_on(from, question.right, deepest);
  if (question.predicate <= Predicate::NotEqual && function_.as_constant(question.right) == 0 &&
      function_[question.left].is(Opcode::Compare)) {
    const Condition inner = condition_of(function_, question.left);
    question = question.predicate == Predicate::NotEqual ? inner : inner.inverted();
  }
  const auto answer = decide(from, question);
  return answer ? std::optional<uint32_t>(!*answer) : std::nullopt;
}

void Threader::thread(BlockId block) {
  constexpr size_t most_copies = 8;
  const uint32_t largest = options_.optimizes_size() ? 1 : 8;
  const ValueId terminator = function_.terminator(block);
  const auto predecessors = flow_.predecessors(block);
  if (!function_[terminator].is(Opcode::Branch) && !function_[terminator].is(Opcode::Switch)) return;
  if (predecessors.size() < 2 || flow_.is_retreating(predecessors.back().block, block)) return;
  const uint32_t limit = largest + code_size(function_, terminator);
  if (code_size(function_, block, limit) > limit) return;

  block_ = block;
  SmallVector<std::pair<uint32_t, BlockId>, most_copies> copies;  // One for each edge that is taken.
  for (const Predecessor& from : predecessors) {
    const std::optional<uint32_t> edge = edge_after(from);
    if (!edge) continue;
    auto copy = std::find_if(copies.begin(), copies.end(), [&](const auto& each) { return each.first == *edge; });
    if (copy == copies.end()) {
      if (copies.size() == most_copies) continue;
      copy = copies.emplace(copies.end(), *edge, duplicator_.copy({&block, 1}, from.block));
      keep_only_edge(function_, copy->second, *edge);
    }
    edge_of(function_, from).target = copy->second;
  }
}

}  // namespace

bool thread_jumps(Function& function, Analyses& analyses, const PipelineOptions& options) {
  if (function.attributes.calls_returns_twice) return false;
  Threader threader(function, analyses.flow(), options);
  for (BlockId block : analyses.flow().reverse_postorder()) threader.thread(block);
  return threader.finish(analyses);
}

}  // namespace prism::ir
