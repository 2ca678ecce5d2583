// The name and attributes of an ELF section. Chunks name their sections by value, so that they share no state.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace prism::assembler {

/// sh_type. Families have more.
struct SectionType {
  enum : uint32_t { Bits = 1, Note = 7, NoBits = 8, InitArray = 14, FiniArray = 15, PreinitArray = 16 };
};

/// sh_flags
struct SectionFlag {
  enum : uint32_t {
    Write = 0x1,
    Allocate = 0x2,
    Execute = 0x4,
    Merge = 0x10,
    Strings = 0x20,
    LinkOrder = 0x80,
    Group = 0x200,
    ThreadLocal = 0x400,
    Retain = 0x200000,
    Exclude = 0x80000000,
  };
};

struct Section {
  std::string name;
  uint32_t type = SectionType::Bits;
  uint32_t flags = 0;
  uint32_t entry_size = 0;
  std::string link;         ///< With LinkOrder, the name of the section that this one describes.
  std::string group;        ///< With Group, the symbol that names the group.
  bool is_comdat = false;   ///< Whether the linker keeps just one group of that name.
  uint32_t unique = 0;      ///< Tells apart sections of the same name and group.
  uint32_t subsection = 0;  ///< The pieces of a section lie in the order of this number.

  bool has(uint32_t flag) const { return (flags & flag) != 0; }
  /// Whether both are one section of the file.
  bool is_same(const Section& other) const {
    return name == other.name && group == other.group && unique == other.unique;
  }
  /// Equal for sections that are the same.
  std::string key() const;

  static Section text(std::string_view name = ".text");
  static Section data(std::string_view name = ".data");
  static Section read_only(std::string_view name = ".rodata");
  static Section zeros(std::string_view name = ".bss");
  /// .rodata.strN.A: strings that hold no zero before their end, which the linker merges.
  static Section strings(unsigned character_size, unsigned alignment);
  /// .rodata.cstN: constants of one size, which the linker merges.
  static Section constants(unsigned size);
  /// Not loaded. .debug_str and .debug_line_str are mergeable strings.
  static Section debug(std::string_view name);
  /// With the type and flags that well-known names imply (.tbss.x, .init_array.5, .note.x, ...), else `flags`.
  static Section named(std::string_view name, uint32_t flags = 0);
};

}  // namespace prism::assembler
