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
/// On older processors, inverts the guess that only branches backwards are taken.
constexpr uint32_t prediction_bit = 1U << 21;

bool is_half_distance(RelocationType type) {
  return type >= Reloc::Distance16 && type - Reloc::Distance16 <= Modifier::ha;
}

bool is_near_branch(RelocationType type) {
  return type == Reloc::NearBranch || type == Reloc::LikelyBranch || type == Reloc::UnlikelyBranch;
}

}  // namespace

Machine::Machine(ByteOrder order, uint8_t pointer_size, assembler::FeatureSet processor_features)
    : assembler::Machine(instruction_set, order, pointer_size) {
  const bool is_64_bit = pointer_size == 8;
  features = processor_features;
  elf = {.machine = is_64_bit ? elf_machine_64 : elf_machine_32, .flags = is_64_bit ? flags_elf_v2 : 0};
  frame = {.stack_pointer = Reg::r1,
           .return_address = dwarf_number(Reg::lr),
           .code_alignment = 4,
           .data_alignment = static_cast<int8_t>(-pointer_size)};
  jump_row = Row::b;
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  type &= ~RelocationType{Reloc::InLowHalf};
  const bool is_in_table = (type >= Reloc::Got && type < Reloc::CallByTable) ||
                           (type >= Reloc::Plt && type < Reloc::SmallData) ||
                           (type >= Reloc::AlignedGot && type <= Reloc::AlignedPltLow);
  return {
      .pc_relative = is_half_distance(type) || is_near_branch(type) || type == Reloc::Call || type == Reloc::LocalCall,
      .keeps_symbol = is_in_table || type == Reloc::CallByTable};
}

/// As in text, the distance to a global symbol in the same section is a constant.
bool Machine::leaves_to_linker(RelocationType type, const assembler::SymbolFacts& target) const {
  const bool is_constant = is_half_distance(type & ~RelocationType{Reloc::InLowHalf}) &&
                           target.binding == assembler::Binding::Global &&
                           target.type != assembler::SymbolType::IndirectFunction;
  return !is_constant && assembler::Machine::leaves_to_linker(type, target);
}

/// The linker merges entries by section and offset, whatever instruction names them.
bool Machine::keeps_symbol(RelocationType type, const assembler::SymbolFacts& target, bool /*is_mergeable*/) const {
  const bool is_branch = type == Reloc::Call || type == Reloc::NearBranch;
  return describe(type).keeps_symbol || target.type == assembler::SymbolType::IndirectFunction ||
         (is_branch && target.other != 0);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  type &= ~RelocationType{Reloc::InLowHalf};
  if (is_half_distance(type)) {
    const unsigned half = type - Reloc::Distance16;
    const int64_t field = half == Modifier::ha ? adjusted_high_half(value) : half == Modifier::hi ? value >> 16 : value;
    assembler::store_bits(bytes, field, UINT16_MAX, 4, byte_order);
    return half == Modifier::lo || fits_signed(field, 16);
  }
  if (type == Reloc::LikelyBranch || type == Reloc::UnlikelyBranch) {
    assembler::store_bits(bytes, (type == Reloc::LikelyBranch) == (value >= 0) ? prediction_bit : 0, prediction_bit, 4,
                          byte_order);
  }
  const unsigned bits = is_near_branch(type) ? 16 : 26;
  assembler::store_bits(bytes, value, low_mask(bits) & ~uint64_t{3}, 4, byte_order);
  return fits_signed(value, bits) && value % 4 == 0;
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  if (size == 2) return half_relocation(modifier, pc_relative, false);
  if (size != 4 && size != address_size) return 0;
  if (modifier == 0 && pc_relative) return size == 4 ? Reloc::Distance32 : Reloc::Distance64;
  if (modifier == 0) return size == 4 ? Reloc::Data32 : Reloc::Data64;
  if (pc_relative || size != address_size) return 0;
  switch (modifier) {
    case Modifier::dtpmod: return Reloc::TlsModule;
    case Modifier::dtprel: return Reloc::TlsModuleOffset;
    case Modifier::tprel: return Reloc::TlsThreadOffset;
    case Modifier::fixup: return size == 4 ? Reloc::Data32 : Reloc::Data64;
    case Modifier::tocbase: return Reloc::TocBase;
    default: return 0;
  }
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  std::fill(bytes.begin(), bytes.end(), 0);
  for (size_t offset = bytes.size() % 4; offset < bytes.size(); offset += 4) {
    assembler::store_integer(&bytes[offset], nop, 4, byte_order);
  }
  constexpr size_t longest_run = 16;
  constexpr uint32_t branch = 0x48000000;
  const size_t words = bytes.size() - bytes.size() % 4;
  if (words > longest_run && fits_signed(static_cast<int64_t>(words), 26))
    assembler::store_integer(&bytes[bytes.size() % 4], branch | words, 4, byte_order);
  // From POWER6 to POWER8 a special no-op ends a dispatch group, so that what is aligned starts one.
  constexpr uint32_t ends_group_on_power6 = 0x60210000, ends_group = 0x60420000;
  if (bytes.size() >= 4 && has(Feature::power6) && !has(Feature::power9)) {
    assembler::store_integer(&bytes[bytes.size() - 4], has(Feature::power7) ? ends_group : ends_group_on_power6, 4,
                             byte_order);
  }
}

RelocationType Machine::relocation_in_file(RelocationType type, const assembler::SymbolFacts& /*target*/) const {
  if (is_near_branch(type)) return Reloc::NearBranch;
  if (type == Reloc::TlsCall || type == Reloc::TlsModuleCall)
    return (address_size == 8 ? Reloc::TlsCall64 : Reloc::TlsCall32) + (type - Reloc::TlsCall);
  return address_size == 8 && (type == Reloc::CallByTable || type == Reloc::LocalCall) ? Reloc::Call : type;
}

/// The place of a 16-bit relocation is its field, which in big-endian order is not where the instruction starts.
void Machine::order_relocations(std::vector<assembler::Relocation>& relocations) const {
  for (assembler::Relocation& relocation : relocations) {
    if ((relocation.type & Reloc::InLowHalf) == 0) continue;
    relocation.type -= Reloc::InLowHalf;
    if (byte_order == ByteOrder::Little) continue;
    relocation.offset += 2;
    if (is_half_distance(relocation.type)) relocation.addend += 2;
  }
}

}  // namespace prism::powerpc
