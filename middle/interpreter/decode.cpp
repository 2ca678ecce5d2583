// Turns a function into a Routine, when it is first called.
//
// Unoptimized code keeps each variable in a slot. One whose address is only loaded from and stored to, as a whole and
// as one type, can commit no fault of memory, so it becomes a cell; a load of it then mostly needs no step at all.
#include <algorithm>
#include <utility>

#include "middle/interpreter/program.h"
#include "middle/interpreter/routine.h"
#include "middle/interpreter/step_choice.h"

namespace prism::interpreter {
namespace {

using ir::BlockId;
using ir::Opcode;
using ir::SlotId;
using ir::Type;
using ir::ValueId;

constexpr uint32_t no_cell = UINT32_MAX;

bool is_marker(Opcode opcode) {
  return opcode == Opcode::LifetimeStart || opcode == Opcode::LifetimeEnd || opcode == Opcode::Keep ||
         opcode == Opcode::Pause;
}

class Decoder {
 public:
  Decoder(const Unit& unit, const ir::Function& function, Program& program, const Options& options)
      : unit_(unit), function_(function), program_(program), options_(options) {}

  Routine run();

 private:
  struct SlotUse {
    Type type = Type::Void;  ///< Of its accesses.
    bool needs_memory = false;
    uint32_t cell = no_cell;
    uint32_t next_store = 0;  ///< While a block is walked backwards: the place of the next store to it.
  };
  struct ValueUse {
    bool is_used = false;
    bool leaves_block = false;
    uint32_t place = 0, last_place = 0;  ///< Of its definition and its last use, counting instructions.
  };

  void find_uses();
  void note_use(ValueId operand, BlockId block, uint32_t place);
  void note_slot_use(ValueId user, size_t index);
  SlotUse* variable_cell(ValueId access);

  uint32_t take_cells(Type type) { return std::exchange(next_cell_, next_cell_ + cell_count(type)); }
  void add_constant(ValueId value);
  Description describe(ValueId address) const;
  void assign_lasting_cells();
  void assign_block_cells(BlockId block);

  void add(StepKind kind, ValueId instruction, uint32_t result = 0, uint32_t left = 0) {
    routine_.steps.push_back({kind, result, left, 0, 0, instruction});
  }
  void add_moves(uint32_t to, uint32_t from, Type type, ValueId instruction);
  void add_count(ValueId first);
  void add_block(BlockId block);
  void add_instruction(ValueId value);
  void add_variable_access(ValueId access, uint32_t cell);
  void add_call(ValueId call);
  void add_terminator(BlockId block);
  void add_edge(const ir::Edge& edge, ValueId terminator, bool may_fall);
  uint32_t here() const { return static_cast<uint32_t>(routine_.steps.size() - 1); }
  uint32_t target_of(const ir::Edge& edge, ValueId terminator);
  void resolve_targets();

