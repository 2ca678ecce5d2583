#include "assembler/line_table.h"

#include <array>

#include "assembler/listing/transcript.h"
#include "assembler/object.h"

namespace prism::assembler {
namespace {

/// DW_LNS_*
enum Opcode : uint8_t {
  Extended = 0,
  AdvancePc = 2,
  AdvanceLine = 3,
  SetFile = 4,
  SetColumn = 5,
  NegateStatement = 6,
  SetBasicBlock = 7,
  ConstantAddPc = 8,
  SetPrologueEnd = 10,
  SetEpilogueBegin = 11,
};
/// DW_LNE_*
enum ExtendedOpcode : uint8_t { EndSequence = 1, SetAddress = 2, SetDiscriminator = 4 };
/// DW_LNCT_* and DW_FORM_*
enum Content : uint8_t { Path = 1, DirectoryIndex = 2 };
enum Form : uint8_t { String = 0x08, UnsignedData = 0x0f };

// A special opcode adds a row, and moves on by a few instructions and by `line_base` to `line_base + line_range - 1`
// lines, all in one byte.
constexpr int line_base = -5;
constexpr int line_range = 14;
constexpr std::array<uint8_t, 12> standard_operand_counts = {0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1};
constexpr unsigned opcode_base = standard_operand_counts.size() + 1;
constexpr unsigned constant_add_steps = (UINT8_MAX - opcode_base) / line_range;

Section line_section() { return Section::debug(".debug_line"); }

void write_row(ByteWriter& out, uint64_t steps, int64_t lines) {
  if (lines < line_base || lines >= line_base + line_range) {
    out.u8(AdvanceLine);
    out.sleb128(lines);
    lines = 0;
  }
  const unsigned special = opcode_base + (lines - line_base);
  const uint64_t most_steps = (UINT8_MAX - special) / line_range;
  if (steps > most_steps && steps >= constant_add_steps && steps - constant_add_steps <= most_steps) {
    out.u8(ConstantAddPc);
    steps -= constant_add_steps;
  } else if (steps > most_steps) {
    out.u8(AdvancePc);
    out.uleb128(steps);
    steps = 0;
  }
  out.u8(special + steps * line_range);
}

void write_changes(ByteWriter& out, const LineEntry& state, const LineEntry& entry) {
  if (entry.file != state.file) {
    out.u8(SetFile);
    out.uleb128(entry.file);
  }
  if (entry.column != state.column) {
    out.u8(SetColumn);
    out.uleb128(entry.column);
  }
  if (entry.is_statement != state.is_statement) out.u8(NegateStatement);
  if (entry.prologue_end) out.u8(SetPrologueEnd);
  if (entry.epilogue_begin) out.u8(SetEpilogueBegin);
  if (entry.starts_block) out.u8(SetBasicBlock);
  if (entry.discriminator != 0) {
    out.bytes(std::array<uint8_t, 3>{Extended, static_cast<uint8_t>(1 + uleb128_size(entry.discriminator)),
                                     SetDiscriminator});
    out.uleb128(entry.discriminator);
  }
}

void set_address(Chunk& chunk, LabelId label) {
  const uint8_t size = chunk.machine().address_size;
  chunk.add_bytes(std::array<uint8_t, 3>{Extended, static_cast<uint8_t>(1 + size), SetAddress});
  chunk.add_value(Operand::label(label), size);
}

void write_names(ByteWriter& out, std::span<const std::string_view> directories, std::span<const LineFile> files) {
  out.bytes(std::array<uint8_t, 3>{1, Path, String});
  out.uleb128(directories.size());
  for (std::string_view directory : directories) out.string(directory);
  out.bytes(std::array<uint8_t, 5>{2, Path, String, DirectoryIndex, UnsignedData});
  out.uleb128(files.size());
  for (const LineFile& file : files) {
    out.string(file.name);
    out.uleb128(file.directory);
  }
}

void write_older_names(ByteWriter& out, std::span<const std::string_view> directories,
                       std::span<const LineFile> files) {
  for (std::string_view directory : directories.subspan(1)) out.string(directory);
  out.u8(0);
  for (const LineFile& file : files) {
    out.string(file.name);
    out.uleb128(file.directory);
    out.u16(0);  // No time and no size.
  }
  out.u8(0);
}

}  // namespace

void add_line_sequence(Chunk& chunk, LabelId start, LabelId end, std::span<const LineEntry> entries, bool keeps_last) {
  if (chunk.transcript) return chunk.transcript->add_lines(entries);
  const uint64_t end_offset = chunk.offset(end);
  const uint64_t limit = end_offset + (keeps_last ? 1 : 0);
  if (entries.empty() || chunk.offset(entries[0].label) >= limit) return;
  const Machine& machine = chunk.machine();
  chunk.open(line_section());
  set_address(chunk, start);

  ByteWriter out = chunk.data();
  uint64_t location = chunk.offset(start);
  const auto steps_to = [&](uint64_t next) {
    PRISM_CHECK(next >= location);
    const uint64_t steps = (next - location) / machine.frame.code_alignment;
    location += steps * machine.frame.code_alignment;
    return steps;
  };
  LineEntry state{.file = 1, .line = 1};
  for (const LineEntry& entry : entries) {
    if (chunk.offset(entry.label) >= limit) break;
    if (entry.resets_view && chunk.offset(entry.label) == location) set_address(chunk, entry.label);
    write_changes(out, state, entry);
    write_row(out, steps_to(chunk.offset(entry.label)), int64_t{entry.line} - state.line);
    state = entry;
  }
  out.u8(AdvancePc);
  out.uleb128(steps_to(end_offset));
  out.bytes(std::array<uint8_t, 3>{Extended, 1, EndSequence});
}

void add_line_header(Object& object, unsigned version, std::span<const std::string_view> directories,
                     std::span<const LineFile> files) {
  Chunk chunk(object.machine());
  add_line_header(chunk, version, directories, files);
  object.prepend(std::move(chunk));
}

void add_line_header(Chunk& chunk, unsigned version, std::span<const std::string_view> directories,
                     std::span<const LineFile> files) {
  const Machine& machine = chunk.machine();
  chunk.open(line_section());
  const LabelId after_length = chunk.new_label();
  chunk.add_value(Operand::label(chunk.section_end(line_section())).minus(after_length), 4);
  chunk.bind(after_length);

  ByteWriter out = chunk.data();
  out.u16(version);
  if (version >= 5) {
    out.u8(machine.address_size);
    out.u8(0);  // No segments.
  }
  const size_t header_length = out.size();
  out.u32(0);
  out.u8(machine.frame.code_alignment);
  out.u8(1);  // Operations in an instruction.
  out.u8(1);  // Rows start as statements.
  out.u8(static_cast<uint8_t>(line_base));
  out.u8(line_range);
  out.u8(opcode_base);
  out.bytes(standard_operand_counts);

  version >= 5 ? write_names(out, directories, files) : write_older_names(out, directories, files);
  out.patch(header_length, out.size() - header_length - 4, 4);
}

}  // namespace prism::assembler
