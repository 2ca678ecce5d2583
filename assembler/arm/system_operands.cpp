#include "assembler/arm/system_operands.h"

#include <cstdint>
#include <utility>

#include "support/text.h"

namespace prism::arm {
namespace {

constexpr std::pair<uint8_t, std::string_view> special_registers[] = {
    // clang-format off
    {0, "apsr"}, {1, "iapsr"}, {2, "eapsr"}, {3, "xpsr"}, {5, "ipsr"}, {6, "epsr"}, {7, "iepsr"},
    {8, "msp"}, {9, "psp"}, {10, "msplim"}, {11, "psplim"},
    {16, "primask"}, {17, "basepri"}, {18, "basepri_max"}, {19, "faultmask"}, {20, "control"},
    {0x88, "msp_ns"}, {0x89, "psp_ns"}, {0x8a, "msplim_ns"}, {0x8b, "psplim_ns"},
    {0x90, "primask_ns"}, {0x91, "basepri_ns"}, {0x93, "faultmask_ns"}, {0x94, "control_ns"}, {0x98, "sp_ns"},
    // clang-format on
};

std::string_view special_register_name(int64_t number) {
  for (const auto& [known, name] : special_registers) {
    if (known == number) return name;
  }
  return {};
}

}  // namespace

std::optional<Encoded> StatusFields::encode(const Operand& operand) {
  return operand.value % saved != 0 ? assembler::Unsigned{5}.encode(operand) : std::nullopt;
}

void StatusFields::print(Printer& printer, const Operand& operand) {
  printer.text(operand.value >= saved ? "spsr_" : "cpsr_");
  for (size_t bit = letters.size(); bit-- > 0;) {
    if ((operand.value >> bit & 1) != 0) printer.text(letters.substr(bit, 1));
  }
}

std::optional<Encoded> SpecialRegister::encode(const Operand& operand) {
  return special_register_name(operand.value).empty() ? std::nullopt : assembler::Unsigned{8}.encode(operand);
}

void SpecialRegister::print(Printer& printer, const Operand& operand) {
  printer.text(special_register_name(operand.value));
}

std::optional<int64_t> SpecialRegister::find(std::string_view name) {
  if (assembler::equal_ignoring_case(name, "psr")) name = "xpsr";
  for (const auto& [number, known] : special_registers) {
    if (assembler::equal_ignoring_case(name, known)) return number;
  }
  return std::nullopt;
}

void CoprocessorName::print(Printer& printer, const Operand& operand) const {
  printer.text(concat(prefix, operand.value));
}

void LastOpcode::print(Printer& printer, const Operand& operand) { printer.text(concat(", ", operand.value)); }

}  // namespace prism::arm
