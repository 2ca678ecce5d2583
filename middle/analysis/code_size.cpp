#include "middle/analysis/code_size.h"

#include <algorithm>

namespace prism::ir {

uint32_t code_size(const Function& function, ValueId value) {
  using enum Opcode;
  const Instruction& instruction = function[value];
  switch (instruction.opcode) {
    case Result:
    case Truncate:
    case PointerToInteger:
    case IntegerToPointer:
    case LifetimeStart:
    case LifetimeEnd:
    case IsConstant:
    case ObjectSize:
    case VaPackLength:
    case Jump:
    case Return:
    case Unreachable: return 0;
    case PointerAdd: return function.is_constant(instruction.operands[1]) ? 0 : 1;
    case Call: return 1 + function.operands(value).size();
    case MemoryCopy:
    case MemoryMove:
    case MemorySet: return 4;
    case VaArgument: return 8;
    case Switch: return 3 + function[function.block_of(value)].edges.size();
    case Assembly: {
      const std::string& text = function.assemblies[instruction.assembly()].text;
      return 1 + std::count_if(text.begin(), text.end(), [](char each) { return each == '\n' || each == ';'; });
    }
    default: return 1;
  }
}

uint32_t code_size(const Function& function, BlockId block, uint32_t limit) {
  uint32_t size = 0;
  for (ValueId value : function.instructions(block)) {
    size += code_size(function, value);
    if (size > limit) break;
  }
  return size;
}

uint32_t code_size(const Function& function) {
  uint32_t size = 0;
  for (BlockId block : function.blocks()) size += code_size(function, block);
  return size;
}

}  // namespace prism::ir
