// From a statement to a row: conditions, widths, the divided syntax, branches, and `ldr r0, =value`.
#include <algorithm>
#include <array>
#include <utility>

#include "assembler/arm/text/dialect.h"
#include "assembler/arm/text/restrictions.h"
#include "assembler/text/spellings.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::arm {
namespace {

using assembler::Match;
using assembler::Parser;

using assembler::RowId;

/// Those whose 16-bit forms set the flags, though the divided syntax does not say so.
constexpr std::string_view quiet_flag_setters = "adc add and asr bic eor lsl lsr mov mul mvn neg orr ror rsb sbc sub";

/// How far ahead a literal may lie.
constexpr uint32_t short_reach = 1020, long_reach = 4092;

bool is_condition_kind(assembler::KindId kind) {
  return kind == Kind::cond || kind == Kind::inside || kind == Kind::outside;
}

/// `$` may stand for `#`.
std::string with_hashes(std::string_view operands) {
  std::string text(operands);
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '$' && (index == 0 || !assembler::is_name_character(text[index - 1]))) text[index] = '#';
  }
  return text;
}

}  // namespace

bool TextDialect::read_register_alias(std::string_view written, Parser& operands) {
  if (!operands.accept_word(".req")) return false;
  const std::optional<assembler::RegisterId> id = operands.reg(assembler::no_class);
  if (!id) operands.fail("expected a register");
  reader.alias_register(written, instruction_set.register_spelling(*id));
  return true;
}

void TextDialect::align_for_instructions() {
  assembler::Chunk& chunk = reader.chunk();
  uint64_t& alignment = chunk.pieces()[chunk.current_piece()].alignment;
  alignment = std::max<uint64_t>(alignment, machine().unit_size);
}

void TextDialect::instruction(std::string_view written, Parser& operands) {
  if (read_register_alias(written, operands)) return;
  if (ItBlock::is_mnemonic(written)) return block_.read(written, operands, machine().is_thumb());
  std::optional<Mnemonic> mnemonic = split_mnemonic(written);
  if (!mnemonic) reader.reject(written, operands);
  mnemonic_ = std::move(*mnemonic);
  if (mnemonic_.width == Width::Narrow && !machine().is_thumb()) operands.fail("only Thumb has narrow instructions");
  align_for_instructions();
  if (mnemonic_.base == "b") return read_branch(operands);

  const bool was_in_block = block_.is_open();
  const bool is_last = was_in_block && block_.advance(mnemonic_.condition, operands);
  const std::string rewritten = operands.rest().find('$') == std::string_view::npos ? "" : with_hashes(operands.rest());
  const Match match = find_match(rewritten.empty() ? operands : operands.with_text(rewritten));
  if (const std::string_view fault = broken_restriction(machine(), match.row, match.operands()); !fault.empty()) {
    operands.fail(std::string(fault));
  }
  if (was_in_block || mnemonic_.condition != Condition::Always) {
    check_conditional(match, was_in_block, is_last, operands);
  } else {
    block_.end_implicit();
  }
  emit(match);
  operands.take_rest();
}

std::optional<Match> TextDialect::find_divided_match(const Parser& operands) {
  const bool may_set_flags = mnemonic_.condition == Condition::Always && mnemonic_.width != Width::Wide;
  const std::string name = mnemonic_.base == "movs" ? "mov" : mnemonic_.base;
  if (!may_set_flags || !is_listed(quiet_flag_setters, name)) return std::nullopt;
  const Width width = std::exchange(mnemonic_.width, Width::Narrow);
  std::optional<Match> match = reader.match(name + "s", operands);
  mnemonic_.width = width;
  if (!match || !instruction_set.row(match->row).has(Trait::narrow)) return std::nullopt;
  if (match->row != Row::movs_narrow) return match;
  return Match{Row::adds_imm3_narrow, 4, {match->values[0], match->values[1], Operand::immediate(0), Operand::none()}};
}

Match TextDialect::find_match(Parser operands) {
  if (machine().is_thumb() && !is_unified_) {
    if (const std::optional<Match> match = find_divided_match(operands)) return *match;
  }
  std::optional<Match> match = reader.match(mnemonic_.base + mnemonic_.type, operands);
  if (!match && mnemonic_.base.starts_with('v')) {
    for (const std::string& type : types_to_try(mnemonic_)) {
      if (!match && (!mnemonic_.type.empty() || mnemonic_.base == "vmov"))
        match = reader.match(mnemonic_.base + type, operands);
    }
  }
  // Inline assembly for Thumb-1 is taken in either syntax.
  if (!match && reader.is_inline() && machine().is_thumb() && !machine().has(Feature::thumb2)) {
    match = find_divided_match(operands);
  }
  if (!match) reader.reject(mnemonic_.base + mnemonic_.type, operands);
  if (mnemonic_.width == Width::Narrow && !instruction_set.row(match->row).has(Trait::narrow)) {
    operands.fail("no 16-bit instruction has these operands");
  }
  return *match;
}

