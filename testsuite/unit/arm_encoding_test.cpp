// Encodes every ARM row with operands at and between the limits of their kinds, and compares with GNU as.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>

#include "assembler/arm/machine.h"
#include "assembler/arm/operands.h"
#include "support/text.h"

namespace prism::arm {
namespace {

using assembler::KindCategory;
using assembler::OperandInfo;
using assembler::RowId;

constexpr unsigned samples_per_row = 12;

/// Powers of two with their neighbours and negatives, repeated bytes, floats, and every small number.
std::vector<int64_t> interesting_numbers() {
  std::vector<int64_t> numbers = {0x00ab00ab,
                                  0xcd00cd00,
                                  0x5a5a5a5a,
                                  0x3f800000,
                                  0xc1f80000,
                                  0x3e000000,
                                  0x40f0,
                                  0x8031,
                                  0x3ff0000000000000,
                                  0x403f000000000000,
                                  INT64_MIN + 0x3fc0000000000000};
  for (int64_t small = -9; small < 132; ++small) numbers.push_back(small);
  for (int bit = 7; bit < 32; ++bit) {
    for (int64_t near :
         {int64_t{1} << bit, (int64_t{1} << bit) - 1, (int64_t{1} << bit) - 4, int64_t{0xa5} << (bit - 7)}) {
      numbers.insert(numbers.end(), {near, -near});
    }
  }
  return numbers;
}

struct Sample {
  std::string text;
  std::vector<uint8_t> bytes;
};

class Sampler {
 public:
  explicit Sampler(Mode mode) : machine_(mode) { machine_.features |= Feature::divide; }

  std::vector<Sample> sample_all() {
    for (RowId row = assembler::first_row; row < instruction_set.rows.size(); ++row) {
      const assembler::RowInfo& info = instruction_set.row(row);
      // An `it` comes with each conditional sample.
      if (info.has(assembler::Property::Pseudo) || !machine_.has(info.features) || row == Row::it) continue;
      unsigned count = 0;
      for (unsigned attempt = 0; attempt < 2000 && count < samples_per_row; ++attempt) count += try_sample(row);
      CHECK_MESSAGE(count > 0, std::string(instruction_set.row_name(row)));
    }
    return samples_;
  }

 private:
  template <class Items>
  auto pick(const Items& items) {
    return items[random_() % items.size()];
  }

  /// Registers differ and are not sp or pc where there is a choice, since GNU as refuses much else.
  Operand pick_operand(const OperandInfo& info, std::span<const Operand> earlier) {
    if (info.is_tied() && info.tied_to < earlier.size()) return earlier[info.tied_to];
    if (info.optional && random_() % 2 == 0) return Operand::none();
    if (instruction_set.kinds[info.kind].category == KindCategory::Label) return Operand::label({}, 2 * pick(numbers_));
    while (info.is_register()) {
      const auto members = instruction_set.ordered(info.register_class);
      const Operand chosen = Operand::reg(pick(members));
      const bool is_special = chosen.id == Reg::sp || chosen.id == Reg::pc;
      if (members.size() == 1 || (!is_special && std::ranges::count(earlier, chosen) == 0)) return chosen;
    }
    std::vector<int64_t> fitting;
    std::ranges::copy_if(numbers_, std::back_inserter(fitting),
                         [&](int64_t n) { return instruction_set.fits(info.kind, n); });
    return fitting.empty() ? Operand::none() : Operand::immediate(pick(fitting));
  }

  /// Rules between operands, which the table leaves to whoever chooses the row.
  static bool is_well_formed(std::string_view name, std::span<const Operand> operands) {
    if (name == "ldrd" || name == "strd" || name == "ldrexd" || name == "strexd") {
      const auto pair = operands.subspan(name == "strexd" ? 1 : 0);
      return pair[0].id % 2 == 0 && pair[1].id == pair[0].id + 1;
    }
    if (name.find("bfx") != std::string_view::npos) return operands[2].value + operands[3].value <= 32;
    if (name.starts_with("pop")) return (operands[0].value & 0xc000) != 0xc000;
    return name.find("_high_") == std::string_view::npos || operands[0].id > Reg::r7;
  }

  bool append(RowId row, std::span<const Operand> operands, Sample& sample) const {
    assembler::Encoding encoding;
    if (!machine_.encode_row(row, operands, encoding)) return false;
    for (const auto& [target, type, offset, bias] : std::span(encoding.references).first(encoding.reference_count)) {
      const auto place = static_cast<int64_t>(sample.bytes.size() + offset);
      if (!machine_.patch(type, &encoding.bytes[offset], target.value + bias - place, place)) return false;
    }
    sample.bytes.insert(sample.bytes.end(), encoding.bytes.begin(), encoding.bytes.begin() + encoding.size);
    Printer(instruction_set, sample.text, [](assembler::OperandKind, uint32_t) {
      return "1b";
    }).instruction(row, operands);
    sample.text += "; ";
    return true;
  }

  bool try_sample(RowId row) {
    const auto infos = instruction_set.operands(row);
    std::vector<Operand> operands;
    for (const OperandInfo& info : infos) operands.push_back(pick_operand(info, operands));
    if (!is_well_formed(instruction_set.row_name(row), operands)) return false;

    Sample sample;
    const bool is_predicable = !infos.empty() && (infos.back().kind == Kind::cond || infos.back().kind == Kind::inside);
    if (machine_.is_thumb() && is_predicable && !operands.back().is_none()) {
      append(Row::it, std::array{Operand::immediate(operands.back().value << 4 | 8)}, sample);
    }
    if (!append(row, operands, sample)) return false;
    samples_.push_back(std::move(sample));
    return true;
  }

  Machine machine_;
  const std::vector<int64_t> numbers_ = interesting_numbers();
  std::mt19937 random_{1};  // NOLINT(cert-msc51-cpp): the samples are to be the same each time.
  std::vector<Sample> samples_;
};

void compare_with_gnu_as(Mode mode) {
  constexpr size_t spacing = 16;
  const std::vector<Sample> samples = Sampler(mode).sample_all();
  std::string source =
      concat(".syntax unified; .arch armv7ve; .fpu vfpv3-d16; ", mode == Mode::Thumb ? ".thumb\n" : ".arm\n");
  for (const Sample& sample : samples) append(source, ".balign ", spacing, "; 1: ", sample.text, "\n");
  std::ofstream("arm_rows.s") << source;
  REQUIRE(std::system("arm-linux-gnueabihf-as -W arm_rows.s -o arm_rows.o && "
                      "arm-linux-gnueabihf-objcopy -O binary -j .text arm_rows.o arm_rows.bin") == 0);

  std::ifstream file("arm_rows.bin", std::ios::binary);
  const std::vector<uint8_t> expected(std::istreambuf_iterator<char>(file), {});
  REQUIRE(expected.size() > spacing * (samples.size() - 1));
  for (size_t index = 0; index < samples.size(); ++index) {
    const Sample& sample = samples[index];
    CHECK_MESSAGE(std::equal(sample.bytes.begin(), sample.bytes.end(), &expected[index * spacing]), sample.text);
  }
}

TEST_CASE("A32 rows encode as in GNU as") { compare_with_gnu_as(Mode::Arm); }

TEST_CASE("Thumb rows encode as in GNU as") { compare_with_gnu_as(Mode::Thumb); }

}  // namespace
}  // namespace prism::arm
