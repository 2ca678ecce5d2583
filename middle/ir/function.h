// A function in SSA form, with block parameters in place of phi nodes.
//
// Everything lies in flat arrays that only grow. The order of blocks, and of a block's instructions, is a doubly
// linked list of ids. There are no use lists: a replaced value forwards to its replacement until the next sweep.
// A Function is read directly, built by a Builder and edited by a Rewriter.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "middle/ir/debug_record.h"
#include "middle/ir/inline_assembly.h"
#include "middle/ir/instruction.h"
#include "middle/ir/signature.h"
#include "support/bits.h"
#include "support/small_vector.h"

namespace prism::ir {

using ValueList = SmallVector<ValueId, 4>;

struct Edge {
  BlockId target;
  ValueList arguments;  ///< One for each parameter of the target.
};

struct Block {
  ValueList parameters;
  SmallVector<Edge, 2> edges;  ///< The terminator's.
  SymbolId label;              ///< Its address is this symbol. Such a block is removed only when it is unreachable.
  float frequency = 1;         ///< Estimated runs for each call of the function. Block layout sets this and the next.
  uint16_t loop_depth = 0;
  bool is_removed = false;

  // The lists, which only a Builder changes.
  BlockId previous, next;
  ValueId first, last;
  RecordId trailing_records;  ///< The last of those that no instruction follows yet.
};

/// Memory in the stack frame.
struct Slot {
  enum class Kind : uint8_t {
    Local,
    Incoming,  ///< At `offset` in the area where the caller put stack arguments. Made by ABI expansion, as is the next.
    Outgoing,  ///< At `offset` in the area for the arguments of this function's calls.
  };

  /// What may overflow in it. The stack protector puts the later ones nearer to its guard.
  enum class Content : uint8_t { Plain, Array, Characters, Guard };

  uint64_t size = 0;
  uint32_t alignment = 1;
  Kind kind = Kind::Local;
  int32_t offset = 0;  ///< A negative Incoming offset reserves room directly below the arguments.
  /// Local slots of one group are never alive together and share their memory. Group 0 shares nothing.
  uint32_t group = 0;
  Content content = Content::Plain;
};

/// The values from `low` to `high` take `edge`. Cases are sorted and compared as signed numbers of the operand's type.
struct SwitchCase {
  int64_t low = 0;
  int64_t high = 0;
  uint32_t edge = 0;
};

struct FunctionAttributes {
  bool always_inline = false;
  bool never_inline = false;
  bool is_declared_inline = false;
  bool is_cold = false;
  bool is_noreturn = false;
  bool calls_returns_twice = false;
  bool is_naked = false;            ///< It has no prologue, no epilogue and no return.
  bool is_interrupt = false;        ///< The processor calls it, and it must keep every register.
  std::string_view interrupt_kind;  ///< One of the target's `interrupt_kinds` if any, then words that qualify it.
  bool wants_stack_protector = false;
  bool refuses_stack_protector = false;
};

class Function {
  /// Walks a linked list. The current element may be removed or moved; what is inserted right after it is not visited.
  template <class IdType, IdType (Function::*Step)(IdType) const>
  struct List {
    struct Iterator {
      const Function* function;
      IdType current, following;
      IdType operator*() const { return current; }
      void operator++() {
        current = following;
        if (current) following = (function->*Step)(current);
      }
      bool operator==(std::nullptr_t) const { return !current; }
    };
    const Function* function;
    IdType head;
    Iterator begin() const { return {function, head, head ? (function->*Step)(head) : IdType()}; }
    std::nullptr_t end() const { return nullptr; }
  };

 public:
  Function(SymbolId symbol, const TargetFacts& target);
  Function(const Function& other);
  ~Function();

  SymbolId symbol;
  Signature signature;
  FunctionAttributes attributes;
  Position position;  ///< Of the name; its scope is the function's.
  SourceLocation end_location;
  std::vector<SymbolId> labels;                    ///< Every label whose address is taken, even if its block is gone.
  std::vector<std::string_view> global_registers;  ///< A copy of the names in `Module::registers`.

  IdVector<SlotId, Slot> slots;
  IdVector<SignatureId, Signature> signatures;
  IdVector<SwitchId, std::vector<SwitchCase>> switches;
  IdVector<AssemblyId, InlineAssembly> assemblies;
  IdVector<InlineId, InlineSite> inline_sites;
  std::vector<Home> homes;

  const TargetFacts& target() const { return *target_; }
  /// The integer type as wide as a pointer.
  Type word_type() const { return integer_type(target_->pointer_size); }
  unsigned size_of(Type type) const { return ir::size_of(type, target_->pointer_size); }
  unsigned bits_of(Type type) const { return 8 * size_of(type); }

  // Values. Making any value may move all instructions, so hold ids or copies across that, never references.

