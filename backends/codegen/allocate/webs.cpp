// Live sets come from one backward walk over the code, which also turns commutative instructions so that the operand
// that dies is the tied one. Copies are then coalesced, the most frequent first. As in Chaitin's allocator, two
// registers conflict only where one is written while the other is live, and not even then by a copy of that other:
//
//     b = copy a        a and b are both live from here on, but hold one value, so they become one web
//     store p, a
//     store q, b
#include "backends/codegen/allocate/webs.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace prism::codegen {
namespace {

class WebBuilder {
 public:
  WebBuilder(Allocation& allocation, const Liveness& liveness)
      : allocation_(allocation),
        function_(allocation.function),
        code_(allocation.code),
        pool_(allocation.pool),
        liveness_(liveness),
        nodes_(function_.virtuals.size()),
        kin_(function_.virtuals.size()),
        live_until_(function_.virtuals.size()) {}

  void run() {
    mentions_.reserve(2 * code_.instructions.size());
    trace_copies();
    for (auto block = function_.order.rbegin(); block != function_.order.rend(); ++block) walk(*block);
    for (VirtualId id : nodes_.ids()) finish_node(id);
    std::sort(copies_.begin(), copies_.end());
    for (const auto& [order, instruction] : copies_) coalesce(instruction);
    make_webs();
    list_mentions();
  }

 private:
  /// A virtual register, and then the group of which it is the leader.
  struct Node {
    LiveSet live, writes;
    VirtualId leader;
    uint32_t definition_count = 0;
    uint32_t recipe = no_instruction;
    ChoiceId choice{};
  };

  /// Where a value comes from and where it goes, through copies and tied operands. Virtual registers are numbered
  /// after the physical ones, and 0 is nowhere.
  struct Kin {
    uint32_t origin = 0;
    uint32_t destination = 0;
    float destination_frequency = 0;  ///< Of several copies, the one that runs most often counts.
    VirtualId relative;      ///< Leads to the head of its family: all that copies on edges join. None for the head.
    bool is_copied = false;  ///< So it has a wish of its own: the register that it is copied from.
  };
  static uint32_t kin_number(const Operand& operand) {
    if (is_virtual(operand)) return 1 + assembler::max_registers + operand.id;
    return operand.is_register() ? 1 + operand.id : 0;
  }

  VirtualId family_of(VirtualId id) {
    VirtualId head = id;
    while (kin_[head].relative) head = kin_[head].relative;
    while (id != head) id = std::exchange(kin_[id].relative, head);
    return head;
  }

  /// Whether two kin numbers stand for places that coalescing hopes to make one.
  bool are_related(uint32_t one, uint32_t other) {
    constexpr uint32_t first_virtual = 1 + assembler::max_registers;
    if (one < first_virtual || other < first_virtual) return one != 0 && one == other;
    return family_of(VirtualId(one - first_virtual)) == family_of(VirtualId(other - first_virtual));
  }

  // Commuting.

  /// The untied one of two virtual operands that may trade places, if the instruction has them.
  Operand* commuting_operand(uint32_t number) {
    const Instruction& instruction = code_.instructions[number];
    if (!function_.has(instruction, Property::Commutes) || number == 0) return nullptr;
    const auto operands = function_.operands(instruction);
    const auto first = std::find_if(operands.begin(), operands.end(), is_use);
    const auto second = first == operands.end() ? first : std::find_if(first + 1, operands.end(), is_use);
    if (second == operands.end() || !is_virtual(*first) || !is_virtual(*second)) return nullptr;
    if (!(first->flags & Role::Tied) || first->extra != second->extra || first->id == second->id) return nullptr;

    // Only the copy that LinearCode added may be changed.
    const Instruction& copy = code_.instructions[number - 1];
    if (!code_.is_tie_copy(copy)) return nullptr;
    const Operands copied = function_.operands(copy);
    return same_place(copied[0], *first) && is_virtual(copied[1]) ? &*second : nullptr;
  }

