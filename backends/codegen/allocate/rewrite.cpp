// The last stage of the greedy allocator: gives out spill slots, and writes the blocks anew.
#include "backends/codegen/allocate/rewrite.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "backends/codegen/allocate/parallel_moves.h"
#include "backends/codegen/allocate/transfers.h"
#include "backends/codegen/machine/builder.h"
#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

class Rewriter {
 public:
  explicit Rewriter(Allocation& allocation)
      : allocation_(allocation),
        function_(allocation.function),
        code_(allocation.code),
        whereabouts_(allocation),
        transfers_(plan_transfers(allocation, whereabouts_)),
        slots_(allocation.webs.size()) {}

  void run() {
    for (const Transfer& transfer : transfers_) {
      if (transfer.to == no_register) slot_of(transfer.web);
    }
    for (const Piece& piece : allocation_.pieces) {
      if (piece.reg == no_register) continue;
      for (const Mention& mention : allocation_.mentions_of(piece)) {
        set_register(function_.operands(code_.instructions[mention.instruction])[mention.operand], piece.reg);
      }
    }
    rest_ = transfers_;
    for (MachineBlockId id : function_.order) rewrite_block(id);
  }

 private:
  struct SharedSlot {
    SlotId id;
    LiveSet live;
  };

  /// Webs that are never live together share a slot. Only the latest few are tried.
  Operand slot_of(WebId id) {
    constexpr size_t most_tries = 48;
    if (slots_[id]) return slot_operand(slots_[id]);
    const Web& web = allocation_.webs[id];
    auto& all = shared_slots_[static_cast<unsigned>(web.type)];
    auto slot = std::find_if(all.end() - static_cast<ptrdiff_t>(std::min(all.size(), most_tries)), all.end(),
                             [&](const SharedSlot& each) { return !each.live.intersects(web.live); });
    if (slot == all.end()) slot = all.insert(slot, {function_.add_spill_slot(web.type), {}});
    slot->live.add(web.live);
    slots_[id] = slot->id;
    return slot_operand(slot->id);
  }

  void rewrite_block(MachineBlockId id) {
    const LinearCode::Block& block = code_.blocks[id];
    std::vector<Instruction>& instructions = function_.blocks[id].instructions;
    instructions.clear();
    MachineBuilder out(function_, instructions);
    for (uint32_t number = block.first; number < block.first + block.count; ++number) {
      Instruction instruction = code_.instructions[number];
      out.source = instruction.source;
      if (is_next(number)) {
        out.drop(instruction);
        instruction.before = {};
        while (is_next(number)) emit_moment(out);
      }
      emit(out, instruction, number);
    }
  }

  bool is_next(uint32_t number) const { return !rest_.empty() && rest_.front().instruction == number; }

  /// Stores read what was there before, and loads overwrite it, so the moves go between them.
  void emit_moment(MachineBuilder& out) {
    size_t count = 1;
    while (count < rest_.size() && rest_[count].instruction == rest_[0].instruction &&
           rest_[count].moment == rest_[0].moment)
      ++count;
    const auto group = rest_.first(count);
    rest_ = rest_.subspan(count);

    SmallVector<Transfer, 8> moves;
    for (const Transfer& transfer : group) {
      if (transfer.to == no_register) {
        out.emit_copy(slot_of(transfer.web), Operand::reg(transfer.from), type_of(transfer));
      } else if (transfer.from != no_register) {
        moves.push_back(transfer);
      }
    }
    if (!moves.empty()) emit_moves(out, as_span(moves));
    for (const Transfer& transfer : group) {
      if (transfer.from == no_register) load(out, transfer.to, transfer.web);
    }
  }

  void emit_moves(MachineBuilder& out, std::span<const Transfer> moves) {
    SmallVector<ParallelMove, 8> by_units;
    for (const Transfer& move : moves)
      by_units.push_back({allocation_.pool.units(move.to), allocation_.pool.units(move.from)});
    for (const MoveStep& step : order_moves(as_span(by_units))) {
      const Transfer& move = moves[step.move];
      if (step.kind == MoveStep::Kind::Copy) {
        out.emit_copy(Operand::reg(move.to), Operand::reg(move.from), type_of(move));
      } else if (step.kind == MoveStep::Kind::Restore) {
        load(out, move.to, move.web);
      } else if (!allocation_.webs[move.web].is_rematerializable()) {
        out.emit_copy(slot_of(move.web), Operand::reg(move.from), type_of(move));
      }
    }
  }

