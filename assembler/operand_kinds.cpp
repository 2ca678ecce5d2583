#include "assembler/operand_kinds.h"

namespace prism::assembler {
namespace {

/// The word at a position of a list, or "?" if there is none.
std::string_view word_at(std::string_view words, uint64_t position) {
  for (; position > 0; --position) {
    const size_t space = words.find(' ');
    if (space == std::string_view::npos) return "?";
    words.remove_prefix(space + 1);
  }
  return words.substr(0, words.find(' '));
}

}  // namespace

std::optional<Encoded> Named::encode(const Operand& operand) const {
  const uint64_t value = operand.value ^ flip;
  if (!operand.is_immediate() || word_at(words, value) == "?") return std::nullopt;
  return Encoded{value};
}

void Named::print(Printer& printer, const Operand& operand) const {
  const std::string_view word = word_at(words, operand.value ^ flip);
  if (const std::string_view first = word.substr(0, word.find('/')); first != "-") printer.text(first);
}

bool Named::parse(Parser& parser, Operand& operand) const {
  const char* const start = parser.position();
  const char* longest = nullptr;
  uint32_t value = 0;
  for (size_t begin = 0, end = 0; begin < words.size(); begin = end + 1) {
    for (end = begin; end < words.size() && words[end] != ' ' && words[end] != '/';) ++end;
    const std::string_view word = words.substr(begin, end - begin);
    parser.move_to(start);
    if ((word == "-" || (word != "?" && parser.accept(word))) && (!longest || parser.position() > longest)) {
      longest = parser.position();
      operand = Operand::immediate(value ^ flip);
    }
    if (end < words.size() && words[end] == ' ') ++value;
  }
  parser.move_to(longest ? longest : start);
  return longest != nullptr;
}

void Numbered::print(Printer& printer, const Operand& operand) const {
  printer.text(prefix);
  printer.number(operand.value);
}

bool Numbered::parse(Parser& parser, Operand& operand) const {
  const std::optional<uint32_t> number = parser.accept(prefix) ? parser.digits() : std::nullopt;
  if (number) operand = Operand::immediate(*number);
  return number.has_value();
}

}  // namespace prism::assembler
