// Adds blocks, instructions and debug records to a function. It folds nothing: what is asked for is what is made.
#pragma once

#include <span>

#include "middle/ir/function.h"

namespace prism::ir {

class Builder {
 public:
  explicit Builder(Function& function) : function_(function) {}

  Function& function() const { return function_; }

  /// New instructions and records take this position.
  Position position;

  // The insertion point.

  void append_to(BlockId block) {
    block_ = block;
    before_ = {};
    ahead_of_records_ = false;
    last_record_ = {};
  }
  /// Inserts between `value` and the records that stand before it, and takes its position.
  void insert_before(ValueId value) {
    append_to(function_.block_of(value));
    before_ = value;
    position = function_.position_of(value);
  }
  /// Inserts directly after `value`, ahead of the next instruction's records, and takes its position.
  void insert_after(ValueId value);
  /// Inserts ahead of the block's instructions and records.
  void insert_at_start(BlockId block);
  BlockId current_block() const { return block_; }
  bool is_terminated() const;

  // Blocks.

  /// Makes a block and puts it after `previous` in the order; last if there is none. The first block is the entry.
  BlockId add_block(BlockId previous = {});
  /// Moves a block to follow `previous` in the order.
  void place_after(BlockId block, BlockId previous);
  ValueId add_parameter(BlockId block, Type type);

  // Instructions.

  /// For any instruction whose operands are not listed.
  ValueId add(const Instruction& instruction);
  /// `operands` may not lie in the function.
  ValueId add_listed(Instruction instruction, std::span<const ValueId> operands);

  ValueId constant(Type type, int64_t value) { return function_.constant(type, value); }
  ValueId word(int64_t value) { return constant(function_.word_type(), value); }
  ValueId unary(Opcode opcode, ValueId operand) { return convert(opcode, function_.type_of(operand), operand); }
  ValueId convert(Opcode opcode, Type type, ValueId operand) { return add({opcode, type, 0, 0, {operand}}); }
  ValueId binary(Opcode opcode, ValueId left, ValueId right, uint8_t flags = 0) {
    return add({opcode, function_.type_of(left), flags, 0, {left, right}});
  }
  /// With a constant of the type that the opcode wants on its right.
  ValueId binary(Opcode opcode, ValueId left, int64_t right);
  /// An integer extended or truncated to `type`, or itself.
  ValueId resize(ValueId value, Type type, bool is_signed);
  /// `address` plus `bytes`, or itself.
  ValueId offset(ValueId address, int64_t bytes);
  ValueId compare(Predicate predicate, ValueId left, ValueId right);
  ValueId select(ValueId condition, ValueId if_true, ValueId if_false);

  ValueId load(Type type, ValueId address, Access access, Opcode opcode = Opcode::Load);
  ValueId store(ValueId address, ValueId value, Access access, Opcode opcode = Opcode::Store);
  /// Of 1, 2, 4, 8 or 16 bytes.
  ValueId load_integer(unsigned size, bool is_signed, ValueId address, Access access);
  ValueId store_integer(unsigned size, ValueId address, ValueId value, Access access);
  /// MemoryCopy, MemoryMove or MemorySet.
  ValueId bulk(Opcode opcode, ValueId to, ValueId from, ValueId size, Access access);
  ValueId atomic(Opcode opcode, unsigned size, MemoryOrder order, std::array<ValueId, 3> operands);
  /// Makes a slot and gives its address.
  ValueId add_slot(uint64_t size, uint32_t alignment);

  /// `operands` begin with the callee.
  ValueId call(Signature signature, std::span<const ValueId> operands, uint8_t flags = 0);
  ValueId result(Type type, ValueId call_or_assembly, unsigned index);

  ValueId jump(BlockId target, ValueList arguments = {});
  ValueId branch(ValueId condition, Edge if_true, Edge if_false, Likelihood likelihood = Likelihood::Unknown);
  ValueId switch_on(ValueId value, std::vector<SwitchCase> cases, std::span<const Edge> edges);
  ValueId return_values(std::span<const ValueId> values) { return add_listed({Opcode::Return}, values); }
  ValueId unreachable() { return add({Opcode::Unreachable}); }

  // Debug records.

  RecordId record(const DebugRecord& record);

 protected:
  /// Puts an instruction that is in no block at the insertion point.
  void link(ValueId value);
  void unlink_block(BlockId block);
  /// The ring that holds the records of `first` and then those of `second`.
  RecordId join(RecordId first, RecordId second);
  /// The records before `value`, or at the end of `block` if there is none.
  RecordId& records_at(BlockId block, ValueId value);

  Function& function_;

 private:
  void link_block(BlockId block, BlockId previous);

  BlockId block_;
  ValueId before_;                 ///< None at the end of the block.
  bool ahead_of_records_ = false;  ///< Whether the records of `before_` follow the insertion point.
  RecordId last_record_;           ///< Where they do, the last record that was added ahead of them.
};

}  // namespace prism::ir
