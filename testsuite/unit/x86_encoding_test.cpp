#include <doctest/doctest.h>

#include "assembler/text/assembler.h"
#include "assembler/x86/form.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/machine.h"
#include "assembler/x86/operands.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::x86 {
namespace {

using assembler::OperandInfo;
using assembler::RowId;

/// Many texts fit several rows, of which an assembler takes the shortest. So a row is sampled only with operands for
/// which the reader takes that row, and there must be some.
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
    return info.kind == Kind::far ? Operand::label({}, operand.value % 0x1000 + 0x2000) : operand;
  }

  bool prepare(RowId row, Operands operands, Sample& /*sample*/) const override {
    Sample trial{.text = "1: "};
    if (!append(row, operands, trial)) return false;
    const assembler::TextOptions options{.no_warnings = true};
    assembler::InlineAssembler reader(machine_, options);
    assembler::Chunk chunk(machine_);
    const assembler::PieceId piece = chunk.open(assembler::Section::text());
    reader.add(chunk, {trial.text}, {});
    reader.layout(chunk);
    return chunk.pieces()[piece].bytes == trial.bytes;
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
