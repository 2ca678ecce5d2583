// The checker runs the code before and after allocation side by side, on symbolic values.
//
// A *cell* holds a value number. The old code reads and writes *names*: its virtual registers, and the units of the
// physical ones. The new code reads and writes *places*: units and spill slots. A definition puts a new number in a
// name and in a place, a copy moves a number, and at each use the name and the place must hold the same one.
//
//     v1 = load a      rax = load a        v1 = rax = #7
//                      slot = rax          slot = #7
//     call f           call f              rax = #8
//     store b, v1      store b, rax        #7 is wanted, and #8 is there
//
// Between blocks only equalities are kept: two cells are equal at a join if they are equal on every edge into it.
// An instruction that may be rematerialized gives the same number wherever it stands.
#include "backends/codegen/allocate/checker.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "backends/codegen/allocate/operands.h"
#include "backends/codegen/machine/printer.h"
#include "backends/codegen/target.h"
#include "support/text.h"

namespace prism::codegen {

class AllocationChecker::Simulation {
 public:
  explicit Simulation(AllocationChecker& old)
      : old_(old),
        function_(old.function_),
        pool_(old.pool_),
        first_slot_cell_(first_virtual_cell + old.virtuals_.size()),
        cells_(first_slot_cell_ + function_.source.slots.size() - old.first_spill_slot_),
        entry_states_(function_.blocks.size()) {
    for (const Original& original : old_.originals_) {
      const Operands operands = operands_of(original);
      if (is_rematerializable(operands))
        constants_.try_emplace(key_of(original.instruction, operands), constants_.size() + 1);
    }
    first_variable_ = constants_.size() + 1;
  }

  void run() {
    ranks_.resize(function_.blocks.size());
    for (uint32_t rank = 0; rank < function_.order.size(); ++rank) ranks_[function_.order[rank]] = rank;
    entry_states_[function_.order.front()].emplace();
    for (pending_.insert(0); !pending_.empty();) {
      block_ = function_.order[pending_.extract(pending_.begin()).value()];
      enter();
      run_block();
    }
  }

 private:
  using Cell = uint32_t;
  using Number = uint32_t;
  using State = std::vector<std::pair<Cell, Number>>;
  using Key = std::vector<int64_t>;

  // The cells: units as places, units as names, virtual registers, spill slots.
  static constexpr Cell first_name_cell = assembler::max_registers;
  static constexpr Cell first_virtual_cell = 2 * assembler::max_registers;
  static constexpr Number garbage = 0;

  Operands operands_of(const Original& original) const {
    return {old_.operands_.data() + original.instruction.first_operand, original.instruction.operand_count};
  }
  bool is_rematerializable(Operands operands) const {
    return !operands.empty() && is_virtual(operands[0]) && is_def(operands[0]) &&
           old_.virtuals_[VirtualId(operands[0].id)].is_rematerializable;
  }
  static Key key_of(const Instruction& instruction, Operands operands) {
    Key key{instruction.row};
    for (const Operand& operand : operands.subspan(1)) {
      key.insert(key.end(), {static_cast<int64_t>(operand.kind), operand.modifier, operand.id, operand.value});
    }
    return key;
  }
  bool is_spill_slot(const Operand& operand) const { return is_slot(operand) && operand.id >= old_.first_spill_slot_; }
  bool is_tracked(const Operand& operand) const {
    return is_virtual(operand) || is_spill_slot(operand) ||
           (operand.is_register() && !pool_.tracked_units(operand).empty());
  }

  void require(bool condition, std::string_view complaint) const {
    if (condition) return;
    internal_error(concat("bad register allocation: ", complaint, ", in block ", block_.index, ": ",
                          print(function_, *instruction_)));
  }

  // Cells.

