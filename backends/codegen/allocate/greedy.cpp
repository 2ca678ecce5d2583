// The greedy allocator.
//
// Virtual registers are first coalesced into webs (webs.cpp). Each web starts as one piece, and pieces are taken from
// a queue, the long ones first, since the short ones fit the gaps that are left. A piece
//
//  1. takes a register that is free wherever it is live, by preference one that makes a copy vanish; or
//  2. evicts pieces that are lighter, which go back to the queue; or
//  3. waits until all others have had their turn, and is then split: it keeps a register in a region that goes around
//     calls and crowded blocks, or is cut at its loops (split.cpp); or
//  4. is spilled: it lives in memory, but for short runs of mentions within a block.
//
// Where some paths may do without a frame (frame/shrink_wrap.h), a web that outlives a call starts as two pieces, one
// on these paths and one off them. What lives on them takes a register that must be saved only if no other is free.
//
// No instruction changes until the end. rewrite.cpp then puts the registers in, and adds the copies between pieces.
#include "backends/codegen/allocate/greedy.h"

#include <algorithm>
#include <bit>
#include <queue>
#include <utility>
#include <vector>

#include "backends/codegen/allocate/allocation.h"
#include "backends/codegen/allocate/rewrite.h"
#include "backends/codegen/allocate/split.h"
#include "backends/codegen/allocate/webs.h"
#include "backends/codegen/frame/shrink_wrap.h"
#include "backends/codegen/target.h"

namespace prism::codegen {
namespace {

using Stage = Piece::Stage;
using Hints = SmallVector<Hint, 4>;

constexpr float least_length = 40;  ///< Added to a piece's length, so that chance does not rank the short ones.
constexpr float minimal_weight = 1e30F;
constexpr size_t most_victims = 12;

class GreedyAllocator {
 public:
  explicit GreedyAllocator(Allocation& allocation)
      : allocation_(allocation),
        pool_(allocation.pool),
        code_(allocation.code),
        pieces_(allocation.pieces),
        occupancy_(allocation.occupancy),
        splitter_(allocation) {}

  void run() {
    pieces_.reserve(allocation_.webs.size() + allocation_.webs.size() / 4);
    std::vector<Ticket> first_round;
    first_round.reserve(allocation_.webs.size());
    survey_frameless_paths();
    for (WebId id : allocation_.webs.ids()) {
      const Web& web = allocation_.webs[id];
      if (web.live.intersects(frameless_) && outlives_call(web)) {
        split_at_frame(id);
        continue;
      }
      first_round.push_back(ticket_of(add_piece(id, web.live, allocation_.mentions_of(web), Stage::Fresh)));
    }
    std::sort(first_round.begin(), first_round.end());
    while (!first_round.empty() || !queue_.empty()) {
      const bool is_new = queue_.empty() || (!first_round.empty() && first_round.back() > queue_.top());
      const PieceId id = piece_of(is_new ? first_round.back() : queue_.top());
      is_new ? first_round.pop_back() : queue_.pop();
      place(id);
    }
    for (PieceId id : unhappy_) follow_hints(id);
  }

 private:
  // Paths without a frame.

  void survey_frameless_paths() {
    const MachineFunction& function = allocation_.function;
    if (function.blocks[function.order.front()].framing != Framing::Outside) return;
    for (MachineBlockId id : function.order) {
      if (function.blocks[id].framing == Framing::Outside)
        frameless_.append(code_.blocks[id].start(), code_.blocks[id].end());
    }
    const assembler::Machine& machine = function.target.machine();
    for (RegisterId reg : function.target.registers.allocation_order) {
      if (pool_.is_callee_saved(reg) || function.set.registers[reg].dwarf == machine.frame.return_address)
        framed_units_ |= pool_.units(reg);
    }
    framed_share_ = framed_share(function);
    // The forecast may fail, and then every run pays.
    constexpr float least_share = 0.3F;
    allocation_.opening_cost *= std::max(framed_share_, least_share);
  }

