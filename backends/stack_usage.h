// What -fstack-usage tells of each function: a line of the .su file, and a record in the object for --stack-report.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backends/backend.h"

namespace prism::codegen {

class MachineFunction;

/// It is not loaded, and the linker joins those of all objects. Its lines are:
///
///     unit FILE
///     function BYTES FLAGS NAME       FLAGS is `-` and any of: Local, Weak, Dynamic, calls Indirectly (by initial)
///     call NAME                       a callee of the function above
///     jump NAME                       one that runs after the function has given up its frame
inline constexpr std::string_view stack_usage_section = ".prismcc.stack";

struct StackUsage {
  struct Call {
    SymbolId callee;
    bool is_jump = false;
    auto operator<=>(const Call&) const = default;
  };

  SymbolId function;
  SourceLocation location;
  uint64_t bytes = 0;  ///< Below the caller's stack pointer.
  bool is_dynamic = false;
  bool calls_indirectly = false;
  std::vector<Call> calls;  ///< Each once, with those of helper functions.
};

/// Of a function whose frame is laid out.
StackUsage measure_stack_usage(const MachineFunction& function);

/// In gcc's format: `FILE:LINE:COLUMN:NAME <tab> BYTES <tab> static|dynamic`.
std::string describe_stack_usage(const StackUsage& usage, const ir::Module& module, const SourceManager& sources);

assembler::Chunk record_stack_usage(std::span<const CompiledFunction> functions, std::string_view unit,
                                    const ir::Module& module, const assembler::Machine& machine);

}  // namespace prism::codegen
