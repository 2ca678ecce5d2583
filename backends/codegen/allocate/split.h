// Chooses how to cut a piece that spans blocks and that no register can take whole.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backends/codegen/allocate/allocation.h"

namespace prism::codegen {

/// A register that copies would like a piece to have, and how often they run.
struct Hint {
  RegisterId reg;
  float frequency;
};

struct Split {
  /// Parts of the piece that do not overlap. There is none if it is best spilled.
  std::vector<LiveSet> parts;
  /// If set, there is one part, and this register is free for it. Otherwise each part is a loop.
  RegisterId reg = no_register;
};

class Splitter {
 public:
  explicit Splitter(Allocation& allocation);

  Split choose(const Piece& piece, std::span<const Hint> hints);

 private:
  using JunctionId = Id<struct JunctionTag>;
  using SpanId = Id<struct SpanTag>;

  /// The piece within one block.
  struct Span {
    MachineBlockId block;
    float frequency = 0;
    JunctionId entry, exit;  ///< None where the piece does not reach that end of the block.
    std::span<const Mention> mentions;
    Position first_conflict = 0;  ///< Of the register that is being tried. There is none if it is 0 up to 0.
    Position conflicts_end = 0;
    uint32_t loop = 0;

    bool has_conflict() const { return conflicts_end != 0; }
    bool wants_entry() const;
    bool wants_exit() const;
  };

  /// A span within one word of the live set.
  struct Part {
    LiveSet::Word word;
    SpanId span;
    float frequency;
  };

  /// A span that the piece only passes through.
  struct Passage {
    SpanId span;
    JunctionId entry, exit;
    float frequency;
  };

  /// Block ends that edges join. The piece is in the register at all of them or at none.
  struct Junction {
    uint32_t number = 0;  ///< Among those of the whole function.
    JunctionId leader;
    float bias = 0;  ///< What the register gains for the junctions that this one leads.
    bool has_register = false;
  };

  void number_junctions();
  void survey(const Piece& piece);
  void sort_passages();
  JunctionId junction_of(uint32_t number);
  JunctionId leader_of(JunctionId id);
  template <class Visitor>
  void for_each_conflict(const Piece& piece, RegisterId reg, Visitor visit) const;
  float estimate_cost(const Piece& piece, RegisterId reg, float total, float limit) const;
  void find_conflicts(const Piece& piece, RegisterId reg);
  void clear_conflicts();
  void decide_junctions();
  float cost() const;
  LiveSet region() const;
  float find_loops(std::vector<LiveSet>& loops);

  Allocation& allocation_;
  const LinearCode& code_;
  int64_t budget_;  ///< In spans. Once it is spent, pieces are spilled without a search.

  std::vector<uint32_t> junction_numbers_;  ///< Of each block's entry and exit.
  std::vector<JunctionId> junction_ids_;    ///< By number.
  IdVector<MachineBlockId, SpanId> span_ids_;

  IdVector<SpanId, Span> spans_;
  IdVector<JunctionId, Junction> junctions_;
  std::vector<Part> parts_;
  std::vector<Passage> passages_, sorted_passages_;  ///< The most frequent first; and room for sorting.
  std::vector<SpanId> conflicting_;
};

}  // namespace prism::codegen