  bool outlives_call(const Web& web) const {
    return std::ranges::any_of(
        web.live.words(), [&](const LiveSet::Word& word) { return (word.bits & occupancy_.calls(word.index)) != 0; });
  }

  void split_at_frame(WebId id) {
    Web& web = allocation_.webs[id];
    web.is_split = true;
    const std::span<Mention> mentions = allocation_.mentions_of(web);
    const auto framed = std::ranges::stable_partition(
        mentions, [&](const Mention& mention) { return frameless_.contains(mention.position); });
    enqueue(add_piece(id, web.live & frameless_, mentions.first(mentions.size() - framed.size()), Stage::Fresh));
    // Without a register, it would be stored on the way in.
    enqueue(add_piece(id, web.live - frameless_, mentions.last(framed.size()), Stage::Fresh, framed_share_));
  }

  /// The units that would make the frame necessary where the piece lives.
  RegisterSet shunned_units(const Piece& piece) const {
    return piece.live.intersects(frameless_) ? framed_units_ : RegisterSet();
  }

  // The queue.

  /// From the highest bits down: the rank, an order within it, and the piece. The highest goes first.
  using Ticket = uint64_t;
  enum Rank : uint8_t { Waiting, Local, Global, Hinted, Urgent };
  static constexpr unsigned order_bits = 29;

  static PieceId piece_of(Ticket ticket) { return PieceId(~static_cast<uint32_t>(ticket)); }

  Ticket ticket_of(PieceId id) {
    const Piece& piece = pieces_[id];
    const auto ticket = [&](Rank rank, uint32_t order) {
      return (Ticket{rank} << order_bits | zero_extend(order, order_bits)) << 32 | ~id.index;
    };
    if (piece.stage == Stage::Minimal) return ticket(Urgent, 0);
    // Positive floats are ordered as their bits are.
    if (piece.stage != Stage::Fresh)
      return ticket(Waiting, std::bit_cast<uint32_t>(piece.benefit) >> (31 - order_bits));
    if (piece.call_frequency == 0 && has_physical_hint(piece)) return ticket(Hinted, piece.live.size());
    // Intervals on a line need the fewest colours when they are taken from left to right.
    return is_local(piece) ? ticket(Local, ~piece.live.first()) : ticket(Global, piece.live.size());
  }

  void enqueue(PieceId id) { queue_.push(ticket_of(id)); }

  void place(PieceId id) {
    const Hints hints = hints_of(pieces_[id]);
    const RegisterSet shunned = shunned_units(pieces_[id]);
    if ((!shunned.empty() && take_free_register(id, hints, shunned)) || take_free_register(id, hints)) return;
    const Stage stage = pieces_[id].stage;
    if ((stage == Stage::Fresh || stage == Stage::Minimal) && evict_for(id, hints)) return;
    if (stage == Stage::Minimal) return use_any_register(id);
    if (is_local(pieces_[id])) return spill(id);
    if (stage != Stage::Fresh) return split(id, hints);
    pieces_[id].stage = Stage::Waiting;
    enqueue(id);
  }

  // Pieces.

  PieceId add_piece(WebId web_id, LiveSet live, std::span<const Mention> mentions, Stage stage,
                    float unmentioned_benefit = 0) {
    const Web& web = allocation_.webs[web_id];
    Piece piece{.live = std::move(live),
                .web = web_id,
                .first_mention = static_cast<uint32_t>(mentions.data() - allocation_.mentions.data()),
                .mention_count = static_cast<uint32_t>(mentions.size()),
                .benefit = unmentioned_benefit,
                .choice = choice_for(web, mentions),
                .stage = stage};
    for (const Mention& mention : mentions) {
      if (!web.is_rematerializable()) {
        piece.benefit += mention.frequency;
      } else if (!mention.is_def) {
        piece.benefit += mention.frequency / 2;
      }
    }
    for (LiveSet::Word word : piece.live.words()) {
      for (word.bits &= occupancy_.calls(word.index); word.bits != 0; word.bits &= word.bits - 1) {
        piece.call_frequency += code_.block_at(word.first()).frequency;
      }
    }
    const auto length = static_cast<float>(piece.live.size());
    if (stage == Stage::Minimal) {
      // Among these, the one that is harder to place wins.
      const unsigned constraint = assembler::max_registers - pool_.members(piece.choice).size();
      piece.weight = minimal_weight * (length + static_cast<float>(4 * constraint));
    } else {
      piece.weight = piece.benefit / (length + least_length);
    }
    return pieces_.add(std::move(piece));
  }