  void trace_copies() {
    for (uint32_t number = 0; number < code_.instructions.size(); ++number) {
      const Instruction& instruction = code_.instructions[number];
      const Operands operands = function_.operands(instruction);
      if (instruction.is(Generic::Copy)) {
        const bool is_tie = code_.is_tie_copy(instruction);
        if (is_virtual(operands[1]) && !is_tie) {
          Kin& source = kin_[VirtualId(operands[1].id)];
          const float frequency = code_.blocks[code_.owners[number]].frequency;
          source.destination_frequency = std::max(source.destination_frequency, frequency);
          if (source.destination_frequency == frequency) source.destination = kin_number(operands[0]);
        }
        if (!is_virtual(operands[0])) continue;
        if (is_virtual(operands[1]) && !is_tie) {
          const VirtualId head = family_of(VirtualId(operands[0].id));
          if (const VirtualId other = family_of(VirtualId(operands[1].id)); other != head) kin_[other].relative = head;
        }
        const uint32_t inherited =
            is_virtual(operands[1]) ? kin_[VirtualId(operands[1].id)].origin : kin_number(operands[1]);
        kin_[VirtualId(operands[0].id)].is_copied = !is_tie;
        // A block parameter is an origin itself.
        kin_[VirtualId(operands[0].id)].origin =
            is_tie || !is_virtual(operands[1]) ? inherited : kin_number(operands[0]);
      } else if (const Operand* other = commuting_operand(number)) {
        uint32_t& origin = kin_[VirtualId(operands[0].id)].origin;
        if (origin == 0) origin = kin_[VirtualId(other->id)].origin;
      }
    }
  }

  /// Ties the operand that dies here. If both do, ties the one that came from where the result goes, or is free to.
  void commute(uint32_t number) {
    Operand* other = commuting_operand(number);
    if (other == nullptr) return;
    const auto copy = function_.operands(code_.instructions[number - 1]);
    const VirtualId tied(copy[1].id);
    const VirtualId untied(other->id);
    if (live_until_[untied] != 0) return;
    const uint32_t destination = kin_[VirtualId(copy[0].id)].destination;
    const auto leads_there = [&](VirtualId id) {
      return are_related(kin_[id].origin, destination) || are_related(kin_number(virtual_operand(id)), destination);
    };
    const bool is_freer = destination != 0 && kin_[tied].is_copied && !kin_[untied].is_copied;
    if (live_until_[tied] != 0 || (!leads_there(tied) && (leads_there(untied) || is_freer)))
      std::swap(copy[1].id, other->id);
  }

  // Live sets.

  void walk(MachineBlockId id) {
    const LinearCode::Block& block = code_.blocks[id];
    for (MachineBlockId successor : function_.blocks[id].successors) {
      for (VirtualId live : liveness_.live_in(successor)) live_until_[live] = block.end();
    }
    bool is_followed = false;  // By another instruction at the same position.
    for (uint32_t number = block.first + block.count; number-- > block.first;) {
      const Instruction& instruction = code_.instructions[number];
      const uint32_t place = std::min(number, block.first_branch);
      commute(number);
      if (function_.has(instruction, Property::Call)) allocation_.occupancy.add_call(place);
      step(number, place, is_followed && number >= block.first_branch);
      if (instruction.is(Generic::Copy)) note_copy(number, block.frequency);
      is_followed = !instruction.is(Generic::Jump);
    }
    for (VirtualId live : liveness_.live_in(id))
      nodes_[live].live.prepend(block.start(), std::exchange(live_until_[live], 0));
    for (unsigned unit : live_units_) allocation_.occupancy.fix(unit, block.start(), unit_live_until_[unit]);
    live_units_ = {};
  }

