// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include <bit>
#include <charconv>

#include "assembler/aarch64/text_operands.h"
#include "backends/aarch64/target.h"
#include "backends/platform.h"

namespace prism::aarch64 {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

/// The modifiers that name a vector register by a width, in the order of its spellings after "v".
constexpr std::string_view vector_widths = "sdqbh";

/// Whether one `mov` makes the constant.
bool is_movable(int64_t value, unsigned width) {
  const Operand operand = Operand::immediate(value);
  return WideConstant{width, false}.encode(operand) || WideConstant{width, true}.encode(operand) ||
         Bitmask{width}.encode(operand);
}

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(const codegen::Options& options) : options_(options) { comment = "//"; }

  size_t code_length(std::string_view constraint) const override { return constraint[0] == 'U' ? 3 : 1; }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override {
    if (code == "k") return RegisterConstraint{.fixed = Reg::sp, .type = Type::I64};
    if (code != "w" && code != "x" && code != "y") return std::nullopt;
    const Type held = type == Type::I32    ? Type::F32
                      : type == Type::I64  ? Type::F64
                      : type == Type::I128 ? Type::F128
                                           : type;
    const assembler::RegisterClassId members = code == "w"   ? RegClass::fpr
                                               : code == "x" ? RegClass::fpr_low
                                                             : RegClass::fpr_lowest;
    return RegisterConstraint{.register_class = members, .type = held};
  }

  std::optional<bool> takes_number(std::string_view code, int64_t value, uint32_t /*size*/) const override {
    switch (code[0]) {
      case 'I': return Addend::fits(value);
      case 'J': return Addend::fits(-static_cast<uint64_t>(value));
      case 'K': return Bitmask{32}.encode(Operand::immediate(value)).has_value();
      case 'L': return Bitmask{64}.encode(Operand::immediate(value)).has_value();
      case 'M': return is_movable(value, 32);
      case 'N': return is_movable(value, 64);
      case 'Y':
      case 'Z': return value == 0;
      default: return std::nullopt;
    }
  }

  bool takes_symbol(std::string_view code) const override { return code == "S" || code == "Ush"; }

  std::string read_flag(std::string_view condition, unsigned operand) const override {
    const bool is_known = is_listed("eq ne cs hs cc lo mi pl vs vc hi ls ge lt gt le", condition);
    return is_known ? concat("cset %w", operand, ", ", condition) : "";
  }

  std::optional<RegisterId> other_register_name(std::string_view name) const override {
    if (name == "fp" || name == "lr") return name == "fp" ? Reg::x29 : Reg::x30;
    if (name == "ip0" || name == "ip1") return name == "ip0" ? Reg::x16 : Reg::x17;
    unsigned number = UINT32_MAX;
    if (!name.starts_with('r') || std::from_chars(name.begin() + 1, name.end(), number).ptr != name.end() ||
        number > 30)
      return std::nullopt;
    return Reg::x0 + number;
  }

  /// The offset must suit a scaled load or store of the operand's size, and a pair of them.
  bool takes_offset(std::string_view code, int64_t offset, uint32_t size) const override {
    return (code == "m" || code == "o") && std::has_single_bit(size) && size <= 8 && offset >= 0 &&
           offset % size == 0 && offset < 63 * size;
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    if (operand.is_register()) return show_register(out, modifier, operand);
    if (operand.is_memory()) {
      if (modifier != 0 && modifier != 'w' && modifier != 'x') return false;
      out.text("[");
      out.operand(operand.reg);
      if (operand.value.value != 0) out.text(concat(", ", operand.value.value));
      out.text("]");
    } else if (operand.is_zero() && (modifier == 'w' || modifier == 'x')) {
      out.operand(zero_register, modifier == 'w' ? 1 : 0);
    } else if (modifier == 0 || modifier == 'w' || modifier == 'x' || modifier == 'A' || modifier == 'L') {
      if (modifier == 'L') out.text(":lo12:");
      out.operand(operand.value);
    } else {
      return false;
    }
    return true;
  }

  std::string file_header() const override {
    const std::optional<std::string_view> architecture = last_of(options_.machine_options, "-march=*");
    const std::string_view option =
        architecture ? *architecture : last_of(options_.machine_options, "-mcpu=*").value_or("-march=armv8-a");
    const bool lacks_vectors =
        option.find("+nosimd") != std::string_view::npos && option.find("+nofp") == std::string_view::npos;
    return concat(option.starts_with("-march=") ? "\t.arch " : "\t.cpu ", option.substr(option.find('=') + 1), '\n',
                  lacks_vectors ? "\t.arch_extension simd\n" : "");
  }

 private:
  static bool show_register(assembler::Printer& out, char modifier, const ShownOperand& operand) {
    if (is_vector_register(operand.reg.register_id())) {
      const size_t width = modifier == 0 ? std::string_view::npos : vector_widths.find(modifier);
      if (modifier != 0 && width == std::string_view::npos) return false;
      out.operand(operand.reg, modifier == 0 ? 0 : width + 1);
    } else if (modifier == 'H' || modifier == 'R') {
      if (operand.second.is_none()) return false;
      out.operand(operand.second);
    } else if (modifier == 0 || modifier == 'x' || modifier == 'w' || modifier == 'Q') {
      out.operand(operand.reg, modifier == 'w' ? 1 : 0);
    } else {
      return false;
    }
    return true;
  }

  const codegen::Options& options_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(options); }

}  // namespace prism::aarch64
