// What a target says about calls: where each argument and the result travel, and how a va_list finds them.
//
// A value travels in pieces. On 32-bit ARM, the 14-byte struct in `f(int, int, struct { short a[7]; })` has three:
//
//   bytes 0 to 3 in r2,  bytes 4 to 7 in r3,  bytes 8 to 13 at offset 0 of the argument area
//
// `assign` finds the pieces, and is all that callers, callees, `va_arg` and calls of helpers need.
#pragma once

#include <cstdint>
#include <optional>

#include "middle/ir/builder.h"
#include "middle/ir/signature.h"
#include "support/bits.h"
#include "support/small_vector.h"

namespace prism::codegen {

/// Some bytes of a value, and the register or the stack that carries them.
struct Piece {
  static constexpr uint8_t no_register = 0xff;

  /// What is put in the register or on the stack; `void` for an aggregate's bytes on the stack. A scalar is converted:
  /// an integer is extended, a float is widened to another float, and the bits are kept between the two kinds.
  ir::Type type = ir::Type::Void;
  uint8_t reg = no_register;
  bool is_zero_extended = false;   ///< Where `type` is a wider integer than the scalar. Otherwise its sign extends it.
  bool is_left_justified = false;  ///< Where an aggregate's bytes do not fill `type`: they are its most significant.
  bool is_duplicate = false;  ///< Another piece has these bytes too. The sender fills both; the receiver reads that.
  uint64_t offset = 0;        ///< In the value as it lies in memory. A scalar is cut only into halves or quarters.
  uint64_t size = 0;
  uint64_t stack_offset = 0;  ///< From the start of the argument area.

  bool is_on_stack() const { return reg == no_register; }
  bool operator==(const Piece&) const = default;

  static Piece in_register(unsigned reg, ir::Type type, uint64_t offset, uint64_t size) {
    return {.type = type, .reg = static_cast<uint8_t>(reg), .offset = offset, .size = size};
  }
  static Piece on_stack(uint64_t stack_offset, ir::Type type, uint64_t offset, uint64_t size) {
    return {.type = type, .offset = offset, .size = size, .stack_offset = stack_offset};
  }
};

/// Where one argument or the result travels. Bytes that no piece covers are padding.
struct Placement {
  SmallVector<Piece, 2> pieces;
  /// The one piece is an address: of the caller's copy of an argument, or of the memory that is to take the result.
  bool is_by_reference = false;

  bool operator==(const Placement&) const = default;
};

/// Everything about one call.
struct Assignment {
  Placement result;
  SmallVector<Placement, 6> arguments;
  uint64_t stack_size = 0;       ///< Of the argument area, with any home or save area that the caller owes the callee.
  uint32_t stack_alignment = 1;  ///< What the area's start needs, if that may be more than the stack always has.
  uint32_t popped_size = 0;      ///< What the callee takes off the stack.
  std::optional<uint8_t> result_address_register;  ///< Where the callee hands back the address of its result.
  std::optional<uint8_t> float_count_register;     ///< Where the caller says how many `float_registers` it used.

  // What the arguments used up: where a variadic function's unnamed ones begin.
  unsigned integer_registers = 0;
  unsigned float_registers = 0;
  uint64_t next_stack_offset = 0;

  /// Adds room to the argument area, and gives its offset.
  uint64_t take_stack(uint64_t size, uint32_t alignment) {
    const uint64_t offset = align_up(stack_size, alignment);
    stack_size = next_stack_offset = offset + size;
    return offset;
  }
};

/// Where a function that uses `va_start` stores the registers that may hold unnamed arguments.
struct RegisterSaveArea {
  ir::Slot slot;                     ///< A Local one, or an Incoming one that adjoins the stack arguments.
  SmallVector<Piece, 16> registers;  ///< Each with its `offset` in the slot.
};

/// What `va_start` puts in a list.
struct VariadicFrame {
  const Assignment& named;
  ir::ValueId save_area;        ///< The address of the RegisterSaveArea; the next, if that is empty.
  ir::ValueId stack_arguments;  ///< The address of the incoming argument area, plus `next_stack_offset`.
};

/// Where `va_arg` finds some bytes of its value.
struct VaSource {
  ir::ValueId address;
  uint32_t alignment = 1;
  uint64_t offset = 0;  ///< In the value.
  uint64_t size = 0;
};
using VaSources = SmallVector<VaSource, 4>;

/// Registers have the assembler's numbers. All functions are pure, so any thread may call them.
class CallingConvention : public ir::Classifier {
 public:
  struct Traits {
    uint32_t stack_alignment = 16;  ///< Of the argument area's start, at every call.
    /// Whether the receiver may rely on a char or a short having been extended. The sender extends it in any case.
    bool narrow_arguments_are_extended = true;
    bool narrow_results_are_extended = true;
  };

  explicit CallingConvention(const Traits& traits) : traits(traits) {}

  const Traits traits;

  virtual Assignment assign(const ir::Signature& signature) const = 0;

  // Unless a convention says otherwise, no register is saved, and a va_list is a pointer that runs from the save area
  // on over the stack arguments. It steps in words, and gives each value its `argument_alignment`.

  virtual RegisterSaveArea save_area(const Assignment& named) const;
  /// `list` is the address of a va_list, as in the next. Neither may add blocks.
  virtual void start_list(ir::Builder& builder, ir::ValueId list, const VariadicFrame& frame) const;
  /// Steps the list over one value. `placement` is what the value would get as the only argument of a call, and an
  /// unnamed one. For a value that is passed by reference, this is asked about the pointer.
  virtual VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                 const Placement& placement) const;

  /// Asked about a call in tail position that passes nothing on the stack. `callee` is a symbol or a computed address.
  virtual bool allows_tail_call(const ir::Function& /*caller*/, const ir::Instruction& /*callee*/,
                                const Assignment& /*call*/) const {
    return true;
  }
};

}  // namespace prism::codegen
