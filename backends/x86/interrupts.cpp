#include "backends/x86/interrupts.h"

namespace prism::x86 {

bool has_error_code(const MachineFunction& function) {
  return function.source.attributes.is_interrupt && function.source.signature.parameter_registers.size() == 2;
}

RegisterSet saved_by_handler(const Target& target, const MachineFunction& function) {
  RegisterSet saved = function.frame.written;
  for (RegisterId reg : function.source.signature.parameter_registers) saved.insert(reg);
  for (RegisterId reg : target.registers.allocation_order) {
    if (function.frame.has_calls && !target.registers.callee_saved.contains(reg)) saved.insert(reg);
  }
  saved.erase(Reg::rsp);
  if (!target.is_64_bit()) saved.erase(Reg::rax);
  return saved - function.frame.fixed;
}

void align_handler_stack(const Target& target, MachineBuilder& out) {
  constexpr Operand old = Operand::reg(Reg::rax);
  const int64_t distance_to_eip = has_error_code(out.function()) ? 8 : 4;
  out.emit(Row::push32, {old});
  out.define_cfa_offset(distance_to_eip + 4);
  out.emit(Row::mov32_rr, {old, stack_pointer});
  out.define_cfa(Reg::rax, distance_to_eip + 4);
  out.emit(Row::and32_ri, {stack_pointer, stack_pointer, Operand::immediate(-int64_t{target.stack_alignment})});
  emit(out, Row::push32_m, target.at(old, distance_to_eip));
  out.emit(Row::push32, {old});
  out.define_cfa(Reg::rsp, 8);
}

void receive_handler_arguments(const Target& target, MachineBuilder& out) {
  const MachineFunction& function = out.function();
  const auto& registers = function.source.signature.parameter_registers;
  const int64_t word = target.facts.pointer_size;
  const Operand base = target.is_64_bit() ? stack_pointer : Operand::reg(Reg::rax);
  const int64_t pushed_by_processor = target.is_64_bit()         ? function.frame.size - word
                                      : has_error_code(function) ? 8
                                                                 : 4;
  if (has_error_code(function)) {
    emit(out, target.for_word(Row::mov32_rm, Row::mov64_rm), Operand::reg(registers[1]),
         target.at(base, pushed_by_processor - word));
  }
  if (!registers.empty())
    emit(out, target.for_word(Row::lea32, Row::lea64), Operand::reg(registers[0]),
         target.at(base, pushed_by_processor));
  // The interrupted code may have been copying backwards.
  out.emit(Row::cld);
}

void leave_handler(const Target& target, MachineBuilder& out) {
  if (!target.is_64_bit()) {
    out.emit(Row::pop32, {stack_pointer});
    out.define_cfa_offset(has_error_code(out.function()) ? 12 : 8);
    out.emit(Row::pop32, {Operand::reg(Reg::rax)});
    out.define_cfa_offset(has_error_code(out.function()) ? 8 : 4);
  }
  if (!has_error_code(out.function())) return;
  move_stack_pointer(target, out, target.facts.pointer_size);
  out.define_cfa_offset(target.facts.pointer_size);
}

}  // namespace prism::x86
