#include "assembler/arm/machine.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "assembler/arm/relocations.h"
#include "assembler/byte_writer.h"
#include "assembler/draft.h"
#include "assembler/object.h"

namespace prism::arm {
namespace {

constexpr uint16_t elf_machine = 40;
constexpr uint32_t eabi_version_5 = 0x05000000;
constexpr uint32_t attributes_section_type = 0x70000003;

/// The build attributes, by which the linker tells whether objects may be mixed.
enum class Tag : uint8_t {
  File = 1,
  CpuName = 5,
  CpuArchitecture = 6,
  CpuProfile = 7,
  ArmInstructions = 8,
  ThumbInstructions = 9,
  FloatArchitecture = 10,
  WideCharSize = 18,
  FloatDenormals = 20,
  FloatExceptions = 21,
  FloatNumberModel = 23,
  AlignmentNeeded = 24,
  AlignmentPreserved = 25,
  EnumSize = 26,
  FloatArguments = 28,
  UnalignedAccess = 34,
};

constexpr std::pair<Tag, uint8_t> numeric_attributes[] = {
    {Tag::CpuArchitecture, 10},                                                            // v7
    {Tag::CpuProfile, 'A'},       {Tag::ArmInstructions, 1}, {Tag::ThumbInstructions, 2},  // Thumb-2
    {Tag::FloatArchitecture, 4},                                                           // VFPv3-D16
    {Tag::WideCharSize, 4},       {Tag::FloatDenormals, 1},  {Tag::FloatExceptions, 1},
    {Tag::FloatNumberModel, 3},    // IEEE 754
    {Tag::AlignmentNeeded, 1},     // Eight bytes,
    {Tag::AlignmentPreserved, 1},  // but not within leaf functions.
    {Tag::EnumSize, 2},            // That of an int.
    {Tag::FloatArguments, 1},      // In VFP registers.
    {Tag::UnalignedAccess, 1},
};

/// Format A: a vendor's subsection, which holds one for the whole file. Each length counts its own header.
std::vector<uint8_t> encode_attributes(ByteOrder order) {
  std::vector<uint8_t> bytes;
  assembler::ByteWriter out(bytes, order);
  out.u8('A');
  const size_t vendor_start = out.size();
  out.u32(0);
  out.string("aeabi");
  const size_t file_start = out.size();
  out.u8(static_cast<uint8_t>(Tag::File));
  out.u32(0);
  out.u8(static_cast<uint8_t>(Tag::CpuName));
  out.string("7-A");
  for (const auto& [tag, value] : numeric_attributes) {
    out.uleb128(static_cast<uint8_t>(tag));
    out.uleb128(value);
  }
  out.patch(vendor_start, out.size() - vendor_start, 4);
  out.patch(file_start + 1, out.size() - file_start, 4);
  return bytes;
}

}  // namespace

Machine::Machine(Mode mode) : assembler::Machine(instruction_set, ByteOrder::Little, 4) {
  const bool thumb = mode == Mode::Thumb;
  features = Feature::vfp | Feature::double_precision | (thumb ? Feature::thumb | Feature::thumb2 : Feature::arm);
  unit_size = thumb ? 2 : 4;
  elf = {.machine = elf_machine, .flags = eabi_version_5, .explicit_addends = false};
  frame = {.stack_pointer = Reg::sp, .return_address = Reg::lr, .code_alignment = 2, .data_alignment = -4};
  code_mapping_symbol = thumb ? "$t" : "$a";
  odd_function_addresses = thumb;
  jump_row = Row::b;
}

assembler::RowId Machine::form_for(assembler::RowId row, assembler::Operands operands) const {
  std::array<assembler::Operand, assembler::max_operands> padded;
  std::copy_n(operands.begin(), std::min(operands.size(), padded.size()), padded.begin());
  assembler::Encoding encoding;
  return assembler::encode_first_fit(*this, row, padded, encoding);
}

bool Machine::is_offset(assembler::RowId row, int64_t offset) const {
  using assembler::Operand;
  if (offset >= 0 && offset < 256 && offset % 4 == 0) return true;
  const Operand value = Operand::reg(instructions.members(instructions.operands(row)[0].register_class).first());
  return form_for(row, std::array{value, Operand::reg(Reg::r1), Operand::immediate(offset)}) != 0;
}

assembler::RelocationInfo Machine::describe(assembler::RelocationType type) const {
  switch (type) {
    case R_ARM_ABS32:
    case R_ARM_ABS16:
    case R_ARM_ABS8: return {};
    // The addend is in the instruction, which has no room for an offset within a section.
    case R_ARM_MOVW_ABS_NC:
    case R_ARM_MOVT_ABS:
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
    case R_ARM_GOT_PREL:
    case R_ARM_TLS_GD32:
    case R_ARM_TLS_LDM32:
    case R_ARM_TLS_LDO32:
    case R_ARM_TLS_IE32:
    case R_ARM_TLS_LE32: return {.keeps_symbol = true};
    default: return {.pc_relative = true};
  }
}

bool Machine::patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const {
  return patch_field(type, bytes, value, place, byte_order);
}

assembler::RelocationType Machine::data_relocation(unsigned size, bool pc_relative,
                                                   assembler::ModifierId modifier) const {
  if (modifier == 0 && !pc_relative && size < 4) return size == 1 ? R_ARM_ABS8 : R_ARM_ABS16;
  if (size != 4) return 0;
  switch (modifier) {
    case 0: return pc_relative ? R_ARM_REL32 : R_ARM_ABS32;
    case Modifier::got_prel: return R_ARM_GOT_PREL;
    case Modifier::prel31: return R_ARM_PREL31;
    case Modifier::tlsgd: return R_ARM_TLS_GD32;
    case Modifier::tlsldm: return R_ARM_TLS_LDM32;
    case Modifier::tlsldo: return R_ARM_TLS_LDO32;
    case Modifier::gottpoff: return R_ARM_TLS_IE32;
    case Modifier::tpoff: return R_ARM_TLS_LE32;
    default: return 0;
  }
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  assembler::Encoding nop;
  encode_row(is_thumb() ? Row::nop_narrow : Row::nop, {}, nop);
  const size_t misaligned = bytes.size() % nop.size;
  std::fill_n(bytes.begin(), misaligned, 0);
  for (size_t at = misaligned; at < bytes.size(); at += nop.size) std::copy_n(nop.bytes.begin(), nop.size, &bytes[at]);
}

void Machine::add_sections(assembler::Object& object) const {
  assembler::Chunk chunk(*this);
  chunk.open({.name = ".ARM.attributes", .type = attributes_section_type});
  chunk.add_bytes(encode_attributes(byte_order));
  object.append(std::move(chunk));
}

}  // namespace prism::arm
