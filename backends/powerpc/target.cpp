#include "backends/powerpc/target.h"

#include "backends/powerpc/abi.h"

namespace prism::powerpc {
namespace {

constexpr WordForms forms_64 = {.load = Row::ld,
                                .store = Row::std,
                                .push = Row::stdu,
                                .push_indexed = Row::stdux,
                                .table_pointer = Reg::r2,
                                .thread_pointer = Reg::r13,
                                .linkage_size = ElfV2Convention::linkage_size,
                                .return_address_offset = 16,
                                .red_zone_size = 288,
                                .table_name = ".TOC."};
constexpr WordForms forms_32 = {.load = Row::lwz,
                                .store = Row::stw,
                                .push = Row::stwu,
                                .push_indexed = Row::stwux,
                                .table_pointer = Reg::r30,
                                .thread_pointer = Reg::r2,
                                .linkage_size = SystemVConvention::linkage_size,
                                .return_address_offset = 4,
                                .red_zone_size = 0,
                                .table_name = "_GLOBAL_OFFSET_TABLE_"};

/// Offsets within a module's thread-local block are biased by this, to make full use of signed 16-bit fields.
constexpr int64_t tls_module_bias = 0x8000;

constexpr uint32_t float_abi_tag = 4;  // Tag_GNU_Power_ABI_FP
constexpr uint64_t hard_float_abi = 1, soft_float_abi = 2;

}  // namespace

Target::Target(ir::Module& module, const codegen::Options& options)
    : codegen::Target(module, options),
      settings(read_settings(facts, options.machine_options)),
      is_64_bit(facts.pointer_size == 8),
      word(is_64_bit ? forms_64 : forms_32),
      table(module.symbols.add({.name = word.table_name})),
      tls_get_address(module.symbols.add({.name = "__tls_get_addr", .kind = ir::Symbol::Kind::Function})),
      machine_(facts.byte_order, facts.pointer_size, settings.features),
      legality_(make_legality(facts, settings)) {
  if (is_64_bit) {
    convention_ = std::make_unique<ElfV2Convention>(facts);
  } else {
    convention_ = std::make_unique<SystemVConvention>(facts, settings, is_position_independent());
  }
  describe_registers();
  has_thread_stack_guard = !facts.is_bare_metal;
  // On Linux, gcc marks only the objects that pass floats, so that others link with either sort.
  if (facts.is_bare_metal)
    machine_.gnu_attributes = {{float_abi_tag, settings.has_soft_float ? soft_float_abi : hard_float_abi}};
  costs = {.integer_registers = 28,
           .float_registers = 32,
           .preserved_integer_registers = 18,
           .preserved_float_registers = 18,
           .index_scales = 1,
           .pointer_step = ir::PointerStep::Before,
           .loop_end = ir::LoopEnd::CountRegister,
           .has_select = is_64_bit};
  if (is_64_bit && options.optimizes_speed()) function_alignment = loop_alignment = 16;
}

void Target::describe_registers() {
  registers.exception_pointer = Reg::r3;
  registers.stack_pointer = Reg::r1;
  registers.frame_pointer = Reg::r31;
  registers.set_class(Type::I32, RegClass::base);
  registers.widens_singles = true;
  registers.callee_saved =
      RegisterSet::range(Reg::r14, Reg::r31) | RegisterSet::range(Reg::f14, Reg::f31) | RegisterSet{Reg::kept_flags};

  const auto allocate = [&](int first, int last) {
    const int step = first < last ? 1 : -1;
    for (int id = first; id != last + step; id += step) {
      if (id != word.table_pointer) registers.allocation_order.push_back(id);
    }
  };
  allocate(Reg::r3, Reg::r12);
  allocate(Reg::r31, Reg::r14);
  if (settings.has_soft_float) return;
  registers.set_class(Type::F32, RegClass::fpr);
  registers.set_class(Type::F64, RegClass::fpr);
  allocate(Reg::f0, Reg::f13);
  allocate(Reg::f31, Reg::f14);
  if (!is_64_bit) return;
  // Vector registers only carry arguments and results, as f128, so those that a callee must save are left alone.
  registers.set_class(Type::I64, RegClass::base);
  registers.set_class(Type::F128, RegClass::vr);
  allocate(Reg::v0, Reg::v19);
}

std::optional<Operand> Target::debug_tls_offset(SymbolId symbol) const {
  return Operand::symbol(symbol, tls_module_bias, Modifier::dtprel);
}

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options);
}

}  // namespace prism::powerpc
