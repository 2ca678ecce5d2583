// Encodes every row of a family with operands at and between the limits of their kinds, and compares with GNU as.
// The same text then goes through the reader of assembly text, which must give the same bytes.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/machine.h"

namespace prism::assembler {

class RowSampler {
 public:
  /// GNU as refuses much that names the `avoided` registers, so they are taken only where there is no choice.
  RowSampler(const Machine& machine, RegisterSet avoided);
  virtual ~RowSampler() = default;

  /// `triple` names the tools, and `preamble` starts their input.
  void compare_with_gnu_as(std::string_view triple, std::string_view preamble);

 protected:
  struct Sample {
    std::string text;
    std::vector<uint8_t> bytes;
  };

  virtual bool is_sampled(RowId /*row*/) const { return true; }
  /// Adds what must go before the row. Returns false for operands that break a rule which the table does not state.
  virtual bool prepare(RowId row, Operands operands, Sample& sample) const = 0;
  virtual Operand pick_operand(const OperandInfo& info, Operands earlier);

  bool append(RowId row, Operands operands, Sample& sample) const;

  template <class Items>
  auto pick(const Items& items) {
    return items[random_() % items.size()];
  }

 private:
  bool try_sample(RowId row);
  void compare(std::string_view who, const std::vector<uint8_t>& code) const;

  const Machine& machine_;
  const InstructionSet& set_;
  const RegisterSet avoided_;
  const std::vector<int64_t> numbers_;
  std::mt19937 random_{1};  // NOLINT(cert-msc51-cpp): the samples are to be the same each time.
  std::vector<Sample> samples_;
};

}  // namespace prism::assembler
