#include "assembler/printer.h"

#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace prism::assembler {
namespace {

bool names_absent_operand(const char* optional_part, Operands operands) {
  for (const char* next = optional_part; *next != optional_end; ++next) {
    if (*next == operand_marker && operands[next[1] - 'A'].is_none()) return true;
  }
  return false;
}

}  // namespace

Printer::Printer(const InstructionSet& set, std::string& text, Namer namer)
    : set_(set), text_(text), namer_(std::move(namer)) {}

void Printer::instruction(RowId row, Operands operands) {
  const std::span<const OperandInfo> infos = set_.operands(row);
  PRISM_CHECK(operands.size() >= infos.size());
  for (const char* next = set_.strings + set_.row(row).syntax; *next != '\0'; ++next) {
    if (*next == operand_marker) {
      const unsigned index = *++next - 'A';
      described_operand(infos[index], operands[index]);
    } else if (*next == group_marker) {
      const unsigned index = *++next - 'A';
      set_.print_kind(infos[index].group, &operands[index], *this);
    } else if (*next == optional_start) {
      if (names_absent_operand(next, operands)) next = std::strchr(next, optional_end);
    } else if (*next != optional_end) {
      text_ += *next;
    }
  }
}

void Printer::described_operand(const OperandInfo& info, const Operand& value) {
  const KindInfo& kind = set_.kinds[info.kind];
  if (kind.has_code && value.kind < OperandKind::VirtualRegister) {
    set_.print_kind(info.kind, &value, *this);
  } else {
    operand(value, kind.spelling);
  }
}

void Printer::number(int64_t value) { text_ += std::to_string(value); }

void Printer::hexadecimal(uint64_t value) {
  std::array<char, 16> digits;
  text_ += "0x";
  text_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

void Printer::operand(const Operand& operand, unsigned spelling) {
  switch (operand.kind) {
    case OperandKind::None: return;
    case OperandKind::Register: return text(set_.register_spelling(operand.register_id(), spelling));
    case OperandKind::Immediate: return number(operand.value);
    case OperandKind::VirtualRegister: return name(operand.kind, operand.id);
    default: return reference(operand);
  }
}

void Printer::reference(const Operand& operand) {
  const std::string_view format = set_.string(set_.modifier_formats[operand.modifier]);
  const size_t hole = format.find("{}");
  // ARM's operators follow a name alone, and count from the place itself: `x(GOT_PREL)+(.-base)`.
  if (operand.is_difference() && format.starts_with("{}(")) {
    name(operand.is_symbol() ? OperandKind::Symbol : OperandKind::Label, operand.id);
    text(format.substr(2));
    text("+(.-");
    name(OperandKind::Label, operand.base().index);
    text(operand.addend() < 0 ? "" : "+");
    number(operand.addend());
    return text(")");
  }
  const bool is_compound = operand.is_difference() && operand.modifier != 0;
  text(format.substr(0, hole));
  if (is_compound) text("(");
  name(operand.is_symbol() ? OperandKind::Symbol : operand.is_label() ? OperandKind::Label : operand.kind, operand.id);
  if (operand.is_difference()) {
    text("-");
    name(OperandKind::Label, operand.base().index);
  }
  if (operand.addend() > 0) text("+");
  if (operand.addend() != 0) number(operand.addend());
  if (is_compound) text(")");
  text(format.substr(hole + 2));
}

void Printer::name(OperandKind kind, uint32_t id) {
  if (namer_) return text(namer_(kind, id));
  switch (kind) {
    case OperandKind::Symbol: text("symbol"); break;
    case OperandKind::Label: text(".L"); break;
    case OperandKind::Slot: text("slot"); break;
    case OperandKind::Block: text("block"); break;
    default: text("%"); break;
  }
  number(id);
}

}  // namespace prism::assembler
