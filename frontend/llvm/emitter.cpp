#include "frontend/llvm/emitter.h"

namespace prism::llvm {

Value Emitter::zero(const Type* type) {
  SmallVector<ir::Type, 4> part_types;
  append_part_types(part_types, type);
  Value value{type};
  for (const ir::Type part : part_types) value.parts.push_back(function_.constant_from_bits(part, 0));
  return value;
}

Value Emitter::from_bits(const Type* type, const Bits& bits) {
  if (!type->has_limbs()) return {type, {function_.constant_from_bits(type->part_type, low_bits(bits))}};
  Value value{type};
  for (const uint64_t limb : bits) value.parts.push_back(constant(ir::Type::I64, static_cast<int64_t>(limb)));
  return value;
}

Value Emitter::choose(ValueId condition, const Value& if_true, const Value& if_false) {
  Value chosen = if_true;
  for (size_t index = 0; index < chosen.parts.size(); ++index) {
    if (chosen.parts[index] != if_false.parts[index])
      chosen.parts[index] = select(condition, if_true.parts[index], if_false.parts[index]);
  }
  return chosen;
}

Value Emitter::call_library(const std::string& name, const Type* result, std::span<const Value> arguments,
                            uint8_t flags) {
  const bool has_result = !result->is(Type::Kind::Void);
  ir::Signature signature{.named_count = static_cast<uint32_t>(arguments.size())};
  if (has_result) signature.result = ir::Passing::of(result->part_type, target.pointer_size);
  ir::ValueList operands = {address_of(globals.library_function(name))};
  for (const Value& argument : arguments) {
    signature.parameters.push_back(ir::Passing::of(argument.type->part_type, target.pointer_size));
    operands.push_back(argument.id());
  }
  const ValueId value = call(std::move(signature), as_span(operands), flags);
  return has_result ? Value{result, {value}} : Value{result};
}

}  // namespace prism::llvm
