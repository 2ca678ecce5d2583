// Everything that shared code knows about a target. Each family derives from Target; backends/README.md tells in
// which order its parts are used. A target is constant once built, and all threads share it.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "assembler/machine.h"
#include "backends/codegen/machine/builder.h"
#include "backends/codegen/options.h"
#include "middle/ir/module.h"
#include "middle/passes/target_costs.h"

namespace prism::codegen {

class CallingConvention;
class Dialect;
class Legality;
class Selector;

struct Registers {
  Registers() { class_for_type.fill(assembler::no_class); }

  /// A legal type with no class, such as the x87's, keeps its values in slots.
  std::array<RegisterClassId, ir::type_count> class_for_type;
  /// All that may be allocated, the most wanted first. The allocator knows what a callee-saved one costs.
  std::vector<RegisterId> allocation_order;
  RegisterSet callee_saved;  ///< With their parts and the registers that they make up. A call destroys all others.
  RegisterSet half_saved;    ///< Those of `callee_saved` of which only eight bytes are kept.
  RegisterSet stacked;       ///< Result registers that are pushed and popped, so that each must be read exactly once.
  RegisterSet fixed;         ///< Those that -ffixed- keeps from all use.
  bool widens_singles = false;  ///< Whether a register holds an f32 in the format of an f64.
  bool pairs_doubles = false;   ///< Whether a debugger may see an f64's register as two.
  RegisterId stack_pointer = 0;
  RegisterId exception_pointer = 0;  ///< Where the unwinder hands the exception to a landing pad.
  RegisterId frame_pointer = 0;      ///< Allocated like any other in a function that has none.
  /// Where a mode has fewer registers for a class than the shared table says: that class, and the one to use instead.
  RegisterClassId narrowed_class = assembler::no_class, narrowed_to = assembler::no_class;

  RegisterClassId class_for(Type type) const { return class_for_type[static_cast<unsigned>(type)]; }
  void set_class(Type type, RegisterClassId id) { class_for_type[static_cast<unsigned>(type)] = id; }
  /// Extends the allocation order by each group in turn.
  void allocate(std::initializer_list<RegisterSet> groups) {
    for (RegisterSet group : groups) {
      for (RegisterId reg : group) allocation_order.push_back(reg);
    }
  }
};

class Target {
 public:
  Target(const ir::Module& module, const Options& options)
      : facts(module.target), relocation_model(module.relocation_model), options(options) {}
  virtual ~Target() = default;

  const TargetFacts& facts;
  const ir::RelocationModel relocation_model;
  const Options& options;

  Registers registers;
  ir::TargetCosts costs;
  uint32_t stack_alignment = 16;
  uint32_t function_alignment = 4;
  bool has_thread_stack_guard = false;   ///< Whether it selects `stack_guard`; if not, __stack_chk_guard is read.
  bool text_has_relative_frames = true;  ///< Whether GNU as takes a PC-relative `.cfi_personality` and `.cfi_lsda`.
  uint32_t loop_alignment = 1;           ///< Of hot inner loops, unless size comes first.

  virtual const assembler::Machine& machine() const = 0;
  virtual const CallingConvention& convention() const = 0;
  virtual const Legality& legality() const = 0;
  virtual std::unique_ptr<Dialect> make_dialect() const = 0;

  // Selection and allocation.

  virtual std::unique_ptr<Selector> make_selector(MachineFunction& function) const = 0;
  /// Another form of `instruction` that reads its operand number `index` from a spill slot, if there is one. Where
  /// that operand is a tied def, the form updates the slot in place.
  virtual std::optional<Instruction> fold_reload(MachineFunction& /*function*/, const Instruction& /*instruction*/,
                                                 unsigned /*index*/, SlotId /*slot*/) const {
    return {};
  }

  // After allocation. Nothing that is added within the body of a function may change the flags.

  /// Chooses `saves`, `size`, `locals_offset` and `frame_pointer_offset` of the function's frame.
  virtual void plan_frame(MachineFunction& function) const = 0;
  /// Whether the prologue and the epilogue may stand amid code that uses the registers `busy`, and that code may run
  /// without the frame. It is also asked before the frame is planned, to learn whether there is any hope.
  virtual bool can_shrink_wrap(const MachineFunction& /*function*/, RegisterSet /*busy*/) const { return true; }
  /// What must stand at the function's very start, wherever the prologue goes.
  virtual void emit_entry(MachineBuilder& /*out*/) const {}
  /// Both describe each step for the unwinder. An epilogue goes before each instruction that has the property Return,
  /// which it may replace, and before each Jump out of the frame: it appends `exit` or its substitute itself. The
  /// unwinder's state is restored after it.
  virtual void emit_prologue(MachineBuilder& out) const = 0;
  virtual void emit_epilogue(MachineBuilder& out, const Instruction& exit) const = 0;
  /// Between two different registers, or a register and a slot. Only a type with no class goes from slot to slot.
  /// What it emits is expanded in turn, so it may name slots and pseudo-instructions.
  virtual void emit_copy(MachineBuilder& out, Operand to, Operand from, Type type) const = 0;
  /// Is given each pseudo-instruction and each instruction that names a slot, with all of its operands. Emits what
  /// replaces it, which is not expanded again, or returns false to leave a pseudo-instruction for `encode_pseudo`.
  virtual bool expand(MachineBuilder& out, RowId row, Operands operands) const = 0;
  /// Makes a conditional branch go when it did not. Returns false if it cannot.
  virtual bool invert_branch(MachineFunction& function, Instruction& branch) const = 0;
  /// The last changes, such as shorter forms and delay slots. Blocks fall through, and jumps are the machine's own.
  virtual void finish(MachineFunction& /*function*/) const {}

  // Encoding.

  /// For what needs the chunk itself: literals, hints for the linker, tables within the code. Blocks are labels now.
  virtual void encode_pseudo(MachineFunction& function, RowId row, Operands operands) const;
  /// After the code. Unless overridden, a table is in read-only data and holds 32-bit distances from its own start.
  virtual void encode_jump_table(MachineFunction& function, const JumpTable& table) const;
  /// Adds what lets exceptions pass through the function and returns true, if the ABI has a table other than .eh_frame.
  virtual bool encode_unwind_table(MachineFunction& /*function*/) const { return false; }
  /// How DWARF gives the offset of a thread-local symbol within its module's block, if it can.
  virtual std::optional<Operand> debug_tls_offset(SymbolId /*symbol*/) const { return {}; }
};

}  // namespace prism::codegen
