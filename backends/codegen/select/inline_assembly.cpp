// The allocator knows nothing of register pairs or of a register stack, so both are settled here, with physical
// registers. An operand of several words gets the first run of registers that the statement leaves free. Stacked
// inputs are pushed before the statement, deepest first; afterwards the outputs are popped, and then the inputs that
// the statement has not used up.
#include "backends/codegen/select/inline_assembly.h"

#include <algorithm>

#include "backends/codegen/assembly/constraints.h"
#include "backends/codegen/assembly/register_names.h"
#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/select/walk.h"
#include "middle/ir/constraint_codes.h"
#include "support/text.h"

namespace prism::codegen {

class AssemblySelector {
 public:
  AssemblySelector(Selector& selector, Walk& walk, ValueId statement)
      : selector_(selector),
        walk_(walk),
        function_(selector.function()),
        target_(function_.target),
        ir_(function_.source),
        statement_(statement),
        assembly_(ir_.assemblies[ir_[statement].assembly()]),
        dialect_(target_.make_dialect()),
        operands_(2 * assembly_.operands.size()),
        results_(assembly_.operands.size()) {}

  void run() {
    gather_wholes();
    read_clobbers();
    for (Whole& whole : wholes_) take_named_registers(whole);
    for (Whole& whole : wholes_) take_other_registers(whole);

    for (unsigned label = 1; label <= assembly_.labels.size(); ++label) operands_.push_back(selector_.edge(label));
    for (const Whole& whole : wholes_) add(whole);
    for (RegisterId reg : clobbered_ - target_.registers.stacked) {
      operands_.push_back(with_role(Operand::reg(reg), assembler::no_class, Role::Def | Role::Early | Role::Implicit));
    }
    if (operands_.size() > UINT8_MAX) fail("too many operands and clobbers in 'asm'");

    emit_copies();
    Instruction& instruction = selector_.emit(Generic::Assembly);
    for (const Operand& operand : operands_) function_.add_operand(instruction, operand);
    pop_stack();
    for (ValueId result : ir_.results(statement_)) walk_.take_result(result, results_[ir_[result].detail]);
  }

 private:
  using Part = ir::InlineAssembly::Operand;

  /// An operand as the source has it. The legalizer may have split it into parts, the least significant first.
  struct Whole {
    size_t first = 0;
    SmallVector<ValueId, 2> values;  ///< One for each part; none for an output that is only written.
    std::string_view code;
    std::optional<size_t> matched;  ///< The output whose registers an input shares.
    RegisterConstraint allowed;
    SmallVector<RegisterId, 2> registers;  ///< If they are fixed: in the order of the parts in memory.
    bool is_in_registers = false;
    bool is_output = false;
    bool is_early = false;
    bool is_read = false;  ///< Of an output too, under `+` or if an input matches it.
  };

  struct Copy {
    Operand to, from;
  };

  template <class... Parts>
  [[noreturn]] void fail(const Parts&... parts) const {
    throw CodeError{ir_.position_of(statement_).location, concat(parts...)};
  }

  static Operand with_role(Operand operand, RegisterClassId register_class, uint8_t role) {
    if (is_slot(operand)) return operand;
    operand.extra = register_class;
    operand.flags = role;
    return operand;
  }

  void gather_wholes() {
    auto value = ir_.operands(statement_).begin();
    for (size_t index = 0; index < assembly_.operands.size(); ++index) {
      const Part& part = assembly_.operands[index];
      if (!part.is_high_half) wholes_.push_back(describe(part, index));
      wholes_.back().values.push_back(part.has_value() ? *value++ : ValueId());
    }
    for (Whole& whole : wholes_) {
      if (whole.matched) wholes_[*whole.matched].is_read = true;
      if (!whole.is_in_registers || whole.matched) continue;
      const Type part = assembly_.operands[whole.first].type;
      const Type type = whole.values.size() == 1 ? part
                        : ir::is_float(part)     ? Type::DoubleDouble
                                                 : ir::integer_type(whole.values.size() * ir_.size_of(part));
      // A float that has no registers has become an integer since its code was chosen.
      whole.allowed = registers_for(target_, *dialect_, whole.code, type).value_or(RegisterConstraint());
    }
  }