  Number new_number(Type type) {
    types_.push_back(type);
    return types_.size() - 1;
  }
  void set(Cell cell, Number number) {
    if (std::exchange(cells_[cell], number) == garbage) touched_.push_back(cell);
  }
  /// `first_unit_cell` tells whether a physical register is meant as a place or as a name.
  template <class Visitor>
  void for_each_cell(const Operand& operand, Cell first_unit_cell, Visitor visit) const {
    if (is_virtual(operand)) {
      visit(first_virtual_cell + operand.id);
    } else if (is_spill_slot(operand)) {
      visit(first_slot_cell_ + operand.id - old_.first_spill_slot_);
    } else if (operand.is_register()) {
      for (unsigned unit : pool_.tracked_units(operand)) visit(first_unit_cell + unit);
    }
  }
  void write(const Operand& operand, Cell first_unit_cell, Number number) {
    for_each_cell(operand, first_unit_cell, [&](Cell cell) { set(cell, number); });
  }
  Number read(const Operand& operand, Cell first_unit_cell) const {
    std::optional<Number> common;
    for_each_cell(operand, first_unit_cell,
                  [&](Cell cell) { common = !common || *common == cells_[cell] ? cells_[cell] : garbage; });
    return common.value_or(garbage);
  }
  bool holds(const Operand& place, const Operand& name) const {
    if (!is_tracked(name)) return same_place(place, name);
    if (!name.is_register() || !same_place(place, name)) {
      return read(name, first_name_cell) != garbage && read(name, first_name_cell) == read(place, 0);
    }
    bool is_intact = true;
    for_each_cell(name, 0, [&](Cell unit) { is_intact = is_intact && cells_[unit] == cells_[first_name_cell + unit]; });
    return is_intact;
  }

  // Blocks.

  void enter() {
    for (Cell cell : touched_) cells_[cell] = garbage;
    touched_.clear();
    types_.assign(first_variable_, Type::F128);
    for (const auto& [cell, number] : *entry_states_[block_]) {
      if (number >= types_.size()) types_.resize(number + 1);
      if (cell >= first_virtual_cell && cell < first_slot_cell_)
        types_[number] = old_.virtuals_[VirtualId(cell - first_virtual_cell)].type;
      set(cell, number);
    }
    for (unsigned unit : pool_.all_units()) set(first_name_cell + unit, new_number(Type::Void));
    if (block_ != function_.order.front()) return;
    for (unsigned unit : pool_.all_units()) set(unit, cells_[first_name_cell + unit]);
  }

  /// Control goes to the blocks that the instruction names, or else to any successor.
  void leave_by(const Instruction& branch) {
    const Operands operands = function_.operands(branch);
    const bool is_direct = std::any_of(operands.begin(), operands.end(), is_block);
    for (MachineBlockId successor : function_.blocks[block_].successors) {
      const auto names_it = [&](const Operand& operand) { return is_block(operand) && operand.id == successor.index; };
      if (is_direct && std::none_of(operands.begin(), operands.end(), names_it)) continue;
      if (flow_into(successor)) pending_.insert(ranks_[successor]);
    }
  }

  /// Returns whether the successor has to be run again.
  bool flow_into(MachineBlockId successor) {
    std::optional<State>& known = entry_states_[successor];
    const bool is_first = !known;
    if (is_first) {
      known.emplace();
      for (VirtualId id : old_.liveness_.live_in(successor))
        known->emplace_back(first_virtual_cell + id.index, garbage);
      for (Cell cell : touched_) {
        if (cell < first_name_cell || cell >= first_slot_cell_) known->emplace_back(cell, garbage);
      }
    }
    // Names come first and found the groups. A place stays only if it is in one.
    groups_.clear();
    State met;
    for (const auto& [cell, before] : *known) {
      const Number now = cells_[cell];
      if (now == garbage) continue;
      const bool is_constant = now < first_variable_ && (is_first || now == before);
      const std::pair key(before, now);
      if (cell >= first_virtual_cell && cell < first_slot_cell_) {
        groups_.try_emplace(key, is_constant ? now : first_variable_ + groups_.size());
      }
      if (const auto group = groups_.find(key); group != groups_.end()) met.emplace_back(cell, group->second);
    }
    return std::exchange(*known, met) != met || is_first;
  }

