#include "assembler/mips/machine.h"

#include <algorithm>
#include <array>
#include <map>

#include "assembler/byte_writer.h"
#include "assembler/mips/relocations.h"
#include "assembler/object.h"

namespace prism::mips {
namespace {

using assembler::Encoding;
using assembler::Operand;
using assembler::Operands;
using assembler::Relocation;
using assembler::RelocationType;
using assembler::RowId;

constexpr uint16_t elf_machine = 8;
constexpr uint32_t flags_no_reorder_and_pic = 0x7;
constexpr uint32_t flags_o32_mips32r2 = 0x70001000;
constexpr uint32_t flags_mips64r2 = 0x80000000;
constexpr uint32_t dwarf_section_type = 0x7000001e;
constexpr uint32_t abi_flags_section_type = 0x7000002a;
constexpr uint32_t gnu_attributes_section_type = 0x6ffffff5;

/// Values of Tag_GNU_MIPS_ABI_FP. Code for "either" runs whether the FPU's registers have 32 or 64 bits.
enum FloatAbi : uint8_t { Double = 1, Either = 5 };

struct BranchPair {
  RowId one, other;
};
constexpr std::array<BranchPair, 4> opposites = {
    {{Row::beq, Row::bne}, {Row::bltz, Row::bgez}, {Row::blez, Row::bgtz}, {Row::bc1f, Row::bc1t}}};

/// The branch that skips the jump of a far form.
RowId skipping_branch(RowId far_row) {
  for (const BranchPair& pair : opposites) {
    if (instruction_set.row(pair.one).fallback == far_row) return pair.other;
    if (instruction_set.row(pair.other).fallback == far_row) return pair.one;
  }
  return 0;
}

}  // namespace

RowId opposite_branch(RowId row) {
  for (const BranchPair& pair : opposites) {
    if (row == pair.one) return pair.other;
    if (row == pair.other) return pair.one;
  }
  return 0;
}

Machine::Machine(ByteOrder order, uint8_t pointer_size) : assembler::Machine(instruction_set, order, pointer_size) {
  features = Feature::fpu;
  if (is_64_bit()) features |= Feature::gp64;
  elf = {.machine = elf_machine,
         .flags = flags_no_reorder_and_pic | (is_64_bit() ? flags_mips64r2 : flags_o32_mips32r2),
         .explicit_addends = is_64_bit(),
         .three_part_types = is_64_bit(),
         .debug_section_type = dwarf_section_type};
  frame = {.stack_pointer = Reg::sp, .return_address = Reg::ra, .code_alignment = 4, .data_alignment = -4};
  jump_row = Row::b;
}

/// The far branches. `beq s, t, target` becomes:
///
///        bne s, t, 1f;  nop;  mtlo ra;  bal 0f;  lui at, %hi(target - 0f)
///     0: addiu at, at, %lo(target - 0b);  addu at, at, ra;  mflo ra;  jr at
///     1:
bool Machine::encode(RowId row, Operands operands, Encoding& encoding) const {
  const Operand at = Operand::reg(Reg::at);
  const Operand ra = Operand::reg(Reg::ra);
  const Operand zero = Operand::immediate(0);
  const Operand& target = operands[instructions.row(row).operand_count - 1];
  const auto add = [&](RowId step, std::initializer_list<Operand> values) {
    PRISM_CHECK(encode_row(step, Operands(values), encoding));
  };
  // A branch within the sequence: its distance is known, so its reference is dropped.
  const auto add_branch = [&](RowId step, Operands values, int64_t skipped_instructions) {
    PRISM_CHECK(encode_row(step, values, encoding));
    store_low_half(&encoding.bytes[encoding.references[--encoding.reference_count].offset], skipped_instructions);
  };

  if (row != Row::b_far) {
    add_branch(skipping_branch(row), operands, 8);
    add(Row::nop, {});
  }
  add(Row::mtlo, {ra});
  add_branch(Row::bal, {&target, 1}, 1);
  encoding.add_reference(target, Reloc::FarBranch, -4);
  add(Row::lui, {at, zero});
  add(Row::addiu, {at, at, zero});
  add(is_64_bit() ? Row::daddu : Row::addu, {at, at, ra});
  add(Row::mflo, {ra});
  add(Row::jr, {at});
  return true;
}

assembler::RelocationInfo Machine::describe(RelocationType type) const {
  return {.pc_relative = type == Reloc::Branch || type == Reloc::FarBranch,
          .keeps_symbol = type == Reloc::CallHint || type == Reloc::Call || type == Reloc::GotEntry};
}

void Machine::store_low_half(uint8_t* instruction, int64_t value) const {
  assembler::store_bits(instruction, value, 0xffff, 4, byte_order);
}

bool Machine::patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t /*place*/) const {
  if (type == Reloc::Branch) {
    store_low_half(bytes, value >> 2);
    return fits_signed(value, 18) && value % 4 == 0;
  }
  store_low_half(bytes, carried_high_half(value));
  store_low_half(bytes + 4, value);
  return fits_signed(carried_high_half(value), 16);
}

