#include "assembler/arm/text/unwind_directives.h"

#include <bit>
#include <utility>

#include "assembler/arm/operands.h"
#include "support/text.h"

namespace prism::arm {
namespace {

using assembler::Parser;

constexpr uint32_t cannot_unwind_entry = 1;
/// What the byte that counts an entry's words allows.
constexpr size_t longest_program = 4 * UINT8_MAX;

/// Going down takes a byte of the program for each 256 bytes.
void add_to_stack_pointer(UnwindProgram& step, int64_t amount) {
  if (-amount / 256 > int64_t{longest_program})
    throw assembler::StatementError{nullptr, "unwinding cannot lower the stack pointer so far"};
  step.add_to_stack_pointer(amount);
}

int64_t expect_offset(Parser& parser) {
  parser.accept('#');
  const int64_t offset = parser.expect_constant(INT32_MIN, INT32_MAX);
  if (offset % 4 != 0) parser.fail("the offset must be a multiple of 4");
  return offset;
}

assembler::RegisterId expect_register(Parser& parser) {
  const std::optional<assembler::RegisterId> id = parser.reg(RegClass::base);
  if (!id) parser.fail("expected a register");
  return *id;
}

std::optional<uint32_t> read_doubles(Parser& parser) {
  constexpr FloatList doubles{2};
  Operand list;
  if (!doubles.parse(parser, list)) return std::nullopt;
  if (!doubles.encode(list)) parser.fail("the list must be of at most 16 neighbouring registers");
  return list.value;
}

}  // namespace

bool UnwindDirectives::read(std::string_view name, Parser& parser) {
  using Self = UnwindDirectives;
  static constexpr std::pair<std::string_view, void (Self::*)(Parser&)> directives[] = {
      {".fnstart", &Self::start},
      {".fnend", &Self::finish},
      {".save", &Self::save},
      {".vsave", &Self::save_doubles},
      {".pad", &Self::pad},
      {".setfp", &Self::set_frame_pointer},
      {".movsp", &Self::move_stack_pointer},
      {".unwind_raw", &Self::add_raw},
      {".personality", &Self::set_personality},
      {".personalityindex", &Self::set_routine},
      {".cantunwind", &Self::forbid_unwinding},
      {".handlerdata", &Self::begin_handler_data},
  };
  for (const auto& [known, handler] : directives) {
    if (name != known) continue;
    if (!function_ && handler != &Self::start) parser.fail(concat("'", name, "' needs a '.fnstart' before it"));
    (this->*handler)(parser);
    return true;
  }
  return false;
}

void UnwindDirectives::start(Parser& parser) {
  if (function_) parser.fail("the previous '.fnstart' has no '.fnend'");
  function_ = Function{.start = reader_.chunk().here(), .section = reader_.section()};
}

UnwindProgram& UnwindDirectives::add_step(int64_t size) {
  add_to_stack_pointer(function_->steps.emplace_back(), std::exchange(function_->padding, 0));
  function_->size += size;
  function_->has_just_moved_to_r12 = false;
  return function_->steps.emplace_back();
}

void UnwindDirectives::save(Parser& parser) {
  if (const std::optional<uint32_t> doubles = read_doubles(parser)) {
    if (*doubles > UINT16_MAX) parser.fail("d16 to d31 need '.vsave'");
    return add_step(8 * std::popcount(*doubles) + 4).pop_doubles(*doubles, true);
  }
  Operand operand;
  if (!RegisterList::parse(parser, operand)) parser.fail("expected a list of registers");
  auto list = static_cast<uint32_t>(operand.value);
  // A copy of the stack pointer that is saved at once can be popped straight into it.
  constexpr uint32_t r12 = 1 << Reg::r12, sp = 1 << Reg::sp;
  if (function_->has_just_moved_to_r12 && (list & (r12 | sp)) == r12) {
    function_->steps.pop_back();
    function_->padding = 0;
    list ^= r12 | sp;
  }
  add_step(4 * std::popcount(list)).pop_integers(list);
}

void UnwindDirectives::save_doubles(Parser& parser) {
  const std::optional<uint32_t> doubles = read_doubles(parser);
  if (!doubles) parser.fail("expected a list of double registers");
  add_step(8 * std::popcount(*doubles)).pop_doubles(*doubles);
}

void UnwindDirectives::pad(Parser& parser) {
  const int64_t size = expect_offset(parser);
  function_->size += size;
  function_->padding += size;
}

void UnwindDirectives::set_frame_pointer(Parser& parser) {
  const assembler::RegisterId pointer = expect_register(parser);
  parser.expect(',');
  if (expect_register(parser) == Reg::sp) function_->size_at_frame_pointer = function_->size;
  if (parser.accept(',')) function_->size_at_frame_pointer -= expect_offset(parser);
  function_->frame_pointer = pointer;
}

void UnwindDirectives::move_stack_pointer(Parser& parser) {
  const assembler::RegisterId copy = expect_register(parser);
  if (copy == Reg::sp) parser.fail("'.movsp' needs a register other than sp");
  const int64_t offset = parser.accept(',') ? expect_offset(parser) : 0;
  UnwindProgram& step = add_step(0);
  step.set_stack_pointer(copy);
  add_to_stack_pointer(step, -offset);
  function_->size_at_frame_pointer = function_->size - offset;
  function_->has_just_moved_to_r12 = copy == Reg::r12 && offset == 0;
}

void UnwindDirectives::add_raw(Parser& parser) {
  const int64_t size = expect_offset(parser);
  std::vector<uint8_t> bytes;
  while (parser.accept(',')) bytes.push_back(parser.expect_constant(0, UINT8_MAX));
  add_step(size).append(bytes);
}

void UnwindDirectives::expect_no_personality(Parser& parser) const {
  if (function_->cannot_unwind) parser.fail("the function is marked '.cantunwind'");
  if (function_->personality || function_->routine) parser.fail("the function has a personality routine already");
}

void UnwindDirectives::set_personality(Parser& parser) {
  expect_no_personality(parser);
  function_->personality = reader_.reference(parser.expect_name());
}

void UnwindDirectives::set_routine(Parser& parser) {
  expect_no_personality(parser);
  function_->routine = parser.expect_constant(0, 2);
}

void UnwindDirectives::forbid_unwinding(Parser& parser) {
  expect_no_personality(parser);
  function_->cannot_unwind = true;
}

UnwindProgram UnwindDirectives::finish_program(Parser& parser) {
  if (function_->frame_pointer) {
    function_->padding += function_->size_at_frame_pointer - function_->size;
    add_step(0).set_stack_pointer(*function_->frame_pointer);
  } else {
    add_step(0);
  }
  UnwindProgram program;
  for (auto step = function_->steps.rbegin(); step != function_->steps.rend(); ++step) program.append(step->bytes());
  if (!function_->personality && !function_->routine) function_->routine = program.is_short() ? 0 : 1;
  if (program.bytes().size() > longest_program || (function_->routine == 0U && !program.is_short())) {
    function_.reset();
    parser.fail("the function has too many steps to unwind for its personality routine");
  }
  return program;
}

void UnwindDirectives::add_table_entry(const UnwindProgram& program) {
  reader_.enter_section(unwind_table_section(function_->section));
  assembler::Chunk& chunk = reader_.chunk();
  chunk.align(4);
  function_->table_entry = chunk.here();
  if (function_->personality) return program.write_generic(chunk, *function_->personality);
  program.write_compact(chunk, function_->routine.value_or(0));
}

void UnwindDirectives::begin_handler_data(Parser& parser) {
  if (function_->cannot_unwind || function_->table_entry) parser.fail("the function cannot have handler data here");
  add_table_entry(finish_program(parser));
}

void UnwindDirectives::finish(Parser& parser) {
  assembler::Chunk& chunk = reader_.chunk();
  UnwindProgram program;
  if (!function_->table_entry && !function_->cannot_unwind) {
    program = finish_program(parser);
    if (function_->routine != 0U) {
      add_table_entry(program);
      chunk.add_integer(0, 4);  // No handlers follow.
    }
  }
  const Function function = std::move(*function_);
  function_.reset();

  reader_.enter_section(unwind_index_section(function.section));
  chunk.align(4);
  if (std::exchange(index_section_, reader_.section().name) != index_section_) named_routines_ = 0;
  if (function.routine && (named_routines_ >> *function.routine & 1) == 0) {
    // Nothing else makes the linker take the routine from its library.
    named_routines_ |= 1U << *function.routine;
    const std::string text = concat("., BFD_RELOC_NONE, __aeabi_unwind_cpp_pr", *function.routine);
    Parser relocation = parser.with_text(text);
    reader_.common_directive(".reloc", relocation);
  }
  add_unwind_reference(chunk, Operand::label(function.start));
  if (function.table_entry) {
    add_unwind_reference(chunk, Operand::label(function.table_entry));
  } else if (function.cannot_unwind) {
    chunk.add_integer(cannot_unwind_entry, 4);
  } else {
    program.write_compact(chunk, 0);
  }
  reader_.enter_section(function.section);
}

}  // namespace prism::arm
