#include "backends/mips/abi.h"

#include <algorithm>

#include "assembler/mips/instructions.h"
#include "backends/codegen/abi/aggregates.h"
#include "backends/codegen/abi/shapes.h"
#include "backends/codegen/abi/variadic.h"

namespace prism::mips {
namespace {

using codegen::Assignment;
using codegen::Piece;
using codegen::Placement;
using ir::Passing;
using ir::Shape;
using ir::ShapeKind;
using ir::Type;

bool is_n64(const TargetFacts& facts) { return facts.pointer_size == 8; }
unsigned register_count(const TargetFacts& facts) { return is_n64(facts) ? 8 : 4; }
/// The bytes on the stack that stand for the argument registers.
unsigned home_size(const TargetFacts& facts) { return is_n64(facts) ? 0 : 16; }

bool fits_float_register(const Passing& passing) { return is_float(passing.scalar) && passing.size <= 8; }

bool is_quad(const Passing& passing) {
  return passing.scalar == Type::F128 || (passing.part_count == 1 && passing.parts[0].type == Type::F128);
}

bool is_float_member(const Shape::Member& member) {
  return member.shape->kind == ShapeKind::Scalar && is_float(member.shape->scalar);
}

void add_argument_parts(Passing& passing, const Shape& record) {
  for (const Shape::Member& member : record.members) {
    const bool fills_a_word = is_float_member(member) && member.shape->size == 8 && member.bit_offset % 64 == 0;
    if (fills_a_word && member.bit_offset < 8 * 64) codegen::add_part(passing, Type::F64, member.bit_offset / 8);
  }
}

void add_result_parts(Passing& passing, const Shape& record) {
  const auto members = record.members;
  if (record.size > 16 || members.size() > 2 || !std::all_of(members.begin(), members.end(), is_float_member)) return;
  for (const Shape::Member& member : members) codegen::add_part(passing, member.shape->scalar, member.bit_offset / 8);
}

class Assigner {
 public:
  Assigner(const TargetFacts& facts, bool is_soft_float, const ir::Signature& signature, Assignment& assignment)
      : facts_(facts),
        assignment_(assignment),
        word_(facts.pointer_size),
        is_soft_float_(is_soft_float),
        leading_floats_(signature.is_variadic || is_soft_float ? 2 : 0) {}

  void place_result(const Passing& passing) {
    auto& pieces = assignment_.result.pieces;
    if (is_returned_in_memory(passing)) {
      assignment_.result = place_argument(Passing::of(Type::Ptr, word_), true);
      assignment_.result.is_by_reference = true;
      assignment_.result_address_register = Reg::v0;
    } else if (is_n64(facts_) && is_quad(passing)) {
      // A long double in a struct is the exception to f0 and f2.
      pieces = {float_result(0, Type::F64, 0), float_result(passing.is_aggregate() ? 1 : 2, Type::F64, 8)};
    } else if (fits_float_register(passing) && !is_soft_float_) {
      pieces = {float_result(0, passing.scalar, 0)};
    } else if (passing.part_count != 0 &&
               (passing.kind == ShapeKind::Struct || (passing.kind == ShapeKind::Complex && !is_soft_float_))) {
      for (Passing::Part part : codegen::parts_of(passing))
        pieces.push_back(float_result(2 * pieces.size(), part.type, part.offset));
    } else {
      add_words(assignment_.result, passing, Reg::v0, 4, 0);
      if (!codegen::is_record(passing.kind) && passing.size < word_) {
        for (Piece& piece : pieces) piece.is_left_justified = false;
      }
    }
  }

  Placement place_argument(const Passing& passing, bool is_named) {
    if (passing.argument_alignment > word_) next_word_ = align_up(next_word_, 2);
    const uint64_t first = next_word_, registers = register_count(facts_);
    next_word_ += align_up(passing.size, word_) / word_;

    Placement placement;
    const unsigned left = first < registers ? registers - first : 0;
    add_words(placement, passing, Reg::a0 + first, left, stack_offset(first));
    if (is_n64(facts_)) {
      if (is_named && left != 0 && !is_soft_float_) move_to_float_registers(placement, passing, first);
    } else if (fits_float_register(passing) && leading_floats_ < 2) {
      placement.pieces = {Piece::in_register(Reg::f12 + 2 * leading_floats_++, passing.scalar, 0, passing.size)};
    } else {
      leading_floats_ = 2;
    }
    return placement;
  }

  void finish() {
    assignment_.integer_registers = std::min<uint64_t>(next_word_, register_count(facts_));
    assignment_.stack_size = assignment_.next_stack_offset = stack_offset(next_word_);
  }

