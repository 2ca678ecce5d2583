// The intrinsics on floats. Those that the IR cannot compute in a few steps become calls of the C library.
#include <array>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/intrinsics.h"
#include "frontend/llvm/memory.h"
#include "frontend/llvm/operators.h"
#include "frontend/llvm/vectors.h"
#include "support/exact_float.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using ir::Predicate;
using Lanes = std::span<const Value>;

enum class Action : uint8_t {
  Library,
  SplitExponent,
  IntegerPower,
  Absolute,
  SquareRoot,
  MultiplyAdd,
  CopySign,
  MinimumNumber,
  MaximumNumber,
  Minimum,
  Maximum,
  Classify,
  ToSigned,
  ToUnsigned,
  Canonicalize,
};

struct Row {
  Spelling<16> name;
  Spelling<4> types;
  Action action = Action::Library;
};

// clang-format off
constexpr Row rows[] = {
    {"fmuladd", "FFFF", Action::MultiplyAdd}, {"fabs", "FF", Action::Absolute}, {"sqrt", "FF", Action::SquareRoot},
    {"copysign", "FFF", Action::CopySign}, {"is.fpclass", "ifn", Action::Classify},
    {"minnum", "FFF", Action::MinimumNumber}, {"maxnum", "FFF", Action::MaximumNumber},
    {"minimum", "FFF", Action::Minimum}, {"maximum", "FFF", Action::Maximum},
    {"fptosi.sat", "if", Action::ToSigned}, {"fptoui.sat", "if", Action::ToUnsigned},
    {"canonicalize", "FF", Action::Canonicalize}, {"arithmetic.fence", "FF", Action::Canonicalize},
    {"powi", "FFi", Action::IntegerPower}, {"frexp", "?f", Action::SplitExponent},
    {"floor", "FF"}, {"ceil", "FF"}, {"trunc", "FF"}, {"round", "FF"}, {"roundeven", "FF"}, {"rint", "FF"},
    {"nearbyint", "FF"}, {"lround", "if"}, {"llround", "if"}, {"lrint", "if"}, {"llrint", "if"},
    {"sin", "FF"}, {"cos", "FF"}, {"tan", "FF"}, {"asin", "FF"}, {"acos", "FF"}, {"atan", "FF"},
    {"sinh", "FF"}, {"cosh", "FF"}, {"tanh", "FF"}, {"exp", "FF"}, {"exp2", "FF"}, {"exp10", "FF"},
    {"log", "FF"}, {"log2", "FF"}, {"log10", "FF"}, {"pow", "FFF"}, {"fma", "FFFF"}, {"ldexp", "FFi"}};
// clang-format on

Value as_double(Emitter& emitter, const Value& value) {
  return convert(emitter, Opcode::FloatConvert, value, emitter.types.floating(FloatFormat::Double));
}

/// A double-double's sign and class are those of its larger part.
Integer bits_of_float(Emitter& emitter, const Value& value) {
  const Value plain = value.type->part_type == ir::Type::DoubleDouble ? as_double(emitter, value) : value;
  return {emitter, reinterpret(emitter, plain, emitter.types.integer(plain.type->width))};
}

Value float_of(Emitter& emitter, const Type* type, Uint128 integer, bool is_signed) {
  const ExactFloat number = ExactFloat::from_integer(ir::float_format(type->part_type), integer, is_signed);
  return emitter.number(type, static_cast<Int128>(number.bits));
}

Value copy_sign(Emitter& emitter, const Value& magnitude, const Value& sign) {
  const Value positive{magnitude.type, {emitter.unary(Opcode::FloatAbsolute, magnitude.id())}};
  const ValueId is_negative = bits_of_float(emitter, sign).is_negative();
  return emitter.choose(is_negative, negate_float(emitter, positive), positive);
}

/// `minnum` and `maxnum` pass over a NaN. `minimum` and `maximum` give it, and put -0 below +0.
Value extreme(Emitter& emitter, Action action, const Value& left, const Value& right) {
  const bool is_minimum = action == Action::MinimumNumber || action == Action::Minimum;
  ValueId keeps_left =
      emitter.compare(is_minimum ? Predicate::FloatLess : Predicate::FloatGreater, left.id(), right.id());
  const ValueId decisive = action <= Action::MaximumNumber ? right.id() : left.id();
  if (action > Action::MaximumNumber) {
    const ValueId has_better_sign = bits_of_float(emitter, is_minimum ? left : right).is_negative();
    keeps_left =
        emitter.select(emitter.compare(Predicate::FloatEqual, left.id(), right.id()), has_better_sign, keeps_left);
  }
  keeps_left = emitter.binary(Opcode::Or, keeps_left, emitter.compare(Predicate::FloatNotOrdered, decisive, decisive));
  return emitter.choose(keeps_left, left, right);
}

