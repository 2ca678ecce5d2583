#include "backends/aarch64/target.h"

#include <algorithm>

#include "backends/aarch64/selector.h"
#include "backends/codegen/code_error.h"

namespace prism::aarch64 {
namespace {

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
  registers.allocate({RegisterSet::range(Reg::x8, Reg::x15), RegisterSet{Reg::x17, Reg::x18},
                      RegisterSet::range(Reg::x0, Reg::x7), RegisterSet::range(Reg::v16, Reg::v31),
                      RegisterSet::range(Reg::v0, Reg::v7), registers.callee_saved});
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
  function_alignment = options.optimizes_speed() ? 16 : 4;
}

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  if (!settings_.uses_floats) refuse_floats(function.source);
  return std::make_unique<Selector>(function);
}

}  // namespace prism::aarch64
