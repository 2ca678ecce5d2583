// The constraints and operand modifiers of `asm` statements, as gcc has them for x86.
#include "backends/codegen/assembly/dialect.h"

#include "backends/x86/target.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::x86 {
namespace {

using assembler::Printer;
using codegen::RegisterConstraint;
using codegen::ShownOperand;

constexpr std::string_view high_byte_names[] = {"%ah", "%ch", "%dh", "%bh"};

/// The number of a general register's spelling in the table.
unsigned spelling_for(uint32_t size) { return size == 1 ? 3 : size == 2 ? 2 : size == 4 ? 1 : 0; }

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(const Target& target) : target_(target) {
    flag_constraint = "q";
    byte_constraint = "q";
    has_alternatives = true;
    addresses_slots = true;
    pairs_are_aligned = false;
  }

  size_t code_length(std::string_view constraint) const override {
    return constraint[0] == 'Y' && constraint.size() > 1 ? 2 : 1;
  }
  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override;
  std::optional<bool> takes_number(std::string_view code, int64_t value, uint32_t size) const override;
  bool takes_symbol(std::string_view code) const override {
    return (code == "e" || code == "Z") && target_.relocation_model == ir::RelocationModel::Static;
  }

  std::string read_flag(std::string_view condition, unsigned operand) const override {
    const bool is_known =
        is_listed("a ae b be c e g ge l le o p s z", condition.substr(condition.starts_with('n') ? 1 : 0));
    return is_known ? concat("set", condition, " %b", operand, "\n\tmovzbl %b", operand, ", %k", operand)
                    : std::string();
  }

  std::optional<RegisterId> other_register_name(std::string_view name) const override;
  bool can_hold_variable(RegisterId reg) const override {
    if (instruction_set.members(RegClass::gpr).contains(reg)) return target_.is_64_bit() || reg <= Reg::rdi;
    return !instruction_set.members(RegClass::xmm).contains(reg) ||
           (target_.settings.has_sse2 && (target_.is_64_bit() || reg <= Reg::xmm7));
  }
  // No value is on the x87's stack or in a register of MMX or AVX-512 across a statement.
  bool is_state_name(std::string_view name) const override {
    return is_listed("cc flags fpsr fpcr dirflag st(* mm* xmm* ymm* zmm* k0 k1 k2 k3 k4 k5 k6 k7",
                     name.substr(name.starts_with('%') ? 1 : 0));
  }

  bool takes_offset(std::string_view /*code*/, int64_t offset, uint32_t /*size*/) const override {
    return is_small_offset(offset);
  }
  bool reaches_directly(ir::SymbolFacts facts) const override {
    const bool is_near = target_.relocation_model == ir::RelocationModel::Static ||
                         (target_.is_64_bit() && (facts.flags & ir::flag::BindsLocally) != 0);
    return is_near && facts.tls_model == ir::TlsModel::None;
  }

  bool show(Printer& out, char modifier, const ShownOperand& operand) const override;
  bool show_mark(Printer& /*out*/, char mark) const override { return mark == ';' || mark == '!' || mark == '+'; }

 private:
  bool show_register(Printer& out, char modifier, const ShownOperand& operand) const;
  void show_memory(Printer& out, Operand base, Operand displacement, bool may_be_relative) const;
  static bool show_suffix(Printer& out, const ShownOperand& operand);

  const Target& target_;
};

std::optional<RegisterConstraint> Dialect::registers_for(std::string_view code, Type type) const {
  const bool has_x87 = target_.settings.has_x87 && ir::is_float(type);
  switch (code[0]) {
    case 'a': return RegisterConstraint{RegClass::gpr, Reg::rax};
    case 'b': return RegisterConstraint{RegClass::gpr, Reg::rbx};
    case 'c': return RegisterConstraint{RegClass::gpr, Reg::rcx};
    case 'd': return RegisterConstraint{RegClass::gpr, Reg::rdx};
    case 'S': return RegisterConstraint{RegClass::gpr, Reg::rsi};
    case 'D': return RegisterConstraint{RegClass::gpr, Reg::rdi};
    case 'A': return RegisterConstraint{RegClass::gpr, Reg::rax, Reg::rdx};
    case 'q': return RegisterConstraint{target_.is_64_bit() ? RegClass::gpr : RegClass::abcd};
    case 'Q': return RegisterConstraint{RegClass::abcd};
    case 'R': return RegisterConstraint{RegClass::legacy};
    case 'U': return RegisterConstraint{RegClass::scratch};
    case 'l': return RegisterConstraint{RegClass::gpr};
    case 't':
    case 'u':
    case 'f':
      if (!has_x87) return std::nullopt;
      return RegisterConstraint{
          .fixed = code[0] == 'u' ? Reg::st1 : Reg::st0, .type = Type::F80, .is_any_stacked = code[0] == 'f'};
    default: break;
  }
  if (!is_listed("x v Yz", code) || !target_.settings.has_sse2 || type == Type::F80) return std::nullopt;
  RegisterConstraint vector{RegClass::xmm};
  if (code == "Yz") vector.fixed = Reg::xmm0;
  if (ir::is_integer(type)) vector.type = type == Type::I32 ? Type::F32 : type == Type::I64 ? Type::F64 : Type::F128;
  return vector;
}

