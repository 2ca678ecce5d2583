#include <doctest/doctest.h>

#include <bit>

#include "assembler/powerpc/machine.h"
#include "assembler/powerpc/processors.h"
#include "support/text.h"
#include "support/words.h"
#include "testsuite/unit/row_sampler.h"

namespace prism::powerpc {
namespace {

using assembler::Operand;
using assembler::Operands;
using assembler::RowId;

class Sampler final : public assembler::RowSampler {
 public:
  explicit Sampler(const Machine& machine) : RowSampler(machine, {}), machine_(machine) {}

 private:
  static std::string_view mnemonic_of(RowId row) {
    const std::string_view syntax = instruction_set.string(instruction_set.row(row).syntax);
    return syntax.substr(0, syntax.find_first_of(" \1\3"));
  }

  /// A marker names a symbol, which is left to the linker. The tests that link programs cover those rows.
  bool is_sampled(RowId row) const override {
    for (const assembler::OperandInfo& info : instruction_set.operands(row)) {
      if (info.kind == Kind::marker) return false;
    }
    return true;
  }

  /// GNU as refuses what the architecture leaves undefined.
  bool prepare(RowId row, Operands operands, Sample& /*sample*/) const override {
    const std::string_view mnemonic = mnemonic_of(row);
    if (is_listed("lmw lswi", mnemonic)) return operands[1].id < operands[0].id;
    if (is_listed("bc bclr bcctr", mnemonic)) {
      const int64_t test = operands[instruction_set.operands(row)[1].kind == Kind::uimm5 ? 1 : 2].value;
      return test == 4 || test == 12;
    }
    if (mnemonic == "mtcrf" && row == Row::mtcrf) return !std::has_single_bit(static_cast<uint64_t>(operands[0].value));
    if (mnemonic == "sync") return operands.empty() || operands[0].value <= (machine_.has(Feature::power4) ? 2 : 1);
    return true;
  }

  const Machine& machine_;
};

TEST_CASE("PowerPC's rows encode as in GNU as") {
  for (std::string_view name : {"power8", "power9", "7450", "440", "e500", "e500mc"}) {
    INFO(name);
    const bool is_64_bit = name.starts_with("power");
    const Machine machine(is_64_bit ? ByteOrder::Little : ByteOrder::Big, is_64_bit ? 8 : 4,
                          find_processor(name)->features);
    // GNU as is told of all processors, so that the test is of encodings and not of who has what.
    Sampler(machine).compare_with_gnu_as(is_64_bit ? "powerpc64le-linux-gnu" : "powerpc-linux-gnu",
                                         concat(".machine \"", name, "\"; .machine any"));
  }
}

}  // namespace
}  // namespace prism::powerpc
