// The back end as the driver sees it: functions go in one at a time on any thread, and an object comes out.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/object.h"
#include "backends/codegen/options.h"
#include "middle/ir/module.h"
#include "middle/ir/signature.h"
#include "middle/passes/target_costs.h"

namespace prism {

class Diagnostics;
class SourceManager;

namespace assembler {
struct TextOptions;
}

namespace debug {
struct FunctionInfo;
}

namespace codegen {

struct DeferredFunction;
class FunctionText;
class Helpers;
class Landings;
class MachineFunction;
class StackProtection;
struct StackUsage;
class Target;

/// Each family has one, as `FAMILY::make_target` in backends/FAMILY/target.h. It adds the symbols of its helper
/// functions to the module, so it runs before the parser does.
using TargetFactory = std::unique_ptr<Target> (*)(ir::Module& module, const Options& options);

struct CompiledFunction {
  struct Call {
    SymbolId callee;
    SourceLocation location;
  };

  SymbolId symbol;
  assembler::Chunk chunk;
  assembler::PieceId code;
  std::vector<Call> calls;                     ///< The direct ones.
  std::shared_ptr<debug::FunctionInfo> debug;  ///< Under -g.
  std::shared_ptr<StackUsage> stack_usage;     ///< Under -fstack-usage.
  std::shared_ptr<DeferredFunction> deferred;  ///< Its machine code, if that is still to be encoded.
  assembler::RegisterSet allocated;            ///< The registers that it writes, but for the fixed ones.
  bool has_debug_frame = false;                ///< Whether its unwind information is in .debug_frame.
  std::string listing;                         ///< What -print-after or -stop-after shows.
};

class Backend {
 public:
  Backend(TargetFactory make_target, ir::Module& module, Options options, const SourceManager& sources,
          Diagnostics& diagnostics);
  ~Backend();

  const ir::Classifier& classifier() const;
  const ir::TargetCosts& costs() const;
  const assembler::Machine& machine() const;
  /// Whether -print-after and -stop-after may name this pass of the back end.
  static bool has_pass(std::string_view name);

  /// Any thread may call this, and it reads no symbol unless a listing is asked for. It spoils `function`.
  CompiledFunction compile(ir::Function& function) const;

  /// After the end of the file: adds the data that `is_needed`, and the debug information,
  /// and writes the file, which under -S is text. `functions` are in source order. Gives nothing if it reported an
  /// error.
  std::vector<uint8_t> finish(std::vector<CompiledFunction> functions, const std::function<bool(SymbolId)>& is_needed,
                              const assembler::TextOptions& text_options,
                              const assembler::ParallelFor& parallel_for) const;

 private:
  void encode_function(MachineFunction& function, FunctionText* text, CompiledFunction& compiled) const;
  void check_global_registers(std::span<const CompiledFunction> functions) const;

  ir::Module& module_;
  const Options options_;
  const SourceManager& sources_;
  Diagnostics& diagnostics_;
  std::unique_ptr<Target> target_;
  std::unique_ptr<Helpers> helpers_;
  std::unique_ptr<Landings> landings_;
  std::unique_ptr<StackProtection> protection_;
};

}  // namespace codegen
}  // namespace prism
