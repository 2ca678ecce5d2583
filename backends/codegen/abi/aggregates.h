// What several calling conventions ask about aggregates, and the ways in which they lay them over registers.
#pragma once

#include <span>

#include "backends/codegen/abi/calling_convention.h"

namespace prism::codegen {

/// An aggregate with no parts, whose argument is aligned as the type is.
ir::Passing plain_passing(const ir::Shape& shape);
void add_part(ir::Passing& passing, ir::Type type, uint64_t offset);
inline std::span<const ir::Passing::Part> parts_of(const ir::Passing& passing) {
  return {passing.parts.data(), passing.part_count};
}

/// What the members of a struct or a union ask for, leaving out any attribute on the whole. A bit-field counts with
/// its declared type, even where it is packed. Arm's standards call this the natural alignment.
uint32_t natural_alignment(const ir::Shape& shape);

/// A homogeneous aggregate is, however it is nested, a row of floats of one type or of vectors of one size, with no
/// padding. A union counts as its longest member, and a complex number as two floats.
struct HomogeneousRules {
  unsigned most_members = 4;
  bool has_short_vectors = true;  ///< Whether those of 8 bytes count, besides those of 16.
  bool ignores_zero_width_bit_fields = true;
  ir::Type vector_type = ir::Type::F128;  ///< Of the part for a vector of 16 bytes. That for one of 8 is an f64.
};

/// If the shape is homogeneous, gives `passing` a part for each member.
void add_homogeneous_parts(ir::Passing& passing, const ir::Shape& shape, const HomogeneousRules& rules);

/// The piece for the word of a value that begins at `offset`, as a load of that word would fill the register.
/// An integer narrower than a word is extended by its own sign.
Piece word_piece(const ir::Passing& passing, unsigned reg, uint64_t offset, const TargetFacts& target);

/// Places the bytes from `offset` on in words: in consecutive registers while `register_count` lasts, and the rest from
/// `stack_offset` on. That is where the first word on the stack goes.
void add_words(Placement& placement, const ir::Passing& passing, uint64_t offset, unsigned first_register,
               unsigned register_count, uint64_t stack_offset, const TargetFacts& target);

/// The piece for a whole value on the stack, with a scalar in its own type.
inline Piece stack_piece(const ir::Passing& passing, uint64_t stack_offset) {
  return Piece::on_stack(stack_offset, passing.is_aggregate() ? ir::Type::Void : passing.scalar, 0, passing.size);
}

}  // namespace prism::codegen
