#include "assembler/x86/machine.h"

#include <elf.h>

#include <algorithm>

#include "assembler/byte_writer.h"
#include "assembler/x86/encoder.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/operands.h"
#include "assembler/x86/relocations.h"

namespace prism::x86 {
namespace {

using assembler::RelocationType;

/// The no-ops of a mode by their length, as GNU as chooses them. Those below x86-64 run on any processor.
struct Nops {
  static constexpr size_t room = 11;

  size_t longest;
  size_t most_in_a_row;  ///< Longer padding is jumped over.
  uint8_t bytes[room][room];
};

constexpr Nops nops16{4, 2, {{0x90}, {0x89, 0xf6}, {0x8d, 0x74, 0}, {0x8d, 0xb4}}};
constexpr Nops nops32{7,
                      2,
                      {{0x90},
                       {0x66, 0x90},
                       {0x8d, 0x76},
                       {0x8d, 0x74, 0x26},
                       {0x8d, 0x74, 0x26, 0, 0x90},
                       {0x8d, 0xb6},
                       {0x8d, 0xb4, 0x26}}};
constexpr Nops nops64{11,
                      7,
                      {{0x90},
                       {0x66, 0x90},
                       {0x0f, 0x1f, 0x00},
                       {0x0f, 0x1f, 0x40},
                       {0x0f, 0x1f, 0x44},
                       {0x66, 0x0f, 0x1f, 0x44},
                       {0x0f, 0x1f, 0x80},
                       {0x0f, 0x1f, 0x84},
                       {0x66, 0x0f, 0x1f, 0x84},
                       {0x66, 0x2e, 0x0f, 0x1f, 0x84},
                       {0x66, 0x66, 0x2e, 0x0f, 0x1f, 0x84}}};

/// Starts padding with a jump to its end, and gives the rest.
std::span<uint8_t> jump_over(std::span<uint8_t> bytes, unsigned mode) {
  const bool is_short = bytes.size() - 2 <= INT8_MAX;
  const unsigned width = is_short ? 1 : 4;
  size_t length = 0;
  if (!is_short && mode == 16) bytes[length++] = Prefix::operand_size;
  bytes[length++] = is_short ? 0xeb : 0xe9;
  assembler::store_integer(&bytes[length], bytes.size() - length - width, width, ByteOrder::Little);
  return bytes.subspan(length + width);
}

}  // namespace

Machine::Machine(uint8_t pointer_size, uint8_t mode_bits)
    : assembler::Machine(instruction_set, ByteOrder::Little, pointer_size), mode(mode_bits) {
  features &= ~assembler::FeatureSet{mode == 64 ? Feature::legacy_mode : Feature::long_mode};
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
  return encode_instruction(*this, row, operands, {}, encoding);
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return describe_relocation(is_64_bit(), type);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  const unsigned size = field_size(is_64_bit(), type);
  // A distance of 16 bits wraps around within its segment.
  const bool fits = size == address_size || fits_signed(value, size == 2 ? 17 : 8 * size);
  if (fits) assembler::store_integer(bytes, value, size, byte_order);
  return fits;
}

bool Machine::store_addend(RelocationType type, uint8_t* bytes, int64_t addend) const {
  const unsigned size = field_size(is_64_bit(), type);
  assembler::store_integer(bytes, addend, size, byte_order);
  return size >= address_size || fits_signed(addend, 8 * size + 1);
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  return choose_relocation(is_64_bit(), size, pc_relative ? Field::Relative : Field::Absolute, modifier);
}

bool Machine::leaves_to_linker(RelocationType type, const assembler::SymbolFacts& target) const {
  if (target.binding == assembler::Binding::Weak || target.type == assembler::SymbolType::IndirectFunction) return true;
  return !is_jump(type) && target.binding != assembler::Binding::Local;
}

RelocationType Machine::relocation_in_file(RelocationType type, const assembler::SymbolFacts& target) const {
  if (type == jump_field16) return choose_relocation(is_64_bit(), 2, Field::Relative, 0);
  if (type != call_field && type != jump_field) return type;
  const bool is_direct =
      target.binding == assembler::Binding::Local && target.type != assembler::SymbolType::IndirectFunction;
  return choose_relocation(is_64_bit(), 4, Field::Relative, mode == 64 && !is_direct ? +Modifier::plt : 0);
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  const Nops& nops = mode == 64 ? nops64 : mode == 32 ? nops32 : nops16;
  if (bytes.size() / nops.longest > nops.most_in_a_row) bytes = jump_over(bytes, mode);
  while (!bytes.empty()) {
    const size_t length = std::min(bytes.size(), nops.longest);
    std::copy_n(nops.bytes[length - 1], length, bytes.begin());
    bytes = bytes.subspan(length);
  }
}

}  // namespace prism::x86
