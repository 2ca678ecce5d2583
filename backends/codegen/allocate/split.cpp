// Splitting a piece: the region in which it keeps a register.
//
// For a register that is free only here and there, each junction of the control flow is either in the region or out of
// it, and the piece is loaded or stored in the blocks between one that is in and one that is out. A block with a
// mention pulls its junctions in, and a block where the register is taken, or destroyed by a call, pushes them out,
// each as hard as it is frequent. The cheapest region is a minimum cut. It is found nearly, and in linear time, by
// joining junctions along the blocks between them, the most frequent first, unless the two sides pull apart by more
// than the block costs. So the cuts fall in cold blocks:
//
//     loop:  x = x + 1           +100   in
//            if (rare) f()         -1   out: x is stored before this call and loaded after it
//
// When every register is taken where it matters, there is no good region. The piece is then cut at the borders of its
// loops instead, since its part within a loop is heavy enough to evict what merely passes through.
#include "backends/codegen/allocate/split.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace prism::codegen {
namespace {

constexpr int64_t budget_per_instruction = 60;
constexpr int64_t least_budget = 50'000;
constexpr size_t most_trials = 3;
constexpr uint8_t most_leftovers = 3;
/// What is left over is searched again only if its mentions run this often for each block that has to be looked at.
constexpr float least_gain_per_block = 1e-3F;

}  // namespace

bool Splitter::Span::wants_entry() const {
  return !mentions.empty() && (!has_conflict() || mentions.front().instruction_end() <= first_conflict);
}

bool Splitter::Span::wants_exit() const {
  return !mentions.empty() && mentions.back().instruction_start() >= conflicts_end;
}

Splitter::Splitter(Allocation& allocation)
    : allocation_(allocation),
      code_(allocation.code),
      budget_(least_budget + budget_per_instruction * static_cast<int64_t>(code_.instructions.size())) {}

Split Splitter::choose(const Piece& piece, std::span<const Hint> hints) {
  if (budget_ <= 0 || piece.leftover_count > most_leftovers) return {};
  // A word of the live set holds some five blocks.
  const auto blocks = static_cast<float>(5 * piece.live.words().size());
  if (piece.benefit < least_gain_per_block * blocks * static_cast<float>(piece.leftover_count)) return {};
  survey(piece);
  budget_ -= spans_.size();

  const auto surcharge = [&](RegisterId reg) {
    const auto hint = std::find_if(hints.begin(), hints.end(), [&](const Hint& each) { return each.reg == reg; });
    return (allocation_.is_unopened(reg) ? allocation_.opening_cost : 0) -
           (hint == hints.end() ? 0 : hint->frequency / 4);
  };
  SmallVector<std::pair<float, RegisterId>, 32> trials;
  for (RegisterId reg : allocation_.pool.order(piece.choice)) {
    const float limit = trials.size() < most_trials ? std::numeric_limits<float>::max() : trials[most_trials - 1].first;
    const float estimate = estimate_cost(piece, reg, surcharge(reg), limit);
    // An equal estimate nearly always means the same conflicts.
    const auto place =
        std::find_if(trials.begin(), trials.end(), [&](const auto& trial) { return trial.first >= estimate; });
    if (estimate < limit && (place == trials.end() || place->first != estimate)) trials.emplace(place, estimate, reg);
  }
  trials.resize(std::min(trials.size(), most_trials));

  Split best;
  float least_cost = cost();  // With no junction in a register.
  for (const auto& [estimate, reg] : trials) {
    find_conflicts(piece, reg);
    decide_junctions();
    if (const float total = cost() + surcharge(reg); total < least_cost) {
      if (LiveSet part = region() & piece.live; !part.empty()) {
        least_cost = total;
        best.reg = reg;
        best.parts.clear();
        best.parts.push_back(std::move(part));
      }
    }
    clear_conflicts();
  }

  std::vector<LiveSet> loops;
  if (2 * find_loops(loops) >= least_cost || loops.empty()) return best;
  for (LiveSet& loop : loops) loop = loop & piece.live;
  return {std::move(loops)};
}

void Splitter::number_junctions() {
  const MachineFunction& function = allocation_.function;
  junction_numbers_.resize(size_t{2} * function.blocks.size());
  std::iota(junction_numbers_.begin(), junction_numbers_.end(), 0);
  // No edge is critical, so each junction is one block's exit with its successors, or its entry with its predecessors.
  for (MachineBlockId block : function.order) {
    const auto& successors = function.blocks[block].successors;
    const uint32_t exit = 2 * block.index + 1;
    for (MachineBlockId successor : successors) {
      if (successors.size() == 1) {
        junction_numbers_[exit] = 2 * successor.index;
      } else {
        junction_numbers_[size_t{2} * successor.index] = exit;
      }
    }
  }
  junction_ids_.resize(junction_numbers_.size());
  span_ids_.resize(function.blocks.size());
}