std::optional<bool> Dialect::takes_number(std::string_view code, int64_t value, uint32_t /*size*/) const {
  switch (code[0]) {
    case 'I': return fits_unsigned(value, 5);
    case 'J': return fits_unsigned(value, 6);
    case 'K': return fits_signed(value, 8);
    case 'L': return value == UINT8_MAX || value == UINT16_MAX || value == UINT32_MAX;
    case 'M': return fits_unsigned(value, 2);
    case 'N': return fits_unsigned(value, 8);
    case 'O': return fits_unsigned(value, 7);
    case 'e': return fits_signed(value, 32);
    case 'Z': return fits_unsigned(value, 32);
    default: return std::nullopt;
  }
}

std::optional<RegisterId> Dialect::other_register_name(std::string_view name) const {
  for (RegisterId reg = Reg::rax; reg <= Reg::rbx; ++reg) {
    if (name == high_byte_names[reg].substr(1)) return reg;
  }
  if (name == "st(0)") return Reg::st0;
  if (!name.starts_with("ymm") && !name.starts_with("zmm")) return std::nullopt;
  for (RegisterId reg = Reg::xmm0; reg <= Reg::xmm15; ++reg) {
    if (name.substr(1) == instruction_set.register_name(reg).substr(1)) return reg;
  }
  return std::nullopt;
}

bool Dialect::show(Printer& out, char modifier, const ShownOperand& operand) const {
  const auto is_among = [&](std::string_view letters) {
    return modifier == 0 || letters.find(modifier) != std::string_view::npos;
  };
  if (modifier == 'z') return show_suffix(out, operand);
  if (modifier == 'A') {
    out.text("*");
    return show(out, operand.is_register() && target_.is_64_bit() ? 'q' : '\0', operand);
  }
  if (operand.is_register()) return show_register(out, modifier, operand);
  if (operand.is_memory()) {
    if (!is_among("bhwkqxHPpX")) return false;
    Operand displacement = operand.value;
    if (modifier == 'H') displacement.value += 8;
    show_memory(out, operand.reg, displacement, modifier != 'P' && modifier != 'p');
  } else if (modifier == 'a') {
    show_memory(out, {}, operand.value, true);
  } else if (modifier == 'P' || modifier == 'p') {
    out.operand(operand.value);
  } else if (is_among("bhwkqX")) {
    out.text("$");
    out.operand(operand.value);
  } else {
    return false;
  }
  return true;
}

bool Dialect::show_register(Printer& out, char modifier, const ShownOperand& operand) const {
  const RegisterId reg = operand.reg.register_id();
  if (reg >= Reg::xmm0) {
    if (modifier == 'y' && reg == Reg::st0) {
      out.text("%st(0)");
      return true;
    }
    if (modifier != 0 && modifier != 'x' && modifier != 'y' && modifier != 'q' && modifier != 'k') return false;
    out.operand(operand.reg);
    return true;
  }
  const uint32_t word = target_.facts.pointer_size;
  uint32_t size = operand.size == 0 ? word : operand.size;
  switch (modifier) {
    case 'b': size = 1; break;
    case 'w': size = 2; break;
    case 'k': size = 4; break;
    case 'q': size = 8; break;
    case 'h':
      if (reg <= Reg::rbx) out.text(high_byte_names[reg]);
      return reg <= Reg::rbx;
    case 'V':
    case 'P':
    case 'X':
    case 0: break;
    default: return false;
  }
  out.text(instruction_set.register_spelling(reg, spelling_for(std::min(size, word))).substr(modifier == 'V' ? 1 : 0));
  return true;
}

void Dialect::show_memory(Printer& out, Operand base, Operand displacement, bool may_be_relative) const {
  Address address = target_.at(base);
  if (!displacement.is_none()) address.displacement = displacement;
  if (base.is_none() && displacement.is_reference() && target_.is_64_bit() && may_be_relative)
    address.mode = AddressMode::Relative;
  Memory::print(out, address.group());
}

bool Dialect::show_suffix(Printer& out, const ShownOperand& operand) {
  if (!std::has_single_bit(operand.size) || operand.size > 8) return false;
  out.text(std::string_view("qlwb").substr(spelling_for(operand.size), 1));
  return true;
}

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(*this); }

}  // namespace prism::x86
