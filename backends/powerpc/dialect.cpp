// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include <bit>

#include "assembler/powerpc/operands.h"
#include "backends/powerpc/target.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::powerpc {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(const Target& target) : target_(target) { pairs_are_aligned = false; }

  size_t code_length(std::string_view constraint) const override {
    return constraint[0] == 'w' && constraint.size() > 1 ? 2 : 1;
  }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override {
    if (code == "b" || code == "p") return RegisterConstraint{RegClass::base};
    if (target_.settings.has_soft_float) return std::nullopt;
    const bool is_wide = target_.is_64_bit && is_listed("wa wd wf ws ww", code);
    if (type == Type::F128 && (is_wide || code == "v")) return RegisterConstraint{RegClass::vr};
    if (!is_wide && code != "d" && code != "f") return std::nullopt;
    return RegisterConstraint{.register_class = RegClass::fpr, .type = type == Type::I64 ? Type::F64 : Type::Void};
  }

  std::optional<bool> takes_number(std::string_view code, int64_t value, uint32_t size) const override {
    const bool is_high_half = (value & UINT16_MAX) == 0;
    switch (code[0]) {
      case 'I': return fits_signed(value, 16);
      case 'J': return is_high_half && (fits_unsigned(value, 32) || size <= 4);
      case 'K': return fits_unsigned(value, 16);
      case 'L': return is_high_half && fits_signed(value, 32);
      case 'M': return value > 31;
      case 'N': return value > 0 && std::has_single_bit(static_cast<uint64_t>(value));
      case 'O': return value == 0;
      case 'P': return value > INT16_MIN && value <= -INT16_MIN;
      default: return std::nullopt;
    }
  }

  std::optional<RegisterId> other_register_name(std::string_view name) const override {
    if (is_listed("cr2 cr3 cr4", name)) return Reg::kept_flags;
    if (name == "sp") return Reg::r1;
    for (unsigned number = 0; number < 32; ++number) {
      if (name == concat(number)) return Reg::r0 + number;
      if (name == concat("fr", number) || name == concat("vs", number)) return Reg::f0 + number;
      if (name == concat("vs", first_wide_vector + number)) return Reg::v0 + number;
    }
    return std::nullopt;
  }

  bool can_hold_variable(RegisterId reg) const override { return reg < Reg::lr; }
  bool is_state_name(std::string_view name) const override {
    return is_listed("cc cr0 cr1 cr5 cr6 cr7 xer ca vrsave vscr", name);
  }

  /// The offset suits `ld` too, and leaves room for the second word that %L adds.
  bool takes_offset(std::string_view code, int64_t offset, uint32_t /*size*/) const override {
    return is_listed("m o Y es", code) && offset % 4 == 0 && fits_signed(offset, 15);
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    // No memory operand updates its base or has an index, so the letters for those forms are never written.
    if (modifier == 'U' || modifier == 'X') return true;
    if (modifier == 'I') {
      if (operand.is_constant()) out.text("i");
      return true;
    }
    if (operand.is_memory()) return show_memory(out, modifier, operand);
    return operand.is_register() ? show_register(out, modifier, operand) : show_constant(out, modifier, operand);
  }

  std::string file_header() const override {
    std::string text = concat("\t.machine ", target_.settings.processor->machine, '\n');
    // GNU as knows each processor by its own instructions, and the default one here has those of several.
    if (target_.settings.cpu == "powerpc") text += "\t.machine any\n";
    if (!target_.is_64_bit && target_.machine().has(Feature::altivec)) text += "\t.machine altivec\n";
    if (target_.is_64_bit) text += "\t.abiversion 2\n";
    for (const assembler::GnuAttribute& attribute : target_.machine().gnu_attributes)
      append(text, "\t.gnu_attribute ", attribute.tag, ", ", attribute.value, '\n');
    return text;
  }

  std::string function_start(std::string_view name, const MachineFunction& function) const override {
    return function.symbol_other == 0 ? std::string() : concat("\t.localentry ", name, ", 8\n");
  }

 private:
  /// As in gcc, registers are bare numbers, which text may compute with.
  static void show_number(assembler::Printer& out, const Operand& reg) {
    out.number(instruction_set.registers[reg.id].encoding);
  }

  static bool show_register(assembler::Printer& out, char modifier, const ShownOperand& operand) {
    if (modifier == 'L' && !operand.second.is_none()) {
      show_number(out, operand.second);
    } else if (modifier == 'x' && operand.reg.id >= Reg::v0) {
      VectorAsWide::print(out, operand.reg);
    } else if (modifier == 0 || modifier == 'x') {
      show_number(out, operand.reg);
    } else {
      return false;
    }
    return true;
  }

  bool show_memory(assembler::Printer& out, char modifier, const ShownOperand& operand) const {
    const int64_t offset = operand.value.value + (modifier == 'L' ? target_.facts.pointer_size : 0);
    if (modifier == 'y' || modifier == 'P') {
      if (offset != 0) return false;
      if (modifier == 'y') out.text("0,");
      show_number(out, operand.reg);
      return true;
    }
    if (modifier != 0 && modifier != 'L') return false;
    out.text(concat(offset, "("));
    show_number(out, operand.reg);
    out.text(")");
    return true;
  }

  static bool show_constant(assembler::Printer& out, char modifier, const ShownOperand& operand) {
    const int64_t value = operand.value.value;
    if (modifier == 0 || modifier == 'z') {
      out.operand(operand.value);
      return true;
    }
    if (!operand.is_number()) return false;
    switch (modifier) {
      case 'h': out.number(value & 31); return true;
      case 'H': out.number(value & 63); return true;
      case 'k': out.number(~value); return true;
      case 'b': out.number(value & UINT16_MAX); return true;
      case 'w': out.number(sign_extend(value, 16)); return true;
      case 'u':
      case 'v': out.hexadecimal(value >> 16 & UINT16_MAX); return true;
      default: return false;
    }
  }

  const Target& target_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(*this); }

}  // namespace prism::powerpc
