#include "assembler/instruction_set.h"

namespace prism::assembler {
namespace {

bool is_final(const Operand& operand) { return operand.kind < OperandKind::VirtualRegister; }

}  // namespace

std::string_view InstructionSet::register_spelling(RegisterId id, unsigned spelling) const {
  const RegisterInfo& info = registers[id];
  std::string_view text = string(info.spellings);
  if (spelling >= info.spelling_count) return text;
  for (; spelling > 0; --spelling) text = text.data() + text.size() + 1;
  return text;
}

RegisterSet InstructionSet::units(RegisterSet set) const {
  RegisterSet covered;
  for (RegisterId id : set) covered |= units(id);
  return covered;
}

bool InstructionSet::fits(KindId kind, const Operand& operand) const {
  const KindInfo& info = kinds[kind];
  if (info.category == KindCategory::Register) {
    if (operand.kind == OperandKind::VirtualRegister) return true;
    if (!operand.is_register() || !members(info.register_class).contains(operand.id)) return false;
    if (!info.has_code) return true;
  }
  if (operand.kind != OperandKind::Block) return encode_kind(kind, &operand).has_value();
  const Operand label = Operand::label(LabelId(0), operand.value, operand.modifier);
  return encode_kind(kind, &label).has_value();
}

bool InstructionSet::fits_exactly(RowId id, Operands values) const {
  const std::span<const OperandInfo> infos = operands(id);
  if (values.size() < infos.size()) return false;
  bool all_final = true;
  for (size_t index = 0; index < infos.size(); ++index) {
    const bool is_absent = infos[index].optional && values[index].is_none();
    if (!is_absent && !fits(infos[index].kind, values[index])) return false;
    all_final &= is_final(values[index]);
  }
  // What concerns several operands can only be judged once registers are chosen.
  for (size_t index = 0; all_final && index < infos.size(); ++index) {
    const OperandInfo& info = infos[index];
    if (info.is_tied() && values[index].id != values[info.tied_to].id) return false;
    if (info.group != no_kind && !encode_kind(info.group, &values[index])) return false;
  }
  return true;
}

bool InstructionSet::fits_row(RowId id, Operands values) const {
  for (; id != 0; id = rows[id].fallback) {
    if (fits_exactly(id, values)) return true;
  }
  return false;
}

}  // namespace prism::assembler