  static Whole describe(const Part& part, size_t index) {
    const std::string_view constraint = part.constraint;
    Whole whole{.first = index,
                .code = constraint.substr(std::min(constraint.find_first_not_of("=+&"), constraint.size()))};
    if (!whole.code.empty() && whole.code[0] >= '0' && whole.code[0] <= '9')
      whole.matched = std::stoul(std::string(whole.code));
    whole.is_in_registers = !part.is_memory && !part.is_constant;
    whole.is_output = part.is_output;
    whole.is_early = constraint.find('&') != std::string_view::npos;
    whole.is_read = part.has_value();
    return whole;
  }

  // Physical registers.

  RegisterId named_register(std::string_view name) const {
    const std::optional<RegisterId> reg = find_register(target_, name);
    if (!reg) fail("unknown register name '", name, "' in 'asm'");
    return *reg;
  }

  void forbid_frame_pointer(RegisterId reg) const {
    if (function_.frame.has_frame_pointer && reg == target_.registers.frame_pointer && !is_blank(assembly_.text)) {
      fail("'", function_.set.register_name(reg), "' cannot be used in 'asm' here, as it is the frame pointer");
    }
  }

  void clobber_callee_saved() {
    const Registers& registers = target_.registers;
    for (RegisterId reg : registers.allocation_order) {
      if (registers.callee_saved.contains(reg)) clobbered_.insert(reg);
    }
  }

  void read_clobbers() {
    for (const std::string& name : assembly_.clobbers) {
      if (name == "memory" || name.empty() || dialect_->is_state_name(name)) continue;
      if (name == ir::callee_saved_clobber) {
        clobber_callee_saved();
        continue;
      }
      const RegisterId reg = named_register(name);
      forbid_frame_pointer(reg);
      if (reg != target_.registers.stack_pointer) clobbered_.insert(reg);
    }
    clobbered_units_ = function_.set.units(clobbered_ - target_.registers.stacked);
  }

  bool is_stacked(const Whole& whole) const {
    return whole.allowed.fixed && target_.registers.stacked.contains(*whole.allowed.fixed);
  }

  void occupy(Whole& whole, RegisterId first, std::optional<RegisterId> second = {}) {
    for (unsigned index = 0; index < whole.values.size(); ++index) {
      const RegisterId reg = index == 1 && second ? *second : first + index;
      if (reg >= function_.set.registers.size()) fail("an operand of 'asm' needs more registers than follow its own");
      whole.registers.push_back(reg);
      const RegisterSet units = function_.set.units(reg);
      if (units.intersects(clobbered_units_)) {
        fail("'", function_.set.register_name(reg), "' is both an operand of 'asm' and in its clobber list");
      }
      if (whole.is_output && units.intersects(written_units_)) {
        fail("two outputs of 'asm' are in '", function_.set.register_name(reg), "'");
      }
      if (whole.is_output) written_units_ |= units;
      if (whole.is_read || whole.is_early) read_units_ |= units;
    }
  }

  void check_variable_registers(const Whole& whole, std::string_view name) const {
    const unsigned first = function_.set.registers[whole.registers[0]].encoding;
    for (RegisterId reg : whole.registers) {
      // The numbers start again where the registers of another kind begin.
      if (!dialect_->can_hold_variable(reg) || function_.set.registers[reg].encoding < first)
        fail("an operand of 'asm' cannot be in '", name, "' on this target");
    }
  }

  void take_named_registers(Whole& whole) {
    if (!whole.is_in_registers) return;
    const std::string& name = assembly_.operands[whole.first].fixed_register;
    // An output and its matching input may be one register variable, or only the input may be one.
    Whole& owner = whole.matched ? wholes_[*whole.matched] : whole;
    if (!owner.registers.empty()) return;
    if (!name.empty()) {
      owner.allowed.fixed = named_register(name);
      owner.allowed.is_any_stacked = false;
      occupy(owner, *owner.allowed.fixed);
      check_variable_registers(owner, name);
    } else if (whole.allowed.fixed && !whole.allowed.is_any_stacked) {
      if (whole.values.size() > 1 && !whole.allowed.second && !dialect_->pairs_are_aligned) {
        fail("impossible constraint '", whole.code, "' in 'asm': the operand needs more than one register");
      }
      forbid_frame_pointer(*whole.allowed.fixed);
      occupy(whole, *whole.allowed.fixed, whole.allowed.second);
    }
  }