  void step(uint32_t number, uint32_t place, bool writes_early) {
    const Operands operands = function_.operands(code_.instructions[number]);
    const Position after = read_position(place + 1);
    for (unsigned index = 0; index < operands.size(); ++index) {
      const Operand& operand = operands[index];
      if (!is_def(operand)) continue;
      const Position start = writes_early || operand.flags & Role::Early ? read_position(place) : write_position(place);
      if (is_virtual(operand)) {
        Node& node = nodes_[VirtualId(operand.id)];
        node.live.prepend(start, std::max(after, std::exchange(live_until_[VirtualId(operand.id)], 0)));
        node.writes.prepend(start, after);
        node.recipe = number;
        ++node.definition_count;
        note_mention(operand, number, index, start);
        continue;
      }
      for (unsigned unit : pool_.tracked_units(operand)) {
        allocation_.occupancy.fix(unit, start,
                                  live_units_.contains(unit) ? std::max(after, unit_live_until_[unit]) : after);
        allocation_.used_units.insert(unit);
        live_units_.erase(unit);
      }
    }
    for (unsigned index = 0; index < operands.size(); ++index) {
      const Operand& operand = operands[index];
      if (!is_use(operand)) continue;
      if (is_virtual(operand)) {
        Position& until = live_until_[VirtualId(operand.id)];
        if (until == 0) until = write_position(place);
        note_mention(operand, number, index, read_position(place));
        continue;
      }
      for (unsigned unit : pool_.tracked_units(operand) - live_units_) unit_live_until_[unit] = write_position(place);
      live_units_ |= pool_.tracked_units(operand);
    }
  }

  void note_mention(const Operand& operand, uint32_t number, unsigned index, Position position) {
    // A value that is only kept for the debugger is as good in memory.
    const float frequency = code_.instructions[number].is(Generic::Keep) ? 0 : code_.block_at(position).frequency;
    const Mention mention{number,
                          position,
                          frequency,
                          static_cast<uint8_t>(index),
                          operand.extra,
                          is_def(operand),
                          code_.instructions[number].is(Generic::Copy)};
    mentions_.emplace_back(VirtualId(operand.id), mention);
  }

  void note_copy(uint32_t number, float frequency) {
    const Instruction& copy = code_.instructions[number];
    const Operands operands = function_.operands(copy);
    for (unsigned side : {0, 1}) {
      if (operands[side].is_register())
        allocation_.decisions[number].copy_registers[side] = operands[side].register_id();
      if (is_slot(operands[side])) allocation_.decisions[number].memory_operand = side;
    }
    if (!is_virtual(operands[0]) || !is_virtual(operands[1])) return;
    Kin& source = kin_[VirtualId(operands[1].id)];
    if (source.destination == 0) source.destination = kin_[VirtualId(operands[0].id)].destination;
    // A block that holds only copies vanishes with them, and saves a jump as well.
    const LinearCode::Block& block = code_.blocks[code_.owners[number]];
    const bool is_on_edge = code_.instructions[block.first].is(Generic::Copy) && !code_.is_tie_copy(copy);
    copies_.emplace_back(is_on_edge ? -2 * frequency : -frequency, number);
  }

  void finish_node(VirtualId id) {
    Node& node = nodes_[id];
    node.leader = id;
    if (node.live.empty()) return;
    node.live.finish_prepending();
    node.writes.finish_prepending();
    node.choice = pool_.choice_of(function_.virtuals[id].register_class);
    if (!function_.virtuals[id].is_rematerializable || !can_be_repeated(code_.instructions[node.recipe])) {
      node.recipe = no_instruction;
    } else {
      node.choice = pool_.narrow(node.choice, function_.operands(code_.instructions[node.recipe])[0].extra);
    }
  }

  bool can_be_repeated(const Instruction& instruction) const {
    const Operands inputs = function_.operands(instruction).subspan(1);
    return std::none_of(inputs.begin(), inputs.end(), [&](const Operand& operand) {
      return operand.is_register() && !pool_.tracked_units(operand).empty();
    });
  }

  // Coalescing.

  VirtualId leader_of(VirtualId id) {
    while (nodes_[id].leader != id) id = nodes_[id].leader = nodes_[nodes_[id].leader].leader;
    return id;
  }

