#include "assembler/mips/machine.h"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>

#include "assembler/byte_writer.h"
#include "assembler/mips/relocations.h"

namespace prism::mips {
namespace {

using assembler::Relocation;
using assembler::RelocationType;
using assembler::RowId;

constexpr uint16_t elf_machine = 8;
constexpr uint32_t dwarf_section_type = 0x7000001e;

struct BranchPair {
  RowId one, other;
};
constexpr std::array<BranchPair, 4> opposites = {
    {{Row::beq, Row::bne}, {Row::bltz, Row::bgez}, {Row::blez, Row::bgtz}, {Row::bc1f, Row::bc1t}}};

}  // namespace

RowId opposite_branch(RowId row) {
  for (const BranchPair& pair : opposites) {
    if (row == pair.one) return pair.other;
    if (row == pair.other) return pair.one;
  }
  return 0;
}

Machine::Machine(const Configuration& chosen)
    : assembler::Machine(instruction_set, chosen.byte_order, chosen.is_n64 ? 8 : 4), configuration(chosen) {
  features = chosen.features();
  elf = {.machine = elf_machine,
         .flags = chosen.elf_flags() | elf_flag_no_reorder,
         .explicit_addends = chosen.is_n64,
         .three_part_types = chosen.is_n64,
         .debug_section_type = dwarf_section_type,
         .pads_code_sections = true};
  gnu_attributes = {{float_abi_tag, chosen.float_abi()}};
  frame = {.stack_pointer = Reg::sp, .return_address = Reg::ra, .code_alignment = 4, .data_alignment = -4};
  jump_row = Row::b;
}

Machine::Accesses Machine::accesses(RowId row, assembler::Operands operands) const {
  const bool has_pairs =
      instructions.row(row).has(Trait::doubles) && configuration.float_registers != FloatRegisters::Wide;
  Accesses found;
  const std::span<const assembler::OperandInfo> infos = instructions.operands(row);
  for (size_t index = 0; index < infos.size(); ++index) {
    const assembler::RegisterId id = operands[index].register_id();
    if (!infos[index].is_register() || id == Reg::zero) continue;
    assembler::RegisterSet& set = infos[index].is_def() ? found.writes : found.reads;
    set.insert(id);
    if (has_pairs && is_float_register(id) && id != Reg::f31) set.insert(id + 1);
  }
  if (instructions.implicit_defs(row).contains(Reg::ra)) found.writes.insert(Reg::ra);
  if (row == Row::lw_got || row == Row::ld_got) found.reads.insert(Reg::gp);
  return found;
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  // A hint has no field for an addend, so in o32 it cannot name a place within a section.
  return {.pc_relative = type == Reloc::Branch || type >= assembler::first_private_relocation,
          .keeps_symbol = type == Reloc::CallHint && !elf.explicit_addends};
}

/// The linker cannot find a merged string from half of an addend, but n64 gives it the whole.
bool Machine::keeps_symbol(RelocationType type, const assembler::SymbolFacts& target, bool is_mergeable) const {
  return assembler::Machine::keeps_symbol(type, target, is_mergeable && !elf.explicit_addends);
}

void Machine::store_low_half(uint8_t* instruction, int64_t value) const {
  assembler::store_bits(instruction, value, 0xffff, 4, byte_order);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  switch (type) {
    case Reloc::Branch: store_low_half(bytes, value >> 2); return fits_signed(value, 18) && value % 4 == 0;
    case Reloc::DistanceHigh: store_low_half(bytes, adjusted_high_half(value)); return fits_signed(value, 32);
    case Reloc::DistanceSigned: store_low_half(bytes, value); return fits_signed(value, 16);
    case Reloc::DistanceUnsigned: store_low_half(bytes, value); return fits_unsigned(value, 16);
    default: store_low_half(bytes, value); return true;
  }
}

bool Machine::store_addend(RelocationType type, uint8_t* bytes, int64_t addend) const {
  switch (type) {
    case Reloc::Branch: return patch(type, bytes, addend, 0);
    case Reloc::Jump:
      assembler::store_bits(bytes, addend >> 2, low_mask(26), 4, byte_order);
      return (fits_unsigned(addend, 28) || fits_signed(addend, 28)) && addend % 4 == 0;
    case Reloc::High:
    case Reloc::Got: store_low_half(bytes, adjusted_high_half(addend)); return true;
    case Reloc::Low: store_low_half(bytes, addend); return true;
    case Reloc::GpRelative:
    case Reloc::GotPage:
    case Reloc::GotOffset:
    case Reloc::TlsModuleOffsetHigh:
    case Reloc::TlsModuleOffsetLow:
    case Reloc::TlsThreadOffsetHigh:
    case Reloc::TlsThreadOffsetLow: store_low_half(bytes, addend); return fits_signed(addend, 16);
    default: return addend == 0 && type <= UINT8_MAX;
  }
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  if (pc_relative) return size == 4 && modifier == 0 ? RelocationType{Reloc::Distance32} : 0;
  if (size == 2 && modifier == 0) return Reloc::Data16;
  if (size != 4 && size != 8) return 0;
  switch (modifier) {
    case 0: return size == 4 ? Reloc::Data32 : Reloc::Data64;
    case Modifier::dtprel: return size == 4 ? Reloc::TlsModuleOffset32 : Reloc::TlsModuleOffset64;
    case Modifier::tprel: return size == 4 ? Reloc::TlsThreadOffset32 : Reloc::TlsThreadOffset64;
    case Modifier::gp_word:
      if (size == 4) return Reloc::GpRelative32;
      return elf.three_part_types ? RelocationType{Reloc::GpRelative64} : 0;
    default: return 0;
  }
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const { std::fill(bytes.begin(), bytes.end(), 0); }

/// In o32 a high half holds only half of its addend. The linker takes the rest from the next low half of the same
/// symbol, so each high half is moved to directly before one with the same addend, or else with the next greater one.
void Machine::order_relocations(std::vector<Relocation>& relocations) const {
  if (elf.explicit_addends) return;
  using Key = std::tuple<uint32_t, int64_t, size_t>;
  const auto key_of = [&](size_t index) { return Key(relocations[index].symbol, relocations[index].addend, index); };
  std::vector<Key> low_halves;
  for (size_t index = 0; index < relocations.size(); ++index) {
    if (relocations[index].type == Reloc::Low) low_halves.push_back(key_of(index));
  }
  if (low_halves.empty()) return;
  std::ranges::sort(low_halves);

  const auto partner_of = [&](size_t index) -> std::optional<size_t> {
    const uint32_t symbol = relocations[index].symbol;
    const auto later = std::ranges::lower_bound(low_halves, key_of(index));
    const auto is_exact = [&](const Key& low) {
      return std::get<0>(low) == symbol && std::get<1>(low) == relocations[index].addend;
    };
    if (later != low_halves.end() && is_exact(*later)) return std::get<2>(*later);
    if (later != low_halves.begin() && is_exact(later[-1])) return std::get<2>(later[-1]);
    return later != low_halves.end() && std::get<0>(*later) == symbol ? std::optional(std::get<2>(*later))
                                                                      : std::nullopt;
  };
  std::vector<std::pair<size_t, size_t>> ranked;
  for (size_t index = 0; index < relocations.size(); ++index) {
    const bool is_high = relocations[index].type == Reloc::High || relocations[index].type == Reloc::Got;
    const std::optional<size_t> partner = is_high ? partner_of(index) : std::nullopt;
    ranked.emplace_back(partner ? 2 * *partner : 2 * index + 1, index);
  }
  std::sort(ranked.begin(), ranked.end());
  const std::vector<Relocation> unordered = relocations;
  for (size_t index = 0; index < ranked.size(); ++index) relocations[index] = unordered[ranked[index].second];
}

}  // namespace prism::mips