  void take_other_registers(Whole& whole) {
    if (!whole.is_in_registers || whole.matched || !whole.registers.empty()) return;
    if (whole.allowed.is_any_stacked) {
      RegisterId reg = target_.registers.stacked.first();
      while (reg < function_.set.registers.size() &&
             function_.set.units(reg).intersects(whole.is_output ? written_units_ : read_units_))
        ++reg;
      occupy(whole, reg);
    } else if (whole.values.size() > 1 && dialect_->pairs_are_aligned && !is_blank(assembly_.text)) {
      occupy(whole, find_run(whole));
    }
  }

  RegisterId find_run(const Whole& whole) const {
    const Registers& registers = target_.registers;
    RegisterSet busy = clobbered_units_ | function_.set.units(function_.frame.fixed);
    if (function_.frame.has_frame_pointer) busy |= function_.set.units(registers.frame_pointer);
    if (whole.is_output) busy |= written_units_;
    if (whole.is_read || whole.is_early) busy |= read_units_;

    const RegisterClassId register_class = whole.allowed.register_class != assembler::no_class
                                               ? whole.allowed.register_class
                                               : registers.class_for(assembly_.operands[whole.first].type);
    RegisterSet free;
    for (RegisterId reg : registers.allocation_order) {
      if (function_.set.members(register_class).contains(reg) && !function_.set.units(reg).intersects(busy))
        free.insert(reg);
    }
    for (const bool wants_even : {true, false}) {
      for (RegisterId reg : registers.allocation_order) {
        if (wants_even && function_.set.registers[reg].encoding % 2 != 0) continue;
        if ((RegisterSet::range(reg, reg + whole.values.size() - 1) - free).empty()) return reg;
      }
    }
    fail("'asm' needs more registers than there are");
  }

  // The instruction's operands.

  void add(const Whole& whole) {
    const Part& first = assembly_.operands[whole.first];
    if (first.is_constant) {
      operands_[2 * whole.first + 1] =
          first.symbol ? Operand::symbol(first.symbol, first.number) : Operand::immediate(first.number);
    } else if (first.is_memory) {
      add_memory(whole);
    } else {
      for (size_t part = 0; part < whole.values.size(); ++part) add_register(whole, part);
    }
  }

  void add_memory(const Whole& whole) {
    const uint32_t size = assembly_.operands[whole.first].size;
    BaseAndOffset address = selector_.split_offset(whole.values[0]);
    const ir::Instruction& base = ir_[address.base];
    Operand& place = operands_[2 * whole.first];
    Operand& displacement = operands_[2 * whole.first + 1];
    if (base.is(ir::Opcode::SymbolAddress) && base.symbol_facts().tls_model == ir::TlsModel::None &&
        dialect_->reaches_directly(base.symbol_facts())) {
      displacement = Operand::symbol(base.symbol(), base.symbol_offset() + address.offset);
      return;
    }
    if (base.is(ir::Opcode::SlotAddress) && dialect_->addresses_slots) {
      place = slot_operand(base.slot());
    } else {
      if (!dialect_->takes_offset(whole.code, address.offset, size)) address = {whole.values[0]};
      const auto bases = registers_for(target_, *dialect_, "p", ir_.word_type());
      place = with_role(shared_use(address.base), bases->register_class, Role::Use);
    }
    displacement = Operand::immediate(address.offset);
  }

  /// Operands with one value have one register, as "=m"(x) and "m"(x) often do.
  Operand shared_use(ValueId value) {
    const auto found = std::ranges::find(used_, value, &std::pair<ValueId, Operand>::first);
    return found != used_.end() ? found->second : used_.emplace_back(value, selector_.use(value)).second;
  }

