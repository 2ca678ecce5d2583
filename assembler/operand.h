// The operands of machine instructions. An instruction is a row of a family's table and a span of these.
#pragma once

#include <cstdint>
#include <span>

#include "support/bits.h"
#include "support/check.h"
#include "support/id.h"

namespace prism::assembler {

/// A place in a chunk, numbered by that chunk.
using LabelId = Id<struct LabelTag>;
/// A family's physical register (`Reg::` in its generated header), below `max_registers`.
using RegisterId = uint8_t;
/// A family's relocation operator (`Modifier::`), such as %lo, @GOTPCREL or :lo12:. Zero is none.
using ModifierId = uint8_t;

constexpr unsigned max_registers = 128;

enum class OperandKind : uint8_t {
  None,  ///< An optional register that is absent.
  Register,
  Immediate,
  Symbol,
  Label,
  SymbolDifference,  ///< symbol + addend - base label
  LabelDifference,   ///< label + addend - base label
  // The code generator replaces these before it encodes.
  VirtualRegister,
  Slot,
  Block,
};

struct Operand {
  OperandKind kind = OperandKind::None;
  ModifierId modifier = 0;
  uint8_t flags = 0;  ///< For the code generator; the assembler ignores it.
  uint8_t extra = 0;  ///< Likewise.
  uint32_t id = 0;    ///< The register, symbol, label, slot or block.
  int64_t value = 0;  ///< The immediate or the addend. A difference keeps its base label in the upper half.

  static constexpr Operand none() { return {}; }
  static constexpr Operand reg(RegisterId number) { return {.kind = OperandKind::Register, .id = number}; }
  static constexpr Operand immediate(int64_t number) { return {.kind = OperandKind::Immediate, .value = number}; }
  static constexpr Operand symbol(SymbolId target, int64_t addend = 0, ModifierId modifier = 0) {
    return {.kind = OperandKind::Symbol, .modifier = modifier, .id = target.index, .value = addend};
  }
  static constexpr Operand label(LabelId target, int64_t addend = 0, ModifierId modifier = 0) {
    return {.kind = OperandKind::Label, .modifier = modifier, .id = target.index, .value = addend};
  }

  /// This symbol or label as a distance from `base`. `x - (base + 4)` is `symbol(x, -4).minus(base)`.
  Operand minus(LabelId base) const {
    PRISM_CHECK(is_reference() && !is_difference() && fits_signed(value, 32));
    Operand difference = *this;
    difference.kind = is_symbol() ? OperandKind::SymbolDifference : OperandKind::LabelDifference;
    difference.value = static_cast<int64_t>(uint64_t{base.index} << 32 | zero_extend(value, 32));
    return difference;
  }

  constexpr bool is_none() const { return kind == OperandKind::None; }
  constexpr bool is_register() const { return kind == OperandKind::Register; }
  constexpr bool is_immediate() const { return kind == OperandKind::Immediate; }
  constexpr bool is_symbol() const { return kind == OperandKind::Symbol || kind == OperandKind::SymbolDifference; }
  constexpr bool is_label() const { return kind == OperandKind::Label || kind == OperandKind::LabelDifference; }
  constexpr bool is_reference() const { return is_symbol() || is_label(); }
  constexpr bool is_difference() const {
    return kind == OperandKind::SymbolDifference || kind == OperandKind::LabelDifference;
  }

  constexpr RegisterId register_id() const { return static_cast<RegisterId>(id); }
  constexpr SymbolId symbol_id() const { return SymbolId(id); }
  constexpr LabelId label_id() const { return LabelId(id); }
  constexpr int64_t addend() const { return is_difference() ? sign_extend(value, 32) : value; }
  /// The label that a difference subtracts, or none.
  constexpr LabelId base() const { return is_difference() ? LabelId(static_cast<uint64_t>(value) >> 32) : LabelId(); }

  friend constexpr bool operator==(const Operand&, const Operand&) = default;
};
static_assert(sizeof(Operand) == 16);

using Operands = std::span<const Operand>;

}  // namespace prism::assembler