  /// Whether `writer` is given a value of its own while `other` is live.
  bool overwrites(VirtualId writer, VirtualId other) {
    return nodes_[writer].writes.any_common(nodes_[other].live, [&](LiveSet::Word word) {
      for (; word.bits != 0; word.bits &= word.bits - 1) {
        const Instruction& instruction = code_.instructions[instruction_at(word.first())];
        if (!instruction.is(Generic::Copy)) return true;
        const Operand& source = function_.operands(instruction)[1];
        if (!is_virtual(source)) return true;
        const VirtualId from = leader_of(VirtualId(source.id));
        if (from != other && from != writer) return true;
      }
      return false;
    });
  }

  void coalesce(uint32_t number) {
    const Operands operands = function_.operands(code_.instructions[number]);
    VirtualId to = leader_of(VirtualId(operands[0].id));
    VirtualId from = leader_of(VirtualId(operands[1].id));
    if (to == from || function_.virtuals[to].type != function_.virtuals[from].type) return;
    const ChoiceId choice = pool_.intersect(nodes_[to].choice, nodes_[from].choice);
    if (pool_.members(choice).empty()) return;

    // A constant that is live for long is worth more as a constant than the copy costs.
    const bool is_only_definition = nodes_[to].definition_count == 1;
    const LiveSet& source_live = nodes_[from].live;
    if (nodes_[from].recipe != no_instruction && !is_only_definition &&
        code_.block_id_at(source_live.first()) != code_.block_id_at(source_live.last())) {
      return;
    }
    if (overwrites(to, from) || overwrites(from, to)) return;

    const uint32_t recipe = is_only_definition ? nodes_[from].recipe : no_instruction;
    if (nodes_[to].live.words().size() < nodes_[from].live.words().size()) std::swap(to, from);
    Node& kept = nodes_[to];
    Node& gone = nodes_[from];
    kept.live.add(gone.live);
    kept.writes.add(gone.writes);
    kept.definition_count += gone.definition_count - 1;
    kept.recipe = recipe;
    kept.choice = choice;
    gone = {.leader = to};
  }

  // The results.

  void make_webs() {
    allocation_.web_of.resize(nodes_.size());
    allocation_.webs.reserve(nodes_.size());
    for (VirtualId id : nodes_.ids()) {
      Node& node = nodes_[id];
      if (node.live.empty()) continue;
      allocation_.web_of[id] = allocation_.webs.add({.live = std::move(node.live),
                                                     .recipe = node.recipe,
                                                     .type = function_.virtuals[id].type,
                                                     .choice = node.choice});
    }
    for (VirtualId id : nodes_.ids()) allocation_.web_of[id] = allocation_.web_of[leader_of(id)];
  }

  void list_mentions() {
    const auto& web_of = allocation_.web_of;
    std::erase_if(mentions_, [&](const auto& entry) {
      if (!entry.second.is_copy) return false;
      const Operand& other = function_.operands(code_.instructions[entry.second.instruction])[1 - entry.second.operand];
      return is_virtual(other) && web_of[VirtualId(other.id)] == web_of[entry.first];
    });
    for (const auto& [id, mention] : mentions_) ++allocation_.webs[web_of[id]].mention_count;
    uint32_t end = 0;
    for (Web& web : allocation_.webs) web.first_mention = end += web.mention_count;
    allocation_.mentions.resize(end);
    for (const auto& [id, mention] : mentions_)
      allocation_.mentions[--allocation_.webs[web_of[id]].first_mention] = mention;
  }

  Allocation& allocation_;
  MachineFunction& function_;
  const LinearCode& code_;
  RegisterPool& pool_;
  const Liveness& liveness_;

  IdVector<VirtualId, Node> nodes_;
  IdVector<VirtualId, Kin> kin_;
  std::vector<std::pair<float, uint32_t>> copies_;       ///< In the order of coalescing, once sorted.
  std::vector<std::pair<VirtualId, Mention>> mentions_;  ///< The last first.

  // During the walk: the end of the range that is open, or 0.
  IdVector<VirtualId, Position> live_until_;
  std::array<Position, assembler::max_registers> unit_live_until_{};
  RegisterSet live_units_;
};

}  // namespace

void build_webs(Allocation& allocation, const Liveness& liveness) { WebBuilder(allocation, liveness).run(); }

}  // namespace prism::codegen
