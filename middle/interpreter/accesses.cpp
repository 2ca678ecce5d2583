// Loads, stores and atomic operations in the general way, and the trace of volatile ones.
//
// While that trace is on, a volatile access to a plain address where no object lies goes to a device. A device's
// register reads as what was last written to it, and as 0 before that.
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

using ir::Opcode;
using ir::ValueId;

std::string value_text(const Value& value, unsigned size) {
  const Value own = value.masked(mask_of_bytes(size));
  return own.undefined != 0 ? ": uninitialized" : concat(": ", Hexadecimal{own.bits, 2 * size});
}

/// What an atomic operation stores.
Value updated(Opcode opcode, const Value& old, const Value& operand) {
  const Uint128 undefined = (old.undefined | operand.undefined) != 0 ? ~Uint128{0} : 0;
  switch (opcode) {
    case Opcode::AtomicAdd: return {old.bits + operand.bits, undefined};
    case Opcode::AtomicSubtract: return {old.bits - operand.bits, undefined};
    case Opcode::AtomicAnd: return {old.bits & operand.bits, (old.undefined & operand.bits) | operand.undefined};
    case Opcode::AtomicOr: return {old.bits | operand.bits, (old.undefined & ~operand.bits) | operand.undefined};
    case Opcode::AtomicXor: return {old.bits ^ operand.bits, old.undefined | operand.undefined};
    case Opcode::AtomicNand: return {~(old.bits & operand.bits), (old.undefined & operand.bits) | operand.undefined};
    default: return operand;
  }
}

}  // namespace

bool Machine::is_device(Pointer address) const {
  constexpr uint64_t first_page = 4096;
  return address.source == 0 && address.undefined == 0 && (address.bits >= first_page || target_.null_is_address) &&
         !memory_.find(address);
}

void Machine::trace(std::string_view action, uint64_t size, Pointer address, std::string_view rest) {
  std::string line = concat(site(), ": volatile ", action, " of ", count_of_bytes(size), " at ");
  const Object* object = memory_.find(address);
  if (object && !object->description.name.empty()) {
    append(line, object->description.name,
           address.bits != object->base ? concat('+', address.bits - object->base) : "");
  } else {
    append(line, Hexadecimal{address.bits, 8});
  }
  append(line, rest, '\n');
  std::fflush(options_.output);
  std::fputs(line.c_str(), options_.errors);
}

void Machine::load(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  const Pointer address = read(instruction.operands[0]).cell();
  const unsigned size = function().access_size(value);
  const bool is_traced = options_.traces_volatile && instruction.has(ir::flag::Volatile);
  const Object* object = address.undefined == 0 ? memory_.find(address) : nullptr;
  Value result;
  if (is_traced && is_device(address)) {
    for (unsigned index = 0; index < size; ++index) {
      result.bits =
          result.bits << 8 | device_bytes_[address.bits + (target_.is_big_endian() ? index : size - 1 - index)];
    }
  } else if (object && object->state == Object::State::OutOfScope && !frames_.back().routine->unit->is_as_written) {
    // The passes take any slot to be readable.
    result = suspend(memory_.explain(address, size, false), instruction.type);
  } else {
    result =
        instruction.is(Opcode::Load) ? memory_.load(address, instruction.type) : memory_.load_integer(address, size);
  }
  if (is_traced) trace("load", size, address, value_text(result, size));
  if (instruction.is(Opcode::LoadSigned8) || instruction.is(Opcode::LoadSigned16)) {
    result.bits = sign_extend(static_cast<uint64_t>(result.bits), 8 * size);
    result.undefined = sign_extend(static_cast<uint64_t>(result.undefined), 8 * size);
  }
  write(value, result);
}

void Machine::store(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  const Pointer address = read(instruction.operands[0]).cell();
  const unsigned size = function().access_size(value);
  const Value stored = read(instruction.operands[1]).masked(mask_of_bytes(size));
  const bool is_volatile = instruction.has(ir::flag::Volatile), is_traced = options_.traces_volatile && is_volatile;
  if (is_suspended_fault(stored.source)) {
    // No optimizer lets a value that it computed in vain leave the frame.
    const Object* object = memory_.find(address);
    if (is_volatile || !object || object->kind != Object::Kind::Stack) require_defined(stored, "store of");
  }
  if (is_traced && is_device(address)) {
    for (unsigned index = 0; index < size; ++index) {
      device_bytes_[address.bits + (target_.is_big_endian() ? size - 1 - index : index)] =
          static_cast<uint8_t>(stored.bits >> 8 * index);
    }
  } else if (instruction.is(Opcode::Store)) {
    memory_.store(address, function().type_of(instruction.operands[1]), stored);
  } else {
    memory_.store_integer(address, size, stored);
  }
  if (is_traced) trace("store", size, address, value_text(stored, size));
}

void Machine::transfer(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  const Pointer to = read(instruction.operands[0]).cell();
  const Value from = read(instruction.operands[1]), count = read(instruction.operands[2]);
  require_defined(count, "the size of a block of memory is");
  const auto size = static_cast<uint64_t>(count.bits);
  const bool fills = instruction.is(Opcode::MemorySet);
  fills ? memory_.fill(to, from, size) : memory_.copy(to, from.cell(), size);
  if (!options_.traces_volatile || !instruction.has(ir::flag::Volatile)) return;
  if (!fills) trace("load", size, from.cell(), "");
  trace("store", size, to, "");
}

/// There is one thread, so each is a load and a store.
void Machine::access_atomically(ValueId value) {
  const ir::Instruction& instruction = function()[value];
  const Pointer address = read(instruction.operands[0]).cell();
  const unsigned size = instruction.atomic_size();
  if (instruction.is(Opcode::AtomicStore)) return memory_.store_integer(address, size, read(instruction.operands[1]));
  const Value old = memory_.load_integer(address, size);
  if (instruction.is(Opcode::AtomicCompareExchange)) {
    const bool is_expected = old.bits == (read(instruction.operands[1]).bits & mask_of_bytes(size));
    if (is_expected) memory_.store_integer(address, size, read(instruction.operands[2]));
  } else if (!instruction.is(Opcode::AtomicLoad)) {
    memory_.store_integer(address, size, updated(instruction.opcode, old, read(instruction.operands[1])));
  }
  write(value, old);
}

}  // namespace prism::interpreter
