// Loads and moves go wherever a web enters a register. Stores are placed with more care, as memory often holds the
// value already. From each definition the new value is followed through the registers that it visits, up to the points
// where it goes to memory. Definitions whose values meet form a group, and a group stores either at all those points or
// right after its definitions, whichever runs less often:
//
//     x = ...                  one store here, and none in the loop
//     loop:  f(); use x
//
//     loop:  x = x + 1         none here
//            if (rare) f()     one store before the call
#include "backends/codegen/allocate/transfers.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace prism::codegen {

Whereabouts::Whereabouts(const Allocation& allocation) {
  std::vector<std::pair<WebId, Segment>> all;
  for (const Piece& piece : allocation.pieces) {
    if (piece.reg == no_register || !allocation.webs[piece.web].is_split) continue;
    piece.live.for_each_range([&](Position start, Position end) {
      all.emplace_back(piece.web, Segment{start, end, piece.reg});
    });
  }
  std::sort(all.begin(), all.end(),
            [](const auto& one, const auto& other) { return one.second.start < other.second.start; });
  segments_ = {allocation.webs.size(), all};
}

const Whereabouts::Segment* Whereabouts::segment_at(WebId web, Position position) const {
  const auto all = segments_[web];
  const auto found =
      std::partition_point(all.begin(), all.end(), [&](const Segment& each) { return each.end <= position; });
  return found != all.end() && found->start <= position ? &*found : nullptr;
}

namespace {

using Moment = Transfer::Moment;
using Segment = Whereabouts::Segment;

class TransferPlanner {
 public:
  TransferPlanner(Allocation& allocation, const Whereabouts& whereabouts)
      : allocation_(allocation),
        blocks_(allocation.function.blocks),
        code_(allocation.code),
        whereabouts_(whereabouts) {}

  std::vector<Transfer> run() {
    for (WebId id : allocation_.webs.ids()) {
      if (!allocation_.webs[id].is_split) continue;
      web_ = id;
      live_ = &allocation_.webs[id].live;
      for (const Segment& segment : whereabouts_.segments(id)) plan_arrivals(segment);
      if (!allocation_.webs[id].is_rematerializable()) plan_stores();
    }
    std::sort(transfers_.begin(), transfers_.end(), [](const Transfer& one, const Transfer& other) {
      return std::tie(one.instruction, one.moment, one.web) < std::tie(other.instruction, other.moment, other.web);
    });
    return std::move(transfers_);
  }

 private:
  struct Definition {
    Position position;
    uint32_t leader;
    // Of the group that it leads.
    float early_cost = 0;  ///< Of storing after the definitions.
    float late_cost = 0;   ///< Of storing on the way to memory.
  };
  struct Visit {
    WebId web;
    uint32_t definition = 0;
  };

  Transfer on_edge(MachineBlockId source, MachineBlockId target, RegisterId to, RegisterId from) const {
    if (blocks_[target].predecessors.size() == 1) return {code_.blocks[target].first, Moment::Entry, to, from, web_};
    const LinearCode::Block& block = code_.blocks[source];
    PRISM_CHECK(code_.instructions[block.first_branch].is(Generic::Jump));
    return {block.first_branch, Moment::Exit, to, from, web_};
  }

  void plan_arrivals(const Segment& segment) {
    const LinearCode::Block* block = &code_.block_at(segment.start);
    // A segment that starts where an instruction writes, starts with a definition.
    if (segment.start != block->start() && segment.start % 2 == 0 && live_->contains(segment.start - 1)) {
      const RegisterId from = whereabouts_.register_at(web_, segment.start - 1);
      if (from != segment.reg)
        transfers_.push_back({instruction_at(segment.start), Moment::Gap, segment.reg, from, web_});
    }
    for (Position start = block->start(); start < segment.end; start = read_position(block->first + block->count)) {
      const MachineBlockId id = code_.block_id_at(start);
      block = &code_.blocks[id];
      if (start < segment.start) continue;
      for (MachineBlockId predecessor : blocks_[id].predecessors) {
        const Position last = code_.blocks[predecessor].end() - 1;
        if (last >= segment.start && last < segment.end) continue;
        const RegisterId from = whereabouts_.register_at(web_, last);
        if (from == segment.reg || (from == no_register && !live_->contains(last))) continue;
        transfers_.push_back(on_edge(predecessor, id, segment.reg, from));
      }
    }
  }

