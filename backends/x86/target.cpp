#include "backends/x86/target.h"

#include "backends/x86/abi.h"
#include "backends/x86/selector.h"

namespace prism::x86 {
namespace {

std::unique_ptr<codegen::CallingConvention> make_convention(const ir::Module& module, const Settings& settings) {
  if (module.target.pointer_size == 8) return std::make_unique<Amd64Convention>(settings);
  return std::make_unique<I386Convention>(settings, module.relocation_model != ir::RelocationModel::Static);
}

}  // namespace

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options);
}

Target::Target(ir::Module& module, const codegen::Options& options)
    : codegen::Target(module, options),
      global_offset_table(module.symbols.add({.name = "_GLOBAL_OFFSET_TABLE_"})),
      tls_get_address(module.symbols.add(
          {.name = is_64_bit() ? "__tls_get_addr" : "___tls_get_addr", .kind = ir::Symbol::Kind::Function})),
      settings(read_settings(facts, options.machine_options)),
      machine_(facts.pointer_size),
      convention_(make_convention(module, settings)),
      legality_(make_legality(facts, settings)) {
  stack_alignment = settings.stack_alignment;
  has_thread_stack_guard = !facts.is_bare_metal;
  describe_registers();
  if (!is_64_bit()) costs = {.integer_registers = 6, .float_registers = 8, .preserved_integer_registers = 4};
  costs.has_index_with_offset = true;
  costs.has_float_select = settings.has_sse2;
  function_alignment = options.optimizes_speed() ? 16 : 1;
  loop_alignment = 16;
}

void Target::describe_registers() {
  registers.exception_pointer = Reg::rax;
  registers.stack_pointer = Reg::rsp;
  registers.frame_pointer = Reg::rbp;
  registers.stacked = {Reg::st0, Reg::st1};
  registers.set_class(Type::I32, RegClass::gpr);

  // Those that need no REX prefix come first.
  if (is_64_bit()) {
    registers.set_class(Type::I64, RegClass::gpr);
    registers.allocation_order = {Reg::rax, Reg::rdx, Reg::rcx, Reg::rsi, Reg::rdi, Reg::r8,  Reg::r9, Reg::r10,
                                  Reg::r11, Reg::rbx, Reg::rbp, Reg::r14, Reg::r15, Reg::r12, Reg::r13};
    registers.callee_saved = {Reg::rbx, Reg::rbp, Reg::r12, Reg::r13, Reg::r14, Reg::r15};
  } else {
    registers.allocation_order = {Reg::rax, Reg::rdx, Reg::rcx, Reg::rsi, Reg::rdi, Reg::rbx, Reg::rbp};
    registers.callee_saved = {Reg::rbx, Reg::rbp, Reg::rsi, Reg::rdi};
    registers.narrowed_class = RegClass::byte;
    registers.narrowed_to = RegClass::abcd;
  }

  if (!settings.has_sse2) return;
  for (Type type : {Type::F32, Type::F64, Type::F128, Type::V128}) registers.set_class(type, RegClass::xmm);
  registers.allocate({RegisterSet::range(Reg::xmm0, is_64_bit() ? Reg::xmm15 : Reg::xmm7)});
}

std::unique_ptr<codegen::Selector> Target::make_selector(MachineFunction& function) const {
  return std::make_unique<Selector>(function, *this);
}

std::optional<Operand> Target::debug_tls_offset(SymbolId symbol) const {
  return Operand::symbol(symbol, 0, Modifier::dtpoff);
}

}  // namespace prism::x86
