#include "assembler/arm/text/it_block.h"

#include <optional>

#include "assembler/arm/instructions.h"
#include "assembler/arm/text/mnemonics.h"
#include "assembler/text/spellings.h"
#include "support/text.h"

namespace prism::arm {
namespace {

/// The lowest set bit of a mask ends it.
constexpr unsigned single_block(Condition condition) { return static_cast<unsigned>(condition) << 4 | 0b1000; }

constexpr unsigned extended_block(unsigned block, Condition condition) {
  const unsigned end = block & -block;
  return (block ^ end) | (static_cast<unsigned>(condition) & 1) * end | end >> 1;
}

}  // namespace

bool ItBlock::is_mnemonic(std::string_view mnemonic) {
  return mnemonic.starts_with("it") && mnemonic.size() <= 5 &&
         mnemonic.find_first_not_of("te", 2) == std::string_view::npos;
}

void ItBlock::read(std::string_view mnemonic, assembler::Parser& parser, bool is_thumb) {
  if (is_open()) parser.fail("an 'it' block cannot hold another");
  const std::optional<Condition> condition = find_condition(assembler::lower_cased(parser.word()));
  if (!condition || *condition == Condition::Always) parser.fail("expected a condition that tests the flags");
  unsigned block = single_block(*condition);
  for (const char letter : mnemonic.substr(2)) {
    block = extended_block(block, letter == 't' ? *condition : inverse(*condition));
  }
  if (is_thumb && !reader_.machine().has(Feature::thumb2)) parser.fail(concat("'", mnemonic, "' needs Thumb-2"));
  if (is_thumb) reader_.emit(Row::it, {Operand::immediate(block)});
  state_ = block;
  implicit_ = 0;
}

bool ItBlock::advance(Condition condition, const assembler::Parser& parser) {
  const auto expected = static_cast<Condition>(state_ >> 4);
  skip();
  if (condition != expected) {
    parser.fail(concat("the 'it' block gives this instruction the condition '", condition_name(expected), "'"));
  }
  return !is_open();
}

bool ItBlock::can_extend(Condition condition) const {
  return implicit_ != 0 && (implicit_ & 1) == 0 && implicit_ >> 5 == static_cast<unsigned>(condition) >> 1;
}

void ItBlock::add_implicitly(Condition condition) {
  assembler::Chunk& chunk = reader_.chunk();
  if (can_extend(condition)) {
    implicit_ = extended_block(implicit_, condition);
    chunk.pieces()[chunk.current_piece()].bytes[implicit_position_] = implicit_;
    return;
  }
  implicit_ = single_block(condition);
  reader_.emit(Row::it, {Operand::immediate(implicit_)});
  implicit_position_ = chunk.pieces()[chunk.current_piece()].bytes.size() - 2;
}

}  // namespace prism::arm
