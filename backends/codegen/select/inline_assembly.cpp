#include "backends/codegen/select/inline_assembly.h"

#include <algorithm>
#include <cctype>

#include "backends/codegen/assembly/dialect.h"
#include "backends/codegen/select/walk.h"
#include "support/diagnostics.h"

namespace prism::codegen {

class AssemblySelector {
 public:
  AssemblySelector(Selector& selector, Walk& walk, ValueId statement, Diagnostics& diagnostics)
      : selector_(selector),
        walk_(walk),
        function_(selector.function()),
        ir_(function_.source),
        statement_(statement),
        assembly_(ir_.assemblies[ir_[statement].assembly()]),
        diagnostics_(diagnostics) {}

  void run() {
    if (!std::ranges::all_of(assembly_.text, [](unsigned char character) { return std::isspace(character); })) {
      error("instructions in inline assembly are not supported");
    }
    auto value = ir_.operands(statement_).begin();
    for (const ir::InlineAssembly::Operand& operand : assembly_.operands) {
      const ValueId input = operand.has_value() ? *value++ : ValueId();
      outputs_.push_back(operand.is_output && !operand.is_memory ? add_output(operand) : no_output);
      if (input) add_input(operand, input);
    }
    add_clobbers();

    Instruction& instruction = selector_.emit(Generic::Assembly);
    for (const Operand& operand : operands_) function_.add_operand(instruction, operand);
    for (ValueId next = ir_.next(statement_); ir_[next].is(ir::Opcode::Result); next = ir_.next(next)) {
      walk_.take_result(next, operands_[outputs_[ir_[next].detail]]);
    }
  }

 private:
  static constexpr size_t no_output = SIZE_MAX;

  template <class... Parts>
  void error(const Parts&... parts) {
    diagnostics_.error(ir_.position_of(statement_).location, parts...);
  }

  std::optional<RegisterId> find_register(std::string_view name) const {
    if (name.starts_with('%') || name.starts_with('$')) name.remove_prefix(1);
    const assembler::InstructionSet& set = function_.set;
    for (RegisterId reg = 0; reg < set.registers.size(); ++reg) {
      if (set.register_name(reg) == name) return reg;
      for (unsigned index = 0; index < set.registers[reg].spelling_count; ++index) {
        const std::string_view spelling = set.register_spelling(reg, index);
        if (spelling == name || (std::ispunct(spelling.front()) && spelling.substr(1) == name)) return reg;
      }
    }
    return std::nullopt;
  }

  /// A new virtual register, or the physical one that the operand must be in.
  Operand place_for(const ir::InlineAssembly::Operand& operand, Type type) {
    RegisterConstraint wanted;
    for (char letter : operand.constraint) {
      if (const auto special = function_.target.make_dialect()->registers_for({&letter, 1}, type)) wanted = *special;
    }
    if (!operand.fixed_register.empty()) {
      wanted.fixed = find_register(operand.fixed_register);
      if (!wanted.fixed) error("invalid register name '", operand.fixed_register, "'");
    }
    Operand place = wanted.fixed ? Operand::reg(*wanted.fixed) : selector_.temporary(type);
    place.extra = wanted.register_class;
    return place;
  }

  size_t add(Operand operand, uint8_t role) {
    operand.flags = is_slot(operand) ? 0 : role;
    operands_.push_back(operand);
    return operands_.size() - 1;
  }

  size_t add_output(const ir::InlineAssembly::Operand& operand) {
    const bool is_early = operand.constraint.find('&') != std::string::npos;
    return add(place_for(operand, operand.type), Role::Def | (is_early ? Role::Early : 0));
  }

  /// The output whose register an input shares: its own under `+`, or the one that its constraint names.
  size_t matching_output(const ir::InlineAssembly::Operand& operand) const {
    if (operand.is_output) return outputs_.back();
    const size_t digit = operand.constraint.find_first_of("0123456789");
    const size_t number = digit == std::string::npos ? no_output : std::stoul(operand.constraint.substr(digit, 2));
    return number < outputs_.size() ? outputs_[number] : no_output;
  }

  void add_input(const ir::InlineAssembly::Operand& operand, ValueId input) {
    const size_t output = matching_output(operand);
    if (output == no_output && operand.fixed_register.empty() && ir_.is_floating(input)) return;
    const Operand place = output != no_output ? operands_[output] : place_for(operand, ir_.type_of(input));
    selector_.copy(place, selector_.use(input));
    const size_t index = add(place, Role::Use);
    if (output == no_output || is_slot(place)) return;
    operands_[index].flags |= Role::Tied;
    operands_[index].value = static_cast<int64_t>(output);
    operands_[output].flags |= Role::Tied;
    operands_[output].value = static_cast<int64_t>(index);
  }

  void add_clobbers() {
    for (const std::string& name : assembly_.clobbers) {
      const auto reg = find_register(name);
      if (!reg) continue;  // "memory", "cc" and the like: every statement is taken to change those.
      Operand clobbered = Operand::reg(*reg);
      clobbered.extra = assembler::no_class;
      add(clobbered, Role::Def | Role::Early | Role::Implicit);
    }
  }

  Selector& selector_;
  Walk& walk_;
  MachineFunction& function_;
  const ir::Function& ir_;
  const ValueId statement_;
  const ir::InlineAssembly& assembly_;
  Diagnostics& diagnostics_;
  std::vector<Operand> operands_;
  std::vector<size_t> outputs_;  ///< For each of the statement's operands, its def in `operands_`.
};

void select_assembly(Selector& selector, Walk& walk, ValueId statement, Diagnostics& diagnostics) {
  AssemblySelector(selector, walk, statement, diagnostics).run();
}

}  // namespace prism::codegen
