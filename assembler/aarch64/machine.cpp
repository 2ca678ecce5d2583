#include "assembler/aarch64/machine.h"

#include <algorithm>

#include "assembler/aarch64/relocations.h"
#include "assembler/byte_writer.h"

namespace prism::aarch64 {

using assembler::RelocationType;

Machine::Machine() : assembler::Machine(instruction_set, ByteOrder::Little, 8) {
  constexpr uint16_t elf_machine = 183;
  elf = {.machine = elf_machine};
  frame = {.stack_pointer = Reg::sp, .return_address = Reg::x30, .code_alignment = 4, .data_alignment = -8};
  code_mapping_symbol = "$x";
  jump_row = Row::b;
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return {.pc_relative = type == Reloc::TestBranch || type == Reloc::ConditionalBranch || type == Reloc::Jump ||
                         type == Reloc::Call,
          .keeps_symbol = type == Reloc::GotPage || type == Reloc::GotLow};
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  const unsigned width = type == Reloc::TestBranch ? 14 : type == Reloc::ConditionalBranch ? 19 : 26;
  const unsigned position = width == 26 ? 0 : 5;
  assembler::store_bits(bytes, static_cast<uint64_t>(value) >> 2 << position, low_mask(width) << position, 4,
                        byte_order);
  return value % 4 == 0 && fits_signed(value, width + 2);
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
