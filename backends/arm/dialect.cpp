// The constraints and operand modifiers of `asm` statements, and the directives of -S.
#include "backends/codegen/assembly/dialect.h"

#include "backends/arm/family.h"

namespace prism::arm {
namespace {

using codegen::RegisterConstraint;
using codegen::ShownOperand;

class Dialect final : public codegen::Dialect {
 public:
  explicit Dialect(bool is_thumb) : is_thumb_(is_thumb) { comment = "@"; }

  std::optional<RegisterConstraint> registers_for(std::string_view code, Type type) const override {
    switch (code[0]) {
      case 'l': return RegisterConstraint{is_thumb_ ? RegClass::low : RegClass::gpr};
      case 'h': return RegisterConstraint{RegClass::high};
      case 't':
      case 'w': return RegisterConstraint{type == Type::F64 ? RegClass::dpr : RegClass::spr};
      default: return std::nullopt;
    }
  }

  bool show(assembler::Printer& out, char modifier, const ShownOperand& operand) const override {
    if (modifier != 0 || operand.is_memory()) return false;
    out.operand(operand.is_register() ? operand.reg : operand.value);
    return true;
  }

 private:
  bool is_thumb_;
};

}  // namespace

std::unique_ptr<codegen::Dialect> Target::make_dialect() const {
  return std::make_unique<Dialect>(machine_.is_thumb());
}

}  // namespace prism::arm
