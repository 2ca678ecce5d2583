// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include <bit>

#include "backends/mips/target.h"
#include "support/text.h"

namespace prism::mips {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

/// Compiled code fills its own delay slots and uses `at`. People write for an assembler that does both.
constexpr std::string_view compiler_mode = "\t.set noreorder\n\t.set nomacro\n\t.set noat\n";
constexpr std::string_view usual_mode = "\t.set at\n\t.set macro\n\t.set reorder\n";

constexpr bool takes_lui_alone(int64_t value) { return fits_signed(value, 32) && (value & 0xffff) == 0; }

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(const Target& target) : settings_(target.settings), facts_(target.facts) {
    before_statement = usual_mode;
    after_statement = compiler_mode;
  }

  size_t code_length(std::string_view constraint) const override { return constraint[0] == 'Z' ? 2 : 1; }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override {
    const unsigned size = ir::size_of(type, facts_.pointer_size);
    switch (code[0]) {
      case 'd':
      case 'y': return RegisterConstraint{RegClass::gpr};
      case 'c':
      case 'j': return RegisterConstraint{RegClass::gpr, Reg::t9};
      case 'v': return RegisterConstraint{RegClass::gpr, Reg::v1};
      case 'l':
      case 'x': return product_registers(size);
      case 'f':
        if (settings_.is_soft_float || size > 8) return std::nullopt;
        return RegisterConstraint{.register_class = RegClass::fpr, .type = size == 8 ? Type::F64 : Type::F32};
      default: return std::nullopt;
    }
  }

  std::optional<bool> takes_number(std::string_view code, int64_t value, uint32_t /*size*/) const override {
    switch (code[0]) {
      case 'G':
      case 'J': return value == 0;
      case 'I': return fits_signed(value, 16);
      case 'K': return fits_unsigned(value, 16);
      case 'L': return takes_lui_alone(value);
      case 'M': return !fits_signed(value, 16) && !fits_unsigned(value, 16) && !takes_lui_alone(value);
      case 'N': return value >= -0xffff && value < 0;
      case 'O': return fits_signed(value, 15);
      case 'P': return value > 0 && value <= 0xffff;
      default: return std::nullopt;
    }
  }

  std::optional<RegisterId> other_register_name(std::string_view name) const override {
    if (name == "s8") return Reg::fp;
    for (RegisterId id = Reg::zero; id <= Reg::ra; ++id) {
      if (name == instruction_set.register_spelling(id).substr(1)) return id;
    }
    return std::nullopt;
  }

  bool is_state_name(std::string_view name) const override {
    return name == "cc" || name.starts_with("fcc") || name.starts_with("$fcc");
  }

  bool takes_offset(std::string_view /*code*/, int64_t offset, uint32_t size) const override {
    return fits_signed(offset, 16) && fits_signed(offset + size, 16);
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    if (operand.is_memory()) return show_memory(out, modifier, operand);
    if (operand.is_constant()) return show_constant(out, modifier, operand.value);
    if (modifier == 0 || modifier == 'z') {
      out.operand(operand.reg);
      return true;
    }
    if (modifier != 'D' && modifier != 'L' && modifier != 'M') return false;
    out.operand(means_second_word(modifier) && !operand.second.is_none() ? operand.second : operand.reg);
    return true;
  }

  bool show_mark(assembler::Printer& out, char mark) const override {
    static constexpr std::pair<char, std::string_view> marks[] = {{'(', ".set noreorder\n\t"},
                                                                  {')', "\n\t.set reorder"},
                                                                  {'[', ".set noat\n\t"},
                                                                  {']', "\n\t.set at"},
                                                                  {'<', ".set nomacro\n\t"},
                                                                  {'>', "\n\t.set macro"},
                                                                  {'.', "$0"},
                                                                  {'@', "$1"},
                                                                  {'^', "$25"},
                                                                  {'+', "$28"},
                                                                  {'$', "$sp"}};
    for (const auto& [known, text] : marks) {
      if (known != mark) continue;
      out.text(text);
      return true;
    }
    return false;
  }

  std::string file_header() const override {
    std::string text = concat("\t.section .mdebug.abi", 8 * facts_.pointer_size, "\n\t.previous\n");
    append(text, "\t.nan ", settings_.has_nan2008 ? "2008" : "legacy", "\n");
    append(text, "\t.module arch=", settings_.architecture.name, "\n");
    const int width = static_cast<int>(settings_.float_registers);
    append(text, "\t.module fp=", width == 0 ? std::string("xx") : std::to_string(width), "\n");
    append(text, "\t.module ", settings_.is_soft_float ? "softfloat" : "hardfloat", "\n");
    append(text, "\t.module ", settings_.has_odd_singles ? "oddspreg" : "nooddspreg", "\n");
    if (settings_.linking != Linking::Absolute) text += "\t.abicalls\n";
    if (!settings_.is_position_independent()) text += "\t.option pic0\n";
    return text;
  }

  std::string function_start(std::string_view /*name*/, const MachineFunction& /*function*/) const override {
    return std::string(compiler_mode);
  }
  std::string function_end(std::string_view /*name*/, const MachineFunction& /*function*/) const override {
    return std::string(usual_mode);
  }

 private:
  /// They hold the bits of any type that fits.
  std::optional<RegisterConstraint> product_registers(unsigned size) const {
    if (size > 2 * facts_.pointer_size) return std::nullopt;
    RegisterConstraint registers{.register_class = RegClass::product, .fixed = Reg::lo, .type = ir::integer_type(size)};
    if (size > facts_.pointer_size) {
      registers.fixed = facts_.is_big_endian() ? Reg::hi : Reg::lo;
      registers.second = facts_.is_big_endian() ? Reg::lo : Reg::hi;
    }
    return registers;
  }

  /// `D` is the second word of two, `L` the low one and `M` the high one.
  bool means_second_word(char modifier) const {
    return modifier == 'D' || modifier == (facts_.is_big_endian() ? 'L' : 'M');
  }

  bool show_memory(assembler::Printer& out, char modifier, const ShownOperand& operand) const {
    if (modifier != 0 && modifier != 'z' && modifier != 'D') return false;
    out.number(operand.value.value + (modifier == 'D' ? 4 : 0));
    out.text("(");
    out.operand(operand.reg);
    out.text(")");
    return true;
  }

  static bool show_constant(assembler::Printer& out, char modifier, const Operand& value) {
    if (modifier == 0 || modifier == 'z') {
      out.operand(modifier == 'z' && value == immediate(0) ? reg(Reg::zero) : value);
      return true;
    }
    if (!value.is_immediate()) {
      if (modifier != 'h' && modifier != 'R') return false;
      out.operand(with_modifier(value, modifier == 'h' ? Modifier::hi : Modifier::lo));
      return true;
    }
    const auto bits = static_cast<uint64_t>(value.value);
    switch (modifier) {
      case 'd': out.number(value.value); return true;
      case 'm': out.number(static_cast<int64_t>(bits - 1)); return true;
      case 'X': out.hexadecimal(bits); return true;
      case 'x': out.hexadecimal(bits & 0xffff); return true;
      case 'y':
        if (std::has_single_bit(bits)) out.number(std::countr_zero(bits));
        return std::has_single_bit(bits);
      default: return false;
    }
  }

  const Settings& settings_;
  const TargetFacts& facts_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(*this); }

}  // namespace prism::mips