bool Machine::store_addend(RelocationType type, uint8_t* bytes, int64_t addend) const {
  switch (type) {
    case Reloc::Branch: return patch(type, bytes, addend, 0);
    case Reloc::Jump:
      assembler::store_bits(bytes, addend >> 2, low_mask(26), 4, byte_order);
      return fits_unsigned(addend, 28) && addend % 4 == 0;
    case Reloc::High:
    case Reloc::Got: store_low_half(bytes, carried_high_half(addend)); return true;
    case Reloc::Low: store_low_half(bytes, addend); return true;
    default: return addend == 0;
  }
}

RelocationType Machine::data_relocation(unsigned size, bool pc_relative, assembler::ModifierId modifier) const {
  if (size != 4 && size != 8) return 0;
  if (pc_relative) return size == 4 && modifier == 0 ? RelocationType{Reloc::Distance32} : 0;
  if (modifier == Modifier::dtprel) return size == 4 ? Reloc::TlsModuleOffset32 : Reloc::TlsModuleOffset64;
  if (modifier != 0) return 0;
  return size == 4 ? Reloc::Data32 : Reloc::Data64;
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const { std::fill(bytes.begin(), bytes.end(), 0); }

/// In o32 a high half holds only half of its addend. The linker takes the rest from the next low half of the same
/// symbol, so each high half is moved to directly before a low half with the same addend.
void Machine::order_relocations(std::vector<Relocation>& relocations) const {
  const auto is_low = [](const Relocation& relocation) { return relocation.type == Reloc::Low; };
  if (elf.explicit_addends || std::none_of(relocations.begin(), relocations.end(), is_low)) return;
  std::map<std::pair<uint32_t, int64_t>, size_t> low_halves;
  for (size_t index = 0; index < relocations.size(); ++index) {
    if (is_low(relocations[index])) low_halves[{relocations[index].symbol, relocations[index].addend}] = index;
  }

  std::vector<std::pair<size_t, size_t>> ranked;
  for (size_t index = 0; index < relocations.size(); ++index) {
    const Relocation& relocation = relocations[index];
    const bool is_high = relocation.type == Reloc::High || relocation.type == Reloc::Got;
    const auto partner = is_high ? low_halves.find({relocation.symbol, relocation.addend}) : low_halves.end();
    ranked.emplace_back(partner != low_halves.end() ? 2 * partner->second : 2 * index + 1, index);
  }
  std::sort(ranked.begin(), ranked.end());
  const std::vector<Relocation> unordered = relocations;
  for (size_t index = 0; index < ranked.size(); ++index) relocations[index] = unordered[ranked[index].second];
}

void Machine::add_sections(assembler::Object& object) const {
  const FloatAbi float_abi = is_64_bit() ? Double : Either;
  const uint8_t register_size = is_64_bit() ? 2 : 1;  // AFL_REG_64 or AFL_REG_32
  assembler::Chunk chunk(*this);

  chunk.open({".MIPS.abiflags", abi_flags_section_type, assembler::SectionFlag::Allocate, 24});
  chunk.align(8);
  assembler::ByteWriter flags = chunk.data();
  flags.u16(0);                // The version.
  flags.u8(8 * address_size);  // MIPS32 or MIPS64,
  flags.u8(2);                 // release 2.
  flags.u8(register_size);     // Of the integer registers,
  flags.u8(register_size);     // and of the FPU's.
  flags.u8(0);                 // No second coprocessor.
  flags.u8(float_abi);
  flags.zeros(8);                  // No extensions.
  flags.u32(is_64_bit() ? 1 : 0);  // Whether odd registers hold singles.
  flags.u32(0);

  chunk.open({".gnu.attributes", gnu_attributes_section_type});
  assembler::ByteWriter attributes = chunk.data();
  attributes.u8('A');
  attributes.u32(15);  // The length of the vendor's part.
  attributes.string("gnu");
  attributes.u8(1);   // For the whole file,
  attributes.u32(7);  // in this many bytes:
  attributes.u8(4);   // Tag_GNU_MIPS_ABI_FP
  attributes.u8(float_abi);

  // gdb takes the ABI from the name of this empty section.
  chunk.open({is_64_bit() ? ".mdebug.abi64" : ".mdebug.abi32"});
  object.append(std::move(chunk));
}

}  // namespace prism::mips
