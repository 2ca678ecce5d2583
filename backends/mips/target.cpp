#include "backends/mips/target.h"

namespace prism::mips {
namespace {

constexpr WordForms o32_forms = {.add = Row::addu,
                                 .add_immediate = Row::addiu,
                                 .subtract = Row::subu,
                                 .load = Row::lw,
                                 .store = Row::sw,
                                 .load_got = Row::lw_got,
                                 .got_entry = Modifier::got,
                                 .got_page = Modifier::got,
                                 .page_offset = Modifier::lo};
constexpr WordForms n64_forms = {.add = Row::daddu,
                                 .add_immediate = Row::daddiu,
                                 .subtract = Row::dsubu,
                                 .load = Row::ld,
                                 .store = Row::sd,
                                 .load_got = Row::ld_got,
                                 .got_entry = Modifier::got_disp,
                                 .got_page = Modifier::got_page,
                                 .page_offset = Modifier::got_ofst};

/// Offsets within a module's thread-local block are biased by this, to make full use of signed 16-bit fields.
constexpr int64_t tls_module_bias = 0x8000;

}  // namespace

Target::Target(ir::Module& module, const codegen::Options& options)
    : codegen::Target(module, options),
      settings(read_settings(facts, options.machine_options, relocation_model != ir::RelocationModel::Static)),
      is_n64(settings.is_n64),
      word(is_n64 ? n64_forms : o32_forms),
      gp_distance(module.symbols.add({.name = "_gp_disp"})),
      fixed_gp(module.symbols.add({.name = "__gnu_local_gp"})),
      tls_get_address(module.symbols.add({.name = "__tls_get_addr", .kind = ir::Symbol::Kind::Function})),
      machine_(settings),
      convention_(facts, settings.is_soft_float),
      legality_(make_legality(facts, settings)) {
  stack_alignment = 2 * facts.pointer_size;
  text_has_relative_frames = false;
  describe_registers();
  costs = {.integer_registers = 25,
           .float_registers = static_cast<uint8_t>(is_n64 ? 32 : 16),
           .preserved_integer_registers = 9,
           .preserved_float_registers = static_cast<uint8_t>(is_n64 ? 8 : 6),
           .index_scales = 0,
           .loop_end = ir::LoopEnd::Equality,
           .has_float_select = !settings.is_soft_float,
           .has_unaligned_access = false};
}

void Target::describe_registers() {
  registers.pairs_doubles = !is_n64;
  registers.exception_pointer = Reg::a0;
  registers.stack_pointer = Reg::sp;
  registers.frame_pointer = Reg::fp;
  registers.set_class(Type::I32, RegClass::gpr);
  if (is_n64) registers.set_class(Type::I64, RegClass::gpr);

  RegisterSet floats;
  if (!settings.is_soft_float) {
    registers.set_class(Type::F32, RegClass::fpr);
    registers.set_class(Type::F64, RegClass::fpr);
    for (unsigned id = Reg::f0; id <= Reg::f31; id += is_n64 ? 1 : 2) floats.insert(id);
  }
  const RegisterSet temporaries = RegisterSet::range(Reg::v0, Reg::t7) | RegisterSet{Reg::t8, Reg::t9};
  const RegisterSet preserved = RegisterSet::range(Reg::s0, Reg::s7) | RegisterSet{Reg::fp};
  const RegisterSet preserved_floats = floats & RegisterSet::range(is_n64 ? Reg::f24 : Reg::f20, Reg::f31);
  registers.callee_saved = preserved | preserved_floats;
  registers.allocate({temporaries, preserved, floats - preserved_floats, preserved_floats});
}

std::optional<Operand> Target::debug_tls_offset(SymbolId symbol) const {
  return Operand::symbol(symbol, tls_module_bias, Modifier::dtprel);
}

std::unique_ptr<codegen::Target> make_target(ir::Module& module, const codegen::Options& options) {
  return std::make_unique<Target>(module, options);
}

}  // namespace prism::mips