  const Instruction& operator[](ValueId value) const { return instructions_[value]; }
  Instruction& operator[](ValueId value) { return instructions_[value]; }
  Type type_of(ValueId value) const { return instructions_[value].type; }
  uint32_t value_count() const { return instructions_.size(); }
  IdRange<ValueId> values() const { return instructions_.ids(); }
  std::span<ValueId> operands(ValueId value);
  std::span<const ValueId> operands(ValueId value) const { return const_cast<Function*>(this)->operands(value); }
  const Position& position_of(ValueId value) const { return positions_[value]; }
  Position& position_of(ValueId value) { return positions_[value]; }
  /// The bytes that a load or a store touches.
  unsigned access_size(ValueId value) const;

  /// What stands for `value` after all replacements.
  ValueId resolve(ValueId value) const {
    while (links_[value].replacement) value = links_[value].replacement;
    return value;
  }

  /// The bits beyond the type's width are ignored.
  ValueId constant(Type type, int64_t value);
  /// For any type, from its bit pattern.
  ValueId constant_from_bits(Type type, Uint128 bits);
  ValueId undefined(Type type);
  ValueId symbol_address(SymbolId symbol, SymbolFacts facts, int64_t offset = 0);
  ValueId slot_address(SlotId slot);
  /// The function's one copy of a floating instruction other than a WideConstant.
  ValueId intern(const Instruction& floating);

  std::optional<int64_t> as_constant(ValueId value) const {
    const Instruction& instruction = instructions_[value];
    return instruction.is(Opcode::Constant) ? std::optional(instruction.constant()) : std::nullopt;
  }
  bool is_constant(ValueId value) const { return instructions_[value].opcode <= Opcode::WideConstant; }
  bool is_floating(ValueId value) const { return has_trait(instructions_[value].opcode, trait::Floating); }
  /// The bit pattern of a Constant or a WideConstant, extended with zeros.
  Uint128 constant_bits(ValueId value) const;

  // Blocks and their order.

  const Block& operator[](BlockId block) const { return blocks_[block]; }
  Block& operator[](BlockId block) { return blocks_[block]; }
  uint32_t block_count() const { return blocks_.size(); }  ///< Of ids; removed blocks count.
  BlockId entry() const { return first_block_; }           ///< No edge leads to it.
  BlockId last_block() const { return last_block_; }
  BlockId next_block(BlockId block) const { return blocks_[block].next; }
  /// None for a floating or a removed value.
  BlockId block_of(ValueId value) const { return links_[value].block; }
  ValueId terminator(BlockId block) const { return blocks_[block].last; }
  ValueId next(ValueId value) const { return links_[value].next; }
  ValueId previous(ValueId value) const { return links_[value].previous; }

  auto blocks() const { return List<BlockId, &Function::next_block>{this, first_block_}; }
  auto instructions(BlockId block) const { return List<ValueId, &Function::next>{this, blocks_[block].first}; }
  auto reversed(BlockId block) const { return List<ValueId, &Function::previous>{this, blocks_[block].last}; }
  /// The Results that follow an instruction with several values, such as a call.
  auto results(ValueId value) const { return List<ValueId, &Function::next_result>{this, next_result(value)}; }

  // Debug records.

  const DebugRecord& operator[](RecordId record) const { return records_[record].record; }
  DebugRecord& operator[](RecordId record) { return records_[record].record; }
  IdRange<RecordId> records() const { return records_.ids(); }  ///< All, whether or not they still stand anywhere.

  /// Calls `visit` with the id of each record that stands directly before `value`, in order. It may add records
  /// elsewhere.
  template <class Visitor>
  void for_each_record_before(ValueId value, Visitor visit) const {
    const RecordId last = links_[value].records;
    for (RecordId record = last; last;) {
      record = records_[record].next;
      visit(record);
      if (record == last) break;
    }
  }

 private:
  friend class Builder;
  friend class Rewriter;

  ValueId next_result(ValueId value) const {
    return next(value) && instructions_[next(value)].is(Opcode::Result) ? next(value) : ValueId();
  }
  struct ConstantPool;

  struct Links {
    BlockId block;
    ValueId previous, next;
    ValueId replacement;
    RecordId records;  ///< The last of a ring, so that two lists join in constant time.
  };

  struct LinkedRecord {
    DebugRecord record;
    RecordId next;
  };

  ValueId add_value(const Instruction& instruction, const Position& position);

  const TargetFacts* target_;
  IdVector<ValueId, Instruction> instructions_;
  IdVector<ValueId, Links> links_;
  IdVector<ValueId, Position> positions_;
  IdVector<BlockId, Block> blocks_;
  IdVector<RecordId, LinkedRecord> records_;
  std::vector<ValueId> listed_operands_;
  std::unique_ptr<ConstantPool> constants_;
  BlockId first_block_, last_block_;
};

inline std::span<ValueId> Function::operands(ValueId value) {
  Instruction& instruction = instructions_[value];
  const unsigned count = operand_count(instruction.opcode);
  if (count != trait::Listed) return {instruction.operands.data(), count};
  return {listed_operands_.data() + instruction.operands[0].index, instruction.operands[1].index};
}

}  // namespace prism::ir
