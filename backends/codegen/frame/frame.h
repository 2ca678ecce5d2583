// A function's stack frame.
//
//             | stack arguments    |  Incoming slots, at their offsets from the CFA
//      CFA -> +--------------------+  the stack pointer at the call
//             | reserved           |  Incoming slots with negative offsets
//             | saved registers    |  the target's business, with the return address and the frame pointer
//             | locals and spills  |  small ones lowest
//             | (stack_allocate)   |
//       SP -> | outgoing arguments |  Outgoing slots, at their offsets from the stack pointer
//
// The stack pointer moves only in the prologue, the epilogues and for stack_allocate. No frame is realigned: the
// legalizer has enlarged the over-aligned slots.
#pragma once

#include <cstdint>
#include <vector>

#include "assembler/operand.h"
#include "assembler/register_set.h"
#include "middle/ir/ids.h"

namespace prism::codegen {

struct Frame {
  // Known before selection.
  bool has_dynamic_allocation = false;
  bool has_frame_pointer = false;
  bool reads_return_address = false;
  uint64_t outgoing_size = 0;  ///< Aligned as the stack is, so that stack_allocate gives SP plus this.
  uint32_t reserved_size = 0;
  assembler::RegisterSet fixed;  ///< Never allocated or saved: global register variables, and what -ffixed- names.

  // Known after allocation.
  uint32_t first_spill_slot = 0;   ///< No pointer leads to the slots from this one on.
  bool has_calls = false;          ///< Tail calls do not count.
  assembler::RegisterSet written;  ///< Each register that the code names as written, or that overlaps one.
  uint64_t locals_size = 0;
  uint32_t locals_alignment = 1;

  // Chosen by `Target::plan_frame`.
  struct Save {
    assembler::RegisterId reg;
    int32_t offset;       ///< From the CFA.
    bool is_own = false;  ///< It keeps the function's own value through calls, and not its caller's.
  };
  std::vector<Save> saves;
  /// The CFA less the stack pointer, after the prologue. While a block outside the frame is expanded, it is that
  /// distance there.
  int64_t size = 0;
  int64_t locals_offset = 0;         ///< From the CFA to the lowest local.
  int64_t frame_pointer_offset = 0;  ///< From the CFA to where the frame pointer points.

  IdVector<ir::SlotId, int64_t> slot_offsets;  ///< From the CFA, or `unused_slot`.
  static constexpr int64_t unused_slot = INT64_MIN;

  /// The range of the function's `frame_directives` that a prologue made.
  uint32_t first_prologue_directive = 0, prologue_directive_count = 0;
};

/// Where a slot is, for an instruction in the body of the function.
struct FrameAddress {
  assembler::RegisterId base;
  int64_t offset;
};

class MachineFunction;

/// Fills in what is known before selection.
void survey_frame(MachineFunction& function);
/// After allocation: places the slots, and has the target plan the rest.
void lay_out_frame(MachineFunction& function);
/// The address that a Slot operand stands for.
FrameAddress address_of(const MachineFunction& function, const assembler::Operand& slot);

}  // namespace prism::codegen
