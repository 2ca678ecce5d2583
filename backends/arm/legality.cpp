// What each processor has instructions for, and what the run-time ABI calls the helpers for the rest.
#include "backends/arm/target.h"

namespace prism::arm {
namespace {

using codegen::Action;
using codegen::Legality;
using enum ir::Opcode;

Legality with_float_registers(const TargetFacts& facts, const Settings& settings, const Machine& machine) {
  // The hard-float convention cannot do without them, so there the frame's plan refuses a function that uses one.
  const bool avoids_them = settings.uses_general_registers_only && settings.configuration.float_abi != FloatAbi::Hard;
  if (!machine.has(Feature::vfp) || settings.is_thumb1() || avoids_them) return {facts, {}};
  if (!machine.has(Feature::double_precision)) return {facts, {Type::F32}};
  return {facts, {Type::F32, Type::F64}};
}

void describe_floats(Legality& legality) {
  using enum ir::Predicate;
  legality.set(Action::Legal, {LowHalf, HighHalf, JoinHalves}, {Type::F64});
  legality.set_conversion(Action::Legal, UnsignedToFloat, {Type::I32}, {Type::F32, Type::F64});
  legality.set_conversion(Action::Legal, FloatToUnsigned, {Type::F32, Type::F64}, {Type::I32});
  legality.set_float_predicates({FloatEqual, FloatNotEqual, FloatLess, FloatNotLess, FloatLessEqual, FloatNotLessEqual,
                                 FloatGreater, FloatNotGreater, FloatGreaterEqual, FloatNotGreaterEqual, FloatOrdered,
                                 FloatNotOrdered});
  legality.require_alignment({Type::F32, Type::F64}, 4);
}

// A helper is called only where gcc calls it too, since some firmware links without libgcc.
void describe_integers(Legality& legality, const Machine& machine, bool is_thumb1, bool optimizes_size) {
  const auto set = [&](bool is_legal, Action otherwise, std::initializer_list<ir::Opcode> opcodes) {
    legality.set(is_legal ? Action::Legal : otherwise, opcodes, {Type::I32});
  };
  const bool counts = machine.has(Feature::v5) && !is_thumb1, divides = machine.has(Feature::divide);
  legality.set(Action::Legal, {RotateRight}, {Type::I32});
  set(!is_thumb1, Action::Expand, {MultiplyHighSigned, MultiplyHighUnsigned});
  set(counts, Action::Helper, {CountLeadingZeros});
  set(machine.has(Feature::v6t2), counts ? Action::Expand : Action::Helper, {CountTrailingZeros});
  set(machine.has(Feature::v6), Action::Expand, {ByteSwap, SignExtend8, SignExtend16});
  set(divides, Action::Helper, {DivideSigned, DivideUnsigned});
  legality.set(divides ? Action::Expand : Action::Helper, {RemainderSigned, RemainderUnsigned}, {Type::I32});
  if (optimizes_size) legality.set(Action::Helper, {CountOnes}, {Type::I32});
  legality.calls_wide_multiply = is_thumb1;
  legality.calls_wide_shifts = is_thumb1 && optimizes_size;
  if (!machine.has(Feature::unaligned)) {
    legality.require_alignment({Type::I32}, 4);
    legality.halfwords_need_alignment = true;
  }
}

void describe_atomics(Legality& legality, const Machine& machine, bool is_thumb1, bool is_bare_metal) {
  legality.fence_style = codegen::FenceStyle::AfterStores;
  legality.has_sync_helpers = !machine.has(Feature::exclusive) && !is_bare_metal;
  if (!machine.has(Feature::exclusive_small)) legality.smallest_atomic_update = 4;
  if (is_thumb1) {
    legality.set(Action::Expand,
                 {AtomicExchange, AtomicAdd, AtomicSubtract, AtomicAnd, AtomicOr, AtomicXor, AtomicNand}, {Type::I32});
  }
}

/// The run-time ABI's helpers take floats in integer registers, whatever the convention of other functions.
void name_helpers(Legality& legality) {
  legality.helpers_pass_floats_as_integers = true;
  legality.helpers_give_remainders_second = true;
  legality.helpers_compare_to_booleans = true;
  legality.helper_names = {
      {"__divsi3", "__aeabi_idiv"},      {"__udivsi3", "__aeabi_uidiv"},    {"__modsi3", "__aeabi_idivmod"},
      {"__umodsi3", "__aeabi_uidivmod"}, {"__divdi3", "__aeabi_ldivmod"},   {"__udivdi3", "__aeabi_uldivmod"},
      {"__moddi3", "__aeabi_ldivmod"},   {"__umoddi3", "__aeabi_uldivmod"}, {"__muldi3", "__aeabi_lmul"},
      {"__ashldi3", "__aeabi_llsl"},     {"__lshrdi3", "__aeabi_llsr"},     {"__ashrdi3", "__aeabi_lasr"},
      {"__addsf3", "__aeabi_fadd"},      {"__subsf3", "__aeabi_fsub"},      {"__mulsf3", "__aeabi_fmul"},
      {"__divsf3", "__aeabi_fdiv"},      {"__adddf3", "__aeabi_dadd"},      {"__subdf3", "__aeabi_dsub"},
      {"__muldf3", "__aeabi_dmul"},      {"__divdf3", "__aeabi_ddiv"},      {"__eqsf2", "__aeabi_fcmpeq"},
      {"__ltsf2", "__aeabi_fcmplt"},     {"__lesf2", "__aeabi_fcmple"},     {"__gtsf2", "__aeabi_fcmpgt"},
      {"__gesf2", "__aeabi_fcmpge"},     {"__unordsf2", "__aeabi_fcmpun"},  {"__eqdf2", "__aeabi_dcmpeq"},
      {"__ltdf2", "__aeabi_dcmplt"},     {"__ledf2", "__aeabi_dcmple"},     {"__gtdf2", "__aeabi_dcmpgt"},
      {"__gedf2", "__aeabi_dcmpge"},     {"__unorddf2", "__aeabi_dcmpun"},  {"__extendsfdf2", "__aeabi_f2d"},
      {"__truncdfsf2", "__aeabi_d2f"},   {"__floatsisf", "__aeabi_i2f"},    {"__floatunsisf", "__aeabi_ui2f"},
      {"__floatsidf", "__aeabi_i2d"},    {"__floatunsidf", "__aeabi_ui2d"}, {"__floatdisf", "__aeabi_l2f"},
      {"__floatundisf", "__aeabi_ul2f"}, {"__floatdidf", "__aeabi_l2d"},    {"__floatundidf", "__aeabi_ul2d"},
      {"__fixsfsi", "__aeabi_f2iz"},     {"__fixunssfsi", "__aeabi_f2uiz"}, {"__fixdfsi", "__aeabi_d2iz"},
      {"__fixunsdfsi", "__aeabi_d2uiz"}, {"__fixsfdi", "__aeabi_f2lz"},     {"__fixunssfdi", "__aeabi_f2ulz"},
      {"__fixdfdi", "__aeabi_d2lz"},     {"__fixunsdfdi", "__aeabi_d2ulz"},
  };
}

}  // namespace

Legality make_legality(const TargetFacts& facts, const Settings& settings, const Machine& machine,
                       bool optimizes_size) {
  Legality legality = with_float_registers(facts, settings, machine);
  legality.stack_alignment = 8;
  describe_floats(legality);
  describe_integers(legality, machine, settings.is_thumb1(), optimizes_size);
  describe_atomics(legality, machine, settings.is_thumb1(), facts.is_bare_metal);
  name_helpers(legality);
  return legality;
}

}  // namespace prism::arm
