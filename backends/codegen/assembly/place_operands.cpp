// Each statement is replaced with one whose operands need no more thought. On a 32-bit target,
//
//     x = asm "..." "=r"(f64), "im"(y), "Ir"(3)
//
// becomes
//
//     store slot, y
//     bits = asm "..." "=r"(i64), "m"(slot), constant 3
//     x = bitcast bits
#include "backends/codegen/assembly/place_operands.h"

#include <algorithm>

#include "backends/codegen/assembly/constraints.h"
#include "backends/codegen/assembly/register_names.h"
#include "backends/codegen/assembly/statement.h"
#include "middle/ir/rewriter.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using AssemblyOperand = ir::InlineAssembly::Operand;
using ir::Opcode;
using Kind = Placement::Kind;

/// Looks through casts and constant offsets, which nothing has folded at -O0.
KnownValue known_value(const ir::Function& function, ValueId value) {
  uint64_t offset = 0;
  for (;;) {
    const ir::Instruction& instruction = function[function.resolve(value)];
    switch (instruction.opcode) {
      case Opcode::Constant: return {true, {}, static_cast<int64_t>(offset + instruction.constant())};
      case Opcode::SymbolAddress:
        if (instruction.symbol_facts().tls_model != ir::TlsModel::None) return {};
        return {true, instruction.symbol(), static_cast<int64_t>(offset + instruction.symbol_offset())};
      case Opcode::Add:
      case Opcode::Subtract:
      case Opcode::PointerAdd: {
        const std::optional<int64_t> step = function.as_constant(function.resolve(instruction.operands[1]));
        if (!step) return {};
        offset += instruction.is(Opcode::Subtract) ? -static_cast<uint64_t>(*step) : static_cast<uint64_t>(*step);
        break;
      }
      case Opcode::PointerToInteger:
      case Opcode::IntegerToPointer: break;
      default: return {};
    }
    value = instruction.operands[0];
  }
}

class OperandPlacer : private ir::Rewriter {
 public:
  OperandPlacer(ir::Function& function, const Target& target, const Dialect& dialect, ValueId old)
      : Rewriter(function),
        target_(target),
        dialect_(dialect),
        old_(old),
        location_(function.position_of(old).location),
        written_(function.assemblies[function[old].assembly()]),
        placed_(written_) {}

  void run() {
    read_values();
    placements_ = choose_placements(target_, dialect_, written_, known_, location_);
    if (dialect_.addresses_slots) relieve_registers();

    insert_before(old_);
    for (size_t index = 0; index < placements_.size(); ++index) place(index);
    ir::ValueList values;
    for (size_t index = 0; index < placements_.size(); ++index) {
      if (placed_.operands[index].has_value()) values.push_back(values_[index]);
    }
    ir::Instruction instruction = function_[old_];
    instruction.set_data(function_.assemblies.add(placed_));
    forward_results(add_listed(instruction, as_span(values)));
    remove(old_);
  }

 private:
  void read_values() {
    auto next = function_.operands(old_).begin();
    for (const AssemblyOperand& operand : written_.operands) {
      const ValueId value = values_.emplace_back(operand.has_value() ? function_.resolve(*next++) : ValueId());
      KnownValue known = operand.is_output || operand.is_memory ? KnownValue() : known_value(function_, value);
      if (known.is_known && operand.size != 0 && operand.size < 8)
        known.number = sign_extend(known.number, 8 * operand.size);
      known_.push_back(known);
    }
  }

  bool is_matched(size_t output) const {
    return std::ranges::any_of(
        placements_, [&](const Placement& each) { return each.kind == Kind::Matching && each.output == output; });
  }

  /// How many integer registers the operand needs while the inputs are read, and while the outputs are written.
  std::pair<int, int> demand_of(size_t index) const {
    const AssemblyOperand& operand = written_.operands[index];
    const Placement& placement = placements_[index];
    if (placement.kind == Kind::Memory) {
      const int count = operand.is_memory && !function_.is_floating(values_[index]) ? 1 : 0;
      return {count, 0};
    }
    if (placement.kind == Kind::Constant || !ir::is_integer(placement.type)) return {0, 0};
    const auto count = static_cast<int>(std::max(function_.size_of(placement.type) / target_.facts.pointer_size, 1U));
    return {operand.has_value() || placement.is_early || is_matched(index) ? count : 0, operand.is_output ? count : 0};
  }

  /// Moves operands that allow it to memory, last first, until the registers suffice.
  void relieve_registers() {
    const Registers& registers = target_.registers;
    RegisterSet free;
    for (RegisterId reg : registers.allocation_order) free.insert(reg);
    free &= target_.machine().instructions.members(registers.class_for(Type::I32));
    free -= fixed_registers(target_, function_) | RegisterSet{registers.frame_pointer};
    for (const std::string& name : written_.clobbers) {
      if (const std::optional<RegisterId> reg = find_register(target_, name)) free.erase(*reg);
    }
    int reading = 0, writing = 0;
    for (size_t index = 0; index < placements_.size(); ++index) {
      reading += demand_of(index).first;
      writing += demand_of(index).second;
    }
    for (size_t index = placements_.size();
         index-- > 0 && std::max(reading, writing) > static_cast<int>(free.size());) {
      Placement& placement = placements_[index];
      if (placement.memory_code.empty() || is_matched(index)) continue;
      reading -= demand_of(index).first;
      writing -= demand_of(index).second;
      placement = {Kind::Memory, placement.memory_code};
    }
  }

