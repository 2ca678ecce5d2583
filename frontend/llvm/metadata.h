// Metadata is half of a file with debug information, and much of it is never needed. So a node is only a place in the
// text, and is parsed when it is asked for.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/llvm/lexer.h"
#include "support/id.h"
#include "support/small_vector.h"

namespace prism::llvm {

/// The offset of the `!` that starts a node's contents; none for `null`.
using NodeId = Id<struct NodeTag>;

/// `!DILocation(line: 3, scope: !7)`, or a tuple, whose kind and field names are empty.
struct Node {
  struct Field {
    std::string_view name;
    Token value;  ///< The last token of `i32 7`, and all of `A | B`.
    NodeId node;

    /// A negative one wraps.
    std::optional<uint64_t> number() const;
  };

  std::string_view kind;
  uint32_t offset = 0;
  SmallVector<Field, 12> fields;

  /// An empty one if there is none.
  const Field& operator[](std::string_view name) const;
  uint64_t number(std::string_view name) const { return (*this)[name].number().value_or(0); }
  std::string_view text(std::string_view name) const { return (*this)[name].value.text; }
  bool has_flag(std::string_view name, std::string_view flag) const;
};

class Metadata {
 public:
  explicit Metadata(std::string_view text) : text_(text) {}

  /// Goes over `!7 = ...`, or over a named list, which says nothing that is needed.
  void note_definition(Lexer& lexer);

  /// Reads `!7`, `null` or a node that is written in place.
  NodeId read_reference(Lexer& lexer) const;
  /// Goes over the same, without looking it up.
  static void skip_reference(Lexer& lexer);
  /// No node reads as an empty tuple.
  Node read(NodeId id) const;
  /// The same as the `kind` of what `read` gives.
  std::string_view kind_of(NodeId id) const { return id ? Lexer(text_, id.index).token().text : ""; }
  /// The first compile unit.
  NodeId compile_unit() const { return compile_unit_; }

 private:
  std::string_view text_;
  boost::unordered_flat_map<uint32_t, NodeId> numbered_;
  NodeId compile_unit_;
};

}  // namespace prism::llvm