bool TextDialect::admits(RowId id, std::span<Operand> operands) {
  const assembler::RowInfo& row = instruction_set.row(id);
  const bool is_thumb = machine().is_thumb();
  if ((row.features & (is_thumb ? FeatureSet{Feature::arm} : Feature::thumb | Feature::thumb2)) != 0) return false;
  if (is_thumb && mnemonic_.width == (row.has(Trait::narrow) ? Width::Wide : Width::Narrow)) return false;
  if (mnemonic_.type.empty() && (id == Row::vmov_floats || id == Row::vmov_floats_wide)) return false;
  if (id == Row::ldmia_narrow && machine().has(Feature::thumb2)) {
    // It writes its base back exactly if it does not load it.
    if (operands[1].value == (operands[2].value >> operands[0].id & 1)) return false;
  }
  const std::span<const assembler::OperandInfo> infos = instruction_set.operands(id);
  const auto condition = std::ranges::find_if(infos, is_condition_kind, &assembler::OperandInfo::kind);
  if (condition == infos.end()) return is_thumb || mnemonic_.condition == Condition::Always;
  Operand& operand = operands[condition - infos.begin()];
  operand = condition_operand(mnemonic_.condition);
  return instruction_set.fits(condition->kind, operand);
}

bool TextDialect::writes_implicit_it() const {
  return implicit_it_ == ImplicitIt::Always ||
         implicit_it_ == (machine().is_thumb() ? ImplicitIt::Thumb : ImplicitIt::Arm);
}

void TextDialect::check_conditional(const Match& match, bool is_in_block, bool is_last, const Parser& parser) {
  if (!machine().is_thumb()) {
    if (!is_in_block && !writes_implicit_it()) reader.warn("in Thumb, this instruction would need an 'it' block");
    return;
  }
  if (instruction_set.row(match.row).has(Trait::unconditional)) parser.fail("this instruction cannot have a condition");
  const bool ends_block = changes_flow(match.row, match.operands());
  if (is_in_block) {
    if (ends_block && !is_last) parser.fail("a branch must be the last instruction of its 'it' block");
    return;
  }
  if (!machine().has(Feature::thumb2)) parser.fail("a condition on anything but 'b' needs Thumb-2");
  if (!writes_implicit_it())
    parser.fail("a conditional Thumb instruction needs an 'it' block, or -mimplicit-it=always");
  block_.add_implicitly(mnemonic_.condition);
  if (ends_block) block_.end_implicit();
}

// Outside a block, a branch has room for its own condition, at the price of some reach.
void TextDialect::read_branch(Parser& operands) {
  const Condition condition = mnemonic_.condition;
  const bool is_thumb = machine().is_thumb();
  bool holds_condition = condition != Condition::Always;
  if (block_.is_open()) {
    if (!block_.advance(condition, operands) && is_thumb) {
      operands.fail("a branch must be the last instruction of its 'it' block");
    }
    holds_condition = !is_thumb;
  } else if (holds_condition && block_.can_extend(condition)) {
    block_.add_implicitly(condition);
    holds_condition = false;
  }
  block_.end_implicit();

  operands.accept('#');
  const Operand target = operands.expect_expression();
  if (target.kind != assembler::OperandKind::Label || target.modifier != 0)
    operands.fail("expected a label or a symbol");
  const FeatureSet for_wide = holds_condition ? Feature::thumb2 : Feature::baseline;
  // In the divided syntax a branch never grows.
  Width width = mnemonic_.width == Width::Any && !is_unified_ ? Width::Narrow : mnemonic_.width;
  if (is_thumb && !machine().has(for_wide)) {
    if (width == Width::Wide) operands.fail(concat("a wide branch needs ", describe_feature(for_wide)));
    width = Width::Narrow;
  }
  constexpr std::array<RowId, 3> plain = {Row::b_relaxed, Row::b_short, Row::b_long};
  constexpr std::array<RowId, 3> conditional = {Row::b_if_relaxed, Row::b_if_short, Row::b_if_long};
  if (!is_thumb && holds_condition)
    return reader.emit_exactly(Row::b_if, std::array{condition_operand(condition), target});
  if (!is_thumb) return reader.emit_exactly(Row::b, std::array{target});
  if (holds_condition)
    return reader.emit(conditional[static_cast<size_t>(width)], {condition_operand(condition), target});
  reader.emit(plain[static_cast<size_t>(width)], {target});
}

