// Unwind information: turns a function's frame directives into an entry of .eh_frame or .debug_frame.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assembler/chunk.h"

namespace prism::assembler {

class Object;

/// The CFA is the stack pointer at the call site. Registers have their DWARF numbers.
enum class FrameOperation : uint8_t {
  DefineCfa,          ///< CFA = reg + offset
  DefineCfaRegister,  ///< CFA = reg + the same offset
  DefineCfaOffset,    ///< CFA = the same register + offset
  SavedAt,            ///< reg is saved at CFA + offset
  SavedIn,            ///< reg is saved in the register numbered `offset`
  Restore,            ///< reg is as on entry
  SameValue,
  Undefined,
  RememberState,
  RestoreState,
  CfaExpression,          ///< CFA = expression
  SavedAtExpression,      ///< reg is saved at the address that the expression gives
  Escape,                 ///< `expression` holds ready-made call frame instructions
  AdjustCfaOffset,        ///< CFA = the same register + the same offset + offset
  SavedAtRegisterOffset,  ///< reg is saved at the CFA's register + offset
};

/// Holds from its label on, so the label follows the instruction that makes it true.
struct FrameDirective {
  LabelId label;
  FrameOperation operation;
  uint16_t reg = 0;
  int64_t offset = 0;
  std::vector<uint8_t> expression;
};

enum class FrameSection : uint8_t { EhFrame, DebugFrame };

/// What sets the entry of handwritten code apart from that of compiled code.
struct FrameTraits {
  /// An address, with the DW_EH_PE_* that it is stored in.
  struct Pointer {
    Operand target;
    uint8_t encoding = 0;
  };
  Pointer personality, language_data;
  std::optional<uint16_t> return_address;
  bool is_signal_frame = false;
  bool is_simple = false;  ///< Whether it starts with no rules at all.
  std::string letters;     ///< The family's own, for the augmentation.
};

/// Adds the entry for the code from `start` to `end`, which is laid out. The directives are in address order.
void add_frame_entry(Chunk& chunk, FrameSection section, LabelId start, LabelId end,
                     std::span<const FrameDirective> directives, const FrameTraits& traits = {});

/// Puts the common entry, to which all others point, at the start of each frame section that is in use.
/// `Object::write` calls it.
void add_common_frame_entries(Object& object);

}  // namespace prism::assembler
