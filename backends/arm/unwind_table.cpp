// The tables of the "Exception Handling ABI for the Arm Architecture", which stand in for .eh_frame.
//
// .ARM.exidx has two words for each function: its address, and a little program that undoes its prologue. A program of
// more than three bytes lies in .ARM.extab instead. For `push {r4, lr}; sub sp, #16` it is 03 a8: add 16, pop r4 and
// lr. The tables hold only at calls, so a debugger still gets .debug_frame.
#include <algorithm>
#include <bit>
#include <vector>

#include "assembler/listing/spelling.h"
#include "assembler/listing/transcript.h"
#include "backends/arm/frame.h"
#include "backends/codegen/frame/landing.h"
#include "support/text.h"

namespace prism::arm {
namespace {

using assembler::SectionFlag;

constexpr uint32_t index_section_type = 0x70000001;

/// The first byte of each instruction, and of the two compact forms of a program.
enum Code : uint8_t {
  AddSmall = 0x00,
  PopMask = 0x80,
  SetFromRegister = 0x90,
  PopRangeAndLink = 0xa8,
  Finish = 0xb0,
  PopArguments = 0xb1,
  AddLarge = 0xb2,
  PopDoubles = 0xc9,
  ShortProgram = 0x80,
  LongProgram = 0x81,
};

void add_to_stack_pointer(assembler::ByteWriter& out, int64_t amount) {
  constexpr int64_t largest_small = 0x100, smallest_large = 0x204;
  if (amount >= smallest_large) {
    out.u8(AddLarge);
    return out.uleb128((amount - smallest_large) / 4);
  }
  for (; amount > 0; amount -= largest_small) out.u8(AddSmall | (std::min(amount, largest_small) / 4 - 1));
}

void pop_integers(assembler::ByteWriter& out, unsigned list) {
  if (const unsigned arguments = list & 0xf; arguments != 0) {
    out.u8(PopArguments);
    out.u8(arguments);
  }
  const unsigned from_r4 = list >> Reg::r4;
  const unsigned without_link = from_r4 & ~(1U << (Reg::lr - Reg::r4));
  if (without_link != 0 && without_link != from_r4 && std::has_single_bit(without_link + 1)) {
    out.u8(PopRangeAndLink | (std::popcount(without_link) - 1));
  } else if (from_r4 != 0) {
    out.u16(PopMask << 8 | from_r4);
  }
}

std::vector<uint8_t> undo_prologue(const MachineFunction& function) {
  std::vector<uint8_t> program;
  assembler::ByteWriter out(program, ByteOrder::Big);
  const FrameParts parts(function);
  if (function.frame.has_dynamic_allocation) out.u8(SetFromRegister | function.target.registers.frame_pointer);
  add_to_stack_pointer(out, parts.locals_size);
  if (parts.doubles != 0)
    out.u16(PopDoubles << 8 | std::countr_zero(parts.doubles) << 4 | (std::popcount(parts.doubles) - 1));
  pop_integers(out, parts.high_integers);
  pop_integers(out, parts.integers);
  add_to_stack_pointer(out, parts.reserved_size);
  return program;
}

/// The bytes of each word are read from the most significant down.
void add_words(assembler::Chunk& chunk, std::vector<uint8_t> bytes) {
  bytes.resize(align_up(bytes.size(), 4), Finish);
  for (size_t at = 0; at < bytes.size(); at += 4)
    chunk.add_integer(assembler::load_integer(&bytes[at], 4, ByteOrder::Big), 4);
}

void add_reference(assembler::Chunk& chunk, LabelId target) {
  chunk.relocate(R_ARM_PREL31, Operand::label(target));
  chunk.add_integer(0, 4);
}

/// The table of call sites is made in a piece of which -S shows nothing.
std::string handler_directives(MachineFunction& function) {
  assembler::Chunk& chunk = function.chunk;
  const assembler::PieceId table = chunk.add_piece({.name = ".ARM.extab", .flags = SectionFlag::Allocate});
  codegen::add_call_site_table(function);
  std::string text = "\t.personality __gcc_personality_v0\n\t.handlerdata\n";
  assembler::append_data(text, chunk.pieces()[table].bytes, 1, ByteOrder::Little, false);
  return text;
}

void add_directives(MachineFunction& function, std::span<const uint8_t> program) {
  std::string text = "\t.fnstart\n";
  for (size_t index = 0; index < program.size(); ++index) {
    append(text, index == 0 ? "\t.unwind_raw 0, " : ", ", unsigned{program[index]},
           index + 1 == program.size() ? "\n" : "");
  }
  function.chunk.transcript->add_text(function.start, text);
  const auto definitions = function.chunk.definitions();
  const auto own = std::ranges::find(definitions, function.start, &assembler::Definition::start);
  function.chunk.transcript->add_text(own->end,
                                      (function.landing.pad ? handler_directives(function) : "") + "\t.fnend\n");
}

}  // namespace

bool Target::encode_unwind_table(MachineFunction& function) const {
  assembler::Chunk& chunk = function.chunk;
  std::vector<uint8_t> program = undo_prologue(function);
  if (chunk.transcript) {
    add_directives(function, program);
    return true;
  }
  LabelId long_program;
  if (program.size() > 3 || function.landing.pad) {
    chunk.open({.name = ".ARM.extab", .flags = SectionFlag::Allocate});
    chunk.align(4);
    long_program = chunk.here();
  }
  if (function.landing.pad) {
    chunk.relocate(R_ARM_PREL31, Operand::symbol(function.landing.personality));
    chunk.add_integer(0, 4);
    program.insert(program.begin(), static_cast<uint8_t>(program.size() / 4));
    add_words(chunk, program);
    codegen::add_call_site_table(function);
  } else if (long_program) {
    const auto further_words = static_cast<uint8_t>((program.size() + 1) / 4);
    program.insert(program.begin(), {LongProgram, further_words});
    add_words(chunk, program);
    chunk.add_integer(0, 4);  // No handlers follow.
  }

  chunk.open({.name = ".ARM.exidx",
              .type = index_section_type,
              .flags = SectionFlag::Allocate | SectionFlag::LinkOrder,
              .link = ".text"});
  chunk.align(4);
  add_reference(chunk, function.start);
  if (long_program) {
    add_reference(chunk, long_program);
  } else {
    program.insert(program.begin(), ShortProgram);
    add_words(chunk, program);
  }
  return true;
}

}  // namespace prism::arm
