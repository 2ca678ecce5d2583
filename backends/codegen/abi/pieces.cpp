#include "backends/codegen/abi/pieces.h"

#include <bit>

#include "support/check.h"

namespace prism::codegen {
namespace {

using ir::Opcode;
using ir::Type;
using ir::ValueId;

Type half_type(const ir::Function& function, Type type) {
  return type == Type::DoubleDouble ? Type::F64 : ir::integer_type(function.size_of(type) / 2);
}

bool low_half_is_first(const ir::Function& function, Type type) {
  return type == Type::DoubleDouble || !function.target().is_big_endian();
}

ValueId convert(ir::Builder& builder, ValueId value, Type to, bool is_signed) {
  const ir::Function& function = builder.function();
  const Type from = function.type_of(value);
  if (from == to) return value;
  if (is_float(from) && is_float(to)) return builder.convert(Opcode::FloatConvert, to, value);
  if (is_float(from)) value = builder.convert(Opcode::Bitcast, ir::integer_type(function.size_of(from)), value);
  if (!is_float(to)) return builder.resize(value, to, is_signed);
  return builder.convert(Opcode::Bitcast, to, builder.resize(value, ir::integer_type(function.size_of(to)), is_signed));
}

/// The part of a scalar that has `type` and lies at `offset`: a piece, or two halves.
ValueId assemble_part(ir::Builder& builder, Type type, uint64_t offset, uint64_t size, const Placement& placement,
                      std::span<const ValueId> values) {
  for (size_t index = 0; index < values.size(); ++index) {
    const Piece& piece = placement.pieces[index];
    if (piece.offset == offset && piece.size == size && !piece.is_duplicate) {
      return convert(builder, values[index], type, false);
    }
  }
  PRISM_CHECK(size >= 8);
  const Type half = half_type(builder.function(), type);
  ValueId low = assemble_part(builder, half, offset, size / 2, placement, values);
  ValueId high = assemble_part(builder, half, offset + size / 2, size / 2, placement, values);
  if (!low_half_is_first(builder.function(), type)) std::swap(low, high);
  return builder.add({Opcode::JoinHalves, type, 0, 0, {low, high}});
}

/// Calls `visit(offset, size, shift)` for the fewest accesses that cover a piece, with the position of each one's
/// lowest bit in the register. Seven bytes take accesses of 4, 2 and 1.
template <class Visitor>
void for_each_access(const ir::Function& function, const Piece& piece, Visitor visit) {
  const uint64_t padding = piece.is_left_justified ? function.size_of(piece.type) - piece.size : 0;
  for (uint64_t done = 0; done < piece.size;) {
    const uint64_t size = std::bit_floor(piece.size - done);
    const uint64_t below = function.target().is_big_endian() ? piece.size - done - size : done;
    visit(piece.offset + done, size, 8 * (below + padding));
    done += size;
  }
}

}  // namespace

Type carried_type(const ir::Passing& passing, const Piece& piece) {
  return !passing.is_aggregate() && passing.scalar == Type::Ptr ? Type::Ptr : piece.type;
}

ValueId extract_piece(ir::Builder& builder, ValueId scalar, const ir::Passing& passing, const Piece& piece) {
  if (passing.scalar == Type::Ptr) return scalar;
  const ir::Function& function = builder.function();
  for (uint64_t size = passing.size; size > piece.size; size /= 2) {
    const Type type = function.type_of(scalar);
    const bool is_first = piece.offset % size < size / 2;
    const Opcode half = is_first == low_half_is_first(function, type) ? Opcode::LowHalf : Opcode::HighHalf;
    scalar = builder.convert(half, half_type(function, type), scalar);
  }
  return convert(builder, scalar, piece.type, !piece.is_zero_extended);
}

ValueId assemble_scalar(ir::Builder& builder, const ir::Passing& passing, const Placement& placement,
                        std::span<const ValueId> values, bool is_extended) {
  if (passing.scalar == Type::Ptr) return values.front();
  const ValueId value = assemble_part(builder, passing.scalar, 0, passing.size, placement, values);
  // In a piece wider than itself, an int has been extended by the other side.
  const bool fits = is_extended && (passing.size < 4 || !placement.pieces[0].is_zero_extended);
  if (ir::Instruction& low = builder.function()[value]; fits && low.is(Opcode::Truncate) && passing.scalar == Type::I32)
    low.flags |= ir::flag::NoSignedWrap;
  if (is_extended || passing.size >= 4) return value;
  if (passing.is_signed) return builder.unary(passing.size == 1 ? Opcode::SignExtend8 : Opcode::SignExtend16, value);
  return builder.binary(Opcode::And, value, static_cast<int64_t>(low_mask(8 * passing.size)));
}

ValueId load_piece(ir::Builder& builder, ValueId address, uint32_t alignment, const Piece& piece) {
  const ir::Function& function = builder.function();
  if (piece.size >= function.size_of(piece.type)) {
    return builder.load(piece.type, builder.offset(address, piece.offset), access_at(alignment, piece.offset));
  }
  const Type integer = ir::integer_type(function.size_of(piece.type));
  ValueId whole;
  for_each_access(function, piece, [&](uint64_t offset, unsigned size, int64_t shift) {
    ValueId part = builder.load_integer(size, false, builder.offset(address, offset), access_at(alignment, offset));
    part = builder.resize(part, integer, size == piece.size && !piece.is_zero_extended);
    if (shift != 0) part = builder.binary(Opcode::ShiftLeft, part, shift);
    whole = whole ? builder.binary(Opcode::Or, whole, part) : part;
  });
  return convert(builder, whole, piece.type, false);
}

void store_piece(ir::Builder& builder, ValueId address, uint32_t alignment, const Piece& piece, ValueId value) {
  const ir::Function& function = builder.function();
  if (piece.size >= function.size_of(piece.type)) {
    builder.store(builder.offset(address, piece.offset), value, access_at(alignment, piece.offset));
    return;
  }
  const ValueId whole = convert(builder, value, ir::integer_type(function.size_of(piece.type)), false);
  for_each_access(function, piece, [&](uint64_t offset, unsigned size, int64_t shift) {
    ValueId part = shift == 0 ? whole : builder.binary(Opcode::ShiftRightUnsigned, whole, shift);
    part = builder.resize(part, ir::integer_type(size), false);
    builder.store_integer(size, builder.offset(address, offset), part, access_at(alignment, offset));
  });
}

}  // namespace prism::codegen
