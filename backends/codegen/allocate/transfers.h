// The copies that carry a split web from piece to piece, and to and from memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backends/codegen/allocate/allocation.h"
#include "support/buckets.h"

namespace prism::codegen {

struct Transfer {
  /// The transfers of one instruction and moment happen as if at once.
  enum class Moment : uint8_t {
    Entry,    ///< On the edge into the block.
    Gap,      ///< After the instruction before.
    Parting,  ///< A store of a value that this instruction is the last to read from its register.
    Exit,     ///< On the edge that this instruction, a jump, takes.
  };

  uint32_t instruction;  ///< It goes before this one.
  Moment moment;
  RegisterId to, from;  ///< `no_register` is memory.
  WebId web;
};

/// Where the split webs are at each position.
class Whereabouts {
 public:
  struct Segment {
    Position start = 0;
    Position end = 0;
    RegisterId reg = no_register;
  };

  explicit Whereabouts(const Allocation& allocation);

  /// The ranges in which the web has a register, in order.
  std::span<const Segment> segments(WebId web) const { return segments_[web]; }
  /// Null where the web is in memory.
  const Segment* segment_at(WebId web, Position position) const;
  RegisterId register_at(WebId web, Position position) const {
    const Segment* segment = segment_at(web, position);
    return segment == nullptr ? no_register : segment->reg;
  }

 private:
  Buckets<WebId, Segment> segments_;
};

/// Sorted by instruction and moment.
std::vector<Transfer> plan_transfers(Allocation& allocation, const Whereabouts& whereabouts);

}  // namespace prism::codegen
