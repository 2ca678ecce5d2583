#include "assembler/text/debug_unit.h"

#include <array>

#include "assembler/dwarf.h"

namespace prism::assembler {
namespace {

using debug::At;
using debug::Form;
using debug::ListEntry;

constexpr uint16_t assembly_language = 0x8001;  // DW_LANG_Mips_Assembler, which all families use.

/// The only abbreviation: number 1, a unit without children.
void add_abbreviation(Chunk& chunk) {
  constexpr std::pair<At, Form> attributes[] = {{At::StmtList, Form::SecOffset}, {At::LowPc, Form::Addr},
                                                {At::Ranges, Form::SecOffset},   {At::Name, Form::String},
                                                {At::CompDir, Form::String},     {At::Producer, Form::String},
                                                {At::Language, Form::Data2}};
  chunk.add_bytes(std::array<uint8_t, 3>{1, static_cast<uint8_t>(debug::Tag::CompileUnit), 0});
  for (const auto& [attribute, form] : attributes)
    chunk.add_bytes(std::array{static_cast<uint8_t>(attribute), static_cast<uint8_t>(form)});
  chunk.data().zeros(3);  // The end of the attributes, and of the table.
}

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
    if (has_header) chunk.add_integer(static_cast<uint8_t>(ListEntry::RangeStartEnd), 1);
    chunk.add_value(Operand::label(range.start), address_size);
    chunk.add_value(Operand::label(range.end), address_size);
  }
  chunk.data().zeros(has_header ? sizeof(ListEntry::EndOfList) : size_t{2} * address_size);
  chunk.bind(end);
  return list;
}

}  // namespace

void add_debug_unit(Chunk& chunk, const DebugUnit& unit) {
  const uint8_t address_size = chunk.machine().address_size;
  const LabelId ranges = add_ranges(chunk, unit);
  chunk.open(Section::debug(".debug_abbrev"));
  const LabelId first_abbreviation = chunk.here();
  add_abbreviation(chunk);

  const LabelId end = begin_table(chunk, ".debug_info", unit.version);
  if (unit.version >= 5) chunk.add_bytes(std::array<uint8_t, 2>{debug::unit_type_compile, address_size});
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