  void run_block() {
    uint32_t next = old_.first_originals_[block_];
    for (const Instruction& instruction : function_.blocks[block_].instructions) {
      instruction_ = &instruction;
      if (!instruction.defines) {
        run_added(instruction);
        continue;
      }
      const uint32_t number = instruction.defines.index;
      require(number >= next && old_.originals_[number].block == block_, "an instruction has moved");
      for (; next < number; ++next) run_removed(old_.originals_[next]);
      run_kept(old_.originals_[next++], instruction);
      if (function_.has(instruction, Property::Branch)) leave_by(instruction);
    }
    require(next == old_.originals_.size() || old_.originals_[next].block != block_, "the end of the block is gone");
  }

  // Instructions.

  void run_added(const Instruction& instruction) {
    const Operands operands = function_.operands(instruction);
    if (instruction.is(Generic::Nothing)) return;
    require(!operands.empty() && is_tracked(operands[0]), "an added instruction writes what is not the allocator's");
    if (const auto constant = constants_.find(key_of(instruction, operands)); constant != constants_.end()) {
      if (!instruction.is(Generic::Copy) || !is_tracked(operands[1])) return write(operands[0], 0, constant->second);
    }
    require(instruction.is(Generic::Copy), "an added instruction is neither a copy nor a constant");
    const Number number = read(operands[1], 0);
    write(operands[0], 0, number == garbage ? new_number(instruction.type) : number);
  }

  /// The number that a copy or a constant gives to its name.
  std::optional<Number> known_result(const Original& original) const {
    const Operands operands = operands_of(original);
    if (is_rematerializable(operands)) return constants_.at(key_of(original.instruction, operands));
    if (!original.instruction.is(Generic::Copy) || read(operands[1], first_name_cell) == garbage) return {};
    return read(operands[1], first_name_cell);
  }

  void run_removed(const Original& original) {
    if (original.instruction.is(Generic::Nothing)) return;
    const Operands operands = operands_of(original);
    const bool is_copy = original.instruction.is(Generic::Copy);
    require((is_copy && is_tracked(operands[0])) || is_rematerializable(operands),
            "the instruction before this one is gone");
    write(operands[0], first_name_cell, known_result(original).value_or(new_number(original.instruction.type)));
  }

  void run_kept(const Original& original, const Instruction& instruction) {
    const Operands before = operands_of(original);
    const Operands after = function_.operands(instruction);
    if (instruction.is(Generic::Copy) && original.instruction.is(Generic::Copy)) {
      require(holds(after[1], before[1]), "the source of a copy has the wrong value");
      require(is_virtual(before[0]) || same_place(before[0], after[0]), "a copy goes elsewhere");
      const Number number = known_result(original).value_or(new_number(instruction.type));
      if (types_[number] == Type::Void) types_[number] = instruction.type;
      if (before[1].is_register()) {
        // The parts of an argument, such as two singles in a double, are one value from here on.
        write(before[1], first_name_cell, number);
        write(after[1], 0, number);
      }
      write(before[0], first_name_cell, number);
      write(after[0], 0, number);
      return;
    }
    if (instruction.is(Generic::Keep)) return;
    const bool is_folded = !instruction.is(original.instruction.row);
    if (is_folded) {
      check_folded_uses(before, after);
    } else {
      check_uses(before, after, function_.has(instruction, Property::Commutes));
    }
    check_overlaps(before, after);
    if (function_.has(instruction, Property::Call)) destroy_at_call();

    const std::optional<Number> known = known_result(original);
    const auto* written = after.data();
    for (const Operand& name : before) {
      if (!is_def(name)) continue;
      written = std::find_if(written, after.data() + after.size(), is_def);
      require(written != after.data() + after.size(), "a result is gone");
      require(
          is_virtual(name) ? written->is_register() && pool_.is_allocatable(written->id) : same_place(name, *written),
          "a result goes to a register that is not free to take it");
      const Number number =
          known.value_or(new_number(is_virtual(name) ? old_.virtuals_[VirtualId(name.id)].type : Type::Void));
      if (is_virtual(name)) types_[number] = old_.virtuals_[VirtualId(name.id)].type;
      write(name, first_name_cell, number);
      write(*written++, 0, number);
    }
  }

