#include <doctest/doctest.h>

#include "assembler/mips/machine.h"
#include "support/text.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::mips {
namespace {

using assembler::Operands;
using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {Reg::ra}) {}

 private:
  /// These take only symbols. Tests that run programs cover them.
  bool is_sampled(RowId row) const override {
    return row != Row::j && row != Row::jal && row != Row::leave_to && row != Row::leave_for &&
           row != Row::call_symbol && row != Row::call_tls;
  }

  /// For the sake of one faulty processor, Debian's GNU as puts a `sync` before a linked load that has none.
  bool prepare(RowId row, Operands operands, Sample& sample) const override {
    if ((row == Row::jalr_to || row == Row::jalr_hb_to) && operands[0] == operands[1]) return false;
    return (row != Row::ll && row != Row::lld) || append(Row::sync, {}, sample);
  }
};

constexpr std::string_view preamble = ".module fp=64; .module oddspreg; .set noreorder; .set noat";

TEST_CASE("MIPS32 rows encode as in GNU as") {
  const Machine machine(Configuration{});
  Sampler(machine).compare_with_gnu_as("mips-linux-gnu", concat(".module mips32r2; ", preamble));
}

TEST_CASE("MIPS64 rows encode as in GNU as") {
  const Machine machine({.byte_order = ByteOrder::Little, .is_n64 = true, .architecture = {"mips64r2", 64, 2}});
  Sampler(machine).compare_with_gnu_as("mips64el-linux-gnuabi64", concat(".module mips64r2; ", preamble));
}

}  // namespace
}  // namespace prism::mips
