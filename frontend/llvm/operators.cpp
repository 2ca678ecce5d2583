#include "frontend/llvm/operators.h"

#include <array>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/memory.h"
#include "frontend/llvm/vectors.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using Lanes = std::span<const Value>;

void require_lanes(const Emitter& emitter, const Value& value, Type::Kind kind) {
  if (!value.type->lane_type()->is(kind)) emitter.fail("this operation does not take '", value.type, "'");
}

void require_vector_and_index(const Emitter& emitter, const Value& vector, const Value& index) {
  if (!vector.type->is_vector() || !index.type->is_integer()) emitter.fail("expected a vector and an integer index");
}

bool is_valid_conversion(Opcode opcode, const Type* from, const Type* to) {
  switch (opcode) {
    case Opcode::SignExtend:
    case Opcode::ZeroExtend: return from->is_integer() && to->is_integer() && from->width < to->width;
    case Opcode::Truncate: return from->is_integer() && to->is_integer() && from->width > to->width;
    case Opcode::PointerToInteger: return from->is_pointer() && to->is_integer();
    case Opcode::IntegerToPointer: return from->is_integer() && to->is_pointer();
    case Opcode::SignedToFloat:
    case Opcode::UnsignedToFloat: return from->is_integer() && to->is_float();
    case Opcode::FloatToSigned:
    case Opcode::FloatToUnsigned: return from->is_float() && to->is_integer();
    default: return from->is_float() && to->is_float() && from->width != to->width;
  }
}

Value convert_scalar(Emitter& emitter, Opcode opcode, const Value& value, const Type* type) {
  if (opcode <= Opcode::Truncate) return resize_integer(emitter, value, type, opcode == Opcode::SignExtend);
  const ir::Type word = emitter.function().word_type();
  if (opcode == Opcode::PointerToInteger)
    return resize_integer(emitter, {emitter.types.word(), {emitter.convert(opcode, word, value.id())}}, type, false);
  if (opcode == Opcode::IntegerToPointer)
    return {type, {emitter.convert(opcode, ir::Type::Ptr, resized_part(emitter, value, word, false))}};
  if (value.type->has_limbs() || type->has_limbs())
    emitter.fail("converting '", value.type, "' to '", type, "' is not supported on ", emitter.target.triple);
  if (opcode == Opcode::FloatConvert) return {type, {emitter.convert(opcode, type->part_type, value.id())}};

  // An unsigned number that leaves its part's sign bit alone takes the signed conversion, which is the cheaper one.
  const Type* integer = type->is_float() ? value.type : type;
  const bool has_room = integer->width < emitter.function().bits_of(integer->part_type);
  if (type->is_integer())
    return from_part(emitter, type,
                     emitter.convert(has_room ? Opcode::FloatToSigned : opcode, type->part_type, value.id()));
  const ValueId part = resized_part(emitter, value, integer->part_type, opcode == Opcode::SignedToFloat);
  return {type, {emitter.convert(has_room ? Opcode::SignedToFloat : opcode, type->part_type, part)}};
}

ValueId scalar_element_address(Emitter& emitter, const Type* type, Lanes operands) {
  ir::Function& function = emitter.function();
  // An address that is counted from a number lies in no known object, so it is computed as an integer.
  const std::optional<int64_t> absolute = function.as_constant(operands[0].id());
  ValueId address = absolute ? emitter.word(*absolute) : operands[0].id();
  uint64_t offset = 0;
  for (size_t level = 1; level < operands.size(); ++level) {
    const ValueId index = resized_part(emitter, operands[level], function.word_type(), true);
    const std::optional<int64_t> known = function.as_constant(index);
    if (level > 1 && type->is(Type::Kind::Struct)) {
      if (!known || static_cast<uint64_t>(*known) >= type->count) emitter.fail("'", type, "' has no such member");
      offset += type->members[*known].offset;
      type = type->members[*known].type;
      continue;
    }
    if (level > 1 && type->is_scalar()) emitter.fail("'", type, "' has no elements");
    if (level > 1) type = type->element;
    if (known) {
      offset += *known * type->size;
      continue;
    }
    const ValueId bytes =
        type->size == 1 ? index : emitter.binary(Opcode::Multiply, index, static_cast<int64_t>(type->size));
    address = emitter.binary(absolute ? Opcode::Add : Opcode::PointerAdd, address, bytes);
  }
  address = emitter.offset(address, static_cast<int64_t>(offset));
  return absolute ? emitter.convert(Opcode::IntegerToPointer, ir::Type::Ptr, address) : address;
}

