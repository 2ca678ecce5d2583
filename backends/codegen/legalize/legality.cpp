#include "backends/codegen/legalize/legality.h"

namespace prism::codegen {

using ir::Opcode;
using ir::Type;

Legality::Legality(const TargetFacts& target, Types float_types) {
  using enum Opcode;
  const Type word = ir::integer_type(target.pointer_size);
  for (Type type : {Type::Void, Type::I32, word, Type::Ptr}) register_types_ |= 1U << index(type);
  for (Type type : float_types) register_types_ |= 1U << index(type);

  const Types integers = {Type::I32, Type::I64, Type::I128};
  const Types floats = {Type::F32, Type::F64, Type::F80, Type::F128, Type::DoubleDouble};
  for (unsigned type = 0; type < ir::type_count; ++type) {
    if (has_registers(static_cast<Type>(type))) continue;
    for (ByType& actions : actions_) actions[type] = Action::Expand;
  }
  set(Action::Expand, {MultiplyHighSigned, MultiplyHighUnsigned, RotateRight, ByteSwap}, integers);
  set(Action::Expand, {CountLeadingZeros, CountTrailingZeros, CountOnes}, integers);
  set(Action::Expand, {LowHalf, HighHalf, JoinHalves}, integers);
  set(Action::Expand, {LowHalf, HighHalf, JoinHalves}, floats);
  set(Action::Expand, {Bitcast}, {Type::F80, Type::F128});
  set(Action::Expand, {FloatNegate, FloatAbsolute}, {Type::F128});
  set(Action::Helper, {FloatAdd, FloatSubtract, FloatMultiply, FloatDivide, FloatSquareRoot, FloatCompare},
      {Type::F128});
  set(Action::Expand, {MemoryCopy, MemoryMove, MemorySet, LifetimeStart, LifetimeEnd}, {Type::Void});
  set(Action::Expand, {PointerToInteger, IntegerToPointer}, {word});

  for (auto& by_source : conversions_) {
    for (ByType& actions : by_source) actions.fill(Action::Helper);
  }
  const Types hardware = {Type::F32, Type::F64, Type::F80};
  set_conversion(Action::Legal, SignedToFloat, integers, hardware);
  set_conversion(Action::Expand, UnsignedToFloat, integers, hardware);
  set_conversion(Action::Legal, FloatToSigned, hardware, integers);
  set_conversion(Action::Expand, FloatToUnsigned, hardware, integers);
  set_conversion(Action::Legal, FloatConvert, hardware, hardware);
}

void Legality::set(Action action, std::initializer_list<Opcode> opcodes, Types types) {
  for (Type type : types) {
    if (!has_registers(type) && action != Action::Custom) continue;
    for (Opcode opcode : opcodes) actions_[index(opcode)][index(type)] = action;
  }
}

void Legality::set_conversion(Action action, Opcode opcode, Types from, Types to) {
  for (Type source : from) {
    for (Type result : to) {
      if (!(has_registers(source) && has_registers(result)) && action != Action::Custom) continue;
      conversions_[index(opcode) - index(Opcode::SignedToFloat)][index(source)][index(result)] = action;
    }
  }
}

void Legality::set_float_predicates(std::initializer_list<ir::Predicate> legal) {
  predicates_ = (1U << index(ir::Predicate::FloatEqual)) - 1;
  for (ir::Predicate predicate : legal) predicates_ |= 1U << index(predicate);
}

void Legality::require_alignment(Types types, uint8_t alignment) {
  for (Type type : types) alignments_[index(type)] = alignment;
}

}  // namespace prism::codegen
