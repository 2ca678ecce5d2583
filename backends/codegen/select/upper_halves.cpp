#include "backends/codegen/select/upper_halves.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace prism::codegen {

using ir::Opcode;
using ir::ValueId;

bool UpperHalves::is_zero(ValueId value) {
  if (!function_[value].is(Opcode::Parameter)) return is_computed_in_32_bits(value);
  if (is_unclean_.empty()) find_unclean_parameters();
  return !is_unclean_[value];
}

ValueId UpperHalves::holder_of(ValueId value) {
  const ValueId operand = function_[value].operands[0];
  switch (function_[value].opcode) {
    case Opcode::Truncate: return operand;
    case Opcode::ZeroExtend: return is_zero(operand) ? operand : value;
    case Opcode::SignExtend: return is_non_negative(operand) ? operand : value;
    default: return value;
  }
}

bool UpperHalves::is_non_negative(ValueId value) const {
  const ir::Instruction& instruction = function_[value];
  switch (instruction.opcode) {
    case Opcode::LoadUnsigned8:
    case Opcode::LoadUnsigned16:
    case Opcode::Compare:
    case Opcode::FloatCompare: return true;
    case Opcode::And: return function_.as_constant(instruction.operands[1]).value_or(-1) >= 0;
    case Opcode::ShiftRightUnsigned: return function_.as_constant(instruction.operands[1]).value_or(0) % 32 != 0;
    default: return false;
  }
}

bool UpperHalves::is_computed_in_32_bits(ValueId value) const {
  switch (const Opcode opcode = function_[value].opcode) {
    case Opcode::Undefined:
    case Opcode::Result:
    case Opcode::Truncate:
    case Opcode::LowHalf:
    case Opcode::HighHalf: return false;
    default: return !ir::is_atomic(opcode);
  }
}

void UpperHalves::find_unclean_parameters() {
  is_unclean_.assign(function_.value_count(), false);
  std::vector<ValueId> waiting;
  const auto mark = [&](ValueId parameter) {
    if (!is_unclean_[parameter]) waiting.push_back(parameter);
    is_unclean_[parameter] = true;
  };

  std::vector<std::pair<ValueId, ValueId>> flows;  // From one parameter to another.
  for (ValueId parameter : function_[function_.entry()].parameters) mark(parameter);
  for (ir::BlockId block : function_.blocks()) {
    for (const ir::Edge& edge : function_[block].edges) {
      for (size_t index = 0; index < edge.arguments.size(); ++index) {
        const ValueId argument = edge.arguments[index];
        const ValueId parameter = function_[edge.target].parameters[index];
        if (function_.type_of(argument) != ir::Type::I32) continue;
        if (function_[argument].is(Opcode::Parameter)) {
          flows.emplace_back(argument, parameter);
        } else if (!is_computed_in_32_bits(argument)) {
          mark(parameter);
        }
      }
    }
  }

  std::sort(flows.begin(), flows.end());
  while (!waiting.empty()) {
    const ValueId from = waiting.back();
    waiting.pop_back();
    auto flow = std::lower_bound(flows.begin(), flows.end(), std::pair(from, ValueId(0)));
    for (; flow != flows.end() && flow->first == from; ++flow) mark(flow->second);
  }
}

}  // namespace prism::codegen
