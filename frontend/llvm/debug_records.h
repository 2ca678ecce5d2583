// A function's positions, and what it says about its variables: `#dbg_value(...)`, or before LLVM 19 the call of
// `@llvm.dbg.value`, and likewise `declare` and `assign`.
//
// While the body is read, only their places are noted. The records are made when the code is complete, so that their
// operands take no part in making it.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "frontend/llvm/body.h"
#include "frontend/llvm/debug_reader.h"

namespace prism::llvm {

class DebugRecords {
 public:
  /// Sets the function's position. Without debug information, positions are those in the text.
  explicit DebugRecords(Body& body);

  bool is_described() const { return reader_; }
  void begin_block() { line_ = {}; }
  /// Takes a record of either form, if the lexer stands at one.
  bool accept_record();
  void begin_instruction();
  void end_instruction(const Attachments& attachments);
  /// Once all names are defined, and unreachable blocks are gone.
  void finish();

 private:
  enum class Form : uint8_t { Statement, Value, Declare, Assign };

  /// After this instruction, or at the start of the block if there is none.
  struct Point {
    BlockId block;
    ValueId previous;
    uint32_t text_offset = 0;

    bool is_at(const Point& other) const { return block == other.block && previous == other.previous; }
  };

  struct Note {
    Form form = Form::Statement;
    Point point;
    NodeId location;  ///< Of a record, that is its last operand.
    ir::DebugRecord record;
    bool is_in_own_slot = false;  ///< The variable, or its piece, is where it belongs in one slot.
  };

  struct Line {
    FileId file;
    uint32_t number = 0;
    NodeId inlined_at;

    bool operator==(const Line&) const = default;
  };

  Point here() const;
  ir::Position position_of(NodeId location);
  NodeId read_node();
  void read_record(Note& note);
  void read_assignment(Note& note);
  void find_homes();

  Body& body_;
  Lexer& lexer_;
  ir::Function& function_;
  DebugReader* reader_;  ///< Null unless this function is described.
  Point start_;          ///< Of the instruction that is being read.
  ValueId first_value_;
  Line line_;  ///< Of the block's latest statement.
  std::vector<Note> notes_;
  boost::unordered_flat_map<NodeId, ir::InlineId> inline_sites_;
  boost::unordered_flat_map<NodeId, Point> assignments_;  ///< The latest instruction with each DIAssignID.
};

}  // namespace prism::llvm
