#include "backends/codegen/machine/verifier.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "backends/codegen/machine/liveness.h"
#include "backends/codegen/machine/printer.h"
#include "backends/codegen/target.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

bool is_any_register(const Operand& operand) { return operand.is_register() || is_virtual(operand); }

class Verifier {
 public:
  Verifier(const MachineFunction& function, Stage stage)
      : function_(function),
        set_(function.set),
        stage_(stage),
        is_placed_(function.blocks.size()),
        definition_counts_(function.virtuals.size()),
        successor_of_(function.blocks.size()) {}

  void run() {
    require(!function_.order.empty(), "there is no entry block");
    for (MachineBlockId block : function_.order) {
      block_ = block;
      require(function_.blocks.contains(block) && !is_placed_[block], "the block is unknown or laid out twice");
      is_placed_[block] = true;
    }
    if (stage_ != Stage::Expanded) check_edge_lists();
    for (MachineBlockId block : function_.order) check_block(block);
    if (stage_ == Stage::Selected) check_defined_before_use();
  }

 private:
  void require(bool condition, std::string_view complaint) const {
    if (!condition) fail(complaint);
  }

  [[noreturn]] void fail(std::string_view complaint) const {
    constexpr std::array names{"selection", "allocation", "expansion"};
    std::string message = concat("bad machine code after ", names[static_cast<size_t>(stage_)], ": ", complaint);
    if (block_) append(message, ", in block ", block_.index);
    if (instruction_) append(message, ": ", print(function_, *instruction_));
    internal_error(message);
  }

  void check_edge_lists() {
    std::vector<std::pair<MachineBlockId, MachineBlockId>> outgoing, incoming;
    for (MachineBlockId block : function_.order) {
      for (MachineBlockId successor : function_.blocks[block].successors) outgoing.emplace_back(block, successor);
      for (MachineBlockId predecessor : function_.blocks[block].predecessors) incoming.emplace_back(predecessor, block);
    }
    std::sort(outgoing.begin(), outgoing.end());
    std::sort(incoming.begin(), incoming.end());
    block_ = {};
    require(outgoing == incoming, "successors and predecessors disagree");
    require(std::adjacent_find(outgoing.begin(), outgoing.end()) == outgoing.end(), "an edge is listed twice");
  }

  void check_block(MachineBlockId id) {
    block_ = id;
    const MachineBlock& block = function_.blocks[id];
    for (MachineBlockId successor : block.successors) successor_of_[successor] = id;
    bool has_flags = false;
    bool has_ended = false;
    for (const Instruction& instruction : block.instructions) {
      instruction_ = &instruction;
      check_instruction(instruction);
      if (stage_ == Stage::Expanded) continue;
      require(!has_ended || instruction.is(Generic::Nothing), "an instruction follows the end of its block");
      require(has_flags || !function_.has(instruction, Property::ReadsFlags), "flags are read where none are set");
      has_flags =
          (has_flags || function_.has(instruction, Property::SetsFlags)) && !function_.has(instruction, Property::Call);
      has_ended = has_ended || function_.has(instruction, Property::Barrier | Property::Return);
    }
    instruction_ = nullptr;
    require(has_ended || stage_ == Stage::Expanded, "the block falls through");
  }

  void check_instruction(const Instruction& instruction) {
    const Operands operands = function_.operands(instruction);
    for (size_t index = 0; index < operands.size(); ++index) check_operand(operands, index);
    if (instruction.row >= assembler::first_row) {
      check_against_row(instruction.row, operands);
    } else if (instruction.is(Generic::Copy)) {
      require(stage_ != Stage::Expanded, "a copy is left");
      require(operands.size() == 2 && instruction.type != Type::Void, "a copy needs two operands and a type");
      for (const Operand& operand : operands)
        require(is_any_register(operand) || is_slot(operand), "a copy of no place");
    }
    for (NoteId ring : {instruction.before, instruction.after}) {
      function_.for_each_note(ring, [&](const Note& note) {
        require(!is_virtual(note.to) && !is_virtual(note.from), "a note for the debugger would be a use of a register");
      });
    }
  }

