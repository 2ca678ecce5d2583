#include "assembler/text/frames.h"

#include <array>

#include "assembler/text/assembly.h"

namespace prism::assembler {
namespace {

using Operation = FrameOperation;

constexpr uint8_t value_offset_opcode = 0x15;  // DW_CFA_val_offset_sf
constexpr uint8_t window_save_opcode = 0x2d;   // DW_CFA_GNU_window_save, which AArch64 uses for signed return addresses

Frames::Procedure& procedure(Assembly& assembly) {
  if (!assembly.frames.open) throw StatementError{nullptr, "there is no '.cfi_startproc' for this"};
  return *assembly.frames.open;
}

void check_section(Assembly& assembly) {
  if (procedure(assembly).piece != assembly.chunk().current_piece())
    throw StatementError{nullptr, "this is not in the section of its '.cfi_startproc'"};
}

void add(Assembly& assembly, FrameDirective directive) {
  const bool is_for_function = assembly.is_inline() && !assembly.frames.open;
  if (!is_for_function) check_section(assembly);
  directive.label = assembly.chunk().here();
  (is_for_function ? assembly.frames.of_function : procedure(assembly).directives).push_back(std::move(directive));
}

uint16_t read_register(Assembly& assembly, Parser& parser) {
  const Parser start = parser;
  const std::optional<uint16_t> number =
      is_decimal_digit(parser.peek()) ? std::nullopt : assembly.dialect().read_frame_register(parser);
  return number ? *number : (parser = start).expect_constant(0, UINT16_MAX);
}

int64_t read_offset(Parser& parser) { return parser.expect_constant(-(int64_t{1} << 48), int64_t{1} << 48); }

void start(Assembly& assembly, Parser& parser, int /*argument*/) {
  if (assembly.frames.open) throw StatementError{nullptr, "the '.cfi_startproc' before this has no '.cfi_endproc'"};
  Chunk& chunk = assembly.chunk();
  assembly.frames.open = {
      chunk.here(), {}, chunk.current_piece(), assembly.source.place(), {.is_simple = parser.accept_word("simple")}};
}

void end(Assembly& assembly, Parser& /*parser*/, int /*argument*/) {
  Frames::Procedure finished = std::move(procedure(assembly));
  assembly.frames.open.reset();
  // The procedure ends where its own section stands.
  Chunk& chunk = assembly.chunk();
  const PieceId current = chunk.current_piece();
  chunk.resume(finished.piece);
  finished.end = chunk.here();
  chunk.resume(current);
  assembly.frames.closed.push_back(std::move(finished));
}

void choose_sections(Assembly& assembly, Parser& parser, int /*argument*/) {
  Frames& frames = assembly.frames;
  frames.wants_eh_frame = frames.wants_debug_frame = false;
  for (; !parser.at_end(); parser.accept(',')) {
    if (parser.accept_word(".eh_frame")) {
      frames.wants_eh_frame = true;
    } else if (parser.accept_word(".debug_frame")) {
      frames.wants_debug_frame = true;
    } else {
      parser.fail("expected '.eh_frame' or '.debug_frame'");
    }
  }
}

void plain(Assembly& assembly, Parser& /*parser*/, int operation) {
  add(assembly, {{}, static_cast<Operation>(operation)});
}

void with_registers(Assembly& assembly, Parser& parser, int operation) {
  do {
    add(assembly, {{}, static_cast<Operation>(operation), read_register(assembly, parser)});
  } while (parser.accept(','));
}

void with_offset(Assembly& assembly, Parser& parser, int operation) {
  add(assembly, {{}, static_cast<Operation>(operation), 0, read_offset(parser)});
}

void with_both(Assembly& assembly, Parser& parser, int argument) {
  const auto operation = static_cast<Operation>(argument);
  const uint16_t reg = read_register(assembly, parser);
  parser.expect(',');
  add(assembly,
      {{}, operation, reg, operation == Operation::SavedIn ? read_register(assembly, parser) : read_offset(parser)});
}

void escape(Assembly& assembly, Parser& parser, int /*argument*/) {
  FrameDirective directive{{}, Operation::Escape};
  do {
    directive.expression.push_back(parser.expect_constant(INT8_MIN, UINT8_MAX));
  } while (parser.accept(','));
  add(assembly, std::move(directive));
}

void value_offset(Assembly& assembly, Parser& parser, int /*argument*/) {
  FrameDirective directive{{}, Operation::Escape, 0, 0, {value_offset_opcode}};
  ByteWriter out(directive.expression, assembly.machine().byte_order);
  out.uleb128(read_register(assembly, parser));
  parser.expect(',');
  out.sleb128(read_offset(parser) / assembly.machine().frame.data_alignment);
  add(assembly, std::move(directive));
}

void window_save(Assembly& assembly, Parser& /*parser*/, int /*argument*/) {
  add(assembly, {{}, Operation::Escape, 0, 0, {window_save_opcode}});
}

void pointer(Assembly& assembly, Parser& parser, int is_personality) {
  constexpr uint8_t omitted = 0xff, size_bits = 0x07, other_bases = 0x60;
  FrameTraits& traits = procedure(assembly).traits;
  FrameTraits::Pointer& chosen = is_personality != 0 ? traits.personality : traits.language_data;
  const auto encoding = static_cast<uint8_t>(parser.expect_constant(0, UINT8_MAX));
  chosen = {};
  if (encoding == omitted) return;
  if ((encoding & other_bases) != 0 || (encoding & size_bits) == 1 || (encoding & size_bits) > 4)
    parser.fail("this encoding of a pointer is not supported");
  parser.expect(',');
  const Operand target = parser.expect_expression();
  if (target.is_difference() || !fits_signed(target.value, 32)) parser.fail("expected a symbol");
  chosen = {target, encoding};
}

void return_column(Assembly& assembly, Parser& parser, int /*argument*/) {
  procedure(assembly).traits.return_address = read_register(assembly, parser);
}

void augment(Assembly& assembly, Parser& /*parser*/, int letter) {
  FrameTraits& traits = procedure(assembly).traits;
  if (letter == 'S') {
    traits.is_signal_frame = true;
  } else {
    traits.letters += static_cast<char>(letter);
  }
}

constexpr int number(Operation operation) { return static_cast<int>(operation); }

constexpr auto directives = std::to_array<Directive>({
    {".cfi_startproc", start, 0, Directive::Scope::Object},
    {".cfi_endproc", end, 0, Directive::Scope::Object},
    {".cfi_sections", choose_sections, 0, Directive::Scope::Object},
    {".cfi_def_cfa", with_both, number(Operation::DefineCfa)},
    {".cfi_def_cfa_register", with_registers, number(Operation::DefineCfaRegister)},
    {".cfi_def_cfa_offset", with_offset, number(Operation::DefineCfaOffset)},
    {".cfi_adjust_cfa_offset", with_offset, number(Operation::AdjustCfaOffset)},
    {".cfi_offset", with_both, number(Operation::SavedAt)},
    {".cfi_rel_offset", with_both, number(Operation::SavedAtRegisterOffset)},
    {".cfi_register", with_both, number(Operation::SavedIn)},
    {".cfi_restore", with_registers, number(Operation::Restore)},
    {".cfi_undefined", with_registers, number(Operation::Undefined)},
    {".cfi_same_value", with_registers, number(Operation::SameValue)},
    {".cfi_remember_state", plain, number(Operation::RememberState)},
    {".cfi_restore_state", plain, number(Operation::RestoreState)},
    {".cfi_escape", escape},
    {".cfi_val_offset", value_offset},
    {".cfi_window_save", window_save},
    {".cfi_negate_ra_state", window_save},
    {".cfi_personality", pointer, 1},
    {".cfi_lsda", pointer, 0},
    {".cfi_return_column", return_column},
    {".cfi_signal_frame", augment, 'S'},
    {".cfi_b_key_frame", augment, 'B'},
    {".cfi_mte_tagged_frame", augment, 'G'},
});

}  // namespace

std::span<const Directive> frame_directives() { return directives; }

void add_frame_entries(Assembly& assembly) {
  Frames& frames = assembly.frames;
  if (frames.open) assembly.report(TextMessage::Kind::Error, frames.open->place, "there is no '.cfi_endproc' for this");
  frames.open.reset();
  Chunk& chunk = assembly.chunk();
  for (const Frames::Procedure& procedure : std::exchange(frames.closed, {})) {
    chunk.set_origin(procedure.place);
    if (frames.wants_eh_frame)
      add_frame_entry(chunk, FrameSection::EhFrame, procedure.start, procedure.end, procedure.directives,
                      procedure.traits);
    if (frames.wants_debug_frame)
      add_frame_entry(chunk, FrameSection::DebugFrame, procedure.start, procedure.end, procedure.directives,
                      procedure.traits);
  }
  chunk.set_origin(0);
}

}  // namespace prism::assembler