void TextDialect::emit(const Match& match) {
  const auto& values = match.values;
  switch (match.row) {
    case Row::ldr_constant: return load_constant(values[0], values[1], values[2]);
    case Row::vldr32_constant:
    case Row::vldr64_constant: return load_float(values[0], values[1], values[2]);
    case Row::ldr_literal_narrow:
    case Row::adr_narrow:
      if (mnemonic_.width == Width::Any && machine().has(Feature::thumb2))
        return reader.emit(match.row, match.operands());
      [[fallthrough]];
    default: return reader.emit_exactly(match.row, match.operands());
  }
}

/// In a file it waits for `.ltorg` or the end of the section; within a function it joins the compiler's pool.
Operand TextDialect::add_literal(const Operand& value, unsigned size, uint32_t reach) {
  return Operand::label(reader.chunk().literal(value, size, reader.is_inline() ? reach : UINT32_MAX));
}

void TextDialect::load_constant(const Operand& to, const Operand& value, const Operand& condition) {
  const bool is_thumb = machine().is_thumb();
  const auto try_row = [&](RowId row, int64_t constant) {
    const std::array operands = {to, Operand::immediate(constant), condition};
    row = machine().form_for(row, operands);
    if (row != 0) reader.emit_exactly(row, operands);
    return row != 0;
  };
  if (value.is_immediate()) {
    if (try_row(Row::mov_imm, value.value) || try_row(Row::mvn_imm, inverted(value.value))) return;
    if (is_thumb && try_row(Row::movw_wide, value.value)) return;
  }
  const bool is_short = is_thumb && !machine().has(Feature::thumb2);
  if (is_short && to.id > Reg::r7)
    throw assembler::StatementError{nullptr, "loading a literal into this register needs Thumb-2"};
  const Operand word = value.is_immediate() ? Operand::immediate(zero_extend(value.value, 32)) : value;
  const std::array operands = {to, add_literal(word, 4, is_short ? short_reach : long_reach), condition};
  if (is_short) return reader.emit_exactly(Row::ldr_literal_narrow, operands);
  reader.emit(mnemonic_.width == Width::Wide ? Row::ldr_literal : Row::ldr_literal_narrow, operands);
}

void TextDialect::load_float(const Operand& to, const Operand& bits, const Operand& condition) {
  const bool is_single = to.id < Reg::d0;
  const std::array constant = {to, bits, condition};
  if (const RowId move = machine().form_for(is_single ? Row::vmov32_imm : Row::vmov64_imm, constant); move != 0) {
    return reader.emit_exactly(move, constant);
  }
  const Operand literal = add_literal(bits, is_single ? 4 : 8, short_reach);
  reader.emit(is_single ? Row::vldr32_literal : Row::vldr64_literal, {to, literal, condition});
}

std::optional<int64_t> TextDialect::fold(assembler::ModifierId modifier, int64_t value) const {
  if (modifier != Modifier::lower16 && modifier != Modifier::upper16) return std::nullopt;
  return zero_extend(modifier == Modifier::lower16 ? value : value >> 16, 16);
}

std::optional<assembler::RelocationName> TextDialect::find_relocation(std::string_view name) const {
  constexpr assembler::SpelledRelocation names[] = {
      {"R_ARM_NONE", {R_ARM_NONE, 0}},
      {"R_ARM_ABS32", {R_ARM_ABS32, 4}},
      {"R_ARM_REL32", {R_ARM_REL32, 4}},
      {"R_ARM_ABS16", {R_ARM_ABS16, 2}},
      {"R_ARM_ABS8", {R_ARM_ABS8, 1}},
      {"R_ARM_TARGET1", {R_ARM_TARGET1, 4}},
      {"R_ARM_TARGET2", {R_ARM_TARGET2, 4}},
      {"R_ARM_GOT_PREL", {R_ARM_GOT_PREL, 4}},
      {"R_ARM_PREL31", {R_ARM_PREL31, 0}},
      {"R_ARM_CALL", {R_ARM_CALL, 0}},
      {"R_ARM_JUMP24", {R_ARM_JUMP24, 0}},
      {"R_ARM_THM_CALL", {R_ARM_THM_CALL, 0}},
      {"R_ARM_THM_JUMP24", {R_ARM_THM_JUMP24, 0}},
  };
  return assembler::find_spelled(names, name);
}

// The linker decides whether a call needs the PLT.
void TextDialect::refine_reference(Operand& operand, std::string_view name) {
  if (operand.modifier == Modifier::plt) operand.modifier = 0;
  if (operand.modifier == 0 && operand.is_difference() && name == "_GLOBAL_OFFSET_TABLE_") {
    operand.modifier = Modifier::base_prel;
  }
}

}  // namespace prism::arm
