// The parts from which each convention builds its `va_start` and `va_arg`.
//
// `va_arg` has no branches: where a value may be in a saved register or on the stack, Selects pick its address.
#pragma once

#include "backends/codegen/abi/calling_convention.h"

namespace prism::codegen {

/// Adds `count` consecutive registers to the area, side by side from `offset` on.
void save_registers(RegisterSaveArea& area, unsigned first_register, unsigned count, ir::Type type, uint64_t offset);

/// For a convention whose list is one pointer: the area for `count` registers of a word, at `offset` from the incoming
/// arguments, where they form one row with those on the stack.
RegisterSaveArea adjoining_save_area(unsigned first_register, unsigned count, int64_t offset, uint32_t word_size);

/// One member of a va_list.
class ListField {
 public:
  /// `size` is that of an integer; 0 stands for a pointer.
  ListField(ir::Builder& builder, ir::ValueId list, unsigned offset, unsigned size = 0)
      : builder_(builder), address_(builder.offset(list, offset)), size_(size) {}

  ir::ValueId load() const;
  void store(ir::ValueId value) const;
  void store(int64_t value) const { store(builder_.constant(ir::Type::I32, value)); }

  /// Takes `size` bytes, padded to whole words, at the next multiple of `alignment` from where this pointer points,
  /// and returns their address. If `unless` is given, the pointer stays as it is where that is not 0.
  VaSource take(uint64_t size, uint32_t alignment, ir::ValueId unless = {}) const;

 private:
  ir::Builder& builder_;
  ir::ValueId address_;
  unsigned size_;
};

/// `pointer` plus a signed i32.
ir::ValueId advance(ir::Builder& builder, ir::ValueId pointer, ir::ValueId bytes);
/// An integer rounded up to a power of two.
ir::ValueId round_up(ir::Builder& builder, ir::ValueId value, uint32_t alignment);

/// The bytes of `piece`: at `saved`, in the save area, if `is_in_registers`; else within the value `on_stack`.
VaSource saved_or_on_stack(ir::Builder& builder, ir::ValueId is_in_registers, ir::ValueId saved,
                           const VaSource& on_stack, const Piece& piece);

}  // namespace prism::codegen
