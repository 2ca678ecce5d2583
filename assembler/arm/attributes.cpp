#include "assembler/arm/attributes.h"

#include <cctype>
#include <utility>

#include "assembler/attribute_section.h"
#include "assembler/byte_writer.h"

namespace prism::arm {
namespace {

constexpr std::pair<std::string_view, uint8_t> tag_names[] = {
    // clang-format off
    {"CPU_raw_name", 4}, {"CPU_name", 5}, {"CPU_arch", 6}, {"CPU_arch_profile", 7}, {"ARM_ISA_use", 8},
    {"THUMB_ISA_use", 9}, {"FP_arch", 10}, {"VFP_arch", 10}, {"WMMX_arch", 11}, {"Advanced_SIMD_arch", 12},
    {"PCS_config", 13}, {"ABI_PCS_R9_use", 14}, {"ABI_PCS_RW_data", 15}, {"ABI_PCS_RO_data", 16},
    {"ABI_PCS_GOT_use", 17}, {"ABI_PCS_wchar_t", 18}, {"ABI_FP_rounding", 19}, {"ABI_FP_denormal", 20},
    {"ABI_FP_exceptions", 21}, {"ABI_FP_user_exceptions", 22}, {"ABI_FP_number_model", 23}, {"ABI_align_needed", 24},
    {"ABI_align8_needed", 24}, {"ABI_align_preserved", 25}, {"ABI_align8_preserved", 25}, {"ABI_enum_size", 26},
    {"ABI_HardFP_use", 27}, {"ABI_VFP_args", 28}, {"ABI_WMMX_args", 29}, {"ABI_optimization_goals", 30},
    {"ABI_FP_optimization_goals", 31}, {"compatibility", 32}, {"CPU_unaligned_access", 34}, {"FP_HP_extension", 36},
    {"VFP_HP_extension", 36}, {"ABI_FP_16bit_format", 38}, {"MPextension_use", 42}, {"DIV_use", 44},
    {"DSP_extension", 46}, {"MVE_arch", 48}, {"PAC_extension", 50}, {"BTI_extension", 52}, {"nodefaults", 64},
    {"also_compatible_with", 65}, {"T2EE_use", 66}, {"conformance", 67}, {"Virtualization_use", 68}, {"BTI_use", 74},
    {"PACRET_use", 76},
    // clang-format on
};

unsigned float_architecture(const Processor& processor) {
  const unsigned has_only_16 = processor.has(Feature::d32) ? 0 : 1;
  if (processor.has(Feature::vfp5)) return 7 + has_only_16;
  if (processor.has(Feature::vfp4)) return 5 + has_only_16;
  if (processor.has(Feature::vfp3)) return 3 + has_only_16;
  return processor.has(Feature::vfp) ? 2 : 0;
}

unsigned simd_architecture(const Processor& processor) {
  if (!processor.has(Feature::neon)) return 0;
  if (processor.has(Feature::vfp5)) return 3;
  return processor.has(Feature::vfp4) ? 2 : 1;
}

unsigned thumb_version(const Processor& processor) {
  if (processor.has(Feature::cmse)) return 3;  // The architecture says which instructions there are.
  return processor.has(Feature::thumb2) ? 2 : 1;
}

void write_attribute(assembler::ByteWriter& out, Tag tag, const AttributeValue& value) {
  if (value.number == 0 && value.text.empty() && tag != Tag::NoDefaults) return;
  out.uleb128(static_cast<uint32_t>(tag));
  if (has_number(tag)) out.uleb128(value.number);
  if (has_text(tag)) out.string(value.text);
}

}  // namespace

std::optional<Tag> find_tag(std::string_view name) {
  if (!name.starts_with("Tag_")) return std::nullopt;
  for (const auto& [known, number] : tag_names) {
    if (name.substr(4) == known) return static_cast<Tag>(number);
  }
  return std::nullopt;
}

bool has_number(Tag tag) { return tag == Tag::Compatibility || !has_text(tag); }

bool has_text(Tag tag) {
  if (tag > Tag::Compatibility) return static_cast<uint32_t>(tag) % 2 == 1;
  return tag == Tag::CpuRawName || tag == Tag::CpuName || tag == Tag::Compatibility;
}

Attributes processor_attributes(const Processor& processor) {
  Attributes attributes;
  const auto set = [&](Tag tag, unsigned number) { attributes[tag].number = number; };
  const auto set_if = [&](bool holds, Tag tag, unsigned number = 1) { set(tag, holds ? number : 0); };
  for (const char letter : processor.architecture->name.substr(std::string_view("armv").size())) {
    attributes[Tag::CpuName].text += static_cast<char>(std::toupper(letter));
  }
  set(Tag::CpuArchitecture, processor.architecture->attribute);
  set(Tag::CpuProfile, processor.architecture->profile);
  set_if(processor.has(Feature::arm), Tag::ArmInstructions);
  set(Tag::ThumbInstructions, thumb_version(processor));
  set(Tag::FloatArchitecture, float_architecture(processor));
  set(Tag::SimdArchitecture, simd_architecture(processor));
  set_if(processor.has(Feature::vfp) && !processor.has(Feature::double_precision), Tag::SinglePrecisionOnly);
  // These three are named only where the architecture does not imply them.
  set_if(processor.has(Feature::half_conversion) && !processor.has(Feature::vfp4), Tag::HalfConversion);
  set_if(processor.has(Feature::arm_divide) && !processor.has(Feature::v8), Tag::Division, 2);
  set_if(processor.has(Feature::dsp | Feature::cmse), Tag::DspExtension);
  set_if(processor.has(Feature::multiprocessing), Tag::Multiprocessing);
  set(Tag::Virtualization,
      (processor.has(Feature::security) ? 1 : 0) | (processor.has(Feature::virtualization) ? 2 : 0));
  return attributes;
}

Attributes abi_attributes(const Configuration& configuration) {
  Attributes attributes;
  const auto set = [&](Tag tag, unsigned number) { attributes[tag].number = number; };
  set(Tag::WideCharSize, configuration.wide_char_size);
  set(Tag::FloatDenormals, 1);
  set(Tag::FloatExceptions, 1);
  set(Tag::FloatNumberModel, 3);    // All of IEEE 754.
  set(Tag::AlignmentNeeded, 1);     // Eight bytes,
  set(Tag::AlignmentPreserved, 1);  // but not within leaf functions.
  set(Tag::EnumSize, configuration.short_enums ? 1 : 2);
  if (configuration.float_abi == FloatAbi::Hard) set(Tag::FloatArguments, 1);
  set(Tag::OptimizationGoals, static_cast<unsigned>(configuration.goal));
  if (configuration.unaligned_access && configuration.processor.has(Feature::unaligned)) set(Tag::UnalignedAccess, 1);
  return attributes;
}

assembler::Section attributes_section() { return {.name = ".ARM.attributes", .type = 0x70000003}; }

std::vector<uint8_t> encode_attributes(const Attributes& attributes, ByteOrder order) {
  std::vector<uint8_t> bytes;
  assembler::ByteWriter out(bytes, order);
  for (const Tag first : {Tag::Conformance, Tag::NoDefaults}) {
    if (const auto found = attributes.find(first); found != attributes.end())
      write_attribute(out, first, found->second);
  }
  for (const auto& [tag, value] : attributes) {
    if (tag != Tag::Conformance && tag != Tag::NoDefaults) write_attribute(out, tag, value);
  }
  return assembler::wrap_attributes("aeabi", bytes, order);
}

}  // namespace prism::arm
