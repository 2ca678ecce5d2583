#include "middle/ir/builder.h"

#include <utility>

#include "support/check.h"

namespace prism::ir {

void Builder::insert_after(ValueId value) {
  append_to(function_.block_of(value));
  before_ = function_.next(value);
  ahead_of_records_ = true;
  position = function_.position_of(value);
}

void Builder::insert_at_start(BlockId block) {
  append_to(block);
  before_ = function_[block].first;
  ahead_of_records_ = true;
}

bool Builder::is_terminated() const {
  const ValueId last = function_[block_].last;
  return last && has_trait(function_[last].opcode, trait::Terminator);
}

BlockId Builder::add_block(BlockId previous) {
  const BlockId block = function_.blocks_.add();
  link_block(block, previous ? previous : function_.last_block_);
  return block;
}

void Builder::place_after(BlockId block, BlockId previous) {
  if (block == previous) return;
  unlink_block(block);
  link_block(block, previous);
}

void Builder::link_block(BlockId block, BlockId previous) {
  BlockId& forward = previous ? function_[previous].next : function_.first_block_;
  const BlockId next = std::exchange(forward, block);
  (next ? function_[next].previous : function_.last_block_) = block;
  function_[block].previous = previous;
  function_[block].next = next;
}

void Builder::unlink_block(BlockId block) {
  const BlockId previous = function_[block].previous, next = function_[block].next;
  (previous ? function_[previous].next : function_.first_block_) = next;
  (next ? function_[next].previous : function_.last_block_) = previous;
}

ValueId Builder::add_parameter(BlockId block, Type type) {
  const ValueId parameter = function_.add_value({Opcode::Parameter, type}, position);
  function_.links_[parameter].block = block;
  function_[block].parameters.push_back(parameter);
  return parameter;
}

void Builder::link(ValueId value) {
  Block& block = function_[block_];
  auto& links = function_.links_;
  const ValueId previous = std::exchange(before_ ? links[before_].previous : block.last, value);
  (previous ? links[previous].next : block.first) = value;
  links[value].block = block_;
  links[value].previous = previous;
  links[value].next = before_;

  // The records on this side of the insertion point now stand before the new instruction.
  RecordId& waiting = records_at(block_, before_);
  if (!ahead_of_records_ || last_record_ == waiting) {
    links[value].records = std::exchange(waiting, {});
  } else if (last_record_) {
    std::swap(function_.records_[last_record_].next, function_.records_[waiting].next);
    links[value].records = last_record_;
  }
  last_record_ = {};
}

RecordId& Builder::records_at(BlockId block, ValueId value) {
  return value ? function_.links_[value].records : function_[block].trailing_records;
}

RecordId Builder::join(RecordId first, RecordId second) {
  if (first && second) std::swap(function_.records_[first].next, function_.records_[second].next);
  return second ? second : first;
}

RecordId Builder::record(const DebugRecord& record) {
  auto& records = function_.records_;
  const RecordId id = records.add({record, RecordId(records.size())});
  RecordId& ring = records_at(block_, before_);
  if (!ahead_of_records_ || last_record_ == ring) {
    ring = join(ring, id);
  } else {
    std::swap(records[last_record_ ? last_record_ : ring].next, records[id].next);
  }
  if (ahead_of_records_) last_record_ = id;
  return id;
}

ValueId Builder::add(const Instruction& instruction) {
  const ValueId value = function_.add_value(instruction, position);
  link(value);
  return value;
}

ValueId Builder::add_listed(Instruction instruction, std::span<const ValueId> operands) {
  std::vector<ValueId>& pool = function_.listed_operands_;
  instruction.operands[0] = ValueId(pool.size());
  instruction.operands[1] = ValueId(operands.size());
  pool.insert(pool.end(), operands.begin(), operands.end());
  return add(instruction);
}

ValueId Builder::binary(Opcode opcode, ValueId left, int64_t right) {
  Type type = function_.type_of(left);
  if (opcode >= Opcode::ShiftLeft && opcode <= Opcode::RotateRight) type = Type::I32;
  if (opcode == Opcode::PointerAdd) type = function_.word_type();
  return binary(opcode, left, constant(type, right));
}

ValueId Builder::resize(ValueId value, Type type, bool is_signed) {
  const Type from = function_.type_of(value);
  if (from == type) return value;
  return convert(from > type ? Opcode::Truncate : is_signed ? Opcode::SignExtend : Opcode::ZeroExtend, type, value);
}

ValueId Builder::offset(ValueId address, int64_t bytes) {
  if (bytes == 0) return address;
  return binary(function_.type_of(address) == Type::Ptr ? Opcode::PointerAdd : Opcode::Add, address, bytes);
}

ValueId Builder::compare(Predicate predicate, ValueId left, ValueId right) {
  const Opcode opcode = is_float(predicate) ? Opcode::FloatCompare : Opcode::Compare;
  return add({opcode, Type::I32, 0, static_cast<uint8_t>(predicate), {left, right}});
}

ValueId Builder::select(ValueId condition, ValueId if_true, ValueId if_false) {
  return add({Opcode::Select, function_.type_of(if_true), 0, 0, {condition, if_true, if_false}});
}

namespace {

Instruction with_access(Instruction instruction, Access access) {
  instruction.flags = access.is_volatile ? flag::Volatile : 0;
  instruction.set_alignment(access.alignment);
  if (operand_count(instruction.opcode) < 3) instruction.set_data(access.alias_class);
  return instruction;
}

}  // namespace

ValueId Builder::load(Type type, ValueId address, Access access, Opcode opcode) {
  return add(with_access({opcode, type, 0, 0, {address}}, access));
}

ValueId Builder::store(ValueId address, ValueId value, Access access, Opcode opcode) {
  return add(with_access({opcode, Type::Void, 0, 0, {address, value}}, access));
}

ValueId Builder::load_integer(unsigned size, bool is_signed, ValueId address, Access access) {
  Opcode opcode = Opcode::Load;
  if (size == 1) opcode = is_signed ? Opcode::LoadSigned8 : Opcode::LoadUnsigned8;
  if (size == 2) opcode = is_signed ? Opcode::LoadSigned16 : Opcode::LoadUnsigned16;
  return load(integer_type(size), address, access, opcode);
}

ValueId Builder::store_integer(unsigned size, ValueId address, ValueId value, Access access) {
  return store(address, value, access, size == 1 ? Opcode::Store8 : size == 2 ? Opcode::Store16 : Opcode::Store);
}

ValueId Builder::bulk(Opcode opcode, ValueId to, ValueId from, ValueId size, Access access) {
  return add(with_access({opcode, Type::Void, 0, 0, {to, from, size}}, access));
}

ValueId Builder::atomic(Opcode opcode, unsigned size, MemoryOrder order, std::array<ValueId, 3> operands) {
  const bool has_result = opcode != Opcode::AtomicStore && opcode != Opcode::Fence;
  Instruction instruction{opcode, has_result ? integer_type(size) : Type::Void, static_cast<uint8_t>(order), 0,
                          operands};
  if (opcode != Opcode::Fence) instruction.set_alignment(size);
  return add(instruction);
}

ValueId Builder::add_slot(uint64_t size, uint32_t alignment) {
  return function_.slot_address(function_.slots.add({size, alignment}));
}

ValueId Builder::call(Signature signature, std::span<const ValueId> operands, uint8_t flags) {
  const bool gives_value = !signature.is_lowered && !signature.result.is_aggregate();
  Instruction instruction{Opcode::Call, gives_value ? signature.result.scalar : Type::Void, flags};
  instruction.set_data(function_.signatures.add(std::move(signature)));
  return add_listed(instruction, operands);
}

ValueId Builder::result(Type type, ValueId call_or_assembly, unsigned index) {
  return add({Opcode::Result, type, 0, static_cast<uint8_t>(index), {call_or_assembly}});
}

ValueId Builder::jump(BlockId target, ValueList arguments) {
  auto& edges = function_[block_].edges;
  edges.clear();
  edges.push_back({target, std::move(arguments)});
  return add({Opcode::Jump});
}

ValueId Builder::branch(ValueId condition, Edge if_true, Edge if_false, Likelihood likelihood) {
  auto& edges = function_[block_].edges;
  edges.clear();
  edges.push_back(std::move(if_true));
  edges.push_back(std::move(if_false));
  return add({Opcode::Branch, Type::Void, 0, static_cast<uint8_t>(likelihood), {condition}});
}

ValueId Builder::switch_on(ValueId value, std::vector<SwitchCase> cases, std::span<const Edge> edges) {
  function_[block_].edges.assign(edges.begin(), edges.end());
  Instruction instruction{Opcode::Switch, Type::Void, 0, 0, {value}};
  instruction.set_data(function_.switches.add(std::move(cases)));
  return add(instruction);
}

}  // namespace prism::ir