  void add_register(const Whole& whole, size_t part) {
    const size_t index = whole.first + part;
    const Type type = assembly_.operands[index].type;
    const ValueId input = whole.values[part];
    if (whole.matched) return tie(index * 2, wholes_[*whole.matched].first + part, input);

    Operand place;
    if (!whole.registers.empty()) {
      const bool is_reversed = target_.facts.is_big_endian() && ir::is_integer(type);
      place = Operand::reg(whole.registers[is_reversed ? whole.registers.size() - 1 - part : part]);
    } else if (whole.is_output || whole.allowed.register_class != target_.registers.class_for(type)) {
      place = selector_.temporary(type);
    } else {
      place = shared_use(input);
    }
    const RegisterClassId register_class = place.is_register() ? assembler::no_class : class_for(whole, place);
    const uint8_t role = !whole.is_output ? Role::Use : Role::Def | (whole.is_early ? Role::Early : 0);
    operands_[2 * index] = with_role(place, register_class, role);
    if (is_slot(place)) operands_[2 * index + 1] = Operand::immediate(0);
    results_[index] = place;

    if (whole.is_output && input) {
      operands_.emplace_back();
      tie(operands_.size() - 1, index, input);
    } else if (input && !same_place(place, shared_use(input))) {
      copies_.push_back({place, shared_use(input)});
    }
  }

  /// A statement with no text may ask for any registers, and gets those that suit the value.
  RegisterClassId class_for(const Whole& whole, const Operand& place) const {
    const RegisterClassId wanted = whole.allowed.register_class;
    if (wanted == assembler::no_class || is_slot(place)) return wanted;
    const RegisterClassId own = function_.virtuals[VirtualId(place.id)].register_class;
    if (function_.set.members(wanted).intersects(function_.set.members(own))) return wanted;
    if (is_blank(assembly_.text)) return assembler::no_class;
    fail("impossible constraint '", whole.code, "' in 'asm': its registers cannot hold the operand's type");
  }

  /// Makes the instruction's operand at `position` the old value of the output number `output`.
  void tie(size_t position, size_t output, ValueId input) {
    Operand& def = operands_[2 * output];
    copies_.push_back({results_[output], shared_use(input)});
    if (is_slot(def)) return;
    if (def.flags & Role::Tied) fail("two inputs of 'asm' match one output");
    Operand& use = operands_[position] = with_role(results_[output], def.extra, Role::Use | Role::Tied);
    use.value = static_cast<int64_t>(2 * output);
    def.flags |= Role::Tied;
    def.value = static_cast<int64_t>(position);
  }

  // The code around it.

  /// A physical register is filled as late as can be. The scratch registers are last, since any copy may need them.
  void emit_copies() {
    const auto rank = [&](const Copy& copy) {
      if (!copy.to.is_register()) return 0;
      if (std::ranges::count(target_.registers.allocation_order, copy.to.register_id()) != 0) return 1;
      return 2 + static_cast<int>(assembler::max_registers - copy.to.id);
    };
    std::ranges::stable_sort(copies_, {}, rank);
    for (const Copy& copy : copies_) selector_.copy(copy.to, copy.from);
  }

  void pop_stack() {
    RegisterSet outputs, kept;
    for (const Whole& whole : wholes_) {
      if (!is_stacked(whole)) continue;
      if (whole.is_output || !clobbered_.contains(whole.registers[0]))
        (whole.is_output ? outputs : kept).insert(whole.registers[0]);
    }
    for (RegisterId reg : outputs) {
      const auto whole = std::ranges::find_if(
          wholes_, [&](const Whole& each) { return each.is_output && is_stacked(each) && each.registers[0] == reg; });
      results_[whole->first] = selector_.temporary(assembly_.operands[whole->first].type);
      selector_.copy(results_[whole->first], Operand::reg(reg));
    }
    for (RegisterId reg : kept) selector_.copy(selector_.temporary(Type::F80), Operand::reg(reg));
  }

  Selector& selector_;
  Walk& walk_;
  MachineFunction& function_;
  const Target& target_;
  const ir::Function& ir_;
  const ValueId statement_;
  const ir::InlineAssembly& assembly_;
  const std::unique_ptr<Dialect> dialect_;

  std::vector<Whole> wholes_;
  RegisterSet clobbered_;
  RegisterSet clobbered_units_, read_units_, written_units_;  ///< Of the physical registers that are taken so far.
  std::vector<Operand> operands_;
  std::vector<Operand> results_;  ///< For each part of an output: where it is after the statement.
  std::vector<Copy> copies_;
  std::vector<std::pair<ValueId, Operand>> used_;
};

void select_assembly(Selector& selector, Walk& walk, ValueId statement) {
  AssemblySelector(selector, walk, statement).run();
}

}  // namespace prism::codegen
