#include "middle/passes/constant_data.h"

#include <algorithm>

#include "support/exact_float.h"

namespace prism::ir {

bool is_read_only(const Module& module, const Place& place) {
  return place.object.kind == Object::Kind::Symbol && module.symbols[SymbolId(place.object.index)].is_read_only;
}

ValueId read_constant_data(Function& function, const Module& module, ValueId load, const Place& place) {
  if (place.base || !is_read_only(module, place)) return {};
  const SymbolId id(place.object.index);
  const Symbol& symbol = module.symbols[id];
  if (!module.has_final_definition(id) || !Place{.object = place.object, .size = symbol.size}.covers(place)) return {};

  const Instruction instruction = function[load];
  const auto start = static_cast<uint64_t>(place.offset);
  const auto& references = symbol.initializer.references;
  const auto reference = std::partition_point(references.begin(), references.end(),
                                              [&](const auto& each) { return each.offset + each.size <= start; });
  if (reference != references.end() && reference->offset < start + place.size) {
    const bool is_plain = reference->offset == start && reference->size == place.size && !reference->subtracted &&
                          module.symbols[reference->symbol].kind != Symbol::Kind::Label;
    if (!is_plain || instruction.type != Type::Ptr) return {};
    return function.symbol_address(reference->symbol, module.facts_of(reference->symbol), reference->addend);
  }

  std::array<uint8_t, 16> bytes{};
  const std::vector<uint8_t>& data = symbol.initializer.bytes;
  for (uint64_t index = 0; index < place.size && start + index < data.size(); ++index)
    bytes[index] = data[start + index];
  const TargetFacts& target = function.target();
  if (is_float(instruction.type)) {
    return function.constant_from_bits(
        instruction.type, ExactFloat::load(float_format(instruction.type), bytes.data(), target.byte_order).bits);
  }
  Uint128 bits = 0;
  for (uint64_t index = 0; index < place.size; ++index)
    bits = bits << 8 | bytes[target.is_big_endian() && instruction.type != Type::V128 ? index : place.size - 1 - index];
  if (instruction.is(Opcode::LoadSigned8) || instruction.is(Opcode::LoadSigned16)) {
    return function.constant(Type::I32, sign_extend(static_cast<uint64_t>(bits), 8 * place.size));
  }
  return function.constant_from_bits(instruction.type, bits);
}

}  // namespace prism::ir
