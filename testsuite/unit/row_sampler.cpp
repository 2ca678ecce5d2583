#include "testsuite/unit/row_sampler.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "assembler/printer.h"
#include "assembler/text/assembler.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr unsigned samples_per_row = 12;
constexpr size_t spacing = 16;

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
                                  268,
                                  269,
                                  0x5555555555555555,
                                  0x0ff00ff00ff00ff0,
                                  0x7ffffff0000,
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

/// A bit for each operand that the row's syntax has.
uint32_t shown_operands(const InstructionSet& set, RowId row) {
  uint32_t shown = 0;
  for (const char* next = set.strings + set.row(row).syntax; *next != '\0'; ++next) {
    if (*next != operand_marker && *next != group_marker) continue;
    const unsigned index = next[1] - 'A';
    shown |= low_mask(*next == group_marker ? set.kinds[set.operands(row)[index].group].spelling : 1) << index;
  }
  return shown;
}

std::vector<uint8_t> code_of(std::string_view triple, std::string_view object) {
  REQUIRE(std::system(concat(triple, "-objcopy -O binary -j .text ", object, " rows.bin").c_str()) == 0);
  std::ifstream file("rows.bin", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void assemble_with_reader(const Machine& machine, const std::string& source, const std::string& object) {
  const auto in_order = [](size_t count, const std::function<void(size_t)>& task) {
    for (size_t index = 0; index < count; ++index) task(index);
  };
  const AssembledFile file = assemble_file(machine, "rows.s", source, {.no_warnings = true}, in_order);
  for (const TextMessage& message : file.messages) FAIL_CHECK(concat(message.text, ": ", message.line_text));
  REQUIRE(!file.bytes.empty());
  std::ofstream(object, std::ios::binary) << std::string(file.bytes.begin(), file.bytes.end());
}

}  // namespace

RowSampler::RowSampler(const Machine& machine, RegisterSet avoided)
    : machine_(machine), set_(machine.instructions), avoided_(avoided), numbers_(interesting_numbers()) {}

/// The registers of one sample differ.
Operand RowSampler::pick_operand(const OperandInfo& info, Operands earlier) {
  if (info.is_tied() && info.tied_to < earlier.size()) return earlier[info.tied_to];
  if (info.optional && random_() % 2 == 0) return Operand::none();
  if (set_.kinds[info.kind].category == KindCategory::Label) return Operand::label({}, pick(numbers_) << 1);
  while (info.is_register()) {
    const auto members = set_.ordered(info.register_class);
    const Operand chosen = Operand::reg(pick(members));
    if (members.size() == 1 || (!avoided_.contains(chosen.id) && std::ranges::count(earlier, chosen) == 0))
      return chosen;
  }
  std::vector<int64_t> fitting;
  std::ranges::copy_if(numbers_, std::back_inserter(fitting), [&](int64_t n) { return set_.fits(info.kind, n); });
  return fitting.empty() ? Operand::none() : Operand::immediate(pick(fitting));
}

bool RowSampler::append(RowId row, Operands operands, Sample& sample) const {
  Encoding encoding;
  if (!machine_.encode_row(row, operands, encoding)) return false;
  for (const auto& [target, type, offset, bias] : std::span(encoding.references).first(encoding.reference_count)) {
    const auto place = static_cast<int64_t>(sample.bytes.size() + offset);
    if (!machine_.patch(type, &encoding.bytes[offset], target.value + bias - place, place)) return false;
  }
  sample.bytes.insert(sample.bytes.end(), encoding.bytes.begin(), encoding.bytes.begin() + encoding.size);
  Printer(set_, sample.text, [](OperandKind, uint32_t) { return "1b"; }).instruction(row, operands);
  sample.text += "; ";
  return true;
}

bool RowSampler::try_sample(RowId row) {
  std::vector<Operand> operands;
  for (const OperandInfo& info : set_.operands(row)) operands.push_back(pick_operand(info, operands));
  if (set_.row(row).completion != 0)
    set_.complete(set_.row(row).completion, operands.data(), shown_operands(set_, row));
  Sample sample;
  if (!prepare(row, operands, sample) || !append(row, operands, sample)) return false;
  samples_.push_back(std::move(sample));
  return true;
}

void RowSampler::compare_with_gnu_as(std::string_view triple, std::string_view preamble) {
  for (RowId row = first_row; row < set_.rows.size(); ++row) {
    const RowInfo& info = set_.row(row);
    if (info.has(Property::Pseudo) || !machine_.has(info.features) || !is_sampled(row)) continue;
    unsigned count = 0;
    for (unsigned attempt = 0; attempt < 2000 && count < samples_per_row; ++attempt) count += try_sample(row);
    CHECK_MESSAGE(count > 0, concat(set_.row_name(row), ": ", set_.string(info.syntax)));
  }

  std::string source = concat(preamble, "\n");
  for (const Sample& sample : samples_) prism::append(source, ".balign ", spacing, "; 1: ", sample.text, "\n");
  std::ofstream("rows.s") << source;
  REQUIRE(std::system(concat(triple, "-as -W rows.s -o rows.o").c_str()) == 0);
  compare("GNU as", code_of(triple, "rows.o"));
  assemble_with_reader(machine_, source, "read.o");
  compare("the reader", code_of(triple, "read.o"));
}

void RowSampler::compare(std::string_view who, const std::vector<uint8_t>& code) const {
  REQUIRE(code.size() > spacing * (samples_.size() - 1));
  for (size_t index = 0; index < samples_.size(); ++index) {
    const Sample& sample = samples_[index];
    if (!std::equal(sample.bytes.begin(), sample.bytes.end(), &code[index * spacing]))
      FAIL_CHECK(concat(who, " differs on ", sample.text));
  }
}

}  // namespace prism::assembler
