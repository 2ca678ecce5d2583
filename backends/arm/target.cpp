#include "backends/arm/target.h"

#include "backends/arm/combine.h"
#include "backends/arm/facts.h"
#include "backends/arm/family.h"
#include "backends/arm/legality.h"
#include "backends/arm/narrow.h"
#include "backends/arm/switch_tables.h"

namespace prism::arm {
namespace {

using codegen::RegisterSet;

codegen::Registers describe_registers(Mode mode) {
  codegen::Registers registers;
  registers.set_class(Type::I32, RegClass::gpr);
  registers.set_class(Type::F32, RegClass::spr);
  registers.set_class(Type::F64, RegClass::dpr);
  // Only r0 to r7 fit most 16-bit forms.
  registers.allocation_order = {Reg::r3, Reg::r2,  Reg::r1, Reg::r0, Reg::r4, Reg::r5,  Reg::r6,
                                Reg::r7, Reg::r12, Reg::lr, Reg::r8, Reg::r9, Reg::r10, Reg::r11};
  for (RegisterId id : RegisterSet::range(Reg::s0, Reg::d15)) registers.allocation_order.push_back(id);
  registers.callee_saved = RegisterSet::range(Reg::r4, Reg::r11) | RegisterSet::range(Reg::s16, Reg::s31) |
                           RegisterSet::range(Reg::d8, Reg::d15);
  registers.exception_pointer = Reg::r0;
  registers.stack_pointer = Reg::sp;
  registers.frame_pointer = mode == Mode::Thumb ? Reg::r7 : Reg::r11;
  return registers;
}

}  // namespace

Target::Target(ir::Module& module, const codegen::Options& options, Mode mode)
    : codegen::Target(module, options),
      machine_(mode),
      convention_(facts, true),
      legality_(describe_legality(facts)),
      tls_get_addr_(module.symbols.add({.name = "__tls_get_addr", .kind = ir::Symbol::Kind::Function})) {
  registers = describe_registers(mode);
  costs = {.integer_registers = 14,
           .float_registers = 16,
           .preserved_integer_registers = 8,
           .preserved_float_registers = 8,
           .has_float_select = true};
  stack_alignment = 8;
  function_alignment = mode == Mode::Thumb ? 2 : 4;
}

std::optional<Operand> Target::debug_tls_offset(SymbolId symbol) const {
  return Operand::symbol(symbol, 0, Modifier::tlsldo);
}

void Target::finish(MachineFunction& function) const {
  if (options.optimize) combine_instructions(function);
  if (!machine_.is_thumb()) return;
  narrow_instructions(function);
  choose_table_forms(function);
}

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options, selects_thumb(options.machine_options) ? Mode::Thumb : Mode::Arm);
}

}  // namespace prism::arm
