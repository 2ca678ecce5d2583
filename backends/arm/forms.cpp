#include "backends/arm/forms.h"

#include <utility>
#include <vector>

namespace prism::arm {
namespace {

constexpr std::pair<RowId, RowId> flag_setting_rows[] = {
    {Row::and_, Row::ands},        {Row::and_imm, Row::ands_imm}, {Row::and_shift, Row::ands_shift},
    {Row::eor, Row::eors},         {Row::eor_imm, Row::eors_imm}, {Row::eor_shift, Row::eors_shift},
    {Row::sub, Row::subs},         {Row::sub_imm, Row::subs_imm}, {Row::sub_shift, Row::subs_shift},
    {Row::rsb, Row::rsbs},         {Row::rsb_imm, Row::rsbs_imm}, {Row::rsb_shift, Row::rsbs_shift},
    {Row::add, Row::adds},         {Row::add_imm, Row::adds_imm}, {Row::add_shift, Row::adds_shift},
    {Row::orr, Row::orrs},         {Row::orr_imm, Row::orrs_imm}, {Row::orr_shift, Row::orrs_shift},
    {Row::bic, Row::bics},         {Row::bic_imm, Row::bics_imm}, {Row::bic_shift, Row::bics_shift},
    {Row::orn, Row::orns},         {Row::orn_imm, Row::orns_imm}, {Row::orn_shift, Row::orns_shift},
    {Row::mov, Row::movs},         {Row::mov_imm, Row::movs_imm}, {Row::mvn, Row::mvns},
    {Row::mvn_imm, Row::mvns_imm}, {Row::lsl, Row::lsls},         {Row::lsl_imm, Row::lsls_imm},
    {Row::lsr, Row::lsrs},         {Row::lsr_imm, Row::lsrs_imm}, {Row::asr, Row::asrs},
    {Row::asr_imm, Row::asrs_imm}, {Row::ror, Row::rors},         {Row::ror_imm, Row::rors_imm},
    {Row::adc, Row::adcs},         {Row::sbc, Row::sbcs},         {Row::mul, Row::muls},
};

/// What the table says of each row's other forms.
struct Forms {
  std::vector<RowId> narrow, flag_setting;

  Forms() : narrow(instruction_set.rows.size()), flag_setting(instruction_set.rows.size()) {
    for (const auto& [row, setting] : flag_setting_rows) flag_setting[row] = setting;
    // A chain of narrow rows ends in the general one. The longest chain has tried them all.
    std::vector<uint8_t> lengths(narrow.size());
    for (RowId first = assembler::first_row; first < narrow.size(); ++first) {
      RowId general = first;
      uint8_t length = 0;
      for (; instruction_set.row(general).has(Trait::narrow); general = instruction_set.row(general).fallback) ++length;
      if (general == 0 || length <= lengths[general]) continue;
      lengths[general] = length;
      narrow[general] = first;
    }
    // Thumb-1 selects rows that set the flags already.
    for (const auto& [row, setting] : flag_setting_rows) {
      for (RowId form = narrow[setting]; form != 0 && form != setting; form = instruction_set.row(form).fallback) {
        flag_setting[form] = form;
      }
    }
  }
};

const Forms& forms() {
  static const Forms table;
  return table;
}

}  // namespace

RowId narrow_form(RowId row) { return forms().narrow[row]; }

bool can_encode(const Machine& machine, RowId row, Operands operands) {
  return machine.form_for(narrow_form(row) != 0 ? narrow_form(row) : row, operands) != 0;
}

RowId flag_setting_form(RowId row) { return forms().flag_setting[row]; }

AccessForms access_forms(RowId row) {
  switch (row) {
    case Row::ldr: return {Row::ldr_pre, Row::ldr_post};
    case Row::ldrb: return {Row::ldrb_pre, Row::ldrb_post};
    case Row::ldrsb: return {Row::ldrsb_pre, Row::ldrsb_post};
    case Row::ldrh: return {Row::ldrh_pre, Row::ldrh_post};
    case Row::ldrsh: return {Row::ldrsh_pre, Row::ldrsh_post};
    case Row::str: return {Row::str_pre, Row::str_post};
    case Row::strb: return {Row::strb_pre, Row::strb_post};
    case Row::strh: return {Row::strh_pre, Row::strh_post};
    default: return {};
  }
}

}  // namespace prism::arm
