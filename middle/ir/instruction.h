// One IR instruction, in 16 bytes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "middle/ir/ids.h"
#include "middle/ir/opcode.h"
#include "middle/ir/type.h"

namespace prism::ir {

/// The bits of `Instruction::flags`. What a bit means depends on the opcode.
namespace flag {

// Add, Subtract, Multiply, Negate, ShiftLeft, Truncate.
inline constexpr uint8_t NoSignedWrap = 1 << 0;
// DivideSigned, DivideUnsigned: there is no remainder.
inline constexpr uint8_t Exact = 1 << 0;
// FloatMultiply: a sum or a difference may take the product unrounded.
inline constexpr uint8_t Fusable = 1 << 0;
// Loads, stores, MemoryCopy, MemoryMove, MemorySet.
inline constexpr uint8_t Volatile = 1 << 0;

// Call.
inline constexpr uint8_t NoReturn = 1 << 0;
inline constexpr uint8_t ReturnsTwice = 1 << 1;
inline constexpr uint8_t NoWrites = 1 << 2;  ///< A `pure` callee; with NoReads, a `const` one.
inline constexpr uint8_t NoReads = 1 << 3;
inline constexpr uint8_t Cold = 1 << 4;
/// The return that follows gives this call's result, and the callee needs nothing in the caller's frame.
/// ABI expansion keeps the flag only where the call will be a jump.
inline constexpr uint8_t Tail = 1 << 5;
inline constexpr uint8_t AppendsVaPack = 1 << 6;  ///< Inlining adds the unnamed arguments of the inlined call.

// SymbolAddress.
inline constexpr uint8_t BindsLocally = 1 << 0;  ///< It lies in this executable or library, and cannot be interposed.
inline constexpr uint8_t Internal = 1 << 1;      ///< It is a local symbol of this object.
inline constexpr uint8_t Code = 1 << 2;          ///< It is a function or a label.
inline constexpr uint8_t MayBeNull = 1 << 3;     ///< It is weak, and perhaps undefined.
/// The function is declared `always_inline`, so that even at -O0 a caller waits for its body.
inline constexpr uint8_t AlwaysInline = 1 << 4;
inline constexpr uint8_t LongCall = 1 << 5;   ///< A branch may not reach the function.
inline constexpr uint8_t ShortCall = 1 << 6;  ///< A branch reaches it, even under -mlong-calls.

}  // namespace flag

enum class TlsModel : uint8_t { None, GlobalDynamic, LocalDynamic, InitialExec, LocalExec };

/// What a reference knows of its symbol. The parser may learn more after a function was handed over, so workers read
/// this copy, which stays safe, and not the symbol.
struct SymbolFacts {
  uint8_t flags = 0;
  TlsModel tls_model = TlsModel::None;
};

/// What C's type rules say about a load or a store.
struct AliasClass {
  uint32_t scalar : 8 = 0;   ///< The kind of scalar; 0 may alias anything.
  uint32_t member : 24 = 0;  ///< Which member of which struct; 0 may alias each of this kind of scalar.

  bool may_alias(AliasClass other) const {
    if (scalar == 0 || other.scalar == 0) return true;
    return scalar == other.scalar && (member == other.member || member == 0 || other.member == 0);
  }
  bool operator==(const AliasClass&) const = default;
};

struct Instruction {
  Opcode opcode = Opcode::Undefined;
  Type type = Type::Void;
  uint8_t flags = 0;
  uint8_t detail = 0;
  /// The operands, and after them the opcode's other data. Listed operands lie in the function: see `operands()` there.
  std::array<ValueId, 3> operands{};

  bool is(Opcode other) const { return opcode == other; }
  bool has(uint8_t flag) const { return flags & flag; }
  bool operator==(const Instruction&) const = default;

  /// Of a Constant: an integer or a pointer extended by its sign, or a float's bits extended with zeros.
  int64_t constant() const { return static_cast<int64_t>(uint64_t{operands[1].index} << 32 | operands[0].index); }
  SymbolId symbol() const { return SymbolId(operands[2].index); }
  int64_t symbol_offset() const { return constant(); }
  SymbolFacts symbol_facts() const { return {flags, static_cast<TlsModel>(detail)}; }
  SlotId slot() const { return SlotId(operands[2].index); }
  SignatureId signature() const { return SignatureId(operands[2].index); }
  SwitchId cases() const { return SwitchId(operands[2].index); }
  AssemblyId assembly() const { return AssemblyId(operands[2].index); }
  AliasClass alias_class() const { return std::bit_cast<AliasClass>(operands[2]); }
  Predicate predicate() const { return static_cast<Predicate>(detail); }
  Likelihood likelihood() const { return static_cast<Likelihood>(detail); }
  uint32_t alignment() const { return uint32_t{1} << detail; }
  uint32_t atomic_size() const { return alignment(); }
  MemoryOrder order() const { return static_cast<MemoryOrder>(flags); }

  template <class Data>
  void set_data(Data id_or_alias_class) {
    operands[2] = std::bit_cast<ValueId>(id_or_alias_class);
  }
  void set_alignment(uint64_t alignment) { detail = static_cast<uint8_t>(std::countr_zero(alignment)); }
};

static_assert(sizeof(Instruction) == 16);

/// How a load or a store touches memory.
struct Access {
  uint32_t alignment = 1;
  bool is_volatile = false;
  AliasClass alias_class;
};

inline Access access_of(const Instruction& load_or_store) {
  return {load_or_store.alignment(), load_or_store.has(flag::Volatile), load_or_store.alias_class()};
}

}  // namespace prism::ir
