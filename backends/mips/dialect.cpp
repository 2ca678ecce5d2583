// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include "backends/mips/description.h"

namespace prism::mips {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

class Dialect final : public codegen::Dialect {
 public:
  std::optional<RegisterConstraint> registers_for(std::string_view code, Type /*type*/) const override {
    switch (code[0]) {
      case 'd':
      case 'y': return RegisterConstraint{RegClass::gpr};
      case 'f': return RegisterConstraint{RegClass::fpr};
      case 'c': return RegisterConstraint{RegClass::gpr, Reg::t9};
      case 'v': return RegisterConstraint{RegClass::gpr, Reg::v1};
      default: return std::nullopt;
    }
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    if (modifier != 0 || operand.is_memory()) return false;
    out.operand(operand.is_register() ? operand.reg : operand.value);
    return true;
  }
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const { return std::make_unique<Dialect>(); }

}  // namespace prism::mips
