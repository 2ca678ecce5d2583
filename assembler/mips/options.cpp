#include "assembler/mips/options.h"

#include "support/words.h"

namespace prism::mips {
namespace {

/// These switch off what is never on, or allow instructions that are unknown here in any case.
constexpr std::string_view idle_words =
    "nomips16 nomicromips noinsn32 insn32 bopt nobopt doublefloat dsp nodsp dspr2 nodspr2 dspr3 nodspr3 mt nomt msa "
    "nomsa virt novirt eva noeva mcu nomcu xpa noxpa mips3d nomips3d mdmx nomdmx smartmips nosmartmips crc nocrc ginv "
    "noginv autoextend noautoextend";

void set_architecture(TextMode& mode, const Architecture& architecture) {
  mode.architecture = architecture;
  mode.has_wide_registers = architecture.is_64_bit();
}

}  // namespace

bool TextMode::choose_processor(std::string_view word) {
  if (word == "softfloat" || word == "hardfloat") {
    is_soft_float = word == "softfloat";
  } else if (word == "oddspreg" || word == "nooddspreg") {
    has_odd_singles = word == "oddspreg";
  } else if (word == "fp=32" || word == "fp=64") {
    float_registers = word == "fp=32" ? FloatRegisters::Narrow : FloatRegisters::Wide;
  } else if (word == "fp=xx") {
    float_registers = FloatRegisters::Either;
  } else if (word == "gp=32" || word == "gp=64") {
    has_wide_registers = word == "gp=64";
  } else if (word == "sym32" || word == "nosym32") {
    has_short_symbols = word == "sym32" || !is_n64;
  } else if (const auto found = find_architecture(word.starts_with("arch=") ? word.substr(5) : word)) {
    set_architecture(*this, *found);
  } else {
    return is_listed(idle_words, word);
  }
  return true;
}

bool TextMode::choose(std::string_view word, const TextMode& file) {
  if (word == "reorder" || word == "noreorder") {
    reorders = word == "reorder";
  } else if (word == "macro" || word == "nomacro") {
    allows_macros = word == "macro";
  } else if (word == "at" || word == "noat") {
    scratch = word == "at" ? Reg::at : Reg::zero;
  } else if (word == "move" || word == "novolatile" || word == "nomove" || word == "volatile") {
    may_move = word == "move" || word == "novolatile";
  } else if (word == "mips0" || word == "arch=default") {
    architecture = file.architecture;
    has_wide_registers = file.has_wide_registers;
  } else if (word == "gp=default") {
    has_wide_registers = file.has_wide_registers;
  } else if (word == "fp=default") {
    float_registers = file.float_registers;
  } else {
    return choose_processor(word);
  }
  return true;
}

}  // namespace prism::mips
