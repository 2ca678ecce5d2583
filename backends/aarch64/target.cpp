#include "backends/aarch64/target.h"

#include <algorithm>

#include "backends/aarch64/selector.h"
#include "backends/codegen/code_error.h"

namespace prism::aarch64 {
namespace {

/// NEON multiplies no lanes of 64 bits, and compares floats only as C's operators do. The rest goes lane by lane.
ValueId keep_if_neon_has_it(ir::Builder& builder, ValueId value) {
  using enum Predicate;
  const ir::Instruction& instruction = builder.function()[value];
  const Lane lane = lane_of(instruction);
  if (instruction.is(Opcode::VectorMultiply)) return lane == Lane::I64 ? ValueId() : value;
  switch (lane_predicate_of(instruction)) {
    case FloatEqual:
    case FloatNotEqual:
    case FloatLess:
    case FloatLessEqual:
    case FloatGreater:
    case FloatGreaterEqual: return value;
    default: return is_float(lane) ? ValueId() : value;
  }
}

codegen::Legality make_legality(const TargetFacts& facts, const Settings& settings) {
  using codegen::Action;
  const codegen::Legality::Types integers = {Type::I32, Type::I64};
  const codegen::Legality::Types floats = {Type::F32, Type::F64};
  codegen::Legality legality(facts, {Type::F32, Type::F64, Type::F128, Type::V128});

  legality.set(Action::Legal,
               {Opcode::MultiplyHighSigned, Opcode::MultiplyHighUnsigned, Opcode::RotateRight,
                Opcode::CountLeadingZeros, Opcode::CountTrailingZeros, Opcode::CountOnes, Opcode::ByteSwap},
               integers);
  legality.set(Action::Expand, {Opcode::RemainderSigned, Opcode::RemainderUnsigned}, integers);
  legality.set_conversion(Action::Legal, Opcode::UnsignedToFloat, integers, floats);
  legality.set_conversion(Action::Legal, Opcode::FloatToUnsigned, floats, integers);
  legality.set_float_predicates({Predicate::FloatEqual, Predicate::FloatNotEqual, Predicate::FloatLess,
                                 Predicate::FloatNotLess, Predicate::FloatLessEqual, Predicate::FloatNotLessEqual,
                                 Predicate::FloatGreater, Predicate::FloatNotGreater, Predicate::FloatGreaterEqual,
                                 Predicate::FloatNotGreaterEqual, Predicate::FloatOrdered, Predicate::FloatNotOrdered});

  legality.set(Action::Expand, {Opcode::Select}, {Type::F128, Type::V128});
  legality.set(Action::Custom, {Opcode::VectorMultiply, Opcode::VectorCompare}, {Type::V128});
  legality.custom = keep_if_neon_has_it;
  legality.set(Action::Legal, {Opcode::LowHalf, Opcode::HighHalf, Opcode::JoinHalves}, {Type::F128});
  if (settings.uses_floats) legality.copy_type = Type::F128;
  if (!settings.uses_vectors) legality.set(Action::Expand, {Opcode::CountOnes}, integers);
  if (settings.is_strictly_aligned) {
    for (Type type : {Type::I32, Type::I64, Type::F32, Type::F64, Type::F128, Type::V128}) {
      legality.require_alignment({type}, ir::size_of(type, facts.pointer_size));
    }
    legality.halfwords_need_alignment = true;
  }
  return legality;
}

void refuse_floats(const ir::Function& function) {
  const auto is_float = [&](ValueId value) { return ir::is_float(function.type_of(value)); };
  for (ir::BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      if (!is_float(value) && std::ranges::none_of(function.operands(value), is_float)) continue;
      const SourceLocation location = function.position_of(value).location;
      throw codegen::CodeError{location ? location : function.position.location,
                               "floating-point types cannot be used with '-mgeneral-regs-only' or '+nofp'"};
    }
  }
}

codegen::Registers describe_registers() {
  codegen::Registers registers;
  registers.exception_pointer = Reg::x0;
  registers.stack_pointer = Reg::sp;
  registers.frame_pointer = Reg::x29;
  for (Type type : {Type::I32, Type::I64}) registers.set_class(type, RegClass::gpr);
  for (Type type : {Type::F32, Type::F64, Type::F128, Type::V128}) registers.set_class(type, RegClass::fpr);

  registers.half_saved = RegisterSet::range(Reg::v8, Reg::v15);
  registers.callee_saved = RegisterSet::range(Reg::x19, Reg::x29) | registers.half_saved;
  // Those that carry no argument come first, so that the others are free for the values that are to be passed.
  for (RegisterSet group :
       {RegisterSet::range(Reg::x8, Reg::x15), RegisterSet{Reg::x17, Reg::x18}, RegisterSet::range(Reg::x0, Reg::x7),
        RegisterSet::range(Reg::v16, Reg::v31), RegisterSet::range(Reg::v0, Reg::v7), registers.callee_saved}) {
    for (RegisterId reg : group) registers.allocation_order.push_back(reg);
  }
  return registers;
}

}  // namespace

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options);
}

Target::Target(const ir::Module& module, const codegen::Options& options)
    : codegen::Target(module, options),
      settings_(read_settings(options.machine_options)),
      // Compiled code moves whole vector registers wherever it has floats.
      machine_(settings_.processor.features | (settings_.uses_floats ? uint64_t{Feature::simd} : 0)),
      convention_(settings_.uses_floats, facts.has_vector_registers),
      legality_(make_legality(facts, settings_)) {
  registers = describe_registers();
  costs = {.integer_registers = 28,
           .float_registers = 32,
           .preserved_integer_registers = 11,
           .preserved_float_registers = 8,
           .has_float_select = true};
  costs.pointer_step = ir::PointerStep::BeforeOrAfter;
  costs.has_unaligned_access = !settings_.is_strictly_aligned;
  machine_.elf.marks_stack = !facts.is_bare_metal;
  function_alignment = !options.keeps_slots && !options.optimize_size ? 16 : 4;
}

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  if (!settings_.uses_floats) refuse_floats(function.source);
  return std::make_unique<Selector>(function);
}

}  // namespace prism::aarch64