  void check_uses(Operands before, Operands after, bool commutes) const {
    require(before.size() == after.size(), "the number of operands has changed");
    SmallVector<size_t, 8> uses;
    for (size_t index = 0; index < before.size(); ++index) {
      if (is_use(before[index])) {
        uses.push_back(index);
      } else if (!is_def(before[index])) {
        require(before[index] == after[index], "an operand that is no register has changed");
      }
    }
    const bool is_commuted = commutes && uses.size() >= 2 && holds(after[uses[0]], before[uses[1]]) &&
                             holds(after[uses[1]], before[uses[0]]);
    for (size_t index : as_span(uses).subspan(is_commuted ? 2 : 0)) {
      // A tie may bring the stack pointer's value to another register, by a copy that is not followed here.
      const bool is_copied = before[index].flags & Role::Tied && !is_tracked(before[index]);
      if (!is_copied && !holds(after[index], before[index]))
        require(false, concat("operand ", index, " has the wrong value"));
    }
  }

  /// The other form has its operands elsewhere, so each value must only be among them.
  void check_folded_uses(Operands before, Operands after) const {
    for (const Operand& name : before) {
      const auto is_read = [&](const Operand& place) { return !is_def(place) && holds(place, name); };
      require(!is_use(name) || std::any_of(after.begin(), after.end(), is_read), "a folded instruction misses a value");
    }
  }

  void check_overlaps(Operands before, Operands after) const {
    for (size_t index = 0; index < after.size() && index < before.size(); ++index) {
      const Operand& def = after[index];
      if (!is_def(def)) continue;
      for (size_t other = 0; other < after.size() && other < before.size(); ++other) {
        if (other == index || !after[other].is_register() || (!is_virtual(before[index]) && !is_virtual(before[other])))
          continue;
        const bool is_partner = def.flags & Role::Tied && def.value == static_cast<int64_t>(other);
        const bool must_differ = is_def(after[other]) || (def.flags & Role::Early && !is_partner);
        require(!must_differ || !pool_.tracked_units(def).intersects(pool_.tracked_units(after[other])),
                "a result shares its register with another operand");
      }
    }
  }

  void destroy_at_call() {
    for (unsigned unit : pool_.all_units()) {
      if (pool_.destroyed_by_call(types_[cells_[unit]]).contains(unit)) set(unit, new_number(Type::Void));
    }
  }

  const AllocationChecker& old_;
  const MachineFunction& function_;
  const RegisterPool& pool_;
  const Cell first_slot_cell_;
  std::map<Key, Number> constants_;
  Number first_variable_ = 0;

  std::vector<Number> cells_;
  std::vector<Cell> touched_;  ///< Those that hold more than garbage.
  std::vector<Type> types_;    ///< Of each number.
  IdVector<MachineBlockId, std::optional<State>> entry_states_;
  boost::unordered_flat_map<std::pair<Number, Number>, Number> groups_;
  IdVector<MachineBlockId, uint32_t> ranks_;
  std::set<uint32_t> pending_;  ///< By rank.
  MachineBlockId block_;
  const Instruction* instruction_ = nullptr;
};

AllocationChecker::AllocationChecker(MachineFunction& function, const RegisterPool& pool)
    : function_(function),
      pool_(pool),
      liveness_(function),
      virtuals_(function.virtuals),
      first_spill_slot_(function.source.slots.size()),
      first_originals_(function.blocks.size()) {
  for (MachineBlockId block : function.order) {
    first_originals_[block] = originals_.size();
    for (Instruction& instruction : function.blocks[block].instructions) {
      Original original{instruction, block};
      original.instruction.first_operand = operands_.size();
      for (const Operand& operand : function.operands(instruction)) operands_.push_back(operand);
      instruction.defines = ValueId(originals_.size());
      originals_.push_back(original);
    }
  }
}

void AllocationChecker::check() {
  Simulation(*this).run();
  for (MachineBlockId block : function_.order) {
    for (Instruction& instruction : function_.blocks[block].instructions) {
      if (instruction.defines) instruction.defines = originals_[instruction.defines.index].instruction.defines;
    }
  }
}

}  // namespace prism::codegen
