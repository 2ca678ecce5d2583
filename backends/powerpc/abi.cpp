#include "backends/powerpc/abi.h"

#include <algorithm>

#include "assembler/powerpc/instructions.h"
#include "backends/codegen/abi/aggregates.h"
#include "backends/codegen/abi/shapes.h"
#include "backends/codegen/abi/variadic.h"

namespace prism::powerpc {
namespace {

using codegen::Assignment;
using codegen::ListField;
using codegen::Piece;
using codegen::Placement;
using ir::Passing;
using ir::Shape;
using ir::ShapeKind;
using ir::Type;
using ir::ValueId;

constexpr unsigned integer_register_count = 8;

/// What each register holds of a float, a vector or a homogeneous aggregate; `void` for any other value.
Type member_type(const Passing& passing) {
  const Type type = passing.part_count != 0 ? passing.parts[0].type : passing.scalar;
  return type == Type::DoubleDouble ? Type::F64 : is_float(type) ? type : Type::Void;
}

/// One of a complex number's two parts.
Passing half_of(Passing complex) {
  complex.kind = ShapeKind::Struct;
  complex.size /= 2;
  return complex;
}

class DoublewordAssigner {
 public:
  /// Where a value travels that could take a float register or a vector one.
  enum class Route : uint8_t { OwnRegisters, Doublewords, Both };

  explicit DoublewordAssigner(const TargetFacts& facts) : facts_(facts) {}

  uint64_t doublewords() const { return next_word_; }

  Placement place(const Passing& passing, Route route) {
    if (passing.kind == ShapeKind::Vector && passing.size > 16) return place_address();
    if (passing.kind != ShapeKind::Complex) return place_whole(passing, route);
    Placement placement = place_whole(half_of(passing), route);
    for (Piece piece : place_whole(half_of(passing), route).pieces) {
      piece.offset += passing.size / 2;
      placement.pieces.push_back(piece);
    }
    return placement;
  }

  Placement place_address() {
    Placement placement = place_whole(Passing::of(Type::Ptr, 8), Route::Doublewords);
    placement.is_by_reference = true;
    return placement;
  }

 private:
  Placement place_whole(const Passing& passing, Route route) {
    if (passing.is_aggregate() && passing.argument_alignment == 16) next_word_ = align_up(next_word_, 2);
    const uint64_t first_word = next_word_;
    next_word_ += align_up(passing.size, 8) / 8;

    Placement placement;
    const uint64_t placed = route == Route::Doublewords ? 0 : place_members(placement, passing);
    if (placed == passing.size && route != Route::Both) return placement;
    const size_t first_piece = placement.pieces.size();
    const uint64_t skipped = route == Route::Both ? 0 : placed / 8, word = first_word + skipped;
    const unsigned left = integer_register_count - std::min<uint64_t>(word, integer_register_count);
    codegen::add_words(placement, passing, 8 * skipped, Reg::r3 + word, left,
                       ElfV2Convention::linkage_size + 8 * (word + left), facts_);
    for (Piece& piece : as_span(placement.pieces).subspan(first_piece))
      piece.is_duplicate = piece.offset + piece.size <= placed;
    return placement;
  }

  /// Gives how many bytes found a register.
  uint64_t place_members(Placement& placement, const Passing& passing) {
    const Type type = member_type(passing);
    if (type == Type::Void) return 0;
    const bool is_vector = type == Type::F128;
    unsigned& next = is_vector ? next_vector_ : next_float_;
    const uint64_t size = ir::size_of(type, 8);
    uint64_t offset = 0;
    for (; offset < passing.size && next <= (is_vector ? Reg::v13 : Reg::f13); offset += size) {
      placement.pieces.push_back(Piece::in_register(next++, type, offset, size));
    }
    return offset;
  }

