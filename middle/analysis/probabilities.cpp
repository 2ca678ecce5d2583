#include "middle/analysis/probabilities.h"

#include <algorithm>

namespace prism::ir {
namespace {

constexpr float cold_weight = 0.001F;
constexpr float exit_weight = 0.08F;  ///< Against 1 for an edge that stays in the loop.
constexpr float fewest_iterations = 4, most_iterations = 200;

/// Joins two independent guesses at one event.
float combine(float one, float other) { return one * other / (one * other + (1 - one) * (1 - other)); }

/// Things are seldom equal, null or negative.
float guess_comparison(const Function& function, const Instruction& test) {
  if (!test.is(Opcode::Compare) && !test.is(Opcode::FloatCompare)) return 0.5F;
  const bool is_with_zero = function.as_constant(test.operands[1]) == 0;
  switch (test.predicate()) {
    case Predicate::Equal:
    case Predicate::NotEqual: {
      const float equal = !is_with_zero ? 0.34F : function[test.operands[0]].is(Opcode::And) ? 0.5F : 0.45F;
      return test.predicate() == Predicate::Equal ? equal : 1 - equal;
    }
    case Predicate::Less:
    case Predicate::LessEqual: return is_with_zero ? 0.36F : 0.5F;
    case Predicate::Greater:
    case Predicate::GreaterEqual: return is_with_zero ? 0.64F : 0.5F;
    case Predicate::FloatNotOrdered: return 0.05F;
    case Predicate::FloatOrdered: return 0.95F;
    default: return 0.5F;
  }
}

}  // namespace

Probabilities::Probabilities(const Function& function, Analyses& analyses)
    : function_(function), flow_(analyses.flow()), loops_(analyses.loops()), nodes_(function.block_count()) {
  find_cold_blocks();
  for (BlockId block : flow_.reverse_postorder()) weigh_edges(block);
  spread_frequencies();
}

void Probabilities::find_cold_blocks() {
  const auto order = flow_.reverse_postorder();
  for (size_t index = order.size(); index-- > 0;) {
    Node& node = nodes_[order[index]];
    const auto& edges = function_[order[index]].edges;
    node.is_cold = !edges.empty() &&
                   std::all_of(edges.begin(), edges.end(), [&](const Edge& edge) { return is_cold(edge.target); });
    for (ValueId value : function_.instructions(order[index])) {
      const Instruction& instruction = function_[value];
      node.has_call |= instruction.is(Opcode::Call);
      node.is_cold |=
          instruction.is(Opcode::Unreachable) || (instruction.is(Opcode::Call) && instruction.has(flag::Cold));
    }
  }
  // Where the function is cold from its entry on, that says nothing about one block against another.
  if (is_cold(order[0])) {
    for (BlockId block : order) nodes_[block].is_cold = false;
  }
  for (BlockId block : order.subspan(1)) {
    const auto predecessors = flow_.predecessors(block);
    nodes_[block].is_cold |= std::all_of(predecessors.begin(), predecessors.end(), [&](const Predecessor& from) {
      const Instruction& terminator = function_[function_.terminator(from.block)];
      if (flow_.is_retreating(from.block, block)) return loops_.is_header(block);
      const Likelihood against = from.edge == 0 ? Likelihood::Unlikely : Likelihood::Likely;
      // A loop is left at last, however unlikely each exit is.
      const bool is_exit = loops_.depth(block) < loops_.depth(from.block);
      return is_cold(from.block) || (terminator.is(Opcode::Branch) && terminator.likelihood() == against && !is_exit);
    });
  }
}

float Probabilities::guess_first_edge(BlockId block) const {
  const Instruction& branch = function_[function_.terminator(block)];
  if (branch.likelihood() != Likelihood::Unknown) return branch.likelihood() == Likelihood::Likely ? 0.98F : 0.02F;
  const Instruction& test = function_[branch.operands[0]];
  float probability = guess_comparison(function_, test);
  for (uint32_t edge = 0; edge < 2; ++edge) {
    const auto lean = [&](float towards) { probability = combine(probability, edge == 0 ? towards : 1 - towards); };
    const BlockId target = function_[block].edges[edge].target;
    if (flow_.predecessors(target).size() == 1 && nodes_[target].has_call) lean(0.4F);
    const auto& onward = function_[target].edges;
    const BlockId next = onward.size() == 1 ? onward[0].target : target;
    if (loops_.is_header(next) && !loops_.contains(loops_.loop_of(next), block)) lean(0.7F);
  }
  return probability;
}

void Probabilities::weigh_edges(BlockId block) {
  const auto& edges = function_[block].edges;
  const size_t first = nodes_[block].first_edge = edges_.size();
  edges_.resize(first + edges.size(), 1);
  if (edges.size() < 2) return;
  if (function_[function_.terminator(block)].is(Opcode::Branch)) {
    edges_[first] = guess_first_edge(block);
    edges_[first + 1] = 1 - edges_[first];
  }
  const LoopId loop = loops_.loop_of(block);
  float total = 0;
  for (size_t index = 0; index < edges.size(); ++index) {
    float& weight = edges_[first + index];
    if (is_cold(edges[index].target)) weight *= cold_weight;
    if (loop && !loops_.contains(loop, edges[index].target)) weight *= exit_weight;
    total += weight;
  }
  for (size_t index = 0; index < edges.size(); ++index) edges_[first + index] /= total;
}

// Within a loop, frequencies are first counted for one run of its header. What then leaves the loop tells how often it
// repeats, and is shared out among the exits so that as much leaves as came in.
void Probabilities::spread_frequencies() {
  struct Exit {
    BlockId target;
    float amount;
  };
  struct LoopFlow {
    float entering = 1;  ///< In the parent's measure.
    float iterations = 1;
    std::vector<Exit> exits;
  };
  IdVector<LoopId, LoopFlow> flows(loops_.count());
  const auto send = [&](LoopId from, BlockId target, float amount) {
    if (from && !loops_.contains(from, target)) return flows[from].exits.push_back({target, amount});
    if (!from || target != loops_[from].header) nodes_[target].frequency += amount;
  };
  const auto order = loops_.order();
  nodes_[order[0]].frequency = 1;
  for (uint32_t place = 0; place < order.size(); ++place) {
    const BlockId block = order[place];
    LoopId loop = loops_.loop_of(block);
    if (loops_.is_header(block)) flows[loop].entering = std::exchange(nodes_[block].frequency, 1);
    const float amount = frequency(block);
    for (uint32_t edge = 0; edge < function_[block].edges.size(); ++edge) {
      send(loop, function_[block].edges[edge].target, amount * of_edge(block, edge));
    }
    for (; loop && loops_[loop].first + loops_[loop].size == place + 1; loop = loops_[loop].parent) {
      float leaving = 1e-20F;
      for (const Exit& exit : flows[loop].exits) leaving += exit.amount;
      flows[loop].iterations = std::clamp(1 / leaving, fewest_iterations, most_iterations);
      for (const Exit& exit : std::exchange(flows[loop].exits, {})) {
        send(loops_[loop].parent, exit.target, flows[loop].entering * (exit.amount / leaving));
      }
    }
  }
  constexpr float least = 1e-6F, greatest = 1e12F;
  for (BlockId block : order) {
    const LoopId loop = loops_.loop_of(block);
    float scale = loop ? frequency(loops_[loop].header) : 1;
    if (loops_.is_header(block)) {
      const LoopId parent = loops_[loop].parent;
      scale = flows[loop].entering * flows[loop].iterations * (parent ? frequency(loops_[parent].header) : 1);
    }
    nodes_[block].frequency = std::clamp(scale * (loops_.is_header(block) ? 1 : frequency(block)), least, greatest);
  }
}

}  // namespace prism::ir
