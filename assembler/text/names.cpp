#include "assembler/text/names.h"

#include <array>
#include <utility>

#include "assembler/state_bit.h"
#include "assembler/text/limits.h"

namespace prism::assembler {
namespace {

/// As in GNU as: `>>` shifts in zeros, and a comparison that holds gives all ones.
int64_t compute(Operator operation, int64_t left, int64_t right) {
  const auto left_bits = static_cast<uint64_t>(left);
  const auto right_bits = static_cast<uint64_t>(right);
  const bool divides = operation == Operator::Divide || operation == Operator::Remainder;
  if (divides && right == 0) throw StatementError{nullptr, "division by zero"};
  switch (operation) {
    case Operator::Multiply: return static_cast<int64_t>(left_bits * right_bits);
    case Operator::Divide: return right == -1 ? static_cast<int64_t>(-left_bits) : left / right;
    case Operator::Remainder: return right == -1 ? 0 : left % right;
    case Operator::ShiftLeft: return right_bits < 64 ? static_cast<int64_t>(left_bits << right_bits) : 0;
    case Operator::ShiftRight: return right_bits < 64 ? static_cast<int64_t>(left_bits >> right_bits) : 0;
    case Operator::Or: return left | right;
    case Operator::And: return left & right;
    case Operator::Xor: return left ^ right;
    case Operator::OrNot: return left | ~right;
    case Operator::Add: return static_cast<int64_t>(left_bits + right_bits);
    case Operator::Subtract: return static_cast<int64_t>(left_bits - right_bits);
    case Operator::Equal: return left == right ? -1 : 0;
    case Operator::NotEqual: return left != right ? -1 : 0;
    case Operator::Less: return left < right ? -1 : 0;
    case Operator::LessEqual: return left <= right ? -1 : 0;
    case Operator::Greater: return left > right ? -1 : 0;
    case Operator::GreaterEqual: return left >= right ? -1 : 0;
    case Operator::LogicalAnd: return left != 0 && right != 0 ? 1 : 0;
    case Operator::LogicalOr: return left != 0 || right != 0 ? 1 : 0;
  }
  PRISM_UNREACHABLE();
}

Value negated(const Value& value) {
  return {compute(Operator::Subtract, 0, value.addend), value.minus, value.plus, value.modifier};
}

ModifierId either_modifier(const Value& left, const Value& right) {
  if (left.modifier != 0 && right.modifier != 0)
    throw StatementError{nullptr, "an expression takes one relocation operator"};
  return left.modifier | right.modifier;
}

}  // namespace

void Names::begin_chunk(Chunk& chunk) {
  chunk_ = &chunk;
  is_measured_ = false;
}

void Names::end_chunk() {
  for (NameId id : active_) {
    names_[id].label = {};
    if (names_[id].kind == Name::Kind::Label) names_[id].kind = Name::Kind::Earlier;
  }
  active_.clear();
  by_label_.clear();
  chunk_ = nullptr;
}

NameId Names::find(std::string_view text) const {
  const auto found = by_text_.find(text);
  return found == by_text_.end() ? NameId() : found->second;
}

NameId Names::intern(std::string_view text) {
  if (const NameId known = find(text)) return known;
  const NameId id = names_.add({.text = texts_.copy(text)});
  return by_text_[names_[id].text] = id;
}

NameId Names::numeric_label(uint64_t number, bool is_forward) {
  NumericLabel& label = numeric_labels_[number];
  if (is_forward && !label.next) label.next = add_nameless();
  return is_forward ? label.next : label.previous;
}

NameId Names::define_numeric_label(uint64_t number) {
  const NameId id = numeric_label(number, true);
  numeric_labels_[number] = {id, {}};
  return id;
}

NameId Names::assign(std::string_view text, const Value& value) {
  NameId id = intern(text);
  if (names_[id].kind != Name::Kind::Undefined && names_[id].is_referenced) {
    Name& old = names_[id];
    const Name renewed{
        .text = std::exchange(old.text, {}), .is_stated = std::exchange(old.is_stated, false), .facts = old.facts};
    old.facts.binding = Binding::Local;
    by_text_[renewed.text] = id = names_.add(renewed);
  }
  Name& name = names_[id];
  if (std::exchange(name.kind, Name::Kind::Equated) != Name::Kind::Equated) {
    name.detail = values_.size();
    values_.emplace_back();
  }
  values_[name.detail] = value;
  if (!value.is_constant()) label_of(id);
  return id;
}

LabelId Names::label_of(NameId id) {
  Name& name = names_[id];
  if (!name.label) {
    name.label = chunk_->new_label();
    by_label_.resize(name.label.index + 1);
    by_label_[name.label] = id;
    active_.push_back(id);
  }
  return name.label;
}

Value Names::refer_to(NameId id) {
  const Value value = simplify({0, id});
  if (!value.is_constant()) names_[id].is_referenced = true;
  return value;
}

/// Only a constant takes the place of a value: a relocation must go on naming an alias, which may be weak.
Value Names::simplify(const Value& value) const {
  if (!(value.plus && names_[value.plus].is_derived()) && !(value.minus && names_[value.minus].is_derived()))
    return value;
  const std::optional<Value> resolved = resolve(value);
  return resolved && resolved->is_constant() ? *resolved : value;
}

Value Names::apply(Operator operation, const Value& left, const Value& right) {
  if (const std::optional<Value> combined = combine(operation, left, right)) return simplify(*combined);
  const NameId id = names_.add(
      {.kind = Name::Kind::Computed, .operation = operation, .detail = static_cast<uint32_t>(values_.size())});
  values_.push_back({left.addend, left.plus, left.minus});
  values_.push_back({right.addend, right.plus, right.minus});
  return simplify({0, id, {}, either_modifier(left, right)});
}

std::optional<int64_t> Names::distance(NameId to, NameId from) const {
  if (to == from) return 0;
  if (names_[to].kind != Name::Kind::Label || names_[from].kind != Name::Kind::Label) return std::nullopt;
  const Label& end = chunk_->label(names_[to].label);
  const Label& start = chunk_->label(names_[from].label);
  if (end.anchor != Label::Anchor::Piece || end.piece != start.piece) return std::nullopt;
  if (!is_measured_ && needs_state_bit(names_[to].facts, names_[from].facts)) return std::nullopt;
  if (end.fragments_before == start.fragments_before) return end.offset - start.offset;
  if (!is_measured_) return std::nullopt;
  return chunk_->measured_offset(names_[to].label) - chunk_->measured_offset(names_[from].label);
}

std::optional<Value> Names::add(const Value& left, const Value& right) const {
  int64_t addend = compute(Operator::Add, left.addend, right.addend);
  std::array added = {left.plus, right.plus};
  std::array subtracted = {left.minus, right.minus};
  for (NameId& plus : added) {
    for (NameId& minus : subtracted) {
      const std::optional<int64_t> known = plus && minus ? distance(plus, minus) : std::nullopt;
      if (!known) continue;
      addend = compute(Operator::Add, addend, *known);
      plus = minus = {};
    }
  }
  if ((added[0] && added[1]) || (subtracted[0] && subtracted[1])) return std::nullopt;
  return Value{addend, added[0] ? added[0] : added[1], subtracted[0] ? subtracted[0] : subtracted[1],
               either_modifier(left, right)};
}

std::optional<Value> Names::combine(Operator operation, const Value& left, const Value& right) const {
  if (left.is_constant() && right.is_constant()) {
    return Value{compute(operation, left.addend, right.addend), {}, {}, either_modifier(left, right)};
  }
  if (operation == Operator::Add) return add(left, right);
  if (operation == Operator::Subtract) return add(left, negated(right));
  if (operation >= Operator::Equal && operation <= Operator::GreaterEqual) {
    const std::optional<Value> difference = add(left, negated(right));
    if (difference && difference->is_constant()) return Value{compute(operation, difference->addend, 0)};
  }
  // GNU as lets an address through an operation that does nothing, as in `x | 0` and `x * 1`.
  const bool keeps_with_zero =
      operation >= Operator::ShiftLeft && operation <= Operator::Xor && operation != Operator::And;
  const bool keeps_with_one = operation == Operator::Multiply || operation == Operator::Divide;
  const bool is_identity = right.is_constant() && right.modifier == 0 &&
                           (right.addend == 0 ? keeps_with_zero : right.addend == 1 && keeps_with_one);
  return is_identity ? std::optional(left) : std::nullopt;
}

std::optional<Value> Names::resolve(const Value& value) const {
  unsigned steps = 0;
  return resolve(value, 0, steps);
}

std::optional<Value> Names::resolve(const Value& value, unsigned depth, unsigned& steps) const {
  std::optional<Value> sum = Value{value.addend, {}, {}, value.modifier};
  if (value.plus) {
    const std::optional<Value> term = resolve_name(value.plus, depth, steps);
    sum = term ? add(*sum, *term) : std::nullopt;
  }
  if (!sum || !value.minus) return sum;
  const std::optional<Value> term = resolve_name(value.minus, depth, steps);
  return term ? add(*sum, negated(*term)) : std::nullopt;
}

std::optional<Value> Names::resolve_name(NameId id, unsigned depth, unsigned& steps) const {
  const Name& name = names_[id];
  if (!name.is_derived()) return Value{0, id};
  if (name.kind == Name::Kind::View) return is_measured_ ? std::optional(Value{name.detail}) : std::nullopt;
  if (depth > limits::assembly_expression_depth || ++steps > limits::assembly_expression_steps) {
    throw StatementError{nullptr, "a symbol is defined through itself, or through too many others"};
  }
  const std::optional<Value> left = resolve(values_[name.detail], depth + 1, steps);
  if (!left || name.kind == Name::Kind::Equated) return left;
  const std::optional<Value> right = resolve(values_[name.detail + 1], depth + 1, steps);
  return right ? combine(name.operation, *left, *right) : std::nullopt;
}

}  // namespace prism::assembler