  /// Floats keep their value, and all else its bits.
  ValueId as_type(ValueId value, Type type) {
    const Type own = function_.type_of(value);
    const auto bits_of = [&](Type whole) { return ir::integer_type(function_.size_of(whole)); };
    if (own == type) return value;
    if (ir::is_float(own) && ir::is_float(type)) return convert(Opcode::FloatConvert, type, value);
    if ((own == Type::F80 || type == Type::F80) && own != Type::Ptr) {
      throw CodeError{location_, "an operand of 'asm' has a type that its register cannot hold"};
    }
    if (own == Type::V128 || type == Type::V128) {
      const ir::Access access{function_.size_of(Type::V128)};
      const ValueId memory = add_slot(access.alignment, access.alignment);
      store(memory, value, access);
      return load(type, memory, access);
    }
    if (!ir::is_integer(own))
      value = convert(own == Type::Ptr ? Opcode::PointerToInteger : Opcode::Bitcast, bits_of(own), value);
    value = resize(value, bits_of(type), false);
    return ir::is_integer(type) ? value
                                : convert(type == Type::Ptr ? Opcode::IntegerToPointer : Opcode::Bitcast, type, value);
  }

  /// In memory, where it is the alignment too. An integer may be narrower than its type.
  uint32_t size_of_operand(size_t index) const {
    const AssemblyOperand& operand = written_.operands[index];
    const uint32_t whole = function_.size_of(operand.type);
    return ir::is_integer(operand.type) && std::has_single_bit(operand.size) ? std::min(operand.size, whole)
                                                                             : std::bit_ceil(whole);
  }

  void store_operand(ValueId address, size_t index) {
    const ValueId value = values_[index];
    const uint32_t size = size_of_operand(index);
    if (ir::is_integer(function_.type_of(value))) {
      store_integer(size, address, value, {size});
    } else {
      store(address, value, {size});
    }
  }

  void put_in_memory(size_t index, ValueId address) {
    if (values_[index]) store_operand(address, index);
    values_[index] = address;
    placed_.operands[index].is_memory = true;
    placed_.operands[index].type = Type::Ptr;
  }

  void put_in_register(size_t index, Type type) {
    AssemblyOperand& operand = placed_.operands[index];
    const auto fits_word = [&](Type each) {
      return (ir::is_integer(each) || each == Type::Ptr) && function_.size_of(each) <= target_.facts.pointer_size;
    };
    if (fits_word(type) && fits_word(operand.type)) return;
    if (values_[index]) values_[index] = as_type(values_[index], type);
    operand.type = type;
  }

  void place(size_t index) {
    AssemblyOperand& operand = placed_.operands[index];
    const Placement& placement = placements_[index];
    std::string code = placement.code;
    switch (placement.kind) {
      case Kind::Constant:
        operand.is_constant = true;
        operand.symbol = known_[index].symbol;
        operand.number = known_[index].number;
        break;
      case Kind::Flag: {
        const std::string reading = dialect_.read_flag(code, index);
        if (reading.empty()) throw CodeError{location_, concat("unknown flag output '", operand.constraint, "'")};
        if (!placed_.labels.empty()) throw CodeError{location_, "an 'asm goto' cannot have a flag output"};
        prism::append(placed_.text, "\n\t", reading);
        code = dialect_.flag_constraint;
        operand.type = placement.type;
        break;
      }
      case Kind::Register: put_in_register(index, placement.type); break;
      case Kind::Matching:
        if (placed_.operands[placement.output].is_memory) {
          put_in_memory(index, values_[placement.output]);
          code = placements_[placement.output].code;
        } else {
          put_in_register(index, placed_.operands[placement.output].type);
          code = concat(placement.output);
        }
        break;
      case Kind::Memory:
        if (operand.is_memory) break;
        put_in_memory(index, add_slot(size_of_operand(index), size_of_operand(index)));
        break;
    }
    const std::string_view use = !operand.is_output ? "" : operand.constraint.starts_with('+') ? "+" : "=";
    operand.constraint = concat(use, placement.is_early ? "&" : "", code);
  }

  void forward_results(ValueId statement) {
    SmallVector<std::pair<ValueId, ValueId>, 4> results;
    for (ValueId old : function_.results(old_)) {
      const unsigned index = function_[old].detail;
      const AssemblyOperand& operand = placed_.operands[index];
      results.emplace_back(old, operand.is_memory ? ValueId() : result(operand.type, statement, index));
    }
    for (auto [old, made] : results) {
      const unsigned index = function_[old].detail;
      const Type type = function_.type_of(old);
      const uint32_t size = size_of_operand(index);
      const ir::Access access{size};
      replace(old, made                   ? as_type(made, type)
                   : ir::is_integer(type) ? load_integer(size, false, values_[index], access)
                                          : load(type, values_[index], access));
    }
  }

  const Target& target_;
  const Dialect& dialect_;
  const ValueId old_;
  const SourceLocation location_;
  const ir::InlineAssembly written_;
  ir::InlineAssembly placed_;
  // For each operand.
  std::vector<ValueId> values_;
  std::vector<KnownValue> known_;
  std::vector<Placement> placements_;
};

}  // namespace

void place_operands(ir::Function& function, const Target& target) {
  if (function.assemblies.size() == 0) return;
  std::vector<ValueId> statements;
  for (ir::BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      if (function[value].is(Opcode::Assembly)) statements.push_back(value);
    }
  }
  const std::unique_ptr<Dialect> dialect = target.make_dialect();
  for (ValueId statement : statements) OperandPlacer(function, target, *dialect, statement).run();
  ir::Rewriter(function).resolve_all();
}

}  // namespace prism::codegen