  ChoiceId choice_for(const Web& web, std::span<const Mention> mentions) {
    ChoiceId choice = web.choice;
    for (const Mention& mention : mentions) choice = pool_.narrow(choice, mention.register_class);
    return choice;
  }

  bool is_local(const Piece& piece) const {
    const LinearCode::Block& block = code_.block_at(piece.live.first());
    return piece.live.last() < block.end() &&
           (piece.live.first() != block.start() || piece.live.last() + 1 != block.end());
  }

  void set_register(Piece& piece, RegisterId reg) {
    piece.reg = reg;
    for (const Mention& mention : allocation_.mentions_of(piece)) {
      if (mention.is_copy) allocation_.decisions[mention.instruction].copy_registers[mention.operand] = reg;
    }
  }

  void assign(PieceId id, RegisterId reg) {
    Piece& piece = pieces_[id];
    occupancy_.add(id, piece.live, pool_.units(reg));
    set_register(piece, reg);
    allocation_.used_units |= pool_.units(reg);
    allocation_.webs[piece.web].last_register = reg;
  }

  void unassign(PieceId id) {
    Piece& piece = pieces_[id];
    occupancy_.remove(id, piece.live, pool_.units(piece.reg));
    set_register(piece, no_register);
  }

  // Taking a register.

  RegisterId partner_of(const Mention& mention) const {
    return mention.is_copy ? allocation_.decisions[mention.instruction].copy_registers[1 - mention.operand]
                           : no_register;
  }

  bool has_physical_hint(const Piece& piece) {
    const auto mentions = allocation_.mentions_of(piece);
    return std::any_of(mentions.begin(), mentions.end(),
                       [&](const Mention& each) { return partner_of(each) != no_register; });
  }

  /// The best first.
  Hints hints_of(const Piece& piece) {
    Hints hints;
    const auto add = [&](RegisterId reg, float frequency) {
      if (reg == no_register || !pool_.members(piece.choice).contains(reg)) return;
      auto hint = std::find_if(hints.begin(), hints.end(), [&](const Hint& each) { return each.reg == reg; });
      if (hint == hints.end()) hint = hints.insert(hint, {reg, 0});
      hint->frequency += frequency;
      for (; hint != hints.begin() && hint[-1].frequency < hint->frequency; --hint) std::iter_swap(hint - 1, hint);
    };
    for (const Mention& mention : allocation_.mentions_of(piece)) add(partner_of(mention), mention.frequency);
    add(allocation_.webs[piece.web].last_register, 0);
    return hints;
  }

  bool is_free(const Piece& piece, RegisterId reg, RegisterSet lost_units) const {
    return !pool_.units(reg).intersects(lost_units) && occupancy_.is_free(piece.live, pool_.units(reg));
  }

  /// Whether saving one more register for the caller is cheaper than keeping the piece out of its calls' way.
  bool is_worth_opening(const Piece& piece) const {
    if (piece.call_frequency == 0 || piece.stage == Stage::Minimal) return true;
    const float detour =
        allocation_.webs[piece.web].is_rematerializable() ? piece.call_frequency : 2 * piece.call_frequency;
    return std::min(detour, piece.benefit) >= allocation_.opening_cost;
  }

