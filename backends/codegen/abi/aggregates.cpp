#include "backends/codegen/abi/aggregates.h"

#include <algorithm>

namespace prism::codegen {
namespace {

using ir::Shape;
using ir::ShapeKind;
using ir::Type;

class MemberCounter {
 public:
  explicit MemberCounter(const HomogeneousRules& rules) : rules_(rules) {}

  Type type() const { return type_; }

  /// Gives nothing if the shape is not homogeneous, or its members differ from those seen before.
  std::optional<uint64_t> count(const Shape& shape) {
    const std::optional<uint64_t> members = count_padded(shape);
    if (!members || *members > rules_.most_members || *members * member_size_ != shape.size) return std::nullopt;
    return members;
  }

 private:
  std::optional<uint64_t> count_padded(const Shape& shape) {
    switch (shape.kind) {
      case ShapeKind::Scalar: return is_float(shape.scalar) ? member(shape, shape.scalar) : std::nullopt;
      case ShapeKind::Vector:
        if (shape.size == 16) return member(shape, rules_.vector_type);
        return shape.size == 8 && rules_.has_short_vectors ? member(shape, Type::F64) : std::nullopt;
      case ShapeKind::Complex: return count(*shape.element) ? std::optional<uint64_t>(2) : std::nullopt;
      case ShapeKind::Array: {
        const std::optional<uint64_t> each = shape.count == 0 ? std::nullopt : count(*shape.element);
        return each ? std::optional(*each * shape.count) : std::nullopt;
      }
      default: return count_record(shape);
    }
  }

  std::optional<uint64_t> count_record(const Shape& shape) {
    const bool is_union = shape.kind == ShapeKind::Union;
    uint64_t total = 0;
    for (const Shape::Member& field : shape.members) {
      if (field.is_bit_field && field.bit_width == 0 && rules_.ignores_zero_width_bit_fields && !is_union) continue;
      const std::optional<uint64_t> members = count(*field.shape);
      if (!members) return std::nullopt;
      total = is_union ? std::max(total, *members) : total + *members;
    }
    return total;
  }

  std::optional<uint64_t> member(const Shape& shape, Type type) {
    if (type_ != Type::Void && (type != type_ || shape.kind != kind_)) return std::nullopt;
    type_ = type;
    kind_ = shape.kind;
    member_size_ = shape.size;
    return 1;
  }

  const HomogeneousRules& rules_;
  Type type_ = Type::Void;
  ShapeKind kind_ = ShapeKind::Scalar;
  uint64_t member_size_ = 0;
};

}  // namespace

ir::Passing plain_passing(const Shape& shape) {
  return {.kind = shape.kind,
          .scalar = Type::Ptr,
          .alignment = shape.alignment,
          .argument_alignment = shape.alignment,
          .size = shape.size};
}

void add_part(ir::Passing& passing, Type type, uint64_t offset) {
  passing.parts[passing.part_count++] = {type, static_cast<uint8_t>(offset)};
}

uint32_t natural_alignment(const Shape& shape) {
  if (shape.kind != ShapeKind::Struct && shape.kind != ShapeKind::Union) return shape.alignment;
  uint32_t alignment = 1;
  for (const Shape::Member& member : shape.members) {
    alignment = std::max({alignment, member.alignment, member.is_bit_field ? member.shape->alignment : 1});
  }
  return alignment;
}

void add_homogeneous_parts(ir::Passing& passing, const Shape& shape, const HomogeneousRules& rules) {
  MemberCounter counter(rules);
  const uint64_t count = counter.count(shape).value_or(0);
  for (uint64_t index = 0; index < count; ++index) add_part(passing, counter.type(), index * (shape.size / count));
}

Piece word_piece(const ir::Passing& passing, unsigned reg, uint64_t offset, const TargetFacts& target) {
  const uint64_t size = std::min<uint64_t>(target.pointer_size, passing.size - offset);
  Piece piece = Piece::in_register(reg, ir::integer_type(target.pointer_size), offset, size);
  if (!passing.is_aggregate()) {
    piece.is_zero_extended = !passing.is_signed;
  } else if (target.is_big_endian()) {
    piece.is_left_justified = true;
  } else {
    piece.type = ir::integer_type(size);
  }
  return piece;
}

void add_words(Placement& placement, const ir::Passing& passing, uint64_t offset, unsigned first_register,
               unsigned register_count, uint64_t stack_offset, const TargetFacts& target) {
  const unsigned word = target.pointer_size;
  const bool is_all_on_stack = offset == 0 && register_count == 0;
  if (is_all_on_stack && passing.size != 0 && (passing.size >= word || is_float(passing.scalar))) {
    placement.pieces.push_back(stack_piece(passing, stack_offset));
    return;
  }
  for (unsigned index = 0; index < register_count && offset < passing.size; ++index, offset += word) {
    placement.pieces.push_back(word_piece(passing, first_register + index, offset, target));
  }
  if (passing.is_aggregate() && offset < passing.size) {
    placement.pieces.push_back(Piece::on_stack(stack_offset, Type::Void, offset, passing.size - offset));
    return;
  }
  for (; offset < passing.size; offset += word, stack_offset += word) {
    placement.pieces.push_back(word_piece(passing, Piece::no_register, offset, target));
    placement.pieces.back().stack_offset = stack_offset;
  }
}

}  // namespace prism::codegen
