#include "backends/arm/legality.h"

namespace prism::arm {

codegen::Legality describe_legality(const TargetFacts& facts) {
  using codegen::Action;
  using enum ir::Opcode;
  using enum ir::Predicate;
  using ir::Type;

  codegen::Legality legality(facts, {Type::F32, Type::F64});
  legality.set(Action::Legal,
               {MultiplyHighSigned, MultiplyHighUnsigned, RotateRight, CountLeadingZeros, CountTrailingZeros, ByteSwap},
               {Type::I32});
  legality.set(Action::Helper, {DivideSigned, DivideUnsigned, RemainderSigned, RemainderUnsigned}, {Type::I32});
  legality.set(Action::Legal, {LowHalf, HighHalf, JoinHalves}, {Type::F64});
  legality.set_conversion(Action::Legal, UnsignedToFloat, {Type::I32}, {Type::F32, Type::F64});
  legality.set_conversion(Action::Legal, FloatToUnsigned, {Type::F32, Type::F64}, {Type::I32});
  legality.set_float_predicates({FloatEqual, FloatNotEqual, FloatLess, FloatNotLess, FloatLessEqual, FloatNotLessEqual,
                                 FloatGreater, FloatNotGreater, FloatGreaterEqual, FloatNotGreaterEqual, FloatOrdered,
                                 FloatNotOrdered});
  legality.require_alignment({Type::F32, Type::F64}, 4);
  legality.stack_alignment = 8;
  legality.fence_style = codegen::FenceStyle::AfterStores;

  // The run-time ABI's helpers take floats in integer registers, whatever the convention of other functions.
  legality.helpers_pass_floats_as_integers = true;
  legality.helper_names = {
      {"__divsi3", "__aeabi_idiv"},      {"__udivsi3", "__aeabi_uidiv"},    {"__divdi3", "__aeabi_ldivmod"},
      {"__udivdi3", "__aeabi_uldivmod"}, {"__floatdisf", "__aeabi_l2f"},    {"__floatundisf", "__aeabi_ul2f"},
      {"__floatdidf", "__aeabi_l2d"},    {"__floatundidf", "__aeabi_ul2d"}, {"__fixsfdi", "__aeabi_f2lz"},
      {"__fixunssfdi", "__aeabi_f2ulz"}, {"__fixdfdi", "__aeabi_d2lz"},     {"__fixunsdfdi", "__aeabi_d2ulz"},
  };
  return legality;
}

}  // namespace prism::arm
