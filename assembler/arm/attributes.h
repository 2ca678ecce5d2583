// The build attributes in .ARM.attributes, by which a linker tells whether objects may be mixed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/arm/configuration.h"
#include "assembler/section.h"
#include "support/target_facts.h"

namespace prism::arm {

enum class Tag : uint32_t {
  CpuRawName = 4,
  CpuName = 5,
  CpuArchitecture = 6,
  CpuProfile = 7,
  ArmInstructions = 8,
  ThumbInstructions = 9,
  FloatArchitecture = 10,
  SimdArchitecture = 12,
  WideCharSize = 18,
  FloatDenormals = 20,
  FloatExceptions = 21,
  FloatNumberModel = 23,
  AlignmentNeeded = 24,
  AlignmentPreserved = 25,
  EnumSize = 26,
  SinglePrecisionOnly = 27,
  FloatArguments = 28,
  OptimizationGoals = 30,
  Compatibility = 32,
  UnalignedAccess = 34,
  HalfConversion = 36,
  Multiprocessing = 42,
  Division = 44,
  DspExtension = 46,
  NoDefaults = 64,
  Conformance = 67,
  Virtualization = 68,
};

/// The tag that .eabi_attribute calls "Tag_CPU_arch" or the like.
std::optional<Tag> find_tag(std::string_view name);
/// An attribute has a number or a text, but for Compatibility, which has both.
bool has_number(Tag tag);
bool has_text(Tag tag);

struct AttributeValue {
  uint64_t number = 0;
  std::string text;
};
using Attributes = std::map<Tag, AttributeValue>;

/// What follows from .arch and .fpu.
Attributes processor_attributes(const Processor& processor);
/// What a compiler adds to them with .eabi_attribute.
Attributes abi_attributes(const Configuration& configuration);

assembler::Section attributes_section();
std::vector<uint8_t> encode_attributes(const Attributes& attributes, ByteOrder order);

}  // namespace prism::arm
