// The text's numbers count the outputs, the inputs, the `+` outputs once more, and then the labels.
#include "backends/codegen/assembly/substitute.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/target.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using Kind = ShownOperand::Kind;

class Substitution {
 public:
  Substitution(const MachineFunction& function, const Instruction& instruction, const Dialect& dialect,
               const assembler::Printer::Namer& namer, uint64_t number)
      : function_(function),
        instruction_(instruction),
        statement_(statement_of(function, instruction)),
        dialect_(dialect),
        number_(number),
        out_(function.set, text_, namer),
        rest_(statement_.text) {}

  std::string run() {
    if (statement_.is_basic) return statement_.text;
    number_operands();
    bool is_in_braces = false;
    while (!rest_.empty()) {
      const char next = take();
      if (next == '%') {
        read_escape();
      } else if (dialect_.has_alternatives && next == '{') {
        if (std::exchange(is_in_braces, true)) fail("nested '{' in the text of 'asm'");
      } else if (is_in_braces && (next == '|' || next == '}')) {
        for (char skipped = next; skipped != '}'; skipped = take()) {
          if (skipped == '%') take();
        }
        is_in_braces = false;
      } else {
        text_ += next;
      }
    }
    if (is_in_braces) fail("unterminated '{' in the text of 'asm'");
    return std::move(text_);
  }

 private:
  struct Numbered {
    std::string_view name;
    ShownOperand operand;
  };

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw CodeError{function_.source.position_of(instruction_.source).location, concat(parts...)};
  }

  char take() {
    if (rest_.empty()) fail("the text of 'asm' ends in the middle of a '%' or a '{'");
    const char next = rest_.front();
    rest_.remove_prefix(1);
    return next;
  }

  /// `count` is the number of its parts.
  ShownOperand describe(size_t index, size_t count) const {
    const ir::InlineAssembly::Operand& operand = statement_.operands[index];
    const Operands operands = function_.operands(instruction_);
    const auto register_of = [&](size_t part) {
      const Operand& place = operands[2 * (index + part)];
      return place.is_none() ? place : Operand::reg(place.register_id());
    };
    ShownOperand shown{
        .reg = register_of(0), .value = operands[2 * index + 1], .size = operand.size, .type = operand.type};
    shown.kind = operand.is_constant ? Kind::Constant : shown.value.is_none() ? Kind::Register : Kind::Memory;
    if (count > 1) {
      const bool is_reversed = function_.target.facts.is_big_endian() && ir::is_integer(operand.type);
      shown.reg = register_of(is_reversed ? count - 1 : 0);
      shown.second = register_of(is_reversed ? count - 2 : 1);
    }
    return shown;
  }

  void number_operands() {
    const auto& operands = statement_.operands;
    std::vector<Numbered> read_again;
    for (size_t index = 0, count = 1; index < operands.size(); index += count) {
      for (count = 1; index + count < operands.size() && operands[index + count].is_high_half;) ++count;
      numbered_.push_back({operands[index].name, describe(index, count)});
      if (operands[index].constraint.starts_with('+')) read_again.push_back(numbered_.back());
    }
    numbered_.insert(numbered_.end(), read_again.begin(), read_again.end());
    for (size_t index = 0; index < statement_.labels.size(); ++index) {
      numbered_.push_back(
          {statement_.labels[index], {.value = function_.operands(instruction_)[2 * operands.size() + index]}});
    }
  }

  bool is_at_operand() const {
    return rest_.starts_with('[') || (!rest_.empty() && std::isdigit(static_cast<unsigned char>(rest_[0])));
  }

  const ShownOperand& read_operand() {
    if (rest_.starts_with('[')) {
      const size_t end = rest_.find(']');
      if (end == std::string_view::npos) fail("missing ']' after an operand's name in 'asm'");
      const std::string_view name = rest_.substr(1, end - 1);
      rest_.remove_prefix(end + 1);
      const auto found = std::ranges::find(numbered_, name, &Numbered::name);
      if (found == numbered_.end() || name.empty()) fail("'asm' has no operand named '", name, "'");
      return found->operand;
    }
    size_t number = SIZE_MAX;
    const std::string_view digits(rest_.begin(), std::from_chars(rest_.begin(), rest_.end(), number).ptr);
    rest_.remove_prefix(digits.size());
    if (number >= numbered_.size()) fail("'asm' has no operand number ", digits);
    return numbered_[number].operand;
  }

  void read_escape() {
    const std::string_view start = rest_;
    const char first = is_at_operand() ? '\0' : take();
    if (first != '\0' && !std::isalpha(static_cast<unsigned char>(first))) return write_mark(first);
    if (!is_at_operand()) fail("operand number missing after '%", first, "' in 'asm'");
    if (!show(first, read_operand())) {
      fail("'%", start.substr(0, start.size() - rest_.size()), "' does not suit its operand in 'asm'");
    }
  }

  void write_mark(char mark) {
    if (mark == '=') return append(text_, number_);
    if (mark != '%' && dialect_.show_mark(out_, mark)) return;
    if (mark != '%' && mark != '{' && mark != '|' && mark != '}') fail("invalid '%", mark, "' in the text of 'asm'");
    text_ += mark;
  }

  bool show(char modifier, ShownOperand operand) {
    if (dialect_.show(out_, modifier, operand)) return true;
    if (modifier == 'a' && operand.is_register()) {
      return dialect_.show(out_, 0, {.kind = Kind::Memory, .reg = operand.reg, .value = Operand::immediate(0)});
    }
    if (!operand.is_constant() || (modifier != 'a' && modifier != 'c' && modifier != 'l' && modifier != 'n'))
      return false;
    if (modifier == 'l' && operand.is_number()) return false;
    if (modifier == 'n' && operand.is_number()) {
      operand.value.value = static_cast<int64_t>(-static_cast<uint64_t>(operand.value.value));
    } else if (modifier == 'n') {
      operand.value.value = -operand.value.value;
      out_.text("-");
    }
    out_.operand(operand.value);
    return true;
  }

  const MachineFunction& function_;
  const Instruction& instruction_;
  const ir::InlineAssembly& statement_;
  const Dialect& dialect_;
  const uint64_t number_;
  std::string text_;
  assembler::Printer out_;
  std::string_view rest_;
  std::vector<Numbered> numbered_;
};

}  // namespace

std::string substitute(const MachineFunction& function, const Instruction& instruction, const Dialect& dialect,
                       const assembler::Printer::Namer& namer, uint64_t number) {
  return Substitution(function, instruction, dialect, namer, number).run();
}

}  // namespace prism::codegen