  bool take_free_register(PieceId id, const Hints& hints, RegisterSet shunned = {}) {
    const Piece& piece = pieces_[id];
    const RegisterSet lost_units = allocation_.lost_units(piece) | shunned;
    for (const Hint& hint : hints) {
      if (!is_free(piece, hint.reg, lost_units)) continue;
      if (&hint != &hints.front()) unhappy_.push_back(id);
      assign(id, hint.reg);
      return true;
    }
    RegisterId found = no_register;
    for (RegisterId reg : pool_.order(piece.choice)) {
      const bool is_unopened = allocation_.is_unopened(reg);
      if ((is_unopened && found != no_register) || !is_free(piece, reg, lost_units)) continue;
      found = reg;
      if (!is_unopened) break;
    }
    if (found == no_register || (allocation_.is_unopened(found) && !is_worth_opening(piece))) return false;
    unhappy_.push_back(id);
    assign(id, found);
    return true;
  }

  /// Once all is placed, a piece may find that the other side of its copies has a register that it can take too.
  void follow_hints(PieceId id) {
    const Piece& piece = pieces_[id];
    if (piece.reg == no_register) return;
    const Hints hints = hints_of(piece);
    for (const Hint& hint : hints) {
      if (hint.reg == piece.reg || hint.frequency == 0) return;
      const RegisterSet shunned =
          pool_.units(piece.reg).intersects(framed_units_) ? RegisterSet() : shunned_units(piece);
      if (!is_free(piece, hint.reg, allocation_.lost_units(piece) | shunned)) continue;
      unassign(id);
      return assign(id, hint.reg);
    }
  }

  // Evicting.

  bool evict_for(PieceId id, const Hints& hints) {
    const Piece& piece = pieces_[id];
    // What lives through cold calls only is better off in a region around them than in another's register.
    if (!is_worth_opening(piece) && has_unopened_register(piece)) return false;
    return evict_among(id, pool_.order(piece.choice), hints.empty() ? no_register : hints.front().reg);
  }

  bool has_unopened_register(const Piece& piece) const {
    const auto order = pool_.order(piece.choice);
    return std::any_of(order.begin(), order.end(), [&](RegisterId reg) { return allocation_.is_unopened(reg); });
  }

  /// Takes the register whose heaviest holder is the lightest, if that is lighter than the piece.
  bool evict_among(PieceId id, std::span<const RegisterId> candidates, RegisterId favourite) {
    const Piece& piece = pieces_[id];
    const RegisterSet lost_units = allocation_.lost_units(piece);
    RegisterId best = no_register;
    float limit = piece.weight;
    SmallVector<PieceId, most_victims> victims, best_victims;
    for (RegisterId reg : candidates) {
      if (pool_.units(reg).intersects(lost_units)) continue;
      victims.clear();
      float heaviest = 0;
      const bool can_evict = occupancy_.all_conflicts(piece.live, pool_.units(reg), [&](PieceId victim) {
        const float weight = pieces_[victim].weight;
        if (weight >= limit && (reg != favourite || weight >= piece.weight || weight > limit)) return false;
        if (std::find(victims.begin(), victims.end(), victim) != victims.end()) return true;
        heaviest = std::max(heaviest, weight);
        victims.push_back(victim);
        return victims.size() < most_victims;
      });
      if (!can_evict) continue;
      best = reg;
      limit = heaviest;
      best_victims = victims;
    }
    if (best == no_register) return false;
    for (PieceId victim : best_victims) {
      unassign(victim);
      enqueue(victim);
    }
    assign(id, best);
    return true;
  }

  /// The last resort of a minimal piece: the registers that the limit for tests holds back.
  void use_any_register(PieceId id) {
    if (evict_among(id, pool_.full_order(pieces_[id].choice), no_register)) return;
    const Instruction& instruction = code_.instructions[allocation_.mentions_of(pieces_[id]).front().instruction];
    report_out_of_registers(allocation_.function, instruction);
  }

  // Splitting.

