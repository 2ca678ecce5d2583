// What PowerPC has instructions for, beyond what every target has, and what it lacks.
#include "backends/powerpc/intrinsics.h"
#include "backends/powerpc/target.h"

namespace prism::powerpc {
namespace {

using codegen::Action;
using codegen::Legality;
using enum ir::Opcode;

Legality make_power8_legality(const TargetFacts& facts) {
  const Legality::Types integers = {Type::I32, Type::I64}, floats = {Type::F32, Type::F64};
  Legality legality(facts, {Type::F32, Type::F64, Type::F128});
  legality.set(Action::Legal, {CountOnes}, integers);
  legality.set_conversion(Action::Legal, UnsignedToFloat, integers, floats);
  legality.set_conversion(Action::Legal, FloatToUnsigned, floats, integers);
  return legality;
}

/// The time base in two words. If the upper one changes meanwhile, the lower one was zero at some moment in between.
ValueId read_whole_time(ir::Builder& builder, ValueId /*value*/) {
  const ValueId zero = builder.constant(Type::I32, 0);
  const auto read = [&](TimeIntrinsic part) {
    return builder.add({IntrinsicAction, Type::I32, 0, part, {zero, zero, zero}});
  };
  const ValueId before = read(UpperTime);
  const ValueId lower = read(LowerTime);
  const ValueId upper = read(UpperTime);
  const ValueId settled = builder.select(builder.compare(ir::Predicate::Equal, before, upper), lower, zero);
  return builder.add({JoinHalves, Type::I64, 0, 0, {settled, upper}});
}

Legality make_classic_legality(const TargetFacts& facts, const Settings& settings) {
  const Legality::Types floats = {Type::F32, Type::F64};
  Legality legality = settings.has_soft_float ? Legality(facts, {}) : Legality(facts, floats);
  legality.set(Action::Expand, {Select}, {Type::I32});
  legality.smallest_atomic_update = 4;
  legality.set(Action::Custom, {IntrinsicAction}, {Type::I64});
  legality.custom = read_whole_time;
  if (settings.has_soft_float) return legality;
  legality.set(Action::Expand, {Bitcast}, floats);
  legality.set(Action::Helper, {FloatSquareRoot}, floats);
  legality.set_conversion(Action::Expand, SignedToFloat, {Type::I32}, floats);
  legality.require_alignment(floats, 4);
  return legality;
}

}  // namespace

Legality make_legality(const TargetFacts& facts, const Settings& settings) {
  const Legality::Types integers = {Type::I32, Type::I64};
  Legality legality = facts.pointer_size == 8 ? make_power8_legality(facts) : make_classic_legality(facts, settings);
  legality.set(Action::Legal, {MultiplyHighSigned, MultiplyHighUnsigned, RotateRight, CountLeadingZeros, ByteSwap},
               integers);
  legality.set(Action::Expand, {RemainderSigned, RemainderUnsigned, AtomicLoad, AtomicStore}, integers);
  legality.set(Action::Expand, {Select}, {Type::F32, Type::F64, Type::F128});
  if (settings.needs_alignment) {
    legality.require_alignment({Type::I32, Type::F32}, 4);
    legality.require_alignment({Type::I64, Type::F64}, 8);
    legality.require_alignment({Type::F128}, 16);
    legality.halfwords_need_alignment = true;
  }
  legality.fence_style = codegen::FenceStyle::BeforeAccesses;
  return legality;
}

}  // namespace prism::powerpc