/// The classes are ranges of the bits without the sign. `wanted` has a bit for each: signalling and quiet NaN, then
/// negative infinity, normal, subnormal and zero, then the positive ones from zero up.
Value classify(Emitter& emitter, const Value& value, int64_t wanted) {
  const Integer bits = bits_of_float(emitter, value);
  const uint32_t width = bits.width();
  const unsigned fraction_bits = width == 32 ? 23 : width == 64 ? 52 : width == 80 ? 64 : 112;
  const Uint128 smallest_normal = Uint128{1} << fraction_bits, explicit_one = width == 80 ? smallest_normal / 2 : 0;
  const Uint128 end = Uint128{1} << (width - 1), infinity = end - smallest_normal + explicit_one;
  const Uint128 starts[] = {
      0, 1, smallest_normal, infinity, infinity + 1, infinity + (smallest_normal - explicit_one) / 2, end};
  constexpr unsigned positive_bits[] = {6, 7, 8, 9, 0, 1}, negative_bits[] = {5, 4, 3, 2, 0, 1};

  const Integer magnitude = bits & bits.of(static_cast<Int128>(end - 1));
  ValueId result = emitter.constant(ir::Type::I32, 0);
  for (size_t index = 0; index < std::size(positive_bits); ++index) {
    const bool takes_positive = wanted >> positive_bits[index] & 1, takes_negative = wanted >> negative_bits[index] & 1;
    if (!takes_positive && !takes_negative) continue;
    const Uint128 first = starts[index] + (takes_positive ? 0 : end);
    const Integer distance =
        (takes_positive && takes_negative ? magnitude : bits) - bits.of(static_cast<Int128>(first));
    const ValueId is_within =
        distance.is(Predicate::Below, bits.of(static_cast<Int128>(starts[index + 1] - starts[index])));
    result = emitter.binary(Opcode::Or, result, is_within);
  }
  return emitter.truth(result);
}

Value to_saturated_integer(Emitter& emitter, const Value& value, const Type* type, bool is_signed) {
  if (type->width > 64) emitter.fail("a saturating conversion to '", type, "' is not supported");
  const Uint128 end = Uint128{1} << (type->width - (is_signed ? 1 : 0)), lowest = is_signed ? -end : 0;
  const ValueId is_high =
      emitter.compare(Predicate::FloatGreaterEqual, value.id(), float_of(emitter, value.type, end, false).id());
  const ValueId is_low =
      emitter.compare(Predicate::FloatLess, value.id(), float_of(emitter, value.type, lowest, true).id());
  const ValueId is_number = emitter.compare(Predicate::FloatOrdered, value.id(), value.id());
  Value result = convert(emitter, is_signed ? Opcode::FloatToSigned : Opcode::FloatToUnsigned, value, type);
  result = emitter.choose(is_high, emitter.number(type, static_cast<Int128>(end - 1)), result);
  result = emitter.choose(is_low, emitter.number(type, static_cast<Int128>(lowest)), result);
  return emitter.choose(is_number, result, emitter.zero(type));
}

Value call_math_function(Emitter& emitter, const Row& row, Lanes lanes, const Type* result) {
  const Type* type = lanes[0].type;
  SmallVector<Value, 3> arguments(lanes.begin(), lanes.end());
  if (arguments.back().type->is_integer())
    arguments.back() = resize_integer(emitter, arguments.back(), emitter.types.integer(32), true);
  constexpr Spelling<2> modes[] = {"sf", "df", "xf", "tf", "tf"};
  const std::string name =
      row.action == Action::IntegerPower
          ? concat("__powi", modes[static_cast<size_t>(ir::float_format(type->part_type))].text(), '2')
          : math_function(emitter, row.name.text(), type);
  if (result->is_float()) return emitter.call_library(name, result, as_span(arguments));
  const Type* returned = name.starts_with("ll") ? emitter.types.integer(64) : emitter.types.word();
  return resize_integer(emitter, emitter.call_library(name, returned, as_span(arguments)), result, true);
}

Value split_exponent(Emitter& emitter, const IntrinsicCall& call) {
  const Value& value = call.arguments[0];
  if (!value.type->is_float() || call.result() != emitter.types.pair(value.type, emitter.types.integer(32)))
    emitter.fail("'@llvm.", call.name, "' is supported only for one float and an i32");
  const Value exponent{emitter.types.pointer(), {emitter.add_slot(4, 4)}};
  const Value fraction =
      emitter.call_library(math_function(emitter, "frexp", value.type), value.type, std::array{value, exponent});
  return {call.result(), {fraction.id(), emitter.load(ir::Type::I32, exponent.id(), {4})}};
}

Value expand_lane(Emitter& emitter, const Row& row, Lanes lanes, const Type* result) {
  const Value& first = lanes[0];
  switch (row.action) {
    case Action::Absolute: return {result, {emitter.unary(Opcode::FloatAbsolute, first.id())}};
    case Action::SquareRoot: return {result, {emitter.unary(Opcode::FloatSquareRoot, first.id())}};
    case Action::CopySign: return copy_sign(emitter, first, lanes[1]);
    case Action::MinimumNumber:
    case Action::MaximumNumber:
    case Action::Minimum:
    case Action::Maximum: return extreme(emitter, row.action, first, lanes[1]);
    case Action::Classify:
      return resize_integer(emitter, classify(emitter, first, *emitter.function().as_constant(lanes[1].id())), result,
                            false);
    case Action::ToSigned:
    case Action::ToUnsigned: return to_saturated_integer(emitter, first, result, row.action == Action::ToSigned);
    case Action::Canonicalize:
      return binary(emitter, Opcode::FloatMultiply, first, float_of(emitter, result, 1, false));
    default: return call_math_function(emitter, row, lanes, result);
  }
}

}  // namespace

std::optional<Value> expand_float_intrinsic(Emitter& emitter, const IntrinsicCall& call) {
  const Row* row = find_intrinsic(rows, call);
  if (!row) return std::nullopt;
  check_types(emitter, call, row->types.text(), true);
  const Lanes arguments = call.arguments;
  if (row->action == Action::SplitExponent) return split_exponent(emitter, call);
  if (row->action == Action::MultiplyAdd) {
    const Value product = binary(emitter, Opcode::FloatMultiply, arguments[0], arguments[1], ir::flag::Fusable);
    return binary(emitter, Opcode::FloatAdd, product, arguments[2]);
  }
  return map_lanes(emitter, call.result(), arguments,
                   [&](Lanes lanes) { return expand_lane(emitter, *row, lanes, call.result()->lane_type()); });
}

}  // namespace prism::llvm
