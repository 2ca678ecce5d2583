#include "middle/analysis/counters.h"

#include <algorithm>

namespace prism::ir {

SmallVector<Counter, 4> find_counters(const Function& function, Analyses& analyses, LoopId loop) {
  constexpr size_t most_counters = 8;
  const BlockId header = analyses.loops()[loop].header;
  const auto predecessors = analyses.flow().predecessors(header);
  const ValueList& parameters = function[header].parameters;
  SmallVector<Counter, 4> counters;
  for (size_t index = 0; index < parameters.size() && counters.size() < most_counters; ++index) {
    const auto argument = [&](const Predecessor& from) {
      return function.resolve(edge_of(function, from).arguments[index]);
    };
    const ValueId next = argument(predecessors[1]);
    const Instruction& sum = function[next];
    if ((!sum.is(Opcode::Add) && !sum.is(Opcode::PointerAdd)) || sum.operands[0] != parameters[index]) continue;
    const auto step = function.as_constant(sum.operands[1]);
    if (step && std::all_of(predecessors.begin() + 2, predecessors.end(),
                            [&](const Predecessor& from) { return argument(from) == next; })) {
      counters.push_back({parameters[index], argument(predecessors[0]), next, *step});
    }
  }
  return counters;
}

}  // namespace prism::ir