  void plan_stores() {
    visits_.resize(blocks_.size());
    definitions_.clear();
    late_stores_.clear();
    for (const Mention& mention : allocation_.mentions_of(allocation_.webs[web_])) {
      if (mention.is_def) definitions_.push_back({mention.position, 0});
    }
    std::sort(definitions_.begin(), definitions_.end(),
              [](const auto& one, const auto& other) { return one.position < other.position; });
    for (uint32_t index = 0; index < definitions_.size(); ++index) definitions_[index].leader = index;
    for (uint32_t index = 0; index < definitions_.size(); ++index) follow_definition(index);

    for (const auto& [definition, store] : late_stores_) {
      definitions_[leader_of(definition)].late_cost += code_.blocks[code_.owners[store.instruction]].frequency;
    }
    for (uint32_t index = 0; index < definitions_.size(); ++index) {
      const Position position = definitions_[index].position;
      if (whereabouts_.segment_at(web_, position) == nullptr) continue;
      const LinearCode::Block& block = code_.block_at(position);
      const bool has_no_room = instruction_at(position) == block.first_branch ||
                               blocks_[code_.block_id_at(position)].framing == Framing::Outside;
      definitions_[leader_of(index)].early_cost +=
          has_no_room ? std::numeric_limits<float>::infinity() : block.frequency;
    }

    const auto stores_early = [&](uint32_t index) {
      const Definition& group = definitions_[leader_of(index)];
      return group.early_cost <= group.late_cost;
    };
    for (const auto& [definition, store] : late_stores_) {
      if (!stores_early(definition)) transfers_.push_back(store);
    }
    for (uint32_t index = 0; index < definitions_.size(); ++index) {
      const Position position = definitions_[index].position;
      const RegisterId reg = whereabouts_.register_at(web_, position);
      if (reg != no_register && stores_early(index)) {
        transfers_.push_back({instruction_at(position) + 1, Moment::Gap, no_register, reg, web_});
      }
    }
  }

  uint32_t leader_of(uint32_t index) {
    while (definitions_[index].leader != index)
      index = definitions_[index].leader = definitions_[definitions_[index].leader].leader;
    return index;
  }

  void follow_definition(uint32_t index) {
    const Position position = definitions_[index].position;
    const Segment* segment = whereabouts_.segment_at(web_, position);
    if (segment == nullptr) return;
    follow_in_block(index, position | 1, segment);
    while (!pending_.empty()) {
      const auto [start, next] = pending_.back();
      pending_.pop_back();
      follow_in_block(index, start, next);
    }
  }

  /// Follows the value that `segment` holds at `position`.
  void follow_in_block(uint32_t definition, Position position, const Segment* segment) {
    const MachineBlockId id = code_.block_id_at(position);
    const Position block_end = code_.blocks[id].end();
    const auto next = std::partition_point(definitions_.begin(), definitions_.end(),
                                           [&](const Definition& each) { return each.position <= position; });
    const Position overwritten = next == definitions_.end() ? code_.end() : next->position;

    while (segment->end < block_end) {
      const Position end = segment->end;
      if (overwritten <= end || !live_->contains(end)) return;
      const Segment* following = whereabouts_.segment_at(web_, end);
      if (following == nullptr) {
        const Transfer store{instruction_at(end), end % 2 == 0 ? Moment::Gap : Moment::Parting, no_register,
                             segment->reg, web_};
        late_stores_.emplace_back(definition, store);
        return;
      }
      segment = following;
    }
    if (overwritten < block_end) return;

    for (MachineBlockId successor : blocks_[id].successors) {
      const Position start = code_.blocks[successor].start();
      if (const Segment* entered = whereabouts_.segment_at(web_, start)) {
        Visit& visit = visits_[successor];
        if (visit.web == web_) {
          definitions_[leader_of(definition)].leader = leader_of(visit.definition);
        } else {
          visit = {web_, definition};
          pending_.emplace_back(start, entered);
        }
      } else if (live_->contains(start)) {
        late_stores_.emplace_back(definition, on_edge(id, successor, no_register, segment->reg));
      }
    }
  }

  Allocation& allocation_;
  const IdVector<MachineBlockId, MachineBlock>& blocks_;
  const LinearCode& code_;
  const Whereabouts& whereabouts_;
  std::vector<Transfer> transfers_;

  WebId web_;
  const LiveSet* live_ = nullptr;
  std::vector<Definition> definitions_;
  std::vector<std::pair<uint32_t, Transfer>> late_stores_;  ///< Each with a definition that reaches it.
  IdVector<MachineBlockId, Visit> visits_;
  std::vector<std::pair<Position, const Segment*>> pending_;
};

}  // namespace

std::vector<Transfer> plan_transfers(Allocation& allocation, const Whereabouts& whereabouts) {
  return TransferPlanner(allocation, whereabouts).run();
}

}  // namespace prism::codegen
