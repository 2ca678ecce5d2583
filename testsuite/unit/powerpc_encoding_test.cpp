#include <doctest/doctest.h>

#include "assembler/powerpc/machine.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::powerpc {
namespace {

using assembler::Operands;
using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {}) {}

 private:
  /// These name symbols, which are left to the linker. The tests that link programs cover them.
  bool is_sampled(RowId row) const override {
    return row != Row::add_tls && row != Row::bl && row != Row::tail_call && row != Row::call_far &&
           row != Row::call_tls;
  }

  /// GNU as refuses the name r0 where its number stands for zero.
  bool prepare(RowId /*row*/, Operands operands, Sample& /*sample*/) const override {
    return operands.size() < 2 || operands[1] != assembler::Operand::reg(Reg::r0);
  }
};

TEST_CASE("POWER8 rows encode as in GNU as") {
  const Machine machine(ByteOrder::Little, 8);
  Sampler(machine).compare_with_gnu_as("powerpc64le-linux-gnu", ".machine power8");
}

TEST_CASE("32-bit PowerPC rows encode as in GNU as") {
  const Machine machine(ByteOrder::Big, 4);
  Sampler(machine).compare_with_gnu_as("powerpc-linux-gnu", ".machine ppc");
}

}  // namespace
}  // namespace prism::powerpc
