#include "assembler/x86/machine.h"

#include <elf.h>

#include <algorithm>

#include "assembler/byte_writer.h"
#include "assembler/x86/encoder.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/operands.h"
#include "assembler/x86/relocations.h"

namespace prism::x86 {

using assembler::RelocationType;

Machine::Machine(uint8_t pointer_size, bool has_sse2)
    : assembler::Machine(instruction_set, ByteOrder::Little, pointer_size) {
  features = is_64_bit() ? Feature::long_mode : Feature::legacy_mode;
  if (has_sse2) features |= Feature::sse2;
  elf.machine = is_64_bit() ? EM_X86_64 : EM_386;
  elf.explicit_addends = is_64_bit();
  frame.stack_pointer = dwarf_number(Reg::rsp);
  frame.return_address = is_64_bit() ? 16 : 8;
  frame.data_alignment = static_cast<int8_t>(-pointer_size);
  frame.pushed_by_call = pointer_size;
  jump_row = Row::jmp;
}

uint16_t Machine::dwarf_number(assembler::RegisterId reg) const {
  if (is_64_bit()) return assembler::Machine::dwarf_number(reg);
  if (reg >= Reg::st0) return 11 + reg - Reg::st0;
  return reg >= Reg::xmm0 ? 21 + reg - Reg::xmm0 : reg;
}

bool Machine::encode(assembler::RowId row, Operands operands, assembler::Encoding& encoding) const {
  return encode_instruction(is_64_bit(), row, operands, encoding);
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return describe_relocation(is_64_bit(), type);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  const unsigned size = type == short_branch ? 1 : 4;
  const bool wraps = size == address_size;
  if (!wraps && !fits_signed(value, 8 * size)) return false;
  assembler::store_integer(bytes, value, size, byte_order);
  return true;
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  return choose_relocation(is_64_bit(), size, pc_relative ? Field::Relative : Field::Absolute, modifier);
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  // The sequences that Intel and AMD recommend, by length.
  constexpr size_t longest = 9;
  static constexpr uint8_t nops[longest][longest] = {
      {0x90},
      {0x66, 0x90},
      {0x0f, 0x1f, 0x00},
      {0x0f, 0x1f, 0x40, 0x00},
      {0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00},
      {0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
      {0x66, 0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
  };
  while (!bytes.empty()) {
    const size_t length = std::min(bytes.size(), longest);
    std::copy_n(nops[length - 1], length, bytes.begin());
    bytes = bytes.subspan(length);
  }
}

}  // namespace prism::x86
