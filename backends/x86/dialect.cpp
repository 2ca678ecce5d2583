// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include "backends/x86/target.h"

namespace prism::x86 {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(bool is_64_bit) : is_64_bit_(is_64_bit) { pairs_are_aligned = false; }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type /*type*/) const override {
    switch (code[0]) {
      case 'a': return RegisterConstraint{RegClass::gpr, Reg::rax};
      case 'b': return RegisterConstraint{RegClass::gpr, Reg::rbx};
      case 'c': return RegisterConstraint{RegClass::gpr, Reg::rcx};
      case 'd': return RegisterConstraint{RegClass::gpr, Reg::rdx};
      case 'S': return RegisterConstraint{RegClass::gpr, Reg::rsi};
      case 'D': return RegisterConstraint{RegClass::gpr, Reg::rdi};
      case 'q': return RegisterConstraint{is_64_bit_ ? RegClass::gpr : RegClass::abcd};
      case 'Q': return RegisterConstraint{RegClass::abcd};
      case 'v':
      case 'x': return RegisterConstraint{RegClass::xmm};
      default: return std::nullopt;
    }
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    if (modifier != 0 || operand.is_memory()) return false;
    out.operand(operand.is_register() ? operand.reg : operand.value);
    return true;
  }

 private:
  bool is_64_bit_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(is_64_bit()); }

}  // namespace prism::x86
