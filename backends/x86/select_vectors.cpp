// What vector.rules calls: intrinsics, and the way of scalars into and out of vectors.
#include <algorithm>
#include <utility>

#include "assembler/x86/form.h"
#include "backends/x86/intrinsics.h"
#include "backends/x86/selector.h"
#include "middle/ir/vector.h"

namespace prism::x86 {

using ir::Lane;

bool Selector::is_aligned_load(ValueId value) const {
  return node(value).is(Opcode::Load) && node(value).alignment() >= ir::vector_size && can_fold(value);
}

void Selector::select_intrinsic() {
  const ir::Instruction& instruction = node(source);
  const Intrinsic& intrinsic = intrinsics[instruction.detail];
  const assembler::RowInfo& info = instruction_set.row(intrinsic.row);
  auto [first, second, third] = instruction.operands;

  if (intrinsic.other_row != 0) {
    // Any count past the width of a lane does the same.
    const std::optional<int64_t> count = ir.as_constant(second);
    if (count) {
      make_into(destination(), intrinsic.other_row, first, std::min<uint64_t>(*count, UINT8_MAX));
    } else {
      make_into(destination(), intrinsic.row, first, make(Row::movd_to_xmm, second));
    }
    return;
  }
  if (info.has(Trait::packed)) {
    if (info.has(Property::Commutes) && is_aligned_load(first)) std::swap(first, second);
    if (is_aligned_load(second)) {
      make_into(destination(), form_of(intrinsic.row).in_memory[0], first, address(node(second).operands[0]));
      return;
    }
  }

  codegen::OperandList inputs;
  const std::string_view letters = intrinsic.signature + 1;
  for (size_t index = 0; index < letters.size(); ++index) {
    const ValueId operand = instruction.operands[index];
    if (letters[index] == immediate_letter) {
      const bool is_relation = instruction_set.operands(intrinsic.row).back().kind == Kind::relation;
      inputs.add(Operand::immediate(node(operand).constant() & (is_relation ? 7 : UINT8_MAX)));
    } else if (ir::intrinsic_type(letters[index]) != Type::Ptr) {
      inputs.add(use(operand));
    } else if (intrinsic.row == Row::maskmovdqu) {
      in(Reg::rdi, operand);
    } else {
      for (const Operand& member : address(operand)) inputs.add(member);
    }
  }
  build_into(destination(), intrinsic.row, inputs);
}

Operand Selector::lowered_lane(ValueId vector) {
  const unsigned word = ir::lane_index_of(node(source)) * size_of(ir::lane_of(node(source))) / 4;
  return word == 0 ? use(vector) : make(Row::pshufd, vector, word | (word + 1) % 4 << 2);
}

Operand Selector::in_lowest_lane(ValueId scalar) {
  const bool is_wide = ir.size_of(type_of(scalar)) == 8;
  if (node(scalar).is(Opcode::Load) && can_fold(scalar))
    return make(is_wide ? Row::movq_rm : Row::movd_rm, address(node(scalar).operands[0]));
  return ir::is_float(type_of(scalar)) ? use(scalar) : make(is_wide ? Row::movq_to_xmm : Row::movd_to_xmm, scalar);
}

Operand Selector::replace_lane(Operand vector, unsigned size, unsigned index, Operand scalar) {
  if (size == 8) return make(index == 0 ? Row::movsd_rr : Row::punpcklqdq_rr, vector, scalar);
  if (index == 0) return make(Row::movss_rr, vector, scalar);
  // This order exchanges lane 0 with the lane, there and back.
  const unsigned exchange = 0b11'10'01'00 ^ index ^ index << 2 * index;
  return make(Row::pshufd, make(Row::movss_rr, make(Row::pshufd, vector, exchange), scalar), exchange);
}

// A chain of insertions that leaves nothing of its first vector but constants is a tree of interleavings.
Operand Selector::insert_lanes() {
  const Lane lane = ir::lane_of(node(source));
  const unsigned size = size_of(lane), count = lane_count(lane);
  std::array<ValueId, 4> scalars;
  unsigned given = 0;
  ValueId rest = source;
  for (unsigned steps = 0; steps < count; ++steps, rest = node(rest).operands[0]) {
    const ir::Instruction& link = node(rest);
    if (!link.is(Opcode::VectorInsert) || size_of(ir::lane_of(link)) != size || (rest != source && !can_fold(rest)))
      break;
    ValueId& scalar = scalars[ir::lane_index_of(link)];
    if (scalar) continue;
    scalar = link.operands[1];
    ++given;
  }

  if (given == 1 && scalars[0] && ir.is_floating(rest)) {
    const bool is_undefined = node(rest).is(Opcode::Undefined);
    const bool clears_others =
        !ir::is_float(type_of(scalars[0])) || (node(scalars[0]).is(Opcode::Load) && can_fold(scalars[0]));
    if (is_undefined || (clears_others && ir.constant_bits(rest) >> 8 * size == 0)) return in_lowest_lane(scalars[0]);
  }
  if (given < count && (given == 1 || !ir.is_floating(rest))) {
    const ir::Instruction& last = node(source);
    return replace_lane(use(last.operands[0]), size, ir::lane_index_of(last), in_lowest_lane(last.operands[1]));
  }

  const auto part = [&](unsigned index) {
    if (scalars[index]) return in_lowest_lane(scalars[index]);
    const uint64_t bits = ir.is_constant(rest) ? lane_bits(ir.constant_bits(rest), lane, index) : 0;
    return bits == 0 ? make(Row::zero_xmm)
                     : make(size == 8 ? Row::movq_rm : Row::movd_rm, nearby(pooled(bits, size)).group());
  };
  const auto half = [&](unsigned side) {
    if (size == 8) return part(side);
    const Operand low = part(2 * side);
    return make(Row::punpckldq_rr, low, part(2 * side + 1));
  };
  const Operand low = half(0);
  return make(Row::punpcklqdq_rr, low, half(1));
}

}  // namespace prism::x86
