// The state of reading one function: its text, its names and its blocks.
//
// Blocks stand in the text in any order, so a value may be used before its definition is read. Such a use gets a
// placeholder, a parameter of a block that nothing reaches, which later forwards to the real value.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <vector>

#include "frontend/llvm/emitter.h"
#include "frontend/llvm/unit.h"

namespace prism::llvm {

using ir::BlockId;

/// The metadata at the end of an instruction, as far as any of it is used.
struct Attachments {
  NodeId location, assignment, weights;
};

class Body {
 public:
  Body(Unit& unit, Global& global, ir::Function& function);

  Unit& unit;
  Global& global;
  ir::Function& function;
  TypeTable& types;
  Lexer lexer;
  Emitter emitter;

  /// An empty token takes the next number.
  void define_value(const Token& name, Value value);
  BlockId define_block(const Token& name);
  /// Fails if a name is used and never defined. Afterwards no operand is a placeholder.
  void finish_names();

  /// A name or a constant.
  Value read_value(const Type* type);
  Value read_typed_value() { return read_value(types.read_first_class(lexer)); }
  ValueId read_pointer();
  BlockId block_named(const Token& name);
  /// Null unless the name is defined as a value.
  const Value* find_value(const Token& name) const;
  /// Those that nothing needs are skipped, and the others are looked up.
  Attachments read_attachments();

  /// A new block that nothing leads to.
  BlockId add_dead_block();
  void remove_unreachable_blocks();

 private:
  struct Local {
    Token name;  ///< Where it was first met.
    Value value;
    BlockId block;
    bool is_defined = false;
  };

  Local& local_named(const Token& name);
  Local& local_numbered(uint32_t number, const Token& name);
  Local& define(const Token& name);
  Value use(const Token& name, const Type* type);
  Value read_constant(const Type* type);
  Value read_address_constant();

  std::deque<Local> locals_;
  std::vector<Local*> numbered_;
  boost::unordered_flat_map<std::string_view, Local*> named_;
  uint32_t next_number_ = 0;
  BlockId placeholders_;
};

}  // namespace prism::llvm
