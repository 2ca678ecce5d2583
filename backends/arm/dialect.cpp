// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include <bit>

#include "assembler/arm/attributes.h"
#include "assembler/arm/text/mnemonics.h"
#include "backends/arm/target.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::arm {
namespace {

using assembler::Printer;
using codegen::RegisterConstraint;
using codegen::ShownOperand;

constexpr bool is_between(int64_t value, int64_t lowest, int64_t highest) {
  return value >= lowest && value <= highest;
}

std::optional<bool> thumb1_takes(char code, int64_t value) {
  const auto word = static_cast<uint32_t>(value);
  switch (code) {
    case 'I': return is_between(value, 0, 255);
    case 'J': return is_between(value, -255, -1);
    case 'K': return word != 0 && word >> std::countr_zero(word) <= 255;
    case 'L': return is_between(value, -7, 7);
    case 'M': return is_between(value, 0, 1020) && value % 4 == 0;
    case 'N': return is_between(value, 0, 31);
    case 'O': return is_between(value, -508, 508) && value % 4 == 0;
    default: return std::nullopt;
  }
}

bool show_constant(Printer& out, char modifier, const ShownOperand& operand) {
  const int64_t value = operand.value.value;
  if (modifier == 0) {
    out.text("#");
    out.operand(operand.value);
    return true;
  }
  if (!operand.is_number()) return false;
  switch (modifier) {
    case 'B': out.number(inverted(value)); return true;
    case 'L': out.number(value & 0xffff); return true;
    case 'Q': out.text(concat("#", sign_extend(value, 32))); return true;
    case 'R': out.text(concat("#", value >> 32)); return true;
    default: return false;
  }
}

bool show_memory(Printer& out, char modifier, const ShownOperand& operand) {
  if (modifier != 0 && modifier != 'A' && modifier != 'C' && modifier != 'm') return false;
  if (modifier != 'm') out.text("[");
  out.operand(operand.reg);
  if (modifier != 'm') out.text("]");
  return true;
}

bool show_register(Printer& out, char modifier, const ShownOperand& operand) {
  const unsigned id = operand.reg.id;
  const bool is_double = id >= Reg::d0, is_single = id >= Reg::s0 && !is_double, is_integer = id < Reg::s0;
  const auto show_if = [&](bool suits, const Operand& shown) {
    if (suits) out.operand(shown);
    return suits;
  };
  const Operand second = operand.second.is_none() ? reg(id + 1) : operand.second;
  switch (modifier) {
    case 0: return show_if(true, operand.reg);
    case 'Q': return show_if(is_integer, operand.reg);
    case 'H':
    case 'R': return show_if(is_integer, second);
    case 'P': return show_if(is_double, operand.reg);
    case 'p': return show_if(is_double, reg(Reg::s0 + 2 * (id - Reg::d0)));
    case 'y':
      if (is_single) out.text(concat("d", (id - Reg::s0) / 2, "[", (id - Reg::s0) % 2, "]"));
      return is_single;
    case 'M':
      if (is_integer) print_list(out, 1U << id | (operand.second.is_none() ? 0 : 1U << second.id), Reg::r0);
      return is_integer;
    default: return false;
  }
}

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(const Machine& machine) : machine_(machine) {
    comment = "@";
    // As in gcc, the statements are in the divided syntax but for Thumb-2.
    const bool is_unified = machine.has(Feature::thumb2) || machine.configuration().unified_inline_syntax;
    before_statement = is_unified ? "\t.syntax unified\n" : "\t.syntax divided\n";
    after_statement = machine.is_thumb() ? "\t.thumb\n\t.syntax unified\n" : "\t.arm\n\t.syntax unified\n";
  }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override {
    const bool is_double = type == Type::F64 || type == Type::I64;
    switch (code[0]) {
      case 'l': return RegisterConstraint{machine_.is_thumb() ? RegClass::low : RegClass::gpr};
      case 'h': return machine_.is_thumb() ? std::optional(RegisterConstraint{RegClass::high}) : std::nullopt;
      case 't':
      case 'w':
      case 'x': {
        if (!machine_.has(Feature::vfp)) return std::nullopt;
        const assembler::RegisterClassId doubles = code[0] == 'x' ? RegClass::first8 : RegClass::dpr;
        const assembler::RegisterClassId singles = code[0] == 'x' ? RegClass::low_spr : RegClass::spr;
        return RegisterConstraint{.register_class = is_double ? doubles : singles,
                                  .type = is_double ? Type::F64 : Type::F32};
      }
      default: return std::nullopt;
    }
  }

