#include "middle/analysis/effects.h"

#include <algorithm>
#include <utility>

#include "middle/ir/vector.h"

namespace prism::ir {
namespace {

constexpr unsigned longest_derivation = 12;

/// Whether a call is known not to do what `flags` deny. Aggregates travel through memory whatever the callee is.
bool call_has(const Function& function, const Instruction& call, uint8_t flags) {
  if ((call.flags & flags) != flags || call.has(flag::NoReturn | flag::ReturnsTwice | flag::AppendsVaPack))
    return false;
  const Signature& signature = function.signatures[call.signature()];
  if (signature.is_lowered || signature.result.is_aggregate()) return false;
  for (const Passing& passing : signature.parameters) {
    if (passing.is_aggregate() && (flags & flag::NoReads)) return false;
  }
  return true;
}

/// Whether it is an `asm` statement that does nothing but compute its register outputs.
bool is_pure_assembly(const Function& function, const Instruction& instruction) {
  if (!instruction.is(Opcode::Assembly)) return false;
  const InlineAssembly& statement = function.assemblies[instruction.assembly()];
  return !statement.is_volatile && !statement.is_basic && statement.labels.empty() &&
         std::ranges::count(statement.clobbers, "memory") == 0 &&
         std::ranges::none_of(statement.operands, &InlineAssembly::Operand::is_memory);
}

Place bulk_place(const Function& function, const Instruction& instruction, unsigned operand) {
  const int64_t size = function.as_constant(function.resolve(instruction.operands[2])).value_or(-1);
  return place_at(function, instruction.operands[operand], size < 0 ? Place::unknown_size : size);
}

/// How many of the first operands are only followed or compared, and not handed on.
size_t harmless_operand_count(const Instruction& instruction) {
  using enum Opcode;
  switch (instruction.opcode) {
    case MemoryCopy:
    case MemoryMove:
    case Compare: return 2;
    case PointerAdd:
    case MemorySet:
    case LifetimeStart:
    case LifetimeEnd:
    case Prefetch:
    case ObjectSize:
    case IsConstant: return 1;
    default: return is_load(instruction.opcode) || is_store(instruction.opcode);
  }
}

}  // namespace

bool Place::covers(const Place& other) const {
  return has_base_of(other) && size != unknown_size && other.size <= size &&
         static_cast<uint64_t>(other.offset) - static_cast<uint64_t>(offset) <= size - other.size;
}

Place place_at(const Function& function, ValueId address, uint64_t size) {
  Place place{.size = size};
  const auto add_offset = [&](int64_t bytes) {
    place.offset = sign_extend(static_cast<uint64_t>(place.offset) + bytes, function.bits_of(Type::Ptr));
  };
  for (unsigned steps = 0;; ++steps) {
    address = function.resolve(address);
    const Instruction& instruction = function[address];
    if (instruction.is(Opcode::SlotAddress) && function.slots[instruction.slot()].kind == Slot::Kind::Local) {
      place.object = {Object::Kind::Slot, instruction.slot().index};
      return place;
    }
    if (instruction.is(Opcode::SymbolAddress)) {
      place.object = {Object::Kind::Symbol, instruction.symbol().index};
      if (!place.base) add_offset(instruction.symbol_offset());
      return place;
    }
    if (!instruction.is(Opcode::PointerAdd) || steps == longest_derivation) break;
    if (!place.base) {
      const auto constant = function.as_constant(function.resolve(instruction.operands[1]));
      constant ? add_offset(*constant) : void(place.base = address);
    }
    address = instruction.operands[0];
  }
  if (!place.base) place.base = address;
  if (function[address].is(Opcode::PointerAdd)) place.object.kind = Object::Kind::Anything;
  if (function[address].is(Opcode::Parameter) && function.block_of(address) == function.entry()) {
    place.object.kind = Object::Kind::Argument;
  }
  return place;
}

Place place_of(const Function& function, ValueId access) {
  Place place = place_at(function, function[access].operands[0], function.access_size(access));
  place.alias_class = function[access].alias_class();
  return place;
}

std::optional<Place> place_read(const Function& function, ValueId value) {
  const Instruction& instruction = function[value];
  if (!has_trait(instruction.opcode, trait::Reads) || is_constant_call(function, value)) return std::nullopt;
  if (is_load(instruction.opcode)) return place_of(function, value);
  if (instruction.is(Opcode::MemoryCopy) || instruction.is(Opcode::MemoryMove))
    return bulk_place(function, instruction, 1);
  return is_pure_assembly(function, instruction) ? std::nullopt : std::optional(Place());
}

std::optional<Place> place_written(const Function& function, ValueId value) {
  using enum Opcode;
  const Instruction& instruction = function[value];
  if (!has_trait(instruction.opcode, trait::Writes)) return std::nullopt;
  if (is_store(instruction.opcode)) return place_of(function, value);
  switch (instruction.opcode) {
    case MemoryCopy:
    case MemoryMove:
    case MemorySet: return bulk_place(function, instruction, 0);
    case LifetimeStart:
    case LifetimeEnd: return place_at(function, instruction.operands[0]);
    case Call: return call_has(function, instruction, flag::NoWrites) ? std::nullopt : std::optional(Place());
    default: return is_pure_assembly(function, instruction) ? std::nullopt : std::optional(Place());
  }
}

bool is_volatile(const Instruction& instruction) {
  return instruction.opcode >= Opcode::Load && instruction.opcode <= Opcode::MemorySet &&
         instruction.has(flag::Volatile);
}

bool has_side_effects(const Function& function, ValueId value) {
  using enum Opcode;
  const Instruction& instruction = function[value];
  switch (instruction.opcode) {
    case Call: return !call_has(function, instruction, flag::NoWrites);
    case Assembly: return !is_pure_assembly(function, instruction);
    case StackSave:
    case FrameAddress:
    case ReturnAddress:
    case VaPackLength: return false;
    default:
      return has_trait(instruction.opcode, trait::Writes | trait::Ordered | trait::Terminator) ||
             is_volatile(instruction);
  }
}

bool is_constant_call(const Function& function, ValueId value) {
  return function[value].is(Opcode::Call) && call_has(function, function[value], flag::NoWrites | flag::NoReads);
}

bool is_speculable(const Function& function, ValueId value) {
  const Instruction& instruction = function[value];
  if (!has_trait(instruction.opcode, trait::Pure)) return false;
  if (has_trait(instruction.opcode, trait::MayTrap)) {
    const int64_t divisor = function.as_constant(instruction.operands[1]).value_or(0);
    return divisor != 0 && divisor != -1;
  }
  // Arithmetic on floats may raise exceptions, which the program can test for.
  if (instruction.is(Opcode::Select) || instruction.is(Opcode::Bitcast) || instruction.is(Opcode::FloatNegate) ||
      instruction.is(Opcode::FloatAbsolute)) {
    return true;
  }
  if (is_vector(instruction.opcode))
    return instruction.opcode > Opcode::VectorCompare || !is_float(lane_of(instruction));
  return !instruction.is(Opcode::Intrinsic) && !is_float(function.type_of(instruction.operands[0]));
}

Effects::Effects(const Function& function, const Module* module)
    : function_(function), module_(module), escapes_(function.slots.size(), true) {
  if (!function.attributes.calls_returns_twice) find_escapes();
}

void Effects::find_escapes() {
  size_t private_count = 0;
  for (SlotId slot : function_.slots.ids()) {
    escapes_[slot] = function_.slots[slot].size == 0;
    private_count += !escapes_[slot];
  }
  const auto hand_on = [&](ValueId operand) {
    const Instruction* source = &function_[operand];
    for (unsigned steps = 0; source->is(Opcode::PointerAdd); ++steps) {
      if (steps == longest_derivation) {
        private_count = 0;
        return escapes_.assign(escapes_.size(), true);
      }
      source = &function_[source->operands[0]];
    }
    if (!source->is(Opcode::SlotAddress) || escapes_[source->slot()]) return;
    escapes_[source->slot()] = true;
    --private_count;
  };
  for (BlockId block = function_.entry(); block && private_count != 0; block = function_.next_block(block)) {
    for (ValueId value : function_.instructions(block)) {
      for (ValueId operand : function_.operands(value).subspan(harmless_operand_count(function_[value])))
        hand_on(operand);
    }
    for (const Edge& edge : function_[block].edges) {
      for (ValueId argument : edge.arguments) hand_on(argument);
    }
  }
}

bool Effects::may_be_same(Object one, Object other) const {
  using Kind = Object::Kind;
  if (one.kind > other.kind) std::swap(one, other);
  if (one == other || other.kind == Kind::Anything) return true;
  if (other.kind == Kind::Slot) return one.kind == Kind::Unknown && escapes(SlotId(other.index));
  if (one.kind != Kind::Symbol) return one.kind != Kind::Slot;
  if (!module_) return true;
  const Symbol &first = module_->symbols[SymbolId(one.index)], &second = module_->symbols[SymbolId(other.index)];
  return first.alias_of || second.alias_of || first.name == second.name;
}

bool Effects::may_overlap(const Place& one, const Place& other) const {
  if (!one.has_base_of(other))
    return one.alias_class.may_alias(other.alias_class) && may_be_same(one.object, other.object);
  const uint64_t distance = static_cast<uint64_t>(other.offset) - static_cast<uint64_t>(one.offset);
  const unsigned bits = function_.bits_of(Type::Ptr);
  return zero_extend(distance, bits) < one.size || zero_extend(-distance, bits) < other.size;
}

bool Effects::is_always_readable(const Place& place) const {
  Place whole{.object = place.object};
  if (place.object.kind == Object::Kind::Slot) {
    whole.size = function_.slots[SlotId(place.object.index)].size;
  } else if (place.object.kind == Object::Kind::Symbol && module_) {
    const Symbol& symbol = module_->symbols[SymbolId(place.object.index)];
    if (symbol.linkage != Linkage::Weak && !symbol.alias_of) whole.size = symbol.size;
  }
  return whole.covers(place);
}

}  // namespace prism::ir