  const Unit& unit_;
  const ir::Function& function_;
  Program& program_;
  const Options& options_;
  Routine routine_;
  IdVector<SlotId, SlotUse> slots_;
  IdVector<ValueId, ValueUse> uses_;
  IdVector<ValueId, ir::VariableId> variable_at_;
  bool returns_twice_ = false;
  bool takes_frame_address_ = false;
  uint32_t frame_address_cell_ = 0;  ///< Points to an object of no size, above the function's variables.
  uint32_t next_cell_ = 0;
  uint32_t unused_cell_ = 0;  ///< Takes the results that nothing has.
  /// Until all steps exist, a target is a number in this table. The blocks come first.
  std::vector<uint32_t> targets_;
  std::vector<size_t> listed_targets_;
};

void Decoder::note_use(ValueId operand, BlockId block, uint32_t place) {
  ValueUse& use = uses_[operand];
  use.is_used = true;
  use.leaves_block |= function_.block_of(operand) != block;
  use.last_place = place;
}

void Decoder::note_slot_use(ValueId user, size_t index) {
  const ir::Instruction& instruction = function_[user];
  const SlotId slot = function_[function_.operands(user)[index]].slot();
  SlotUse& use = slots_[slot];
  if (instruction.is(Opcode::LifetimeStart) || instruction.is(Opcode::LifetimeEnd)) return;
  const bool is_access = index == 0 && (is_load(instruction.opcode) || is_store(instruction.opcode));
  if (!is_access || instruction.has(ir::flag::Volatile) || function_.access_size(user) != function_.slots[slot].size) {
    use.needs_memory = true;
    return;
  }
  const Type type = function_.type_of(is_load(instruction.opcode) ? user : instruction.operands[1]);
  use.needs_memory |= is_wide(type) || (use.type != Type::Void && use.type != type);
  use.type = type;
}

void Decoder::find_uses() {
  slots_.resize(function_.slots.size());
  uses_.resize(function_.value_count());
  uint32_t place = 0;
  for (BlockId block : function_.blocks()) {
    for (ValueId value : function_.instructions(block)) {
      uses_[value].place = ++place;
      returns_twice_ |= function_[value].is(Opcode::Call) && function_[value].has(ir::flag::ReturnsTwice);
      takes_frame_address_ |= function_[value].is(Opcode::FrameAddress);
      const std::span<const ValueId> operands = function_.operands(value);
      for (size_t index = 0; index < operands.size(); ++index) {
        note_use(operands[index], block, place);
        if (function_[operands[index]].is(Opcode::SlotAddress)) note_slot_use(value, index);
      }
    }
    for (const ir::Edge& edge : function_[block].edges) {
      for (ValueId argument : edge.arguments) {
        note_use(argument, block, place);
        if (function_[argument].is(Opcode::SlotAddress)) slots_[function_[argument].slot()].needs_memory = true;
      }
    }
  }
}

/// The slot that a load, a store or a lifetime's marker names, if it has become a cell.
Decoder::SlotUse* Decoder::variable_cell(ValueId access) {
  const ir::Instruction& instruction = function_[access];
  const bool is_marked = instruction.is(Opcode::LifetimeStart) || instruction.is(Opcode::LifetimeEnd);
  if (!is_marked && !is_load(instruction.opcode) && !is_store(instruction.opcode)) return nullptr;
  const ir::Instruction& address = function_[instruction.operands[0]];
  return address.is(Opcode::SlotAddress) && !slots_[address.slot()].needs_memory ? &slots_[address.slot()] : nullptr;
}

Description Decoder::describe(ValueId address) const {
  if (!variable_at_[address]) return {"", {}, "a local object"};
  const ir::DebugVariable& variable = unit_.module->debug.variables[variable_at_[address]];
  return {variable.name, {unit_.sources, variable.location}, "a local object"};
}

void Decoder::add_constant(ValueId value) {
  const ir::Instruction& instruction = function_[value];
  const uint32_t cell = routine_.cell_of[value] = take_cells(instruction.type);
  Value constant;
  if (function_.is_constant(value)) {
    constant = function_.constant_bits(value);
  } else if (instruction.is(Opcode::SymbolAddress)) {
    constant = program_.address_of(unit_, instruction.symbol()) + instruction.symbol_offset();
  } else if (instruction.is(Opcode::Undefined)) {
    constant.undefined = ~Uint128{0};
  } else if (SlotUse& use = slots_[instruction.slot()]; use.needs_memory) {
    const ir::Slot& slot = function_.slots[instruction.slot()];
    routine_.variables.push_back({cell, slot.alignment, slot.size, false, describe(value)});
  } else {
    // The cell of the address holds the variable itself. The one after it stays undefined, for each new lifetime.
    use.cell = cell;
    const uint64_t undefined = low_mask(use.type == Type::Void ? 0 : function_.bits_of(use.type));
    routine_.constants.insert(routine_.constants.end(), 2, Cell{0, undefined});
    ++next_cell_;
    return;
  }
  constant = constant.masked(mask_of_bytes(function_.size_of(instruction.type)));
  routine_.constants.push_back(constant.cell());
  if (is_wide(instruction.type))
    routine_.constants.push_back(Value(constant.bits >> 64, constant.undefined >> 64).cell());
}

void Decoder::assign_lasting_cells() {
  routine_.cell_of.assign(function_.value_count(), no_cell);
  variable_at_.resize(function_.value_count());
  for (const ir::Home& home : function_.homes) variable_at_[function_.resolve(home.address)] = home.variable;

  const ir::Signature& signature = function_.signature;
  const ir::ValueList& parameters = function_[function_.entry()].parameters;
  for (ValueId parameter : parameters) routine_.cell_of[parameter] = take_cells(function_.type_of(parameter));
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const ir::Passing& passing = signature.parameters[index];
    const ValueId parameter = parameters[index + signature.result.is_aggregate()];
    if (passing.is_aggregate())
      routine_.variables.push_back(
          {routine_.cell_of[parameter], passing.alignment, passing.size, true, describe(parameter)});
  }
  routine_.parameter_cells = next_cell_;