  std::optional<bool> takes_number(std::string_view code, int64_t value, uint32_t /*size*/) const override {
    if (code == "j") return machine_.has(Feature::baseline) && is_between(value, 0, UINT16_MAX);
    if (is_thumb1()) return thumb1_takes(code[0], value);
    const bool is_word = is_between(value, INT32_MIN, UINT32_MAX);
    switch (code[0]) {
      case 'I': return machine_.is_operand(value);
      case 'J': return is_between(value, -4095, 4095);
      case 'K': return is_word && machine_.is_operand(inverted(value));
      case 'L': return is_word && machine_.is_operand(negated(value));
      case 'M': return is_between(value, 0, 32) || (is_word && std::has_single_bit(static_cast<uint32_t>(value)));
      case 'N':
      case 'O': return false;
      case 'G': return value == 0;
      default: return std::nullopt;
    }
  }

  std::string read_flag(std::string_view name, unsigned operand) const override {
    const Condition condition = find_condition(name).value_or(Condition::Always);
    if (condition == Condition::Always || is_thumb1()) return {};
    const std::string_view holds = condition_name(condition), fails = condition_name(inverse(condition));
    return concat("ite ", holds, "\n\tmov", holds, " %", operand, ", #1\n\tmov", fails, " %", operand, ", #0");
  }

  std::optional<RegisterId> other_register_name(std::string_view name) const override {
    const auto found = instruction_set.register_names.find(name, instruction_set.strings);
    return found.empty() ? std::nullopt : std::optional(static_cast<RegisterId>(found.front()));
  }

  bool is_state_name(std::string_view name) const override { return is_listed("cc vfpcc apsrq apsrge", name); }

  bool show(Printer& out, char modifier, const ShownOperand& operand) const override {
    if (operand.is_memory()) return show_memory(out, modifier, operand);
    return operand.is_constant() ? show_constant(out, modifier, operand) : show_register(out, modifier, operand);
  }

  /// `%?` would be the condition of a statement that the compiler had made conditional.
  bool show_mark(Printer& out, char mark) const override {
    if (mark == '@') out.text(comment);
    return mark == '@' || mark == '?';
  }

  std::string file_header() const override {
    const Configuration& configuration = machine_.configuration();
    const Processor& processor = configuration.processor;
    std::string text = concat("\t.arch ", processor.architecture->name, '\n');
    for (const std::string_view extension : processor.extension_names())
      append(text, "\t.arch_extension ", extension, '\n');
    append(text, "\t.fpu ", configuration.float_abi == FloatAbi::Soft ? "softvfp" : processor.fpu_name(), '\n');
    for (const auto& [tag, value] : abi_attributes(configuration)) {
      append(text, "\t.eabi_attribute ", static_cast<unsigned>(tag), ", ", value.number, '\n');
    }
    return text;
  }

  std::string function_header(std::string_view /*name*/, const MachineFunction& /*function*/) const override {
    return concat(after_statement, machine_.is_thumb() ? "\t.thumb_func\n" : "");
  }

 private:
  bool is_thumb1() const { return machine_.is_thumb() && !machine_.has(Feature::thumb2); }

  const Machine& machine_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(machine_); }

}  // namespace prism::arm