/// The lane that a constant index means. One that is out of range gives poison, so any lane will do.
std::optional<uint64_t> known_lane(const Emitter& emitter, const Value& vector, const Value& index) {
  if (!emitter.function().is_constant(index.id())) return std::nullopt;
  return static_cast<uint64_t>(emitter.function().constant_bits(index.id()) % vector.type->count);
}

ValueId is_lane(Emitter& emitter, ValueId index, uint64_t lane) {
  return emitter.compare(ir::Predicate::Equal, index, emitter.constant(ir::Type::I32, static_cast<int64_t>(lane)));
}

}  // namespace

Value binary(Emitter& emitter, Opcode opcode, const Value& left, const Value& right, uint8_t flags) {
  const Type* type = left.type;
  require_lanes(emitter, left, opcode >= Opcode::FloatAdd ? Type::Kind::Float : Type::Kind::Integer);
  if (type->is_integer()) return integer_binary(emitter, opcode, left, right, flags);
  if (type->is_float()) return {type, {emitter.binary(opcode, left.id(), right.id(), flags)}};
  if (std::optional<Value> whole = binary_in_registers(emitter, opcode, left, right)) return std::move(*whole);
  return map_lanes(emitter, type, std::array{left, right},
                   [&](Lanes lanes) { return binary(emitter, opcode, lanes[0], lanes[1]); });
}

Value negate_float(Emitter& emitter, const Value& value) {
  require_lanes(emitter, value, Type::Kind::Float);
  return map_lanes(emitter, value.type, {&value, 1}, [&](Lanes lanes) {
    return Value{lanes[0].type, {emitter.unary(Opcode::FloatNegate, lanes[0].id())}};
  });
}

Value float_remainder(Emitter& emitter, const Value& left, const Value& right) {
  require_lanes(emitter, left, Type::Kind::Float);
  return map_lanes(emitter, left.type, std::array{left, right}, [&](Lanes lanes) {
    return emitter.call_library(math_function(emitter, "fmod", lanes[0].type), lanes[0].type, lanes);
  });
}

Value compare(Emitter& emitter, ir::Predicate predicate, const Value& left, const Value& right) {
  const Type* type = left.type;
  if (ir::is_float(predicate) || !type->lane_type()->is_pointer())
    require_lanes(emitter, left, ir::is_float(predicate) ? Type::Kind::Float : Type::Kind::Integer);
  if (type->is_float()) return emitter.truth(emitter.compare(predicate, left.id(), right.id()));
  if (type->is_scalar()) return emitter.truth(compare_integers(emitter, predicate, left, right));
  if (std::optional<Value> whole = compare_in_registers(emitter, predicate, left, right)) return std::move(*whole);
  return map_lanes(emitter, emitter.types.shaped_like(type, emitter.types.integer(1)), std::array{left, right},
                   [&](Lanes lanes) { return compare(emitter, predicate, lanes[0], lanes[1]); });
}

Value select(Emitter& emitter, const Value& condition, const Value& if_true, const Value& if_false) {
  const Type* truth = emitter.types.integer(1);
  if (if_true.type != if_false.type) emitter.fail("the values to select from differ in type");
  if (condition.type == truth) return emitter.choose(condition.id(), if_true, if_false);
  if (condition.type != emitter.types.shaped_like(if_true.type, truth))
    emitter.fail("a condition cannot have the type '", condition.type, "'");
  if (std::optional<Value> whole = select_in_registers(emitter, condition, if_true, if_false)) return std::move(*whole);
  return map_lanes(emitter, if_true.type, std::array{condition, if_true, if_false},
                   [&](Lanes lanes) { return emitter.choose(lanes[0].id(), lanes[1], lanes[2]); });
}

