// The first two steps of scalar replacement: which slots can be taken apart, and into which pieces.
#pragma once

#include <span>
#include <vector>

#include "middle/analysis/control_flow.h"
#include "middle/ir/ssa_builder.h"

namespace prism::ir {

struct SlotOffset {
  SlotId slot;
  uint64_t offset = 0;
};

struct Piece {
  uint64_t offset = 0;
  uint32_t size = 0;
  Type type = Type::Void;
  SsaVariableId variable;

  uint64_t end() const { return offset + size; }
  bool operator==(const Piece&) const = default;
};

class SlotPieces {
 public:
  /// Every block is reachable.
  SlotPieces(Function& function, const ControlFlow& flow);

  /// Turns the copies from and to the chosen slots into loads and stores.
  bool split_copies();
  /// Returns whether any slot is still chosen.
  bool form_pieces();

  const IdVector<SlotId, bool>& chosen() const { return is_chosen_; }
  /// Where the address points, if that is in a chosen slot.
  SlotOffset locate(ValueId address) const;
  std::span<Piece> of(SlotId slot) { return is_chosen_[slot] ? as_span(pieces_[slot]) : std::span<Piece>(); }
  const Piece& piece_at(SlotOffset at) const;

 private:
  using Pieces = SmallVector<Piece, 2>;

  void examine(ValueId value);
  void examine_bulk(ValueId value);
  void reject(ValueId address);
  bool check_bounds(ValueId address, uint64_t size);
  void add_access(ValueId address, uint32_t size, Type type);
  bool merge(Pieces& pieces) const;
  Pieces plan_copy(const Instruction& copy) const;
  void split_copy(ValueId copy, const Pieces& known);
  void prepare_for_fill(const Instruction& fill);

  Function& function_;
  IdVector<SlotId, bool> is_chosen_;
  IdVector<SlotId, Pieces> pieces_;  ///< The different accesses, until `form_pieces` merges them.
  IdVector<ValueId, SlotOffset> derived_;
  std::vector<ValueId> copies_;
  std::vector<ValueId> fills_;
};

}  // namespace prism::ir