  for (ValueId value : function_.values()) {
    if (uses_[value].is_used && function_.is_floating(value)) add_constant(value);
  }
  unused_cell_ = take_cells(Type::I128);
  if (takes_frame_address_) {
    frame_address_cell_ = take_cells(Type::Ptr);
    routine_.variables.insert(routine_.variables.begin(), {frame_address_cell_, 1, 0, false, {"", {}, "a frame"}});
  }
  for (BlockId block : function_.blocks()) {
    for (ValueId parameter : function_[block].parameters) {
      if (block != function_.entry()) routine_.cell_of[parameter] = take_cells(function_.type_of(parameter));
    }
    for (ValueId value : function_.instructions(block)) {
      // After a `longjmp`, the middle of a block runs again.
      const bool lasts = uses_[value].leaves_block || returns_twice_;
      if (!uses_[value].is_used) routine_.cell_of[value] = unused_cell_;
      if (uses_[value].is_used && lasts) routine_.cell_of[value] = take_cells(function_.type_of(value));
    }
  }
}

/// The values that stay within a block share their cells with those of all other blocks.
void Decoder::assign_block_cells(BlockId block) {
  for (ValueId value : function_.reversed(block)) {
    const ValueUse& use = uses_[value];
    SlotUse* variable = variable_cell(value);
    if (variable && !is_load(function_[value].opcode)) variable->next_store = use.place;
    if (routine_.cell_of[value] != no_cell) continue;
    const bool is_variable = variable && function_[value].is(Opcode::Load) &&
                             (variable->next_store < use.place || variable->next_store >= use.last_place);
    routine_.cell_of[value] = is_variable ? variable->cell : take_cells(function_.type_of(value));
  }
}

void Decoder::add_moves(uint32_t to, uint32_t from, Type type, ValueId instruction) {
  for (uint32_t index = 0; index < cell_count(type) && to != from; ++index) {
    add(StepKind::Move, instruction, to + index, from + index);
  }
}

/// Counts up to the next call, which may not return.
void Decoder::add_count(ValueId first) {
  if (!options_.counts_instructions) return;
  uint32_t count = 0;
  for (ValueId value = first; value; value = function_.next(value)) {
    count += !is_marker(function_[value].opcode);
    if (function_[value].is(Opcode::Call)) break;
  }
  add(StepKind::Count, first, 0, count);
}

void Decoder::add_variable_access(ValueId access, uint32_t cell) {
  const ir::Instruction& instruction = function_[access];
  const uint32_t result = routine_.cell_of[access];
  switch (instruction.opcode) {
    case Opcode::LifetimeStart: return add(StepKind::Move, access, cell, cell + 1);
    case Opcode::LifetimeEnd: return;
    case Opcode::Load: return add_moves(result, cell, instruction.type, access);
    case Opcode::LoadSigned8: return add(StepKind::SignExtend8, access, result, cell);
    case Opcode::LoadSigned16: return add(StepKind::SignExtend16, access, result, cell);
    case Opcode::LoadUnsigned8: return add(StepKind::ZeroExtend8, access, result, cell);
    case Opcode::LoadUnsigned16: return add(StepKind::ZeroExtend16, access, result, cell);
    default: return add(StepKind::Move, access, cell, routine_.cell_of[instruction.operands[1]]);
  }
}

void Decoder::add_call(ValueId call) {
  const ir::Signature& signature = function_.signatures[function_[call].signature()];
  const std::span<const ValueId> operands = function_.operands(call);
  const bool is_variadic = signature.is_variadic || function_[call].has(ir::flag::AppendsVaPack);
  routine_.steps.push_back({StepKind::Call, routine_.cell_of[call], routine_.cell_of[operands[0]],
                            static_cast<uint32_t>(routine_.lists.size()),
                            is_variadic ? variadic_call : program_.shape_of(signature), call});
  for (ValueId argument : operands.subspan(1)) {
    for (uint32_t index = 0; index < cell_count(function_.type_of(argument)); ++index) {
      routine_.lists.push_back(routine_.cell_of[argument] + index);
    }
  }
  add_count(function_.next(call));
}

void Decoder::add_instruction(ValueId value) {
  const ir::Instruction& instruction = function_[value];
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Keep || opcode == Opcode::Pause || opcode == Opcode::Prefetch || opcode == Opcode::Fence)
    return;
  if (const SlotUse* variable = variable_cell(value)) return add_variable_access(value, variable->cell);
  if (opcode == Opcode::Call) return add_call(value);
  if (opcode == Opcode::FrameAddress) return add_moves(routine_.cell_of[value], frame_address_cell_, Type::Ptr, value);
  const std::span<const ValueId> operands = function_.operands(value);
  // An operation of one operand has it on both sides.
  const auto cell = [&](size_t index) {
    return operands.empty() ? unused_cell_ : routine_.cell_of[operands[std::min(index, operands.size() - 1)]];
  };
  Step step{StepKind::General, routine_.cell_of[value], cell(0), cell(1), cell(2), value};
  const bool is_traced =
      options_.traces_volatile && (is_load(opcode) || is_store(opcode)) && instruction.has(ir::flag::Volatile);
  if (!is_traced) choose_step(function_, step);
  routine_.steps.push_back(step);
}

