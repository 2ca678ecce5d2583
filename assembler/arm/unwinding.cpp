#include "assembler/arm/unwinding.h"

#include <bit>
#include <string>
#include <utility>

#include "assembler/arm/instructions.h"
#include "assembler/arm/relocations.h"

namespace prism::arm {
namespace {

using assembler::SectionFlag;

/// The first byte of each step, and of a compact entry.
enum Code : uint8_t {
  AddSmall = 0x00,
  SubtractSmall = 0x40,
  PopMask = 0x80,
  SetFromRegister = 0x90,
  PopRange = 0xa0,
  PopRangeAndLink = 0xa8,
  Finish = 0xb0,
  PopArguments = 0xb1,
  AddLarge = 0xb2,
  PopOldDoubles = 0xb3,
  PopOldDoublesFromD8 = 0xb8,
  PopHighDoubles = 0xc8,
  PopDoubles = 0xc9,
  Compact = 0x80,
};

/// The first register, above how many follow it.
uint8_t range_of(uint32_t list) { return std::countr_zero(list) << 4 | (std::popcount(list) - 1); }

assembler::Section section_beside(const assembler::Section& code, const std::string& prefix) {
  return {.name = code.name == ".text" ? prefix : prefix + code.name,
          .flags = SectionFlag::Allocate | (code.flags & SectionFlag::Group),
          .group = code.group,
          .is_comdat = code.is_comdat,
          .unique = code.unique};
}

}  // namespace

void UnwindProgram::add_to_stack_pointer(int64_t amount) {
  constexpr int64_t largest_small = 0x100, smallest_large = 0x204;
  if (amount >= smallest_large) {
    bytes_.push_back(AddLarge);
    return assembler::ByteWriter(bytes_, ByteOrder::Big).uleb128((amount - smallest_large) / 4);
  }
  const Code code = amount < 0 ? SubtractSmall : AddSmall;
  for (int64_t left = amount < 0 ? -amount : amount; left > 0;) {
    const int64_t step = (left - 1) % largest_small + 1;
    bytes_.push_back(code | (step / 4 - 1));
    left -= step;
  }
}

void UnwindProgram::set_stack_pointer(assembler::RegisterId from) { bytes_.push_back(SetFromRegister | from); }

void UnwindProgram::pop_integers(uint32_t list) {
  if (const uint8_t arguments = list & 0xf; arguments != 0) bytes_.insert(bytes_.end(), {PopArguments, arguments});
  const uint32_t from_r4 = list >> Reg::r4;
  const uint32_t without_link = from_r4 & ~(1U << (Reg::lr - Reg::r4));
  if (without_link != 0 && without_link <= UINT8_MAX && std::has_single_bit(without_link + 1)) {
    bytes_.push_back((without_link == from_r4 ? PopRange : PopRangeAndLink) | (std::popcount(without_link) - 1));
  } else if (from_r4 != 0) {
    assembler::ByteWriter(bytes_, ByteOrder::Big).u16(PopMask << 8 | from_r4);
  }
}

void UnwindProgram::pop_doubles(uint32_t list, bool has_format_word) {
  const uint32_t low = list & 0xffff, high = list >> 16;
  if (has_format_word && std::countr_zero(low) == 8) {
    bytes_.push_back(PopOldDoublesFromD8 | (std::popcount(low) - 1));
  } else if (low != 0) {
    bytes_.insert(bytes_.end(), {has_format_word ? PopOldDoubles : PopDoubles, range_of(low)});
  }
  if (high != 0) bytes_.insert(bytes_.end(), {PopHighDoubles, range_of(high)});
}

void UnwindProgram::write_compact(assembler::Chunk& chunk, unsigned routine) const {
  std::vector<uint8_t> header = {static_cast<uint8_t>(Compact | routine)};
  if (routine != 0) header.push_back((bytes_.size() + 1) / 4);  // How many words follow the first.
  write_words(chunk, std::move(header));
}

void UnwindProgram::write_generic(assembler::Chunk& chunk, const assembler::Operand& routine) const {
  add_unwind_reference(chunk, routine);
  write_words(chunk, {static_cast<uint8_t>(bytes_.size() / 4)});
}

// The bytes of each word are read from the most significant down.
void UnwindProgram::write_words(assembler::Chunk& chunk, std::vector<uint8_t> header) const {
  std::vector<uint8_t> all = std::move(header);
  all.insert(all.end(), bytes_.begin(), bytes_.end());
  all.resize(align_up(all.size(), 4), Finish);
  for (size_t at = 0; at < all.size(); at += 4) {
    chunk.add_integer(assembler::load_integer(&all[at], 4, ByteOrder::Big), 4);
  }
}

assembler::Section unwind_index_section(const assembler::Section& code) {
  assembler::Section section = section_beside(code, ".ARM.exidx");
  section.type = 0x70000001;
  section.flags |= SectionFlag::LinkOrder;
  section.link = code.name;
  return section;
}

assembler::Section unwind_table_section(const assembler::Section& code) { return section_beside(code, ".ARM.extab"); }

void add_unwind_reference(assembler::Chunk& chunk, const assembler::Operand& target) {
  chunk.relocate(R_ARM_PREL31, target);
  chunk.add_integer(0, 4);
}

}  // namespace prism::arm
