#include "assembler/powerpc/machine.h"

#include <algorithm>

#include "assembler/byte_writer.h"
#include "assembler/powerpc/relocations.h"

namespace prism::powerpc {
namespace {

using assembler::RelocationType;

constexpr uint16_t elf_machine_32 = 20, elf_machine_64 = 21;
constexpr uint32_t flags_elf_v2 = 2;
constexpr uint32_t nop = 0x60000000;

bool fills_low_half(RelocationType type) {
  constexpr RelocationType others[] = {Reloc::Data32,     Reloc::Data64,  Reloc::Distance32,
                                       Reloc::Distance64, Reloc::Call,    Reloc::CallByTable,
                                       Reloc::TlsAdd,     Reloc::TlsCall, Reloc::TlsModuleOffset};
  return std::find(std::begin(others), std::end(others), type) == std::end(others);
}

}  // namespace

Machine::Machine(ByteOrder order, uint8_t pointer_size) : assembler::Machine(instruction_set, order, pointer_size) {
  const bool is_64_bit = pointer_size == 8;
  features = is_64_bit ? assembler::FeatureSet{Feature::power8} : 0;
  elf = {.machine = is_64_bit ? elf_machine_64 : elf_machine_32, .flags = is_64_bit ? flags_elf_v2 : 0};
  frame = {.stack_pointer = Reg::r1,
           .return_address = dwarf_number(Reg::lr),
           .code_alignment = 4,
           .data_alignment = static_cast<int8_t>(-pointer_size)};
  jump_row = Row::b;
}

/// A call is always left to the linker, which picks the callee's entry point.
assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return {.pc_relative = type >= Reloc::DistanceLow,
          .keeps_symbol = (type >= Reloc::Call && type <= Reloc::CallByTable) || type == Reloc::GotLowAligned};
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  if (type == Reloc::DistanceLow || type == Reloc::DistanceHigh) {
    assembler::store_bits(bytes, type == Reloc::DistanceLow ? value : adjusted_high_half(value), 0xffff, 4, byte_order);
    return fits_signed(adjusted_high_half(value), 16);
  }
  const unsigned bits = type == Reloc::NearBranch ? 16 : 26;
  assembler::store_bits(bytes, value, low_mask(bits) & ~uint64_t{3}, 4, byte_order);
  return fits_signed(value, bits) && value % 4 == 0;
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  if (size != 4 && size != address_size) return 0;
  if (modifier != 0)
    return modifier == Modifier::dtprel && size == address_size && !pc_relative ? RelocationType{Reloc::TlsModuleOffset}
                                                                                : 0;
  if (pc_relative) return size == 4 ? Reloc::Distance32 : Reloc::Distance64;
  return size == 4 ? Reloc::Data32 : Reloc::Data64;
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  std::fill(bytes.begin(), bytes.end(), 0);
  for (size_t offset = bytes.size() % 4; offset < bytes.size(); offset += 4) {
    assembler::store_integer(&bytes[offset], nop, 4, byte_order);
  }
}

/// The place of a 16-bit relocation is its field, which in big-endian order is not where the instruction starts.
void Machine::order_relocations(std::vector<assembler::Relocation>& relocations) const {
  for (assembler::Relocation& relocation : relocations) {
    if (byte_order == ByteOrder::Big && fills_low_half(relocation.type)) {
      relocation.offset += 2;
      if (describe(relocation.type).pc_relative) relocation.addend += 2;
    }
    if (address_size == 4 && relocation.type == Reloc::TlsCall) relocation.type = Reloc::TlsCall32;
  }
}

}  // namespace prism::powerpc
