#include "assembler/text/debug_unit.h"

#include <array>

namespace prism::assembler {
namespace {

// DW_TAG_*, DW_AT_*, DW_FORM_* and DW_RLE_*
constexpr uint8_t compile_unit = 0x11;
enum Attribute : uint8_t {
  Name = 0x03,
  Lines = 0x10,
  LowPc = 0x11,
  Language = 0x13,
  Directory = 0x1b,
  Producer = 0x25,
  Ranges = 0x55
};
enum Form : uint8_t { Address = 0x01, TwoBytes = 0x05, String = 0x08, SectionOffset = 0x17 };
enum RangeEntry : uint8_t { EndOfList = 0, StartAndEnd = 6 };
constexpr uint16_t assembly_language = 0x8001;  // DW_LANG_Mips_Assembler, which all families use.

constexpr auto abbreviations = std::to_array<uint8_t>({1,
                                                       compile_unit,
                                                       0,
                                                       Lines,
                                                       SectionOffset,
                                                       LowPc,
                                                       Address,
                                                       Ranges,
                                                       SectionOffset,
                                                       Name,
                                                       String,
                                                       Directory,
                                                       String,
                                                       Producer,
                                                       String,
                                                       Language,
                                                       TwoBytes,
                                                       0,
                                                       0,
                                                       0});

/// Starts a table with its length, and returns the label to bind at its end.
LabelId begin_table(Chunk& chunk, std::string_view section, unsigned version) {
  chunk.open(Section::debug(section));
  const LabelId start = chunk.new_label();
  const LabelId end = chunk.new_label();
  chunk.add_value(Operand::label(end).minus(start), 4);
  chunk.bind(start);
  chunk.add_integer(version, 2);
  return end;
}

LabelId add_ranges(Chunk& chunk, const DebugUnit& unit) {
  const unsigned address_size = chunk.machine().address_size;
  const bool has_header = unit.version >= 5;
  const LabelId end = has_header ? begin_table(chunk, ".debug_rnglists", unit.version) : chunk.new_label();
  if (has_header) {
    chunk.add_bytes(std::array<uint8_t, 6>{static_cast<uint8_t>(address_size)});  // No segments and no index.
  } else {
    chunk.open(Section::debug(".debug_ranges"));
  }
  const LabelId list = chunk.here();
  for (const DebugUnit::Range& range : unit.ranges) {
    if (has_header) chunk.add_integer(StartAndEnd, 1);
    chunk.add_value(Operand::label(range.start), address_size);
    chunk.add_value(Operand::label(range.end), address_size);
  }
  chunk.data().zeros(has_header ? sizeof(EndOfList) : size_t{2} * address_size);
  chunk.bind(end);
  return list;
}

}  // namespace

void add_debug_unit(Chunk& chunk, const DebugUnit& unit) {
  const uint8_t address_size = chunk.machine().address_size;
  const LabelId ranges = add_ranges(chunk, unit);
  chunk.open(Section::debug(".debug_abbrev"));
  const LabelId first_abbreviation = chunk.here();
  chunk.add_bytes(abbreviations);

  const LabelId end = begin_table(chunk, ".debug_info", unit.version);
  if (unit.version >= 5) chunk.add_bytes(std::array<uint8_t, 2>{1, address_size});  // DW_UT_compile
  chunk.add_value(Operand::label(first_abbreviation), 4);
  if (unit.version < 5) chunk.add_integer(address_size, 1);
  chunk.add_integer(1, 1);
  chunk.add_value(Operand::label(chunk.section_start(Section::debug(".debug_line"))), 4);
  chunk.add_integer(0, address_size);
  chunk.add_value(Operand::label(ranges), 4);
  for (std::string_view text : {unit.name, unit.directory, unit.producer}) chunk.data().string(text);
  chunk.add_integer(assembly_language, 2);
  chunk.bind(end);
}

}  // namespace prism::assembler
