#include "backends/codegen/select/selector.h"

#include <algorithm>

#include "backends/codegen/select/walk.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

/// A builder needs a list from the start; the walk gives it the real ones.
std::vector<Instruction>& entry_list(MachineFunction& function) {
  return function.blocks[function.add_block(1, 0)].instructions;
}

}  // namespace

Selector::Selector(MachineFunction& function)
    : MachineBuilder(function, entry_list(function)),
      ir(function.source),
      target(function.target),
      walk_(std::make_unique<Walk>(*this)) {}

Selector::~Selector() = default;

void Selector::run() { walk_->run(); }

bool Selector::can_fold(ValueId value) const { return walk_->can_fold(value); }

BaseAndOffset Selector::split_offset(ValueId value) const {
  constexpr unsigned longest_chain = 8;
  BaseAndOffset sum{value};
  for (unsigned step = 0; step < longest_chain && node(sum.base).is(ir::Opcode::Add); ++step) {
    const auto& [left, right, _] = node(sum.base).operands;
    const auto addend = ir.as_constant(right);
    if (!addend || !fits_signed(*addend, 32) || !fits_signed(sum.offset + *addend, 32)) break;
    sum = {left, sum.offset + *addend};
  }
  return sum;
}

Operand Selector::use(ValueId value) { return walk_->use(value); }

Operand Selector::claim(ir::Opcode opcode, ValueId left, ValueId right, ValueId folded) {
  return walk_->claim(opcode, left, right, folded);
}

Operand Selector::on_entry(RegisterId reg) {
  for (const auto& [asked, place] : entry_values_) {
    if (asked == reg) return place;
  }
  return entry_values_.emplace_back(reg, temporary(ir.word_type())).second;
}

Operand Selector::temporary(Type type) { return walk_->temporary(type); }

Operand Selector::temporary_of_class(RegisterClassId register_class) {
  // Nothing says what it will hold, so it is copied and spilled as the widest type that such a register takes.
  const RegisterSet members = function_.set.members(register_class);
  for (Type type : {ir.word_type(), Type::V128, Type::F128, Type::F64, Type::F32}) {
    const RegisterClassId usual = target.registers.class_for(type);
    if (usual != assembler::no_class && function_.set.members(usual).intersects(members)) {
      return function_.add_virtual(type, usual);
    }
  }
  return function_.add_virtual(ir.word_type(), register_class);
}

Operand Selector::edge(unsigned index) { return block_operand(walk_->edge(index)); }

Operand Selector::jump_table() {
  JumpTable table{function_.chunk.new_label()};
  for (const ir::SwitchCase& entry : ir.switches[node(walk_->root()).cases()]) {
    table.targets.insert(table.targets.end(), entry.high - entry.low + 1, walk_->edge(entry.edge));
  }
  return Operand::label(function_.jump_tables.emplace_back(std::move(table)).label);
}

Operand Selector::pooled(ValueId constant) {
  return pooled(ir.constant_bits(constant), std::bit_ceil(ir.size_of(type_of(constant))));
}

Operand Selector::pooled(Uint128 bits, unsigned size) { return Operand::label(walk_->pooled(bits, size)); }

Operand Selector::build_into(Operand result, RowId row, Operands inputs) {
  OperandList operands;
  bool has_def = false;
  auto input = inputs.begin();
  for (const assembler::OperandInfo& info : function_.set.operands(row)) {
    if (!info.is_def()) {
      if (input != inputs.end()) operands.add(*input++);
    } else if (std::exchange(has_def, true)) {
      operands.add(temporary_of_class(info.register_class));
    } else {
      if (result.is_none()) result = temporary_of_class(info.register_class);
      operands.add(result);
    }
  }
  if (input != inputs.end()) internal_error(concat("too many operands for ", function_.set.row_name(row)));
  emit(row, operands);
  return result;
}

void Selector::copy(Operand to, Operand from) {
  const Type to_type = walk_->type_of(to), from_type = walk_->type_of(from);
  const Type type = to_type == Type::Void     ? from_type
                    : from_type == Type::Void ? to_type
                                              : std::min(to_type, from_type);
  emit_copy(to, from, type == Type::Void ? ir.word_type() : type);
}

void Selector::fail_to_select(ValueId value) const {
  std::string shape = concat("(", name_of(node(value).opcode), ":", name_of(type_of(value)));
  for (ValueId operand : ir.operands(value))
    prism::append(shape, " ", name_of(node(operand).opcode), ":", name_of(type_of(operand)));
  internal_error(concat("no selection rule matches ", shape, ")"));
}

}  // namespace prism::codegen
