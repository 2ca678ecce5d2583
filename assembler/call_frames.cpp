// The two frame sections differ only in how an entry names its common entry and its code. There is one common
// entry in an object, at the start of the section.
#include "assembler/call_frames.h"

#include "assembler/object.h"

namespace prism::assembler {
namespace {

/// DW_CFA_*. The first three hold an operand in their low six bits.
enum Opcode : uint8_t {
  AdvanceLocation = 0x40,
  Offset = 0x80,
  Restore = 0xc0,
  AdvanceLocation1 = 0x02,
  AdvanceLocation2 = 0x03,
  AdvanceLocation4 = 0x04,
  RestoreExtended = 0x06,
  Undefined = 0x07,
  SameValue = 0x08,
  Register = 0x09,
  RememberState = 0x0a,
  RestoreState = 0x0b,
  DefineCfa = 0x0c,
  DefineCfaRegister = 0x0d,
  DefineCfaOffset = 0x0e,
  DefineCfaExpression = 0x0f,
  Expression = 0x10,
  OffsetExtendedSigned = 0x11,
  DefineCfaSigned = 0x12,
  DefineCfaOffsetSigned = 0x13,
};
constexpr unsigned inline_operand_limit = 64;
constexpr uint8_t pc_relative_signed_32 = 0x1b;  // DW_EH_PE_pcrel | DW_EH_PE_sdata4
constexpr unsigned length_size = 4;

Section section_of(FrameSection section) {
  return section == FrameSection::EhFrame ? Section::read_only(".eh_frame") : Section::debug(".debug_frame");
}

void write_advance(ByteWriter& out, uint64_t steps) {
  if (steps == 0) return;
  if (steps < inline_operand_limit) return out.u8(AdvanceLocation | steps);
  const unsigned size = steps <= UINT8_MAX ? 1 : steps <= UINT16_MAX ? 2 : 4;
  out.u8(size == 1 ? AdvanceLocation1 : size == 2 ? AdvanceLocation2 : AdvanceLocation4);
  out.integer(steps, size);
}

void write_with_register(ByteWriter& out, Opcode opcode, unsigned reg) {
  out.u8(opcode);
  out.uleb128(reg);
}

void write_block(ByteWriter& out, std::span<const uint8_t> expression) {
  out.uleb128(expression.size());
  out.bytes(expression);
}

int64_t factored(int64_t offset, const FrameConventions& conventions) {
  PRISM_CHECK(offset % conventions.data_alignment == 0);
  return offset / conventions.data_alignment;
}

void write_saved_at(ByteWriter& out, unsigned reg, int64_t steps) {
  if (reg < inline_operand_limit && steps >= 0) {
    out.u8(Offset | reg);
    out.uleb128(steps);
  } else {
    write_with_register(out, OffsetExtendedSigned, reg);
    out.sleb128(steps);
  }
}

void write_directive(ByteWriter& out, const FrameDirective& directive, const FrameConventions& conventions) {
  const unsigned reg = directive.reg;
  const int64_t offset = directive.offset;
  switch (directive.operation) {
    case FrameOperation::DefineCfa:
      write_with_register(out, offset >= 0 ? DefineCfa : DefineCfaSigned, reg);
      return offset >= 0 ? out.uleb128(offset) : out.sleb128(factored(offset, conventions));
    case FrameOperation::DefineCfaOffset:
      out.u8(offset >= 0 ? DefineCfaOffset : DefineCfaOffsetSigned);
      return offset >= 0 ? out.uleb128(offset) : out.sleb128(factored(offset, conventions));
    case FrameOperation::DefineCfaRegister: return write_with_register(out, DefineCfaRegister, reg);
    case FrameOperation::SavedAt: return write_saved_at(out, reg, factored(offset, conventions));
    case FrameOperation::SavedIn: write_with_register(out, Register, reg); return out.uleb128(offset);
    case FrameOperation::Restore:
      return reg < inline_operand_limit ? out.u8(Restore | reg) : write_with_register(out, RestoreExtended, reg);
    case FrameOperation::SameValue: return write_with_register(out, SameValue, reg);
    case FrameOperation::Undefined: return write_with_register(out, Undefined, reg);
    case FrameOperation::RememberState: return out.u8(RememberState);
    case FrameOperation::RestoreState: return out.u8(RestoreState);
    case FrameOperation::CfaExpression: out.u8(DefineCfaExpression); return write_block(out, directive.expression);
    case FrameOperation::SavedAtExpression:
      write_with_register(out, Expression, reg);
      return write_block(out, directive.expression);
    case FrameOperation::Escape: return out.bytes(directive.expression);
  }
}

/// Pads the entry that began at `start`, and fills in its length.
void finish_entry(Chunk& chunk, size_t start) {
  ByteWriter out = chunk.data();
  out.zeros(align_up(out.size(), chunk.machine().address_size) - out.size());
  out.patch(start, out.size() - start - length_size, length_size);
}

Chunk make_common_entry(const Machine& machine, FrameSection section) {
  const FrameConventions& conventions = machine.frame;
  const bool is_eh = section == FrameSection::EhFrame;
  Chunk chunk(machine);
  chunk.open(section_of(section));
  chunk.align(machine.address_size);
  ByteWriter out = chunk.data();
  out.u32(0);
  out.u32(is_eh ? 0 : UINT32_MAX);
  out.u8(1);  // The version.
  out.string(is_eh ? "zR" : "");
  out.uleb128(conventions.code_alignment);
  out.sleb128(conventions.data_alignment);
  out.u8(conventions.return_address);
  if (is_eh) write_block(out, {&pc_relative_signed_32, 1});
  write_directive(out, {{}, FrameOperation::DefineCfa, conventions.stack_pointer, conventions.pushed_by_call},
                  conventions);
  if (conventions.pushed_by_call != 0) {
    write_saved_at(out, conventions.return_address, factored(-conventions.pushed_by_call, conventions));
  }
  finish_entry(chunk, 0);
  return chunk;
}

}  // namespace

void add_frame_entry(Chunk& chunk, FrameSection section, LabelId start, LabelId end,
                     std::span<const FrameDirective> directives) {
  const Machine& machine = chunk.machine();
  const Section output = section_of(section);
  const LabelId common_entry = chunk.section_start(output);
  const uint64_t code_size = chunk.offset(end) - chunk.offset(start);
  chunk.open(output);
  const size_t entry_start = chunk.data().size();
  chunk.add_integer(0, length_size);
  if (section == FrameSection::EhFrame) {
    chunk.add_value(Operand::label(chunk.here()).minus(common_entry), 4);
    chunk.add_value(Operand::label(start).minus(chunk.here()), 4);
    chunk.add_integer(code_size, 4);
    chunk.add_integer(0, 1);  // No augmentation data.
  } else {
    chunk.add_value(Operand::label(common_entry), 4);
    chunk.add_value(Operand::label(start), machine.address_size);
    chunk.add_integer(code_size, machine.address_size);
  }

  ByteWriter out = chunk.data();
  uint64_t location = chunk.offset(start);
  for (const FrameDirective& directive : directives) {
    const uint64_t next = chunk.offset(directive.label);
    PRISM_CHECK(next >= location && (next - location) % machine.frame.code_alignment == 0);
    if (next >= chunk.offset(end)) break;
    write_advance(out, (next - location) / machine.frame.code_alignment);
    write_directive(out, directive, machine.frame);
    location = next;
  }
  finish_entry(chunk, entry_start);
}

void add_common_frame_entries(Object& object) {
  for (FrameSection section : {FrameSection::EhFrame, FrameSection::DebugFrame}) {
    if (object.has_section(section_of(section).name)) object.prepend(make_common_entry(object.machine(), section));
  }
}

}  // namespace prism::assembler
