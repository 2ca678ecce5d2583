#include "middle/ir/function.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "support/check.h"

namespace prism::ir {

struct Function::ConstantPool {
  struct Hash {
    size_t operator()(const Instruction& instruction) const {
      const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(instruction);
      return low * 0x9e3779b97f4a7c15 + high;
    }
  };

  boost::unordered_flat_map<Instruction, ValueId, Hash> values;
  std::vector<Uint128> wide_bits;
  std::map<Uint128, uint32_t> wide_indices;
};

namespace {

Instruction with_constant(Opcode opcode, Type type, uint64_t bits) {
  return {opcode, type, 0, 0, {ValueId(bits & UINT32_MAX), ValueId(bits >> 32)}};
}

}  // namespace

Function::Function(SymbolId symbol, const TargetFacts& target)
    : symbol(symbol), target_(&target), constants_(std::make_unique<ConstantPool>()) {
  constexpr size_t typical_values = 64, typical_blocks = 8;
  instructions_.reserve(typical_values);
  links_.reserve(typical_values);
  positions_.reserve(typical_values);
  blocks_.reserve(typical_blocks);
}

Function::Function(const Function& other)
    : symbol(other.symbol),
      signature(other.signature),
      attributes(other.attributes),
      position(other.position),
      end_location(other.end_location),
      labels(other.labels),
      global_registers(other.global_registers),
      slots(other.slots),
      signatures(other.signatures),
      switches(other.switches),
      assemblies(other.assemblies),
      inline_sites(other.inline_sites),
      homes(other.homes),
      target_(other.target_),
      instructions_(other.instructions_),
      links_(other.links_),
      positions_(other.positions_),
      blocks_(other.blocks_),
      records_(other.records_),
      listed_operands_(other.listed_operands_),
      constants_(std::make_unique<ConstantPool>(*other.constants_)),
      first_block_(other.first_block_),
      last_block_(other.last_block_) {}

Function::~Function() = default;

unsigned Function::access_size(ValueId value) const {
  const Instruction& instruction = instructions_[value];
  switch (instruction.opcode) {
    case Opcode::Load: return size_of(instruction.type);
    case Opcode::Store: return size_of(type_of(instruction.operands[1]));
    case Opcode::LoadSigned8:
    case Opcode::LoadUnsigned8:
    case Opcode::Store8: return 1;
    case Opcode::LoadSigned16:
    case Opcode::LoadUnsigned16:
    case Opcode::Store16: return 2;
    default: PRISM_UNREACHABLE();
  }
}

ValueId Function::constant(Type type, int64_t value) {
  if (size_of(type) > 8) return constant_from_bits(type, static_cast<Int128>(value));
  const uint64_t bits = is_float(type) ? zero_extend(value, bits_of(type)) : sign_extend(value, bits_of(type));
  return intern(with_constant(Opcode::Constant, type, bits));
}

ValueId Function::constant_from_bits(Type type, Uint128 bits) {
  if (size_of(type) <= 8) return constant(type, static_cast<int64_t>(bits));
  const auto [entry, is_new] = constants_->wide_indices.try_emplace(bits, constants_->wide_bits.size());
  if (is_new) constants_->wide_bits.push_back(bits);
  return intern(with_constant(Opcode::WideConstant, type, entry->second));
}

Uint128 Function::constant_bits(ValueId value) const {
  const Instruction& instruction = instructions_[value];
  if (instruction.is(Opcode::WideConstant)) return constants_->wide_bits[instruction.constant()];
  return zero_extend(instruction.constant(), bits_of(instruction.type));
}

ValueId Function::undefined(Type type) { return intern({Opcode::Undefined, type}); }

ValueId Function::symbol_address(SymbolId target_symbol, SymbolFacts facts, int64_t offset) {
  Instruction instruction = with_constant(Opcode::SymbolAddress, Type::Ptr, sign_extend(offset, bits_of(Type::Ptr)));
  instruction.flags = facts.flags;
  instruction.detail = static_cast<uint8_t>(facts.tls_model);
  instruction.set_data(target_symbol);
  return intern(instruction);
}

ValueId Function::slot_address(SlotId slot) {
  Instruction instruction{Opcode::SlotAddress, Type::Ptr};
  instruction.set_data(slot);
  return intern(instruction);
}

ValueId Function::intern(const Instruction& floating) {
  ValueId& value = constants_->values[floating];
  // A pass may have replaced or changed the old copy: the legalizer turns pointers into integers in place.
  if (!value || links_[value].replacement || instructions_[value] != floating) value = add_value(floating, {});
  return value;
}

ValueId Function::add_value(const Instruction& instruction, const Position& value_position) {
  links_.add({});
  positions_.add(value_position);
  return instructions_.add(instruction);
}

}  // namespace prism::ir