Splitter::JunctionId Splitter::junction_of(uint32_t number) {
  JunctionId& id = junction_ids_[number];
  if (!id) id = junctions_.add({.number = number});
  return id;
}

void Splitter::survey(const Piece& piece) {
  if (junction_numbers_.empty()) number_junctions();
  for (const Junction& junction : junctions_) junction_ids_[junction.number] = {};
  for (const Span& span : spans_) span_ids_[span.block] = {};
  junctions_.clear();
  spans_.clear();
  parts_.clear();
  passages_.clear();

  std::span<const Mention> rest = allocation_.mentions_of(piece);
  for (LiveSet::Word word : piece.live.words()) {
    while (word.bits != 0) {
      const MachineBlockId id = code_.block_id_at(word.first());
      const LinearCode::Block& block = code_.blocks[id];
      const LiveSet::Word part{word.index, word.bits & LiveSet::mask(word.index, 0, block.end())};
      word.bits &= ~part.bits;
      if (!span_ids_[id]) {
        size_t count = 0;
        while (count < rest.size() && rest[count].position < block.end()) ++count;
        span_ids_[id] = spans_.add({.block = id, .frequency = block.frequency, .mentions = rest.first(count)});
        rest = rest.subspan(count);
      }
      Span& span = spans_[span_ids_[id]];
      if (part.first() == block.start()) span.entry = junction_of(junction_numbers_[size_t{2} * id.index]);
      if (part.last() + 1 == block.end()) span.exit = junction_of(junction_numbers_[2 * id.index + 1]);
      parts_.push_back({part, span_ids_[id], block.frequency});
    }
  }
  for (SpanId id : spans_.ids()) {
    const Span& span = spans_[id];
    if (span.entry && span.exit && span.mentions.empty())
      passages_.push_back({id, span.entry, span.exit, span.frequency});
  }
  sort_passages();
}

/// Equal ones keep their order. Positive floats are ordered as their bits are, so many are sorted byte by byte.
void Splitter::sort_passages() {
  constexpr size_t fewest_for_bytes = 64;
  if (passages_.size() < fewest_for_bytes) {
    std::ranges::sort(passages_, {}, [](const Passage& each) { return std::pair(-each.frequency, each.span.index); });
    return;
  }
  sorted_passages_.resize(passages_.size());
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto byte_of = [&](const Passage& each) { return ~std::bit_cast<uint32_t>(each.frequency) >> shift & 0xff; };
    std::array<uint32_t, 256> places{};
    for (const Passage& passage : passages_) ++places[byte_of(passage)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Passage& passage : passages_) sorted_passages_[places[byte_of(passage)]++] = passage;
    passages_.swap(sorted_passages_);
  }
}

/// Visits the positions of each part at which the register is not to be had, until `visit` returns false.
template <class Visitor>
void Splitter::for_each_conflict(const Piece& piece, RegisterId reg, Visitor visit) const {
  const RegisterSet units = allocation_.pool.units(reg);
  const bool fears_calls = units.intersects(allocation_.lost_units(piece));
  LiveSet::Word busy{UINT32_MAX, 0};
  for (const Part& part : parts_) {
    const uint32_t index = part.word.index;
    if (index != busy.index)
      busy = {index,
              allocation_.occupancy.taken(index, units) | (fears_calls ? allocation_.occupancy.calls(index) : 0)};
    if ((part.word.bits & busy.bits) != 0 && !visit(part, LiveSet::Word{index, part.word.bits & busy.bits})) return;
  }
}

/// Adds a store and a load for each block with a conflict to `total`, and stops counting at `limit`.
float Splitter::estimate_cost(const Piece& piece, RegisterId reg, float total, float limit) const {
  SpanId counted;
  for_each_conflict(piece, reg, [&](const Part& part, LiveSet::Word /*conflicts*/) {
    if (std::exchange(counted, part.span) != part.span) total += 2 * part.frequency;
    return total < limit;
  });
  return total;
}

void Splitter::find_conflicts(const Piece& piece, RegisterId reg) {
  for_each_conflict(piece, reg, [&](const Part& part, LiveSet::Word conflicts) {
    Span& span = spans_[part.span];
    if (!span.has_conflict()) {
      span.first_conflict = conflicts.first();
      conflicting_.push_back(part.span);
    }
    span.conflicts_end = conflicts.last() + 1;
    return true;
  });
}

void Splitter::clear_conflicts() {
  for (SpanId id : conflicting_) spans_[id].first_conflict = spans_[id].conflicts_end = 0;
  conflicting_.clear();
}

Splitter::JunctionId Splitter::leader_of(JunctionId id) {
  while (junctions_[id].leader != id) id = junctions_[id].leader = junctions_[junctions_[id].leader].leader;
  return id;
}

