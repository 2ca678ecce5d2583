#include <doctest/doctest.h>

#include <bit>

#include "assembler/powerpc/machine.h"
#include "assembler/powerpc/processors.h"
#include "assembler/printer.h"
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

  /// GNU as refuses some rows on some processors. A marker names a symbol, which files/powerpc/text.s covers.
  bool is_sampled(RowId row) const override {
    if (machine_.byte_order == ByteOrder::Little && is_listed("lmw stmw lswi stswi lswx stswx", mnemonic_of(row)))
      return false;
    const std::string_view syntax = instruction_set.string(instruction_set.row(row).syntax);
    if (machine_.has(Feature::spe) && is_listed("lwsync eieio", syntax))
      return (instruction_set.row(row).features & Feature::spe) != 0;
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
      std::string text;
      assembler::Printer(instruction_set, text).instruction(row, operands);
      return (test == 4 || test == 12) && (machine_.has(Feature::at_hints) || text.find("- ") == std::string::npos);
    }
    if (mnemonic == "mtcrf" && row == Row::mtcrf) return !std::has_single_bit(static_cast<uint64_t>(operands[0].value));
    if (mnemonic == "extrwi") return operands[2].value < 32;
    if (mnemonic == "extrdi") return operands[2].value < 64;
    if (mnemonic == "sync") return operands.empty() || operands[0].value <= (machine_.has(Feature::power4) ? 2 : 1);
    return true;
  }

  const Machine& machine_;
};

/// GNU as is told of all processors, so that the test is of encodings and not of who has what.
void compare_with_gnu_as(std::string_view processor) {
  const bool is_64_bit = processor.starts_with("power");
  const Machine machine(is_64_bit ? ByteOrder::Little : ByteOrder::Big, is_64_bit ? 8 : 4,
                        find_processor(processor)->features);
  Sampler(machine).compare_with_gnu_as(is_64_bit ? "powerpc64le-linux-gnu" : "powerpc-linux-gnu",
                                       concat(".machine \"", processor, "\"; .machine any"));
}

TEST_CASE("The rows of POWER8 encode as in GNU as") { compare_with_gnu_as("power8"); }
TEST_CASE("The rows of POWER9 encode as in GNU as") { compare_with_gnu_as("power9"); }
TEST_CASE("The rows of the PowerPC 7450 encode as in GNU as") { compare_with_gnu_as("7450"); }
TEST_CASE("The rows of the PowerPC 440 encode as in GNU as") { compare_with_gnu_as("440"); }
TEST_CASE("The rows of the e500 encode as in GNU as") { compare_with_gnu_as("e500"); }
TEST_CASE("The rows of the e500mc encode as in GNU as") { compare_with_gnu_as("e500mc"); }

}  // namespace
}  // namespace prism::powerpc
