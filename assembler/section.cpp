#include "assembler/section.h"

#include <array>

#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr uint32_t loaded = SectionFlag::Allocate;
constexpr uint32_t writable = SectionFlag::Allocate | SectionFlag::Write;
constexpr uint32_t executable = SectionFlag::Allocate | SectionFlag::Execute;
constexpr uint32_t merged_strings = SectionFlag::Merge | SectionFlag::Strings;

struct WellKnown {
  std::string_view prefix;
  uint32_t type;
  uint32_t flags;
};

constexpr std::array<WellKnown, 11> well_known = {{
    {".text", SectionType::Bits, executable},
    {".data", SectionType::Bits, writable},
    {".rodata", SectionType::Bits, loaded},
    {".bss", SectionType::NoBits, writable},
    {".noinit", SectionType::NoBits, writable},
    {".tdata", SectionType::Bits, writable | SectionFlag::ThreadLocal},
    {".tbss", SectionType::NoBits, writable | SectionFlag::ThreadLocal},
    {".init_array", SectionType::InitArray, writable},
    {".fini_array", SectionType::FiniArray, writable},
    {".preinit_array", SectionType::PreinitArray, writable},
    {".note", SectionType::Note, 0},
}};

}  // namespace

std::string Section::key() const {
  return group.empty() && unique == 0 ? name : concat(name, '\0', group, '\0', unique);
}

Section Section::text(std::string_view name) { return {std::string(name), SectionType::Bits, executable}; }
Section Section::data(std::string_view name) { return {std::string(name), SectionType::Bits, writable}; }
Section Section::read_only(std::string_view name) { return {std::string(name), SectionType::Bits, loaded}; }
Section Section::zeros(std::string_view name) { return {std::string(name), SectionType::NoBits, writable}; }

Section Section::strings(unsigned character_size, unsigned alignment) {
  return {concat(".rodata.str", character_size, ".", alignment), SectionType::Bits, loaded | merged_strings,
          character_size};
}

Section Section::constants(unsigned size) {
  return {concat(".rodata.cst", size), SectionType::Bits, loaded | SectionFlag::Merge, size};
}

Section Section::debug(std::string_view name) {
  if (name.ends_with("_str")) return {std::string(name), SectionType::Bits, merged_strings, 1};
  return {std::string(name)};
}

Section Section::named(std::string_view name, uint32_t flags) {
  for (const WellKnown& known : well_known) {
    const bool matches =
        name.starts_with(known.prefix) && (name.size() == known.prefix.size() || name[known.prefix.size()] == '.');
    if (matches) return {std::string(name), known.type, known.flags | flags};
  }
  return {std::string(name), SectionType::Bits, flags};
}

}  // namespace prism::assembler