Value convert(Emitter& emitter, Opcode opcode, const Value& value, const Type* type) {
  const Type* from = value.type;
  const bool is_valid = opcode == Opcode::Bitcast
                            ? from->width == type->width && !from->is_aggregate() &&
                                  from->lane_type()->is_pointer() == type->lane_type()->is_pointer()
                            : from->is_vector() == type->is_vector() && from->count == type->count &&
                                  is_valid_conversion(opcode, from->lane_type(), type->lane_type());
  if (!is_valid) emitter.fail("this cannot convert '", from, "' to '", type, "'");
  if (opcode == Opcode::Bitcast) return reinterpret(emitter, value, type);
  if (!type->is_vector()) return convert_scalar(emitter, opcode, value, type);
  if (std::optional<Value> mask = opcode <= Opcode::ZeroExtend ? mask_in_registers(emitter, value, type) : std::nullopt)
    return opcode == Opcode::SignExtend ? std::move(*mask)
                                        : binary(emitter, Opcode::Subtract, emitter.zero(type), *mask);
  return map_lanes(emitter, type, {&value, 1},
                   [&](Lanes lanes) { return convert_scalar(emitter, opcode, lanes[0], type->element); });
}

Value element_address(Emitter& emitter, const Type* type, std::span<const Value> operands) {
  const Type* pointer = emitter.types.pointer();
  const Type* result = pointer;
  for (const Value& operand : operands) {
    require_lanes(emitter, operand, &operand == operands.data() ? Type::Kind::Pointer : Type::Kind::Integer);
    if (operand.type->is_vector()) result = emitter.types.shaped_like(operand.type, pointer);
  }
  if (result == pointer) return {pointer, {scalar_element_address(emitter, type, operands)}};
  return map_lanes(emitter, result, operands, [&](Lanes lanes) { return element_address(emitter, type, lanes); });
}

Value extract_element(Emitter& emitter, const Value& vector, const Value& index) {
  require_vector_and_index(emitter, vector, index);
  if (const std::optional<uint64_t> lane = known_lane(emitter, vector, index)) return lane_of(emitter, vector, *lane);
  const ValueId wanted = resized_part(emitter, index, ir::Type::I32, false);
  Value result = lane_of(emitter, vector, 0);
  for (uint64_t lane = 1; lane < vector.type->count; ++lane) {
    const ValueId is_wanted = is_lane(emitter, wanted, lane);
    result = emitter.choose(is_wanted, lane_of(emitter, vector, lane), result);
  }
  return result;
}

Value insert_element(Emitter& emitter, const Value& vector, const Value& lane, const Value& index) {
  require_vector_and_index(emitter, vector, index);
  if (lane.type != vector.type->element) emitter.fail("'", vector.type, "' cannot hold '", lane.type, "'");
  if (const std::optional<uint64_t> known = known_lane(emitter, vector, index))
    return with_lane(emitter, vector, *known, lane);
  const ValueId wanted = resized_part(emitter, index, ir::Type::I32, false);
  return make_vector(emitter, vector.type, [&](uint64_t each) {
    const ValueId is_wanted = is_lane(emitter, wanted, each);
    return emitter.choose(is_wanted, lane, lane_of(emitter, vector, each));
  });
}

std::string math_function(const Emitter& emitter, std::string_view stem, const Type* type) {
  const FloatFormat format = ir::float_format(type->part_type);
  if (format <= FloatFormat::Double) return concat(stem, format == FloatFormat::Single ? "f" : "");
  return concat(stem, format == emitter.target.long_double_format ? "l" : "f128");
}

}  // namespace prism::llvm
