#include <doctest/doctest.h>

#include "assembler/x86/form.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/machine.h"
#include "assembler/x86/operands.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::x86 {
namespace {

using assembler::OperandInfo;
using assembler::RowId;

/// GNU as takes the shortest encoding for a text, so a row is sampled only where it has no rival.
class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {}), machine_(machine) {}

 private:
  bool is_sampled(RowId row) const override {
    const assembler::RowInfo& info = instruction_set.row(row);
    const bool is_wide = info.has(assembler::Property::Custom) && form_of(row).size == 64;
    return machine_.is_64_bit() || !is_wide;
  }

  Operand pick_operand(const OperandInfo& info, Operands earlier) override {
    if (info.kind == Kind::mode) {
      const uint8_t mode =
          pick(std::array{0, 1, 2, 3}) | pick(std::array<int, 4>{0, 0, AddressMode::Fs, AddressMode::Gs});
      const int kind = pick(std::array<int, 4>{0, 0, AddressMode::Narrow, AddressMode::Relative});
      return Operand::immediate(mode | (machine_.is_64_bit() ? kind : AddressMode::Narrow));
    }
    const Operand operand = RowSampler::pick_operand(info, earlier);
    if (info.kind == Kind::far) return Operand::label({}, operand.value + 0x1000);
    return operand;
  }

  bool prepare(RowId row, Operands operands, Sample& /*sample*/) const override {
    if (!instruction_set.row(row).has(assembler::Property::Custom)) return true;
    const Form& form = form_of(row);
    const auto infos = instruction_set.operands(row);
    if (form.rm != Form::absent && infos[form.rm].group == Kind::mem &&
        has_rival(form, Address::of(operands.subspan(form.rm)), operands)) {
      return false;
    }
    if (form.immediate == 0) return true;

    const Operand& last = operands.back();
    if (last.is_label()) return infos.back().kind == Kind::near || !fits_signed(last.value, 9);
    const bool has_accumulator_form = form.opcode == 0x80 || form.opcode == 0xf6 || form.opcode == 0xf7;
    if (has_accumulator_form && infos[0].group != Kind::mem && operands[0].id == Reg::rax) return false;
    // A large unsigned number is also a small negative one.
    if (form.size != 8 && last.value != sign_extend(last.value, form.size) &&
        fits_signed(sign_extend(last.value, form.size), 8)) {
      return false;
    }
    return row == Row::movabs || !is_fallback_of_a_fit(row, operands);
  }

  bool has_rival(const Form& form, const Address& address, Operands operands) const {
    if (!address.base.is_none() || !address.index.is_none()) return false;
    // With no register, the text does not show the width of the address.
    if (machine_.is_64_bit()) return address.has(AddressMode::Narrow);
    return form.opcode >= 0x88 && form.opcode <= 0x8b && operands[form.reg].id == Reg::rax;
  }

  bool is_fallback_of_a_fit(RowId row, Operands operands) const {
    for (RowId earlier = assembler::first_row; earlier < instruction_set.rows.size(); ++earlier) {
      if (instruction_set.row(earlier).fallback != row) continue;
      assembler::Encoding encoding;
      const bool is_shorter = form_of(row).size != 8 || instruction_set.operands(row)[0].kind != Kind::accumulator8;
      if (is_shorter && machine_.encode_row(earlier, operands, encoding)) return true;
      if (is_fallback_of_a_fit(earlier, operands)) return true;
    }
    return false;
  }

  const Machine& machine_;
};

TEST_CASE("x86-64 rows encode as in GNU as") {
  const Machine machine(8);
  Sampler(machine).compare_with_gnu_as("x86_64-linux-gnu", "");
}

TEST_CASE("i686 rows encode as in GNU as") {
  const Machine machine(4);
  Sampler(machine).compare_with_gnu_as("i686-linux-gnu", "");
}

}  // namespace
}  // namespace prism::x86
