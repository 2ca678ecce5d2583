// A function's entry in ARM's unwind tables. They hold only at calls, so a debugger still gets .debug_frame.
#include <algorithm>

#include "assembler/arm/unwinding.h"
#include "assembler/listing/spelling.h"
#include "assembler/listing/transcript.h"
#include "backends/arm/frame.h"
#include "backends/codegen/frame/landing.h"
#include "support/text.h"

namespace prism::arm {
namespace {

using assembler::SectionFlag;

UnwindProgram undo_prologue(const MachineFunction& function) {
  UnwindProgram program;
  const FrameParts parts(function);
  if (function.frame.has_dynamic_allocation) program.set_stack_pointer(function.target.registers.frame_pointer);
  program.add_to_stack_pointer(parts.locals_size);
  program.pop_doubles(parts.doubles);
  program.pop_integers(parts.high_integers);
  program.pop_integers(parts.integers);
  program.add_to_stack_pointer(parts.reserved_size);
  return program;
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
  const UnwindProgram program = undo_prologue(function);
  if (chunk.transcript) {
    add_directives(function, program.bytes());
    return true;
  }
  const assembler::Section code = chunk.pieces()[chunk.label(function.start).piece].section;
  LabelId table_entry;
  if (!program.is_short() || function.landing.pad) {
    assembler::Section table = unwind_table_section(code);
    table.link = code.name;
    chunk.open(table);
    chunk.align(4);
    table_entry = chunk.here();
  }
  if (function.landing.pad) {
    program.write_generic(chunk, Operand::symbol(function.landing.personality));
    codegen::add_call_site_table(function);
  } else if (table_entry) {
    program.write_compact(chunk, 1);
    chunk.add_integer(0, 4);  // No handlers follow.
  }

  chunk.open(unwind_index_section(code));
  chunk.align(4);
  add_unwind_reference(chunk, Operand::label(function.start));
  if (table_entry) {
    add_unwind_reference(chunk, Operand::label(table_entry));
  } else {
    program.write_compact(chunk, 0);
  }
  return true;
}

}  // namespace prism::arm
