// The two frame sections differ only in how an entry names its common entry and its code. There is one common
// entry in an object, at the start of the section; an entry with unusual traits has its own just before it.
#include "assembler/call_frames.h"

#include <algorithm>

#include "assembler/object.h"
#include "support/small_vector.h"
#include "support/text.h"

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
constexpr uint8_t pc_relative_encoding = 0x10;
constexpr uint8_t push_signed = 0x11, add_top = 0x22;  // DW_OP_consts, DW_OP_plus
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

int64_t factored(int64_t offset, const FrameConventions& conventions) { return offset / conventions.data_alignment; }

/// An offset that is no multiple of the factor takes an expression, which starts with the CFA on its stack.
void write_saved_at(ByteWriter& out, unsigned reg, int64_t offset, const FrameConventions& conventions) {
  const int64_t steps = factored(offset, conventions);
  if (offset % conventions.data_alignment != 0) {
    std::vector<uint8_t> expression = {push_signed};
    ByteWriter(expression, out.order()).sleb128(offset);
    expression.push_back(add_top);
    write_with_register(out, Expression, reg);
    write_block(out, expression);
  } else if (reg < inline_operand_limit && steps >= 0) {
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
    case FrameOperation::SavedAt: return write_saved_at(out, reg, offset, conventions);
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
    case FrameOperation::AdjustCfaOffset:
    case FrameOperation::SavedAtRegisterOffset: PRISM_UNREACHABLE();
  }
}

/// Pads the entry that began at `start`, and fills in its length.
void finish_entry(Chunk& chunk, size_t start) {
  ByteWriter out = chunk.data();
  out.zeros(align_up(out.size(), chunk.machine().address_size) - out.size());
  out.patch(start, out.size() - start - length_size, length_size);
}

/// Turns directives that are relative to the CFA in force into plain ones.
class CfaTracker {
 public:
  explicit CfaTracker(int64_t offset) : offset_(offset) {}

  void write(ByteWriter& out, const FrameDirective& directive, const FrameConventions& conventions) {
    switch (directive.operation) {
      case FrameOperation::DefineCfa:
      case FrameOperation::DefineCfaOffset: offset_ = directive.offset; break;
      case FrameOperation::RememberState: remembered_.push_back(offset_); break;
      case FrameOperation::RestoreState:
        if (remembered_.empty()) break;
        offset_ = remembered_.back();
        remembered_.pop_back();
        break;
      case FrameOperation::AdjustCfaOffset:
        offset_ += directive.offset;
        return write_directive(out, {{}, FrameOperation::DefineCfaOffset, 0, offset_}, conventions);
      case FrameOperation::SavedAtRegisterOffset:
        return write_directive(out, {{}, FrameOperation::SavedAt, directive.reg, directive.offset - offset_},
                               conventions);
      default: break;
    }
    write_directive(out, directive, conventions);
  }

 private:
  int64_t offset_;
  SmallVector<int64_t, 4> remembered_;
};

bool is_ordinary(const FrameTraits& traits) {
  return traits.personality.target.is_none() && traits.language_data.target.is_none() && !traits.return_address &&
         !traits.is_signal_frame && !traits.is_simple && traits.letters.empty();
}

/// The low bits of an encoding give the size: that of an address, or 2, 4 or 8 bytes.
unsigned size_of(const FrameTraits::Pointer& pointer, const Machine& machine) {
  if (pointer.target.is_none()) return 0;
  return (pointer.encoding & 7) == 0 ? machine.address_size : 1U << ((pointer.encoding & 7) - 1);
}

void add_pointer(Chunk& chunk, const FrameTraits::Pointer& pointer) {
  if (pointer.target.is_none()) return;
  const bool is_relative = (pointer.encoding & pc_relative_encoding) != 0 && pointer.target.is_reference();
  chunk.add_value(is_relative ? pointer.target.minus(chunk.here()) : pointer.target, size_of(pointer, chunk.machine()));
}

void add_augmentation_data(Chunk& chunk, const FrameTraits& traits) {
  const unsigned personality_size = size_of(traits.personality, chunk.machine());
  const bool has_language_data = !traits.language_data.target.is_none();
  chunk.add_integer(1 + (personality_size != 0 ? 1 + personality_size : 0) + (has_language_data ? 1 : 0), 1);
  if (personality_size != 0) chunk.add_integer(traits.personality.encoding, 1);
  add_pointer(chunk, traits.personality);
  if (has_language_data) chunk.add_integer(traits.language_data.encoding, 1);
  chunk.add_integer(pc_relative_signed_32, 1);
}