  Type type_of(const Transfer& transfer) const { return allocation_.webs[transfer.web].type; }

  void load(MachineBuilder& out, RegisterId reg, WebId id) {
    const Web& web = allocation_.webs[id];
    if (!web.is_rematerializable()) {
      out.emit_copy(Operand::reg(reg), slot_of(id), web.type);
      return;
    }
    const Instruction& recipe = code_.instructions[web.recipe];
    Instruction repeated =
        function_.clone({recipe.row, recipe.operand_count, recipe.type, recipe.first_operand, out.source});
    set_register(function_.operands(repeated)[0], reg);
    out.append(repeated);
  }

  /// An operand that is still virtual is in memory, or in a copy from a web to itself.
  void emit(MachineBuilder& out, Instruction instruction, uint32_t number) {
    const Operands operands = function_.operands(instruction);
    const auto found = std::find_if(operands.begin(), operands.end(), is_virtual);
    if (found == operands.end()) {
      const bool is_idle = code_.is_tie_copy(instruction) && same_place(operands[0], operands[1]);
      return is_idle ? out.drop(instruction) : void(out.append(instruction));
    }
    const auto index = static_cast<unsigned>(found - operands.begin());
    const WebId id = allocation_.web_of[VirtualId(found->id)];
    const Web& web = allocation_.webs[id];

    if (number == web.recipe) return out.drop(instruction);
    if (instruction.is(Generic::Keep)) {
      instruction.operand_count = 0;
      return void(out.append(instruction));
    }
    if (!instruction.is(Generic::Copy)) return fold(out, instruction, index, id);
    if (index == 0 && is_virtual(operands[1])) return emit_identity(out, instruction, number, id);
    if (web.is_rematerializable()) {
      const RegisterId reg = operands[0].register_id();
      out.drop(instruction);
      instruction.before = {};
      load(out, reg, id);
      set_register(function_.operands(instruction)[1], reg);
    } else {
      const Operand slot = slot_of(id);
      function_.operands(instruction)[index] = slot;
    }
    out.append(instruction);
  }

  void fold(MachineBuilder& out, const Instruction& instruction, unsigned index, WebId id) {
    std::optional<Instruction> folded =
        function_.target.fold_reload(function_, instruction, index, SlotId(slot_of(id).id));
    PRISM_CHECK(folded.has_value());
    folded->defines = instruction.defines;
    folded->before = instruction.before;
    folded->after = instruction.after;
    out.append(*folded);
  }

  /// Such a copy stays only to tell the debugger where its value is.
  void emit_identity(MachineBuilder& out, const Instruction& copy, uint32_t number, WebId id) {
    const Web& web = allocation_.webs[id];
    const Position position = read_position(std::min(number, code_.blocks[code_.owners[number]].first_branch));
    const RegisterId reg = web.is_split ? whereabouts_.register_at(id, position) : web.last_register;
    if (code_.is_tie_copy(copy) || (reg == no_register && !slots_[id])) return out.drop(copy);
    for (Operand& operand : function_.operands(copy)) {
      if (reg == no_register) {
        operand = slot_operand(slots_[id]);
      } else {
        set_register(operand, reg);
      }
    }
    out.append(copy);
  }

  Allocation& allocation_;
  MachineFunction& function_;
  const LinearCode& code_;
  const Whereabouts whereabouts_;
  const std::vector<Transfer> transfers_;
  std::span<const Transfer> rest_;  ///< Those that are not yet emitted.
  IdVector<WebId, SlotId> slots_;
  std::array<std::vector<SharedSlot>, ir::type_count> shared_slots_;
};

}  // namespace

void rewrite(Allocation& allocation) { Rewriter(allocation).run(); }

}  // namespace prism::codegen