  void split(PieceId id, const Hints& hints) {
    Split split = splitter_.choose(pieces_[id], as_span(hints));
    if (split.parts.empty()) return spill(id);

    const Piece whole = std::move(pieces_[id]);
    allocation_.webs[whole.web].is_split = true;
    std::span<Mention> rest = allocation_.mentions_of(whole);
    LiveSet taken;
    for (const LiveSet& part : split.parts) taken.add(part);
    sort_by_part(rest, split.parts);
    for (LiveSet& part : split.parts) {
      size_t count = 0;
      while (count < rest.size() && part.contains(rest[count].position)) ++count;
      const PieceId added = add_piece(whole.web, std::move(part), rest.first(count), Stage::Fresh);
      rest = rest.subspan(count);
      split.reg == no_register ? enqueue(added) : assign(added, split.reg);
    }
    if (rest.empty()) return;
    const PieceId leftover = add_piece(whole.web, whole.live - taken, rest, Stage::Leftover);
    pieces_[leftover].leftover_count = whole.leftover_count + 1;
    enqueue(leftover);
  }

  /// Puts the mentions of each part together, and those that are in none last.
  static void sort_by_part(std::span<Mention> mentions, const std::vector<LiveSet>& parts) {
    std::vector<Mention> sorted;
    std::vector<bool> is_taken(mentions.size());
    sorted.reserve(mentions.size());
    for (const LiveSet& part : parts) {
      auto next = mentions.begin();
      part.for_each_range([&](Position start, Position end) {
        next = std::partition_point(next, mentions.end(), [&](const Mention& each) { return each.position < start; });
        for (; next != mentions.end() && next->position < end; ++next) {
          sorted.push_back(*next);
          is_taken[next - mentions.begin()] = true;
        }
      });
    }
    for (size_t index = 0; index < mentions.size(); ++index) {
      if (!is_taken[index]) sorted.push_back(mentions[index]);
    }
    std::copy(sorted.begin(), sorted.end(), mentions.begin());
  }

  // Spilling.

  /// Leaves the piece in memory. From each mention on, a run of them shares a register that is free for that long.
  void spill(PieceId id) {
    const Piece whole = std::move(pieces_[id]);
    allocation_.webs[whole.web].is_split = true;
    for (std::span<const Mention> rest = allocation_.mentions_of(whole); !rest.empty();) {
      const auto [run, reg] = longest_run(whole, rest);
      rest = rest.subspan(run.size());
      if (reg == no_register && run.size() == 1 && stays_in_memory(whole.web, run.front())) continue;
      LiveSet extent;
      extent.append(run.front().position, run.back().end());
      const PieceId added =
          add_piece(whole.web, extent & whole.live, run, reg == no_register ? Stage::Minimal : Stage::Fresh);
      reg == no_register ? enqueue(added) : assign(added, reg);
    }
  }

  /// The mentions of the first instruction, with no register; or those of several, with one that is free for them.
  std::pair<std::span<const Mention>, RegisterId> longest_run(const Piece& whole, std::span<const Mention> mentions) {
    const Mention& first = mentions.front();
    size_t count = 1;
    while (count < mentions.size() && mentions[count].position < first.instruction_end()) ++count;
    const Position block_end = code_.block_at(first.position).end();
    if (count == mentions.size() || mentions[count].position >= block_end) return {mentions.first(count), no_register};

    const Web& web = allocation_.webs[whole.web];
    RegisterId best = no_register;
    const auto consider = [&](RegisterId reg) {
      if (reg == no_register || !pool_.members(web.choice).contains(reg) || allocation_.is_unopened(reg)) return;
      const size_t length = run_length(whole, mentions, reg, block_end);
      if (length <= count) return;
      count = length;
      best = reg;
    };
    consider(partner_of(first));
    consider(web.last_register);
    for (RegisterId reg : pool_.order(web.choice)) consider(reg);
    return {mentions.first(count), best};
  }

  size_t run_length(const Piece& whole, std::span<const Mention> mentions, RegisterId reg, Position block_end) const {
    const RegisterSet units = pool_.units(reg);
    const bool fears_calls = units.intersects(allocation_.lost_units(whole));
    Position checked = mentions.front().position;
    size_t length = 0;
    for (size_t index = 0; index < mentions.size() && mentions[index].position < block_end; ++index) {
      const Mention& mention = mentions[index];
      if (mention.register_class != assembler::no_class &&
          !allocation_.function.set.members(mention.register_class).contains(reg))
        break;
      for (uint32_t word = checked / LiveSet::word_size; word * LiveSet::word_size < mention.end(); ++word) {
        const uint64_t busy = occupancy_.taken(word, units) | (fears_calls ? occupancy_.calls(word) : 0);
        if ((busy & LiveSet::mask(word, checked, mention.end())) != 0) return length;
      }
      checked = mention.end();
      if (index + 1 == mentions.size() || mentions[index + 1].position >= mention.instruction_end()) length = index + 1;
    }
    return length;
  }

