// The operand kinds of ARM's system instructions: status registers, special registers and coprocessors.
#pragma once

#include <optional>
#include <string_view>

#include "assembler/arm/operands.h"

namespace prism::arm {

/// The registers of other modes, in the order of their encodings.
inline constexpr std::string_view banked_register_names =
    "r8_usr r9_usr r10_usr r11_usr r12_usr sp_usr lr_usr ? r8_fiq r9_fiq r10_fiq r11_fiq r12_fiq sp_fiq lr_fiq ? "
    "lr_irq sp_irq lr_svc sp_svc lr_abt sp_abt lr_und sp_und ? ? ? ? lr_mon sp_mon elr_hyp sp_hyp "
    "? ? ? ? ? ? ? ? ? ? ? ? ? ? spsr_fiq ? spsr_irq ? spsr_svc ? spsr_abt ? spsr_und ? ? ? ? ? spsr_mon ? spsr_hyp";

/// What `msr` writes, as in `spsr_fc`: a bit for each of the bytes c, x, s and f, and above them one for `spsr`.
struct StatusFields {
  static constexpr std::string_view letters = "cxsf";
  static constexpr int64_t saved = 16;

  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

/// A special register of the M profile, by its number.
struct SpecialRegister {
  static std::optional<Encoded> encode(const Operand& operand);
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
  static std::optional<int64_t> find(std::string_view name);
};

/// A coprocessor or one of its registers: from 0 to 15, after a letter.
struct CoprocessorName {
  std::string_view prefix;

  static std::optional<Encoded> encode(const Operand& operand) { return assembler::Unsigned{4}.encode(operand); }
  void print(Printer& printer, const Operand& operand) const;
  bool parse(Parser& parser, Operand& operand) const;
};

/// The three bits that end a coprocessor's instruction, after a comma. Text may leave them out.
struct LastOpcode {
  static std::optional<Encoded> encode(const Operand& operand) { return assembler::Unsigned{3}.encode(operand); }
  static void print(Printer& printer, const Operand& operand);
  static bool parse(Parser& parser, Operand& operand);
};

}  // namespace prism::arm
