#include "assembler/arm/machine.h"

#include <algorithm>
#include <utility>

#include "assembler/arm/relocations.h"
#include "assembler/draft.h"
#include "assembler/object.h"

namespace prism::arm {
namespace {

constexpr uint16_t elf_machine = 40;
constexpr uint32_t eabi_version_5 = 0x05000000;

Processor usable_processor(const Configuration& configuration) {
  Processor processor = configuration.processor;
  if (configuration.float_abi == FloatAbi::Soft) processor.features &= ~fpu_features;
  return processor;
}

}  // namespace

FeatureSet features_in_mode(const Processor& processor, Mode mode) {
  if (mode == Mode::Arm) {
    const FeatureSet lacks = processor.has(Feature::arm_divide) ? FeatureSet{0} : FeatureSet{Feature::divide};
    return processor.features & ~(Feature::thumb | Feature::thumb2 | lacks);
  }
  if (processor.has(Feature::thumb2) || processor.has(Feature::microcontroller)) {
    return processor.features & ~Feature::arm;
  }
  return processor.features & (Feature::thumb | Feature::classic | Feature::v5 | Feature::v6 | Feature::unaligned);
}

Machine::Machine(const Configuration& configuration)
    : assembler::Machine(instruction_set, ByteOrder::Little, 4), configuration_(configuration) {
  const bool thumb = configuration.mode == Mode::Thumb;
  features = features_in_mode(usable_processor(configuration), configuration.mode);
  if (!configuration.unaligned_access) features &= ~Feature::unaligned;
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
    case R_ARM_NONE:
    case R_ARM_ABS32:
    case R_ARM_ABS16:
    case R_ARM_ABS8:
    case R_ARM_TARGET1: return {};
    // The addend is in the instruction, which has no room for an offset within a section.
    case R_ARM_MOVW_ABS_NC:
    case R_ARM_MOVT_ABS:
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
    case R_ARM_MOVW_PREL_NC:
    case R_ARM_MOVT_PREL:
    case R_ARM_THM_MOVW_PREL_NC:
    case R_ARM_THM_MOVT_PREL:
    case R_ARM_SBREL32:
    case R_ARM_TARGET2:
    case R_ARM_GOTOFF32:
    case R_ARM_GOT_BREL:
    case R_ARM_BASE_PREL:
    case R_ARM_GOT_PREL:
    case R_ARM_TLS_GD32:
    case R_ARM_TLS_LDM32:
    case R_ARM_TLS_LDO32:
    case R_ARM_TLS_IE32:
    case R_ARM_TLS_LE32: return {.keeps_symbol = true};
    default: return {.pc_relative = true};
  }
}

// The linker turns `bl` into `blx` and back, and gives a branch to the other state a veneer.
bool Machine::leaves_to_linker(assembler::RelocationType type, const assembler::SymbolFacts& target) const {
  using assembler::Binding;
  const bool is_thumb_function = target.is_function() && target.is_odd;
  const bool is_arm_function = target.is_function() && !target.is_odd;
  const bool is_foreign = target.binding != Binding::Local || target.type == assembler::SymbolType::IndirectFunction;
  const bool is_replaceable =
      is_foreign && (target.binding != Binding::Global || target.type == assembler::SymbolType::IndirectFunction ||
                     target.visibility == assembler::Visibility::Default);
  switch (type) {
    case thumb_jump8:
    case thumb_jump11: return is_replaceable || is_arm_function;
    case R_ARM_THM_JUMP11: return target.binding == Binding::Weak;
    case R_ARM_THM_JUMP8:
    case R_ARM_THM_JUMP19:
    case R_ARM_THM_JUMP24:
    case R_ARM_THM_CALL:
    case exchange: return is_foreign || is_arm_function;
    case R_ARM_JUMP24:
    case R_ARM_CALL:
    case thumb_exchange: return is_foreign || is_thumb_function;
    case thumb_address8:
    case thumb_address: return is_thumb_function;
    default: return assembler::Machine::leaves_to_linker(type, target);
  }
}

bool Machine::keeps_symbol(assembler::RelocationType type, const assembler::SymbolFacts& target,
                           bool is_mergeable) const {
  return target.is_function() || assembler::Machine::keeps_symbol(type, target, is_mergeable);
}

assembler::RelocationType Machine::relocation_in_file(assembler::RelocationType type,
                                                      const assembler::SymbolFacts& /*target*/) const {
  switch (type) {
    case exchange: return R_ARM_CALL;
    case thumb_exchange: return R_ARM_THM_CALL;
    case thumb_address: return R_ARM_THM_ALU_PREL_11_0;
    default: return type;
  }
}

bool Machine::patch(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const {
  // The two halves of Thumb-1's call have two bits less than Thumb-2's instruction.
  const bool has_short_calls = has(Feature::classic) && !configuration_.processor.has(Feature::thumb2);
  if (has_short_calls && (type == R_ARM_THM_CALL || type == thumb_exchange) && !fits_signed(value, 23)) return false;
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
    case Modifier::got: return R_ARM_GOT_BREL;
    case Modifier::gotoff: return R_ARM_GOTOFF32;
    case Modifier::target1: return R_ARM_TARGET1;
    case Modifier::target2: return R_ARM_TARGET2;
    case Modifier::base_prel: return R_ARM_BASE_PREL;
    case Modifier::sbrel: return R_ARM_SBREL32;
    default: return 0;
  }
}

void Machine::fill_with_nops(std::span<uint8_t> bytes) const {
  const auto fill = [&](assembler::RowId row, size_t size) {
    assembler::Encoding nop;
    assembler::encode_first_fit(*this, row, {}, nop);
    for (; size > 0; size -= nop.size) {
      std::copy_n(nop.bytes.begin(), nop.size, bytes.begin());
      bytes = bytes.subspan(nop.size);
    }
  };
  const size_t misaligned = bytes.size() % unit_size;
  std::fill_n(bytes.begin(), misaligned, 0);
  bytes = bytes.subspan(misaligned);
  fill(Row::nop, has(Feature::thumb2) ? bytes.size() % 4 : bytes.size());
  fill(Row::nop_wide, bytes.size());
}

void Machine::add_sections(assembler::Object& object) const {
  Attributes compiled = abi_attributes(configuration_);
  compiled.merge(processor_attributes(usable_processor(configuration_)));
  // gcc describes ARMv7VE as ARMv7-A with extensions.
  if (compiled[Tag::CpuName].text == "7VE") compiled[Tag::CpuName].text = "7-A";
  assembler::Chunk chunk(*this);
  chunk.open(attributes_section());
  chunk.add_bytes(encode_attributes(attributes.value_or(compiled), byte_order));
  object.append(std::move(chunk));
}

}  // namespace prism::arm