  void check_operand(Operands operands, size_t index) {
    const Operand& operand = operands[index];
    if (is_block(operand)) {
      const MachineBlockId target(operand.id);
      require(function_.blocks.contains(target) && is_placed_[target], "a block that is not laid out is named");
      const bool is_edge = stage_ != Stage::Expanded && function_.has(*instruction_, Property::Branch);
      require(!is_edge || successor_of_[target] == block_, "the target is not a successor");
    } else if (is_slot(operand)) {
      require(stage_ != Stage::Expanded, "a slot is left");
      require(function_.source.slots.contains(SlotId(operand.id)), "unknown slot");
    } else if (is_virtual(operand)) {
      check_virtual(operand);
    } else if (operand.is_register()) {
      require(operand.id < set_.registers.size(), "unknown register");
    }
    if (!is_any_register(operand) || stage_ == Stage::Expanded) return;

    require(is_def(operand) != is_use(operand), "a register must be either read or written");
    if (operand.is_register() && operand.extra != assembler::no_class) {
      require(set_.members(operand.extra).contains(operand.id), "a register is outside its operand's class");
    }
    if (operand.flags & Role::Tied) {
      const auto partner = static_cast<size_t>(operand.value);
      require(partner < operands.size() && operands[partner].flags & Role::Tied &&
                  operands[partner].value == static_cast<int64_t>(index) &&
                  is_def(operands[partner]) != is_def(operand),
              "a tie does not join a def and a use");
      require(stage_ == Stage::Selected || same_place(operand, operands[partner]), "tied registers differ");
    }
  }

  void check_virtual(const Operand& operand) {
    const VirtualId id(operand.id);
    require(stage_ == Stage::Selected, "a virtual register is left");
    require(function_.virtuals.contains(id), "unknown virtual register");
    const VirtualRegister& info = function_.virtuals[id];
    require(info.register_class != assembler::no_class && info.type != Type::Void,
            "a register has no class or no type");
    if (operand.extra != assembler::no_class) {
      require(set_.members(operand.extra).intersects(set_.members(info.register_class)),
              "a register's class has nothing in common with its operand's");
    }
    if (!is_def(operand) || !info.is_rematerializable) return;
    require(++definition_counts_[id] == 1, "a rematerializable register has two definitions");
    const Operands operands = function_.operands(*instruction_);
    require(std::count_if(operands.begin(), operands.end(), is_virtual) == 1 &&
                !function_.has(*instruction_, Property::SetsFlags | Property::ReadsFlags | Property::Call),
            "a rematerializable register's definition cannot be repeated");
  }

  void check_against_row(RowId row, Operands operands) const {
    require(row < set_.rows.size(), "unknown row");
    const auto infos = set_.operands(row);
    require(operands.size() >= infos.size(), "too few operands");
    for (size_t index = 0; index < infos.size(); ++index) {
      const Operand& operand = operands[index];
      const assembler::OperandInfo& info = infos[index];
      if (!is_any_register(operand)) continue;
      require(info.is_register(), "a register stands where the row takes none");
      if (stage_ == Stage::Expanded) {
        require(!info.is_tied() || same_place(operand, operands[info.tied_to]), "tied registers differ");
      } else {
        require(is_def(operand) == info.is_def() && ((operand.flags & Role::Tied) != 0) == info.is_tied(),
                "an operand's role is not the row's");
      }
    }
    // An offset from a slot is judged once the frame is known.
    if (std::any_of(operands.begin(), operands.end(), is_slot)) return;
    require(set_.fits_row(row, operands.first(infos.size())), "the operands do not fit the row");
  }

  void check_defined_before_use() {
    const Liveness liveness(function_);
    block_ = {};
    for (VirtualId id : liveness.live_in(function_.order.front())) {
      fail(concat("virtual register ", id.index, " may be read before it is written"));
    }
  }

  const MachineFunction& function_;
  const assembler::InstructionSet& set_;
  const Stage stage_;
  IdVector<MachineBlockId, bool> is_placed_;
  IdVector<VirtualId, uint32_t> definition_counts_;
  IdVector<MachineBlockId, MachineBlockId> successor_of_;
  MachineBlockId block_;
  const Instruction* instruction_ = nullptr;
};

}  // namespace

void verify(const MachineFunction& function, Stage stage) { Verifier(function, stage).run(); }

}  // namespace prism::codegen
