#include "middle/ir/opcode.h"

#include <utility>

namespace prism::ir {

std::string_view name_of(Opcode opcode) {
  static constexpr char names[][20] = {
#define OPCODE(enumerator, name, operands, traits) name,
#include "middle/ir/opcodes.def"
  };
  return names[static_cast<unsigned>(opcode)];
}

Predicate swapped(Predicate predicate) {
  using enum Predicate;
  static constexpr std::pair<Predicate, Predicate> mirrors[] = {
      {Less, Greater}, {Below, Above}, {FloatLess, FloatGreater}, {FloatLessEqual, FloatGreaterEqual}};
  for (auto [one, other] : mirrors) {
    if (predicate == one) return other;
    if (predicate == other) return one;
    if (predicate == inverse(one)) return inverse(other);
    if (predicate == inverse(other)) return inverse(one);
  }
  return predicate;
}

std::string_view name_of(Predicate predicate) {
  static constexpr char names[predicate_count][8] = {"eq",  "ne",   "lt",  "ge",   "gt",  "le",   "ult",  "uge",
                                                     "ugt", "ule",  "feq", "fne",  "flt", "fnlt", "fle",  "fnle",
                                                     "fgt", "fngt", "fge", "fnge", "flg", "fnlg", "ford", "fnord"};
  return names[static_cast<unsigned>(predicate)];
}

}  // namespace prism::ir