 private:
  Piece float_result(unsigned number, Type type, uint64_t offset) const {
    const unsigned size = ir::size_of(type, word_);
    if (is_soft_float_) return Piece::in_register(Reg::v0 + number, ir::integer_type(size), offset, size);
    return Piece::in_register(Reg::f0 + number, type, offset, size);
  }

  bool is_returned_in_memory(const Passing& passing) const {
    if (passing.size > 16 || is_n64(facts_)) return passing.size > 16;
    const bool is_float_vector = passing.kind == ShapeKind::Vector && passing.part_count != 0;
    return codegen::is_record(passing.kind) || is_float_vector;
  }

  /// Where the words from number `word` on go that find no register.
  uint64_t stack_offset(uint64_t word) const {
    return home_size(facts_) + word_ * (word - std::min<uint64_t>(word, register_count(facts_)));
  }

  void add_words(Placement& placement, const Passing& passing, unsigned first_register, unsigned count,
                 uint64_t offset) const {
    codegen::add_words(placement, passing, 0, first_register, count, offset, facts_);
    for (Piece& piece : placement.pieces) {
      piece.is_zero_extended = false;
      // Nothing says what is above the last bytes of an aggregate, so the receiver must not take them for an i32.
      if (!piece.is_on_stack()) piece.type = ir::integer_type(word_);
    }
  }

  void move_to_float_registers(Placement& placement, const Passing& passing, uint64_t first) {
    const bool is_complex = passing.kind == ShapeKind::Complex && passing.part_count != 0;
    if (is_complex && passing.size <= 16 && first + 1 == register_count(facts_)) return;
    if (is_complex && passing.size == 8) {
      placement.pieces = {Piece::in_register(Reg::f12 + first, Type::F32, 0, 4),
                          Piece::in_register(Reg::f13 + first, Type::F32, 4, 4)};
      ++next_word_;
      return;
    }
    const auto parts = codegen::parts_of(passing);
    for (Piece& piece : placement.pieces) {
      const auto is_here = [&](Passing::Part part) { return part.offset == piece.offset; };
      const bool is_member = passing.kind == ShapeKind::Struct && std::any_of(parts.begin(), parts.end(), is_here);
      if (piece.is_on_stack() || !(is_complex || is_member || is_float(passing.scalar))) continue;
      piece.reg = Reg::f12 + (piece.reg - Reg::a0);
      piece.type = piece.size == 4 ? Type::F32 : Type::F64;
    }
  }

  const TargetFacts& facts_;
  Assignment& assignment_;
  const unsigned word_;
  const bool is_soft_float_;
  uint64_t next_word_ = 0;
  unsigned leading_floats_;  ///< How many of o32's two float registers are taken, or lost.
};

}  // namespace

Convention::Convention(const TargetFacts& facts, bool is_soft_float)
    : CallingConvention({.stack_alignment = 2U * facts.pointer_size}), facts_(facts), is_soft_float_(is_soft_float) {}

Passing Convention::classify(const Shape& shape, ir::PassingRole role) const {
  Passing passing = codegen::plain_passing(shape);
  passing.argument_alignment = std::min(shape.alignment, traits.stack_alignment);
  if (shape.element && is_float(shape.element->scalar)) {
    // A vector's part only tells that it holds floats.
    codegen::add_part(passing, shape.element->scalar, 0);
    if (shape.kind == ShapeKind::Complex) codegen::add_part(passing, shape.element->scalar, shape.element->size);
  } else if (shape.kind == ShapeKind::Struct && is_n64(facts_)) {
    (role == ir::PassingRole::Result ? add_result_parts : add_argument_parts)(passing, shape);
  }
  return passing;
}

Assignment Convention::assign(const ir::Signature& signature) const {
  Assignment assignment;
  Assigner assigner(facts_, is_soft_float_, signature, assignment);
  assigner.place_result(signature.result);
  for (const Passing& passing : signature.parameters) {
    const bool is_named = !signature.is_variadic || assignment.arguments.size() < signature.named_count;
    assignment.arguments.push_back(assigner.place_argument(passing, is_named));
  }
  assigner.finish();
  return assignment;
}

codegen::RegisterSaveArea Convention::save_area(const Assignment& named) const {
  const unsigned count = register_count(facts_) - named.integer_registers, word = facts_.pointer_size;
  const int64_t offset = int64_t{home_size(facts_)} - int64_t{count} * word;
  return codegen::adjoining_save_area(Reg::a0 + named.integer_registers, count, offset, word);
}

bool Convention::allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                                  const Assignment& /*call*/) const {
  if (caller.attributes.is_interrupt) return false;
  // The stub that binds a function at its first call reads the global pointer, which an n64 function must restore.
  return !is_n64(facts_) || !callee.is(ir::Opcode::SymbolAddress) || callee.has(ir::flag::BindsLocally);
}

}  // namespace prism::mips
