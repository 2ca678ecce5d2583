#include "backends/stack_usage.h"

#include <algorithm>

#include "backends/codegen/machine/function.h"
#include "support/source_manager.h"
#include "support/text.h"

namespace prism::codegen {

StackUsage measure_stack_usage(const MachineFunction& function) {
  const ir::Function& source = function.source;
  const Frame& frame = function.frame;
  // A function that calls none may keep its locals below the stack pointer.
  const int64_t bytes = std::max(frame.size, frame.locals_size == 0 ? 0 : -frame.locals_offset);
  StackUsage usage{source.symbol, source.position.location, static_cast<uint64_t>(bytes), frame.has_dynamic_allocation};
  for (ValueId value : source.values()) {
    if (!source[value].is(ir::Opcode::Call) || !source.block_of(value)) continue;
    const ir::Instruction& callee = source[source.operands(value)[0]];
    if (callee.is(ir::Opcode::SymbolAddress)) {
      usage.calls.push_back({callee.symbol(), source[value].has(ir::flag::Tail)});
    } else {
      usage.calls_indirectly = true;
    }
  }
  std::ranges::sort(usage.calls);
  usage.calls.erase(std::unique(usage.calls.begin(), usage.calls.end()), usage.calls.end());
  return usage;
}

std::string describe_stack_usage(const StackUsage& usage, const ir::Module& module, const SourceManager& sources) {
  const SourcePosition position = sources.position(usage.location);
  return concat(sources.file_name(position.file ? position.file : FileId(0)), ':', position.line, ':', position.column,
                ':', module.symbols[usage.function].name, '\t', usage.bytes,
                usage.is_dynamic ? "\tdynamic\n" : "\tstatic\n");
}

assembler::Chunk record_stack_usage(std::span<const CompiledFunction> functions, std::string_view unit,
                                    const ir::Module& module, const assembler::Machine& machine) {
  std::string text = concat("unit ", unit, '\n');
  for (const CompiledFunction& function : functions) {
    const StackUsage* usage = function.stack_usage.get();
    const ir::Symbol& symbol = module.symbols[usage->function];
    append(text, "function ", usage->bytes, " -", symbol.is_local() ? "L" : "",
           symbol.linkage == ir::Linkage::Weak ? "W" : "", usage->is_dynamic ? "D" : "",
           usage->calls_indirectly ? "I" : "", ' ', symbol.name, '\n');
    for (const StackUsage::Call& call : usage->calls)
      append(text, call.is_jump ? "jump " : "call ", module.symbols[call.callee].name, '\n');
  }
  assembler::Chunk chunk(machine);
  chunk.open({.name = std::string(stack_usage_section)});
  chunk.add_bytes({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
  return chunk;
}

}  // namespace prism::codegen
