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
  if (word != "-") printer.text(word);
}

}  // namespace prism::assembler
