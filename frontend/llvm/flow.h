// Terminators and phis. A phi becomes parameters of its block. Its values are read last, when every edge exists and
// every name is defined, and become the edges' arguments.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <span>
#include <vector>

#include "frontend/llvm/body.h"
#include "middle/analysis/control_flow.h"

namespace prism::llvm {

class Flow {
 public:
  explicit Flow(Body& body) : body_(body), lexer_(body.lexer), emitter_(body.emitter) {}

  /// An empty token is a block with no label.
  void begin_block(const Token& name);
  bool is_in_first_block() const { return block_ == first_block_; }

  // For each of these, the lexer stands after the instruction's name.

  Value read_phi();
  void read_branch();
  void read_switch();
  void read_indirect_branch();

  /// The end of a `callbr`: `to label %next [label %other, ...]`.
  std::vector<BlockId> read_assembly_targets();
  /// Ends the block that holds an `asm goto`. `on_edge` is called with the insertion point on each way out.
  void jump_from_assembly(std::span<const BlockId> targets, const std::function<void(size_t)>& on_edge);

  /// Applies `!prof` to the branch that was just read.
  void weigh_branch(NodeId weights);
  void finish();

 private:
  struct Phi {
    BlockId block;
    uint32_t first_parameter = 0;
    const Type* type = nullptr;
    uint32_t text_offset = 0;  ///< Of its values.
  };

  struct Case {
    Value value;
    BlockId target;
  };

  Token read_label();
  std::vector<Token> read_labels();
  /// The number of the edge from the insertion point's block to `target`, which is added to `edges` if it is new.
  uint32_t edge_to(BlockId target, std::vector<ir::Edge>& edges);
  /// A block that jumps to `target`, and stands for the edge to it however many ways lead there.
  BlockId bridge_to(BlockId target);
  void dispatch(const Value& value, std::span<const Case> cases, BlockId otherwise);
  void dispatch_by_comparisons(const Value& value, std::span<const Case> cases, BlockId otherwise);
  void read_values_of(const Phi& phi);

  Body& body_;
  Lexer& lexer_;
  Emitter& emitter_;
  BlockId first_block_, block_;  ///< Where LLVM's blocks start. An instruction may go on in further blocks of the IR.
  std::vector<Phi> phis_;
  /// The one edge of the IR for each pair of LLVM's blocks.
  boost::unordered_flat_map<std::pair<BlockId, BlockId>, ir::Predecessor> edges_;
};

}  // namespace prism::llvm
