// Functions that are encoded only at the end of the file, when the names of symbols are final: those with assembly
// text, and under -S all of them. Everything before encoding has been done in their own tasks.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "backends/backend.h"
#include "backends/codegen/assembly/function_text.h"

namespace prism::codegen {

struct DeferredFunction {
  DeferredFunction(const ir::Function& original, const Target& target);

  ir::Function source;
  assembler::Chunk chunk;
  MachineFunction function;
  std::optional<FunctionText> text;
};

bool is_deferred(const ir::Function& function, const Options& options);

/// Assembles the file's own text, and encodes the deferred functions. It must live until the object is written.
class DeferredEncoder {
 public:
  /// Fills in `CompiledFunction` from the machine code.
  using Encode = std::function<void(MachineFunction&, FunctionText*, CompiledFunction&)>;

  /// All symbols of the module are declared in `object`.
  DeferredEncoder(const ir::Module& module, const Target& target, const assembler::TextOptions& options,
                  const std::function<bool(SymbolId)>& is_needed, assembler::Object& object, Diagnostics& diagnostics);

  void run(std::span<CompiledFunction> functions, const Encode& encode, const assembler::ParallelFor& parallel_for);
  /// Under -S: the family's header and the file's own text.
  std::string preamble() const;

 private:
  bool start(CompiledFunction& function, uint64_t first_number, bool may_use_macros) const;
  void complete(CompiledFunction& function, assembler::InlineAssembler* assembler, const Encode& encode);
  void report(assembler::InlineAssembler& assembler) const;

  const ir::Module& module_;
  const Target& target_;
  const assembler::TextOptions& options_;
  Diagnostics& diagnostics_;
  const FileText file_;
  /// Under -S, what the texts add to an object is not wanted.
  std::optional<assembler::Object> discarded_;
  std::optional<assembler::InlineAssembler> shared_;
};

}  // namespace prism::codegen