void Splitter::decide_junctions() {
  // A little more than a mention pulls, so that a tie ends in one load after a join and not in one on each edge.
  constexpr float push = 1.1F;
  for (JunctionId id : junctions_.ids()) junctions_[id] = {.number = junctions_[id].number, .leader = id};
  for (const Span& span : spans_) {
    if (span.mentions.empty() && !span.has_conflict()) continue;
    if (span.entry) junctions_[span.entry].bias += span.wants_entry() ? span.frequency : -push * span.frequency;
    if (span.exit) junctions_[span.exit].bias += span.wants_exit() ? span.frequency : -push * span.frequency;
  }
  for (const Passage& passage : passages_) {
    if (spans_[passage.span].has_conflict()) continue;
    Junction& one = junctions_[leader_of(passage.entry)];
    Junction& other = junctions_[leader_of(passage.exit)];
    if (&one == &other) continue;
    if (one.bias * other.bias < 0 && std::min(std::abs(one.bias), std::abs(other.bias)) > passage.frequency) {
      // The cut is paid for by both sides, which may then give way at the next block between them.
      const float payment = std::copysign(passage.frequency, one.bias);
      one.bias -= payment;
      other.bias += payment;
    } else {
      one.bias += other.bias;
      other.leader = one.leader;
    }
  }
  for (JunctionId id : junctions_.ids()) junctions_[id].has_register = junctions_[leader_of(id)].bias > 0;
}

/// How often the piece is loaded or stored.
float Splitter::cost() const {
  float total = 0;
  for (const Span& span : spans_) {
    const bool enters = span.entry && junctions_[span.entry].has_register;
    const bool exits = span.exit && junctions_[span.exit].has_register;
    int count = 0;
    if (span.mentions.empty()) {
      count = span.has_conflict() ? enters + exits : span.entry && span.exit && enters != exits;
    } else {
      if (span.entry) count += span.wants_entry() ? !enters : 1 + enters;
      if (span.exit) count += span.wants_exit() ? !exits : 1 + exits;
      count += span.has_conflict() && enters && exits && span.wants_entry() && span.wants_exit();
    }
    total += static_cast<float>(count) * span.frequency;
  }
  return total;
}

LiveSet Splitter::region() const {
  LiveSet region;
  for (const Span& span : spans_) {
    const LinearCode::Block& block = code_.blocks[span.block];
    const bool enters = span.entry && junctions_[span.entry].has_register;
    const bool exits = span.exit && junctions_[span.exit].has_register;
    if (enters && exits && !span.has_conflict()) {
      region.append(block.start(), block.end());
      continue;
    }
    // It keeps at least one instruction if it can, so that one copy in the block serves all edges.
    if (enters) {
      const Position limit = span.has_conflict() ? span.first_conflict : block.end();
      Position end = block.start() + (block.start() + 2 <= limit ? 2 : 0);
      for (const Mention& mention : span.mentions) {
        if (mention.instruction_end() <= limit) end = mention.instruction_end();
      }
      region.append(block.start(), end);
    }
    if (exits) {
      const auto is_clear = [&](const Mention& mention) { return mention.instruction_start() >= span.conflicts_end; };
      const auto first = std::find_if(span.mentions.begin(), span.mentions.end(), is_clear);
      const Position start = first == span.mentions.end() ? block.end() - 2 : first->instruction_start();
      if (start >= span.conflicts_end) region.append(start, block.end());
    }
  }
  return region;
}

/// Finds the outermost loops that mention the piece and do not hold all of it. Returns how often it would be loaded or
/// stored if it had a register in these and nowhere else.
float Splitter::find_loops(std::vector<LiveSet>& loops) {
  const auto& blocks = allocation_.function.blocks;
  uint16_t outer_depth = UINT16_MAX;
  for (const Span& span : spans_) outer_depth = std::min(outer_depth, blocks[span.block].loop_depth);

  float total = 0;
  std::vector<SpanId> pending;
  const auto reach = [&](const Span& from, MachineBlockId block) {
    if (!span_ids_[block]) return;
    Span& span = spans_[span_ids_[block]];
    if (blocks[block].loop_depth == outer_depth) {
      total += std::min(span.frequency, from.frequency);
    } else if (span.loop == 0) {
      span.loop = loops.size();
      pending.push_back(span_ids_[block]);
    }
  };
  for (const Span& seed : spans_) {
    if (seed.mentions.empty() || seed.loop != 0) continue;
    if (blocks[seed.block].loop_depth == outer_depth) {
      total += seed.frequency;
      continue;
    }
    loops.emplace_back();
    reach(seed, seed.block);
    while (!pending.empty()) {
      const Span& span = spans_[pending.back()];
      pending.pop_back();
      for (MachineBlockId block : blocks[span.block].successors) reach(span, block);
      for (MachineBlockId block : blocks[span.block].predecessors) reach(span, block);
    }
  }
  for (const Span& span : spans_) {
    if (span.loop != 0) loops[span.loop - 1].append(code_.blocks[span.block].start(), code_.blocks[span.block].end());
  }
  return total;
}

}  // namespace prism::codegen