/// All arguments are read before any parameter is written, so one that is itself a parameter is saved first.
void Decoder::add_edge(const ir::Edge& edge, ValueId terminator, bool may_fall) {
  const ir::ValueList& parameters = function_[edge.target].parameters;
  SmallVector<uint32_t, 8> cells;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ValueId argument = edge.arguments[index];
    cells.push_back(routine_.cell_of[argument]);
    const bool is_overwritten = function_[argument].is(Opcode::Parameter) &&
                                function_.block_of(argument) == edge.target &&
                                cells.back() < routine_.cell_of[parameters[index]];
    if (!is_overwritten) continue;
    cells.back() = take_cells(function_.type_of(argument));
    add_moves(cells.back(), routine_.cell_of[argument], function_.type_of(argument), terminator);
  }
  for (size_t index = 0; index < parameters.size(); ++index) {
    add_moves(routine_.cell_of[parameters[index]], cells[index], function_.type_of(parameters[index]), terminator);
  }
  if (may_fall && function_.next_block(function_.block_of(terminator)) == edge.target) return;
  routine_.steps.push_back({StepKind::Jump, 0, 0, edge.target.index, 0, terminator});
}

uint32_t Decoder::target_of(const ir::Edge& edge, ValueId terminator) {
  if (edge.arguments.empty()) return edge.target.index;
  targets_.push_back(here());
  add_edge(edge, terminator, false);
  return static_cast<uint32_t>(targets_.size() - 1);
}

void Decoder::add_terminator(BlockId block) {
  const ValueId value = function_.terminator(block);
  const Opcode opcode = function_[value].opcode;
  const auto& edges = function_[block].edges;
  if (opcode == Opcode::Jump || opcode == Opcode::AssemblyJump) return add_edge(edges[0], value, true);
  const std::span<const ValueId> operands = function_.operands(value);
  add(opcode == Opcode::Branch   ? StepKind::Branch
      : opcode == Opcode::Return ? StepKind::Return
                                 : StepKind::General,
      value, 0, operands.empty() ? unused_cell_ : routine_.cell_of[operands[0]]);
  const uint32_t step = here();
  if (opcode == Opcode::Branch) {
    const uint32_t if_true = target_of(edges[0], value), if_false = target_of(edges[1], value);
    routine_.steps[step].right = if_true;
    routine_.steps[step].third = if_false;
  } else if (opcode == Opcode::Switch) {
    routine_.steps[step].right = static_cast<uint32_t>(routine_.lists.size());
    for (const ir::Edge& edge : edges) {
      listed_targets_.push_back(routine_.lists.size());
      routine_.lists.push_back(target_of(edge, value));
    }
  }
}

void Decoder::add_block(BlockId block) {
  targets_[block.index] = here();
  if (const SymbolId label = function_[block].label) routine_.labels[program_.address_of(unit_, label).bits] = here();
  assign_block_cells(block);
  add_count(function_[block].first);
  for (ValueId value : function_.instructions(block)) {
    value == function_.terminator(block) ? add_terminator(block) : add_instruction(value);
  }
}

void Decoder::resolve_targets() {
  for (Step& step : routine_.steps) {
    if (step.kind == StepKind::Jump || step.kind == StepKind::Branch) step.right = targets_[step.right];
    if (step.kind == StepKind::Branch) step.third = targets_[step.third];
  }
  for (size_t index : listed_targets_) routine_.lists[index] = targets_[routine_.lists[index]];
}

Routine Decoder::run() {
  routine_.unit = &unit_;
  routine_.function = &function_;
  routine_.name = unit_.module->symbols[function_.symbol].name;
  routine_.shape = function_.signature.is_variadic ? variadic_callee : program_.shape_of(function_.signature);
  find_uses();
  assign_lasting_cells();
  targets_.resize(function_.block_count());
  add(StepKind::General, function_[function_.entry()].first);
  const uint32_t lasting_cells = next_cell_;
  for (BlockId block : function_.blocks()) {
    next_cell_ = lasting_cells;
    add_block(block);
    routine_.frame_cells = std::max(routine_.frame_cells, next_cell_);
  }
  resolve_targets();
  return std::move(routine_);
}

}  // namespace

Routine decode(const Unit& unit, const ir::Function& function, Program& program, const Options& options) {
  return Decoder(unit, function, program, options).run();
}

}  // namespace prism::interpreter