  /// Lets the instruction do without a register for the mention, if it can.
  bool stays_in_memory(WebId web_id, const Mention& mention) {
    const Web& web = allocation_.webs[web_id];
    if (mention.instruction == web.recipe || code_.instructions[mention.instruction].is(Generic::Keep)) return true;
    Decision& decision = allocation_.decisions[mention.instruction];
    if (decision.memory_operand != Decision::none) return false;
    if (mention.instruction >= code_.block_at(mention.position).first_branch) return false;

    MachineFunction& function = allocation_.function;
    const Instruction& instruction = code_.instructions[mention.instruction];
    bool can = false;
    if (mention.is_copy) {
      can = can_copy_with_memory(web, function.operands(instruction)[1 - mention.operand]) &&
            instruction.type == web.type;
    } else if (!mention.is_def && !web.is_rematerializable()) {
      can = function.target.fold_reload(function, instruction, mention.operand, SlotId(0)).has_value();
    }
    if (can) decision.memory_operand = mention.operand;
    return can;
  }

  /// Whether the other side of a copy is a register that the web itself could be loaded into.
  bool can_copy_with_memory(const Web& web, const Operand& other) const {
    const RegisterSet members = pool_.members(web.choice);
    if (other.is_register()) return members.contains(other.register_id());
    return (pool_.members(allocation_.webs[allocation_.web_of[VirtualId(other.id)]].choice) - members).empty();
  }

  Allocation& allocation_;
  RegisterPool& pool_;
  const LinearCode& code_;
  IdVector<PieceId, Piece>& pieces_;
  Occupancy& occupancy_;
  Splitter splitter_;
  std::priority_queue<Ticket> queue_;
  std::vector<PieceId> unhappy_;  ///< Pieces that did not get the register of their best hint, or had none yet.
  LiveSet frameless_;
  RegisterSet framed_units_;
  float framed_share_ = 1;
};

/// Whether the live sets stay within `budget` words. Long blocks count here, as many blocks do in Liveness.
bool is_affordable(const MachineFunction& function, const Liveness& liveness, size_t budget) {
  size_t words = 0;
  std::vector<uint32_t> last_seen(function.virtuals.size());
  uint32_t now = 0;
  for (MachineBlockId block : function.order) {
    const auto& instructions = function.blocks[block].instructions;
    const uint32_t start = now;
    for (const Instruction& instruction : instructions) {
      now += instruction.is(Generic::Nothing) ? 0 : 2;
      if (instructions.size() < LiveSet::word_size) continue;  // It could add nothing.
      for (const Operand& operand : function.operands(instruction)) {
        if (!is_virtual(operand)) continue;
        const uint32_t since = std::max(start, std::exchange(last_seen[operand.id], now));
        if (is_use(operand)) words += (now - since) / (4 * LiveSet::word_size) * 4;
      }
    }
    for (MachineBlockId successor : function.blocks[block].successors) {
      words += (now - start) / LiveSet::word_size * liveness.live_in(successor).size();
    }
  }
  return words <= budget;
}

}  // namespace

bool allocate_greedily(MachineFunction& function, RegisterPool& pool) {
  constexpr size_t least_budget = 100'000;
  constexpr size_t budget_per_register = 100;
  const size_t budget = least_budget + budget_per_register * function.virtuals.size();
  const Liveness liveness(function, budget);
  if (!liveness.is_complete() || !is_affordable(function, liveness, budget / 4)) return false;

  Allocation allocation(function, pool);
  build_webs(allocation, liveness);
  GreedyAllocator(allocation).run();
  rewrite(allocation);
  return true;
}

}  // namespace prism::codegen
