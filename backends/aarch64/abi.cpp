#include "backends/aarch64/abi.h"

#include <algorithm>

#include "assembler/aarch64/instructions.h"
#include "backends/codegen/abi/aggregates.h"
#include "backends/codegen/abi/variadic.h"

namespace prism::aarch64 {
namespace {

using codegen::Assignment;
using codegen::ListField;
using codegen::Piece;
using codegen::Placement;
using ir::Passing;
using ir::Type;
using ir::ValueId;

constexpr unsigned x0 = Reg::x0, x8 = Reg::x8, v0 = Reg::v0;
constexpr unsigned register_count = 8;

// The save area holds the x registers, then the v ones. A va_list has the end of each kind, and the negative offset
// from there of the next register.
constexpr unsigned saved_integers_end = 8 * register_count, saved_floats_end = saved_integers_end + 16 * register_count;
constexpr unsigned stack_field = 0, integer_end_field = 8, float_end_field = 16;
constexpr unsigned integer_offset_field = 24, float_offset_field = 28;

bool starts_at_even_register(const Passing& passing) { return passing.size > 8 && passing.argument_alignment == 16; }
uint32_t stack_alignment(const Passing& passing) { return std::clamp(passing.argument_alignment, 8U, 16U); }

Placement place_on_stack(const Passing& passing, Assignment& assignment) {
  const uint64_t offset = assignment.take_stack(align_up(passing.size, 8), stack_alignment(passing));
  return {{codegen::stack_piece(passing, offset)}};
}

Placement place(const Passing& passing, Assignment& assignment) {
  Placement placement;
  if (passing.size == 0) return placement;

  if (const unsigned count = is_float_or_vector(passing.scalar) ? 1 : passing.part_count; count != 0) {
    const unsigned first = assignment.float_registers;
    assignment.float_registers = std::min(first + count, register_count);
    if (first + count > register_count) return place_on_stack(passing, assignment);
    const Type type = passing.is_aggregate() ? passing.parts[0].type : passing.scalar;
    const uint64_t size = passing.size / count;
    for (unsigned index = 0; index < count; ++index) {
      placement.pieces.push_back(Piece::in_register(v0 + first + index, type, index * size, size));
    }
    return placement;
  }

  if (passing.size > 16) {
    placement = place(Passing::of(Type::Ptr, 8), assignment);
    placement.is_by_reference = true;
    return placement;
  }

  const unsigned first = align_up(assignment.integer_registers, starts_at_even_register(passing) ? 2 : 1);
  const unsigned count = passing.size > 8 ? 2 : 1;
  assignment.integer_registers = std::min(first + count, register_count);
  if (first + count > register_count) return place_on_stack(passing, assignment);
  for (unsigned index = 0; index < count; ++index) {
    const uint64_t size = std::min<uint64_t>(passing.size - 8 * index, 8);
    placement.pieces.push_back(Piece::in_register(x0 + first + index, ir::integer_type(size), 8 * index, size));
  }
  return placement;
}

}  // namespace

Convention::Convention(bool has_floats, bool has_vectors)
    : CallingConvention({.narrow_arguments_are_extended = false, .narrow_results_are_extended = false}),
      has_floats_(has_floats),
      has_vectors_(has_vectors) {}

unsigned Convention::saved_floats(const Assignment& named) const {
  return has_floats_ ? register_count - named.float_registers : 0;
}

Passing Convention::classify(const ir::Shape& shape, ir::PassingRole /*role*/) const {
  Passing passing = codegen::plain_passing(shape);
  passing.argument_alignment = codegen::natural_alignment(shape);
  codegen::add_homogeneous_parts(passing, shape, {.vector_type = has_vectors_ ? Type::V128 : Type::F128});
  return passing;
}

Assignment Convention::assign(const ir::Signature& signature) const {
  Assignment assignment, as_first_argument;
  assignment.result = place(signature.result, as_first_argument);
  if (assignment.result.is_by_reference) assignment.result.pieces.front().reg = x8;
  for (const Passing& passing : signature.parameters) assignment.arguments.push_back(place(passing, assignment));
  return assignment;
}

codegen::RegisterSaveArea Convention::save_area(const Assignment& named) const {
  codegen::RegisterSaveArea area{{has_floats_ ? saved_floats_end : saved_integers_end, 16}};
  const unsigned integers = named.integer_registers, floats = named.float_registers;
  codegen::save_registers(area, x0 + integers, register_count - integers, Type::I64, 8 * integers);
  codegen::save_registers(area, v0 + floats, saved_floats(named), Type::F128, saved_integers_end + 16 * floats);
  return area;
}

void Convention::start_list(ir::Builder& builder, ValueId list, const codegen::VariadicFrame& frame) const {
  const int64_t integers_left = register_count - frame.named.integer_registers;
  const int64_t floats_left = saved_floats(frame.named);
  ListField(builder, list, stack_field).store(frame.stack_arguments);
  ListField(builder, list, integer_end_field).store(builder.offset(frame.save_area, saved_integers_end));
  ListField(builder, list, float_end_field).store(builder.offset(frame.save_area, saved_floats_end));
  ListField(builder, list, integer_offset_field, 4).store(-8 * integers_left);
  ListField(builder, list, float_offset_field, 4).store(-16 * floats_left);
}

codegen::VaSources Convention::next_in_list(ir::Builder& builder, ValueId list, const Passing& passing,
                                            const Placement& placement) const {
  const bool is_floating = is_float_or_vector(placement.pieces.front().type);
  const int64_t step = is_floating ? 16 : 8, needed = step * static_cast<int64_t>(placement.pieces.size());
  const ListField offset_field(builder, list, is_floating ? float_offset_field : integer_offset_field, 4);
  ValueId offset = offset_field.load();
  if (!is_floating && starts_at_even_register(passing)) offset = codegen::round_up(builder, offset, 16);
  const ValueId next = builder.binary(ir::Opcode::Add, offset, needed);
  offset_field.store(next);
  const ValueId fits = builder.compare(ir::Predicate::LessEqual, next, builder.constant(Type::I32, 0));

  const codegen::VaSource on_stack =
      ListField(builder, list, stack_field).take(passing.size, stack_alignment(passing), fits);
  const ValueId end = ListField(builder, list, is_floating ? float_end_field : integer_end_field).load();
  const ValueId saved = codegen::advance(builder, end, offset);
  if (!is_floating) return {codegen::saved_or_on_stack(builder, fits, saved, on_stack, {.size = passing.size})};
  codegen::VaSources sources;
  for (const Piece& piece : placement.pieces) {
    const ValueId member = builder.offset(saved, step * static_cast<int64_t>(sources.size()));
    sources.push_back(codegen::saved_or_on_stack(builder, fits, member, on_stack, piece));
  }
  return sources;
}

}  // namespace prism::aarch64
