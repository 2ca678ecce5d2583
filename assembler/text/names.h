// The names of assembly text, and the values that expressions make of them.
//
// A value is `plus - minus + addend`. Whatever does not have that form, such as `(end - start) / 4` before `end` is
// known, becomes a nameless name that remembers the operation, and is worked out again when more is known.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "assembler/text/source.h"

namespace prism::assembler {

using NameId = Id<struct NameTag>;

struct Value {
  int64_t addend = 0;
  NameId plus, minus;
  ModifierId modifier = 0;

  bool is_constant() const { return !plus && !minus; }
  /// Whether one relocation can give it.
  bool is_reference() const { return plus && (!minus || fits_signed(addend, 32)); }
};

enum class Operator : uint8_t {
  // clang-format off
  Multiply, Divide, Remainder, ShiftLeft, ShiftRight,
  Or, And, Xor, OrNot,
  Add, Subtract,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  LogicalAnd, LogicalOr,
  // clang-format on
};

struct Name {
  enum class Kind : uint8_t {
    Undefined,
    Label,    ///< Of the current chunk.
    Earlier,  ///< A label of an earlier chunk.
    Common,
    Equated,   ///< `detail` is the index of its value.
    Computed,  ///< `detail` is the index of the first of its two operands.
    View,      ///< Known after layout. `detail` is its value.
    Compiler,  ///< A symbol of the C code.
  };
  std::string_view text;  ///< Empty for `.`, a numeric label, or an earlier value of a variable.
  Kind kind = Kind::Undefined;
  Operator operation = Operator::Add;
  bool is_referenced = false;
  bool is_stated = false;  ///< Whether a directive gave its binding.
  SymbolFacts facts;
  uint32_t detail = 0;
  LabelId label;  ///< In the current chunk. It stays unbound unless the name is defined there.
  SymbolId symbol;

  bool is_derived() const { return kind >= Kind::Equated && kind <= Kind::View; }
};

struct WordHash {
  size_t operator()(std::string_view word) const { return hash_word(word); }
};

template <class T>
using WordMap = boost::unordered_flat_map<std::string_view, T, WordHash>;

class Names {
 public:
  Name& operator[](NameId id) { return names_[id]; }
  const Name& operator[](NameId id) const { return names_[id]; }
  IdRange<NameId> ids() const { return names_.ids(); }

  void begin_chunk(Chunk& chunk);
  /// From here on, the distance between any two labels of a piece is known.
  void set_measured() { is_measured_ = true; }
  void end_chunk();

  NameId find(std::string_view text) const;
  NameId intern(std::string_view text);
  NameId add_nameless() { return names_.add({}); }
  /// For `1b` and `1f`. None if there is no earlier one.
  NameId numeric_label(uint64_t number, bool is_forward);
  NameId define_numeric_label(uint64_t number);
  /// A variable that was used with its old value leaves that to a nameless name.
  NameId assign(std::string_view text, const Value& value);
  const Value& value_of(const Name& equated) const { return values_[equated.detail]; }

  LabelId label_of(NameId id);
  NameId name_at(LabelId label) const { return by_label_.contains(label) ? by_label_[label] : NameId(); }
  /// The names that have a label in the current chunk or were assigned in it.
  const std::vector<NameId>& active() const { return active_; }

  /// The value of a name: a constant if that is known by now.
  Value refer_to(NameId id);
  Value apply(Operator operation, const Value& left, const Value& right);
  /// In terms of labels and undefined names, or nothing if it cannot be put so. Throws a StatementError for a circle.
  std::optional<Value> resolve(const Value& value) const;

 private:
  struct NumericLabel {
    NameId previous, next;
  };

  std::optional<Value> resolve(const Value& value, unsigned depth, unsigned& steps) const;
  std::optional<Value> resolve_name(NameId id, unsigned depth, unsigned& steps) const;
  std::optional<Value> combine(Operator operation, const Value& left, const Value& right) const;
  std::optional<Value> add(const Value& left, const Value& right) const;
  std::optional<int64_t> distance(NameId to, NameId from) const;
  Value simplify(const Value& value) const;

  Chunk* chunk_ = nullptr;
  bool is_measured_ = false;
  Arena texts_;
  IdVector<NameId, Name> names_;
  WordMap<NameId> by_text_;
  boost::unordered_flat_map<uint64_t, NumericLabel> numeric_labels_;
  IdVector<LabelId, NameId> by_label_;
  std::vector<NameId> active_;
  std::vector<Value> values_;
};

}  // namespace prism::assembler
