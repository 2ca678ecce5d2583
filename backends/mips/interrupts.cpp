#include "backends/mips/interrupts.h"
#include "support/words.h"

namespace prism::mips {
namespace {

constexpr Operand k0 = reg(Reg::k0), k1 = reg(Reg::k1), sp = reg(Reg::sp), zero = reg(Reg::zero);

// Registers of the system's coprocessor.
constexpr Operand status = immediate(12), cause = immediate(13), exception_pc = immediate(14);

// Bits of Status. The priority has the same place in Cause.
constexpr int interrupts_enabled_bit = 0, last_mode_bit = 4;
constexpr int first_mask_bit = 8, first_priority_bit = 10, last_priority_bit = 15;
constexpr int fpu_enabled_bit = 29;

// From the top of the frame.
constexpr int exception_pc_offset = -4, status_offset = -8, lo_offset = -12, hi_offset = -16;

bool has_word(const MachineFunction& function, std::string_view word) {
  return is_listed(function.source.attributes.interrupt_kind, word);
}

/// For "vector=sw0" to "vector=hw5", the number of that interrupt.
std::optional<int> vector_number(const MachineFunction& function) {
  const std::string_view kind = function.source.attributes.interrupt_kind;
  constexpr std::string_view software = "vector=sw", hardware = "vector=hw";
  if (kind.starts_with(software)) return kind[software.size()] - '0';
  if (kind.starts_with(hardware)) return kind[hardware.size()] - '0' + 2;
  return std::nullopt;
}

bool spoils_product(const Frame& frame) { return frame.has_calls || frame.written.intersects({Reg::hi, Reg::lo}); }

void set_status_bits(MachineBuilder& out, Operand value, int first, int last) {
  out.emit(Row::ins, {k1, k1, value, immediate(first), immediate(last)});
}

/// Changes the copy of Status in k1, so that only interrupts of a higher priority come in.
void allow_nesting(MachineBuilder& out) {
  if (const std::optional<int> number = vector_number(out.function())) {
    set_status_bits(out, zero, first_mask_bit, first_mask_bit + *number);
  } else {
    out.emit(Row::mfc0, {k0, cause});
    out.emit(Row::srl, {k0, k0, immediate(first_priority_bit)});
    set_status_bits(out, k0, first_priority_bit, last_priority_bit);
  }
  set_status_bits(out, zero, interrupts_enabled_bit + 1, last_mode_bit);
}

}  // namespace

RegisterSet saved_by_handler(const MachineFunction& function) {
  if (has_word(function, "use_shadow_register_set")) return {Reg::at};
  const RegisterSet general = RegisterSet::range(Reg::at, Reg::t9) | RegisterSet{Reg::fp};
  const codegen::Registers& registers = function.target.registers;
  // Expansions and assembler macros write `at` without saying so.
  const RegisterSet saved = (function.frame.written & general) | RegisterSet{Reg::at};
  return function.frame.has_calls ? saved | (general - registers.callee_saved - registers.fixed) : saved;
}

void find_interrupted_stack(MachineBuilder& out) {
  if (has_word(out.function(), "use_shadow_register_set")) out.emit(Row::rdpgpr, {sp, sp});
}

void save_interrupted_state(MachineBuilder& out, const Target& target, int64_t depth) {
  const auto save = [&](Operand value, int offset) { out.emit(Row::sw, {value, sp, immediate(depth + offset)}); };
  out.emit(Row::mfc0, {k1, exception_pc});
  save(k1, exception_pc_offset);
  out.emit(Row::mfc0, {k1, status});
  save(k1, status_offset);
  if (spoils_product(out.function().frame)) {
    out.emit(Row::mflo, {k0});
    save(k0, lo_offset);
    out.emit(Row::mfhi, {k0});
    save(k0, hi_offset);
  }
  if (has_word(out.function(), "keep_interrupts_masked")) {
    set_status_bits(out, zero, interrupts_enabled_bit, last_mode_bit);
  } else {
    allow_nesting(out);
  }
  if (!target.settings.is_soft_float) set_status_bits(out, zero, fpu_enabled_bit, fpu_enabled_bit);
  out.emit(Row::mtc0, {k1, status});
}

void resume_interrupted_code(MachineBuilder& out, int64_t depth) {
  const auto load = [&](int offset) { out.emit(Row::lw, {k0, sp, immediate(depth + offset)}); };
  if (!has_word(out.function(), "keep_interrupts_masked")) {
    out.emit(Row::di);
    out.emit(Row::ehb);
  }
  if (spoils_product(out.function().frame)) {
    load(lo_offset);
    out.emit(Row::mtlo, {k0});
    load(hi_offset);
    out.emit(Row::mthi, {k0});
  }
  load(exception_pc_offset);
  out.emit(Row::mtc0, {k0, exception_pc});
  load(status_offset);
  out.emit(Row::addiu, {sp, sp, immediate(depth)});
  out.define_cfa_offset(0);
  out.emit(Row::mtc0, {k0, status});
  out.emit(has_word(out.function(), "use_debug_exception_return") ? Row::deret : Row::eret);
}

}  // namespace prism::mips
