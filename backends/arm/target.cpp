#include "backends/arm/target.h"

#include "backends/arm/narrow.h"
#include "backends/arm/peephole.h"
#include "backends/arm/switch_tables.h"
#include "backends/arm/thumb1/finish.h"

namespace prism::arm {
namespace {

codegen::Registers describe_registers(const Settings& settings, const codegen::Legality& legality) {
  codegen::Registers registers;
  registers.set_class(Type::I32, settings.is_thumb1() ? RegClass::low : RegClass::gpr);
  // Only r0 to r7 fit most 16-bit forms. In Thumb-1 the others go only to an `asm` statement that asks for them.
  registers.allocation_order = {Reg::r3, Reg::r2,  Reg::r1, Reg::r0, Reg::r4, Reg::r5,  Reg::r6,
                                Reg::r7, Reg::r12, Reg::lr, Reg::r8, Reg::r9, Reg::r10, Reg::r11};
  if (settings.is_thumb1()) std::erase(registers.allocation_order, Reg::lr);
  if (legality.has_registers(Type::F32)) {
    registers.set_class(Type::F32, RegClass::spr);
    if (legality.has_registers(Type::F64)) registers.set_class(Type::F64, RegClass::dpr);
    registers.allocate({RegisterSet::range(Reg::s0, Reg::d15)});
  }
  registers.callee_saved = RegisterSet::range(Reg::r4, Reg::r11) | RegisterSet::range(Reg::s16, Reg::s31) |
                           RegisterSet::range(Reg::d8, Reg::d15);
  registers.exception_pointer = Reg::r0;
  registers.stack_pointer = Reg::sp;
  registers.frame_pointer = settings.is_thumb() ? Reg::r7 : Reg::r11;
  return registers;
}

ir::TargetCosts describe_costs(const Machine& machine, bool is_thumb1, bool has_float_registers) {
  ir::TargetCosts costs{.integer_registers = 14,
                        .float_registers = 16,
                        .preserved_integer_registers = 8,
                        .preserved_float_registers = 8,
                        .pointer_step = ir::PointerStep::BeforeOrAfter,
                        .has_float_select = has_float_registers,
                        .has_unaligned_access = machine.has(Feature::unaligned)};
  if (is_thumb1) {
    costs.integer_registers = 8;
    costs.preserved_integer_registers = 4;
    costs.index_scales = 1;
    costs.pointer_step = ir::PointerStep::Apart;
    costs.has_select = costs.has_multiply_high = false;
  }
  return costs;
}

/// Adds what the object's attributes say of the C that was compiled.
Configuration complete(Configuration configuration, const TargetFacts& facts, const codegen::Options& options) {
  configuration.wide_char_size = facts.wide_char_size();
  configuration.short_enums = facts.short_enums;
  configuration.goal = !options.optimize       ? OptimizationGoal::Debugging
                       : options.optimize_size ? OptimizationGoal::AggressiveSize
                       : options.keeps_slots   ? OptimizationGoal::Speed
                                               : OptimizationGoal::AggressiveSpeed;
  return configuration;
}

SymbolId declare(ir::Module& module, std::string_view name) {
  return module.symbols.add({.name = name, .kind = ir::Symbol::Kind::Function});
}

}  // namespace

Target::Target(ir::Module& module, const codegen::Options& options, const Settings& settings)
    : codegen::Target(module, options),
      settings_(settings),
      machine_(complete(settings.configuration, facts, options)),
      convention_(facts, settings_),
      legality_(make_legality(facts, settings_, machine_, options.optimize_size)),
      library_{declare(module, "__tls_get_addr"), declare(module, "__aeabi_read_tp"),
               declare(module, "__sync_synchronize")} {
  registers = describe_registers(settings_, legality_);
  costs = describe_costs(machine_, settings_.is_thumb1(), legality_.has_registers(Type::F32));
  stack_alignment = 8;
  function_alignment = settings_.is_thumb() ? 2 : 4;
}

std::optional<Operand> Target::debug_tls_offset(SymbolId symbol) const {
  return Operand::symbol(symbol, 0, Modifier::tlsldo);
}

void Target::finish(MachineFunction& function) const {
  if (options.optimize) apply_peepholes(function);
  if (!machine_.is_thumb()) return;
  if (settings_.is_thumb1()) finish_thumb1(function);
  narrow_instructions(function);
  choose_table_forms(function);
}

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options, read_settings(options.machine_options));
}

}  // namespace prism::arm
