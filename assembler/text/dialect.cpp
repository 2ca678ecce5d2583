#include "assembler/text/dialect.h"

#include <bit>

#include "support/text.h"

namespace prism::assembler {

void Dialect::instruction(std::string_view mnemonic, Parser& operands) {
  const std::optional<Match> match = reader.match(mnemonic, operands);
  if (!match) reader.reject(mnemonic, operands);
  operands.take_rest();
  emit(*match);
}

std::string Dialect::describe_features(FeatureSet missing) const {
  const InstructionSet& set = reader.machine().instructions;
  std::string text = std::has_single_bit(missing) ? "the feature " : "the features ";
  for (; missing != 0; missing &= missing - 1) {
    append(text, "'", set.string(set.feature_names[std::countr_zero(missing)]),
           std::has_single_bit(missing) ? "'" : "', ");
  }
  return text + ", which the chosen CPU lacks";
}

std::optional<uint16_t> Dialect::read_frame_register(Parser& parser) {
  const std::optional<RegisterId> reg = parser.reg(no_class);
  if (!reg || reader.machine().dwarf_number(*reg) == UINT16_MAX) return std::nullopt;
  return reader.machine().dwarf_number(*reg);
}

}  // namespace prism::assembler