LabelId add_common_entry(Chunk& chunk, FrameSection section, const FrameTraits& traits) {
  const FrameConventions& conventions = chunk.machine().frame;
  const bool is_eh = section == FrameSection::EhFrame;
  chunk.align(chunk.machine().address_size);
  const LabelId label = chunk.here();
  ByteWriter out = chunk.data();
  const size_t start = out.size();
  out.u32(0);
  out.u32(is_eh ? 0 : UINT32_MAX);
  out.u8(1);  // The version.
  const std::string letters = concat("z", traits.personality.target.is_none() ? "" : "P",
                                     traits.language_data.target.is_none() ? "" : "L", "R", traits.letters);
  out.string(concat(is_eh ? letters : "", traits.is_signal_frame ? "S" : ""));
  out.uleb128(conventions.code_alignment);
  out.sleb128(conventions.data_alignment);
  out.u8(traits.return_address.value_or(conventions.return_address));
  if (is_eh) add_augmentation_data(chunk, traits);
  if (!traits.is_simple) {
    write_directive(out, {{}, FrameOperation::DefineCfa, conventions.stack_pointer, conventions.pushed_by_call},
                    conventions);
    if (conventions.pushed_by_call != 0) {
      write_saved_at(out, conventions.return_address, -conventions.pushed_by_call, conventions);
    }
  }
  finish_entry(chunk, start);
  return label;
}

bool needs_common_entry(const Object& object, const Section& section) {
  const auto needs = [&](const Piece& piece) { return piece.needs_header && piece.section.name == section.name; };
  return std::ranges::any_of(object.chunks(),
                             [&](const Chunk& chunk) { return std::ranges::any_of(chunk.pieces(), needs); });
}

}  // namespace

void add_frame_entry(Chunk& chunk, FrameSection section, LabelId start, LabelId end,
                     std::span<const FrameDirective> directives, const FrameTraits& traits) {
  const Machine& machine = chunk.machine();
  const Section output = section_of(section);
  const PieceId piece = chunk.open(output);
  chunk.pieces()[piece].needs_header |= is_ordinary(traits);
  const LabelId common_entry =
      is_ordinary(traits) ? chunk.section_start(output) : add_common_entry(chunk, section, traits);
  const uint64_t code_size = chunk.offset(end) - chunk.offset(start);
  const size_t entry_start = chunk.data().size();
  chunk.add_integer(0, length_size);
  if (section == FrameSection::EhFrame) {
    chunk.add_value(Operand::label(chunk.here()).minus(common_entry), 4);
    chunk.add_value(Operand::label(start).minus(chunk.here()), 4);
    chunk.add_integer(code_size, 4);
    chunk.add_integer(size_of(traits.language_data, machine), 1);
    add_pointer(chunk, traits.language_data);
  } else {
    chunk.add_value(Operand::label(common_entry), 4);
    chunk.add_value(Operand::label(start), machine.address_size);
    chunk.add_integer(code_size, machine.address_size);
  }

  ByteWriter out = chunk.data();
  CfaTracker tracker(traits.is_simple ? 0 : machine.frame.pushed_by_call);
  uint64_t location = chunk.offset(start);
  for (const FrameDirective& directive : directives) {
    const uint64_t next = chunk.offset(directive.label);
    PRISM_CHECK(next >= location);
    if (next > chunk.offset(end)) break;
    const uint64_t steps = (next - location) / machine.frame.code_alignment;
    write_advance(out, steps);
    tracker.write(out, directive, machine.frame);
    location += steps * machine.frame.code_alignment;
  }
  finish_entry(chunk, entry_start);
}

void add_common_frame_entries(Object& object) {
  for (FrameSection section : {FrameSection::EhFrame, FrameSection::DebugFrame}) {
    if (!needs_common_entry(object, section_of(section))) continue;
    Chunk chunk(object.machine());
    chunk.open(section_of(section));
    add_common_entry(chunk, section, {});
    object.prepend(std::move(chunk));
  }
}

}  // namespace prism::assembler
