#include "assembler/aarch64/machine.h"

#include <algorithm>

#include "assembler/aarch64/relocations.h"
#include "assembler/byte_writer.h"

namespace prism::aarch64 {

using assembler::RelocationType;

namespace {

/// The width of a field that holds a distance in words, or 0 for any other.
unsigned distance_bits(RelocationType type) {
  switch (type) {
    case Reloc::TestBranch: return 14;
    case Reloc::ConditionalBranch:
    case Reloc::Literal:
    case Reloc::NearAddress: return 19;
    case Reloc::Jump:
    case Reloc::Call: return 26;
    default: return 0;
  }
}

}  // namespace

Machine::Machine(assembler::FeatureSet available) : assembler::Machine(instruction_set, ByteOrder::Little, 8) {
  constexpr uint16_t elf_machine = 183;
  elf = {.machine = elf_machine};
  frame = {.stack_pointer = Reg::sp, .return_address = Reg::x30, .code_alignment = 4, .data_alignment = -8};
  features = available;
  code_mapping_symbol = "$x";
  jump_row = Row::b;
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return {.pc_relative = distance_bits(type) != 0, .keeps_symbol = type > Reloc::Access128Low};
}

// The linker finds the entry of a mergeable section from the whole addend, whatever the relocation.
bool Machine::keeps_symbol(RelocationType type, const assembler::SymbolFacts& target, bool /*is_mergeable*/) const {
  return assembler::Machine::keeps_symbol(type, target, false);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  const unsigned width = distance_bits(type);
  const unsigned position = width == 26 ? 0 : 5;
  const auto bits = static_cast<uint64_t>(value);
  assembler::store_bits(bytes, bits >> 2 << position, low_mask(width) << position, 4, byte_order);
  if (type == Reloc::NearAddress) assembler::store_bits(bytes, bits << 29, low_mask(2) << 29, 4, byte_order);
  return (value % 4 == 0 || type == Reloc::NearAddress) && fits_signed(value, width + 2);
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  if (modifier != 0) return 0;
  switch (size) {
    case 2: return pc_relative ? Reloc::Distance16 : Reloc::Data16;
    case 4: return pc_relative ? Reloc::Distance32 : Reloc::Data32;
    case 8: return pc_relative ? Reloc::Distance64 : Reloc::Data64;
    default: return 0;
  }
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  constexpr uint32_t nop = 0xd503201f;
  const size_t odd = bytes.size() % 4;
  std::fill_n(bytes.begin(), odd, 0);
  for (size_t offset = odd; offset < bytes.size(); offset += 4)
    assembler::store_integer(&bytes[offset], nop, 4, byte_order);
}

}  // namespace prism::aarch64