  const TargetFacts& facts_;
  uint64_t next_word_ = 0;
  unsigned next_float_ = Reg::f1, next_vector_ = Reg::v2;
};

// The System V save area holds the integer registers, then the float ones. A va_list counts the used ones of each kind.
constexpr unsigned float_register_count = 8;
constexpr unsigned saved_integers_end = 4 * integer_register_count;
constexpr unsigned integer_count_field = 0, float_count_field = 1, stack_field = 4, save_area_field = 8;

/// In r3 and r4, at their low end.
Placement small_result(uint64_t size) {
  Placement placement;
  const uint64_t first = size > 4 ? size - 4 : size;
  if (first != 0) placement.pieces.push_back(Piece::in_register(Reg::r3, Type::I32, 0, first));
  if (size > 4) placement.pieces.push_back(Piece::in_register(Reg::r4, Type::I32, first, 4));
  return placement;
}

}  // namespace

Passing ElfV2Convention::classify(const Shape& shape, ir::PassingRole role) const {
  constexpr codegen::HomogeneousRules rules{
      .most_members = 8, .has_short_vectors = false, .ignores_zero_width_bit_fields = false};
  Passing passing = codegen::plain_passing(shape);
  codegen::add_homogeneous_parts(passing, shape, rules);
  if (passing.parts[0].type == Type::DoubleDouble && passing.part_count > 4) {
    passing.part_count = 0;
    passing.parts = {};
  }
  // gcc passes a struct that one float or vector fills as that member, even beside a bit-field of no width.
  const Shape& sole = codegen::sole_content(shape);
  if (role == ir::PassingRole::Argument && passing.part_count == 0 &&
      (sole.kind == ShapeKind::Scalar || sole.kind == ShapeKind::Vector)) {
    codegen::add_homogeneous_parts(passing, sole, rules);
  }
  const bool holds_floats = passing.part_count != 0 && passing.parts[0].type != Type::F128;
  passing.argument_alignment = shape.alignment > 8 && !holds_floats && shape.kind != ShapeKind::Complex ? 16 : 8;
  return passing;
}

Assignment ElfV2Convention::assign(const ir::Signature& signature) const {
  using enum DoublewordAssigner::Route;
  Assignment assignment;
  DoublewordAssigner assigner(facts_);
  const Passing& result = signature.result;
  const bool is_in_memory = result.size > 16 && member_type(result) == Type::Void;
  assignment.result = is_in_memory ? assigner.place_address() : DoublewordAssigner(facts_).place(result, OwnRegisters);

  bool needs_memory = signature.is_variadic || !signature.has_prototype;
  for (const Passing& passing : signature.parameters) {
    const bool is_unnamed = signature.is_variadic && assignment.arguments.size() >= signature.named_count;
    assignment.arguments.push_back(assigner.place(passing, is_unnamed                ? Doublewords
                                                           : signature.has_prototype ? OwnRegisters
                                                                                     : Both));
    for (const Piece& piece : assignment.arguments.back().pieces) needs_memory |= piece.is_on_stack();
  }
  const uint64_t words = assigner.doublewords();
  assignment.integer_registers = std::min<uint64_t>(words, integer_register_count);
  assignment.next_stack_offset = linkage_size + 8 * words;
  assignment.stack_size = linkage_size + (needs_memory ? 8 * std::max<uint64_t>(words, integer_register_count) : 0);
  return assignment;
}

codegen::RegisterSaveArea ElfV2Convention::save_area(const Assignment& named) const {
  const unsigned used = named.integer_registers;
  return codegen::adjoining_save_area(Reg::r3 + used, integer_register_count - used, linkage_size + 8 * used, 8);
}

codegen::VaSources ElfV2Convention::next_in_list(ir::Builder& builder, ValueId list, const Passing& passing,
                                                 const Placement& /*placement*/) const {
  const ListField pointer(builder, list, 0);
  if (passing.kind != ShapeKind::Complex)
    return {pointer.take(passing.size, passing.is_aggregate() ? passing.argument_alignment : 8)};
  const codegen::VaSource real = pointer.take(passing.size / 2, 8);
  codegen::VaSource imaginary = pointer.take(passing.size / 2, 8);
  imaginary.offset = real.size;
  return {real, imaginary};
}

bool ElfV2Convention::allows_tail_call(const ir::Function& /*caller*/, const ir::Instruction& callee,
                                       const Assignment& /*call*/) const {
  // Any other callee may leave its own TOC pointer in r2, which this function's caller need not expect.
  return callee.is(ir::Opcode::SymbolAddress) && callee.has(ir::flag::BindsLocally) && callee.has(ir::flag::Code) &&
         callee.symbol_offset() == 0;
}

Passing SystemVConvention::classify(const Shape& shape, ir::PassingRole /*role*/) const {
  return codegen::plain_passing(shape);
}

bool SystemVConvention::takes_float_registers(const Passing& passing) const {
  return is_float(passing.scalar) && passing.scalar != Type::F128 && !settings_.has_soft_float;
}

bool SystemVConvention::is_pair(const Passing& passing) const {
  return passing.size == 8 && !takes_float_registers(passing);
}

uint32_t SystemVConvention::stack_alignment(const Passing& passing) const {
  return passing.size == 8 || (passing.scalar == Type::DoubleDouble && takes_float_registers(passing)) ? 8 : 4;
}

Placement SystemVConvention::place(const Passing& passing, Assignment& assignment) const {
  Placement placement;
  if (codegen::is_record(passing.kind) || (passing.kind == ShapeKind::Vector && passing.size > 8)) {
    placement = place(Passing::of(Type::Ptr, 4), assignment);
    placement.is_by_reference = true;
    return placement;
  }
  const bool is_floating = takes_float_registers(passing);
  const unsigned step = is_floating ? 8 : 4, count = align_up(passing.size, step) / step;
  unsigned& used = is_floating ? assignment.float_registers : assignment.integer_registers;
  const unsigned first = align_up(used, is_pair(passing) ? 2 : 1),
                 limit = is_floating ? float_register_count : integer_register_count;
  used = std::min(first + count, limit);
  if (first + count > limit) {
    const uint64_t offset = assignment.take_stack(align_up(passing.size, 4), stack_alignment(passing));
    codegen::add_words(placement, passing, 0, 0, 0, offset, facts_);
  } else if (is_floating) {
    for (unsigned index = 0; index < count; ++index) {
      placement.pieces.push_back(
          Piece::in_register(Reg::f1 + first + index, member_type(passing), 8 * index, passing.size / count));
    }
  } else {
    codegen::add_words(placement, passing, 0, Reg::r3 + first, count, 0, facts_);
    for (Piece& piece : placement.pieces) piece.is_left_justified = false;
  }
  return placement;
}

Assignment SystemVConvention::assign(const ir::Signature& signature) const {
  Assignment assignment{.stack_size = linkage_size, .next_stack_offset = linkage_size}, as_first_argument;
  const bool is_small =
      settings_.returns_small_structs && codegen::is_record(signature.result.kind) && signature.result.size <= 8;
  assignment.result = is_small ? small_result(signature.result.size) : place(signature.result, as_first_argument);
  if (assignment.result.is_by_reference) assignment.integer_registers = 1;
  for (const Passing& passing : signature.parameters) assignment.arguments.push_back(place(passing, assignment));
  return assignment;
}

codegen::RegisterSaveArea SystemVConvention::save_area(const Assignment& named) const {
  const unsigned float_count = settings_.has_soft_float ? 0 : float_register_count;
  codegen::RegisterSaveArea area{{saved_integers_end + 8 * float_count, 8}};
  const unsigned integers = named.integer_registers, floats = named.float_registers;
  codegen::save_registers(area, Reg::r3 + integers, integer_register_count - integers, Type::I32, 4 * integers);
  codegen::save_registers(area, Reg::f1 + floats, float_count - floats, Type::F64, saved_integers_end + 8 * floats);
  return area;
}

void SystemVConvention::start_list(ir::Builder& builder, ValueId list, const codegen::VariadicFrame& frame) const {
  ListField(builder, list, integer_count_field, 1).store(frame.named.integer_registers);
  ListField(builder, list, float_count_field, 1).store(frame.named.float_registers);
  ListField(builder, list, stack_field).store(frame.stack_arguments);
  ListField(builder, list, save_area_field).store(frame.save_area);
}

codegen::VaSources SystemVConvention::next_in_list(ir::Builder& builder, ValueId list, const Passing& passing,
                                                   const Placement& placement) const {
  const bool is_floating = takes_float_registers(passing);
  const ListField count_field(builder, list, is_floating ? float_count_field : integer_count_field, 1);
  ValueId first = count_field.load();
  if (is_pair(passing)) first = codegen::round_up(builder, first, 2);
  const ValueId next = builder.binary(ir::Opcode::Add, first, static_cast<int64_t>(placement.pieces.size()));
  const ValueId limit = builder.constant(Type::I32, is_floating ? float_register_count : integer_register_count);
  const ValueId fits = builder.compare(ir::Predicate::BelowEqual, next, limit);
  count_field.store(builder.select(fits, next, limit));

  const codegen::VaSource on_stack =
      ListField(builder, list, stack_field).take(passing.size, stack_alignment(passing), fits);
  const ValueId start =
      builder.offset(ListField(builder, list, save_area_field).load(), is_floating ? saved_integers_end : 0);
  const ValueId saved =
      codegen::advance(builder, start, builder.binary(ir::Opcode::ShiftLeft, first, is_floating ? 3 : 2));
  return {codegen::saved_or_on_stack(builder, fits, saved, on_stack, {.size = passing.size})};
}

bool SystemVConvention::allows_tail_call(const ir::Function& /*caller*/, const ir::Instruction& callee,
                                         const Assignment& /*call*/) const {
  // A stub of the procedure linkage table reads r30, which the caller must restore before it jumps.
  return !is_position_independent_ || !callee.is(ir::Opcode::SymbolAddress) || callee.has(ir::flag::BindsLocally);
}

}  // namespace prism::powerpc
