// A slot qualifies if it is only loaded, stored, copied and filled, at constant offsets. The work has three steps:
//  1. Copies are split into loads and stores, along the lines that the scalar accesses on either side draw.
//  2. Accesses that overlap form one piece. It has their type if they agree, and is an integer otherwise.
//  3. Each piece becomes an SSA variable. An access to a part of it shifts and masks, or takes a vector's lane.
//
//     union { double d; uint32_t w[2]; } u;      piece 0..8: i64
//     u.d = x; return u.w[1];               =>   trunc(ushr(bitcast x, 32)), or without the shift if big-endian
#include "middle/passes/scalarize.h"

#include <algorithm>

#include "middle/ir/ssa_builder.h"
#include "middle/ir/vector.h"
#include "middle/passes/edits.h"
#include "middle/passes/slot_pieces.h"

namespace prism::ir {
namespace {

class Promoter {
 public:
  Promoter(Function& function, SlotPieces& pieces)
      : function_(function), pieces_(pieces), rewriter_(function), ssa_(function) {}
  void run(Analyses& analyses);

 private:
  void add_variables();
  DebugRecord record_for(const Home& home, SlotId slot, const Piece& piece) const;
  void assign(SlotId slot, const Piece& piece, ValueId value);
  ValueId reinterpret(ValueId value, Type type);
  unsigned shift_of(const Piece& piece, uint64_t offset, uint64_t size) const;
  ValueId extract(const Piece& piece, uint64_t offset, ValueId load);
  ValueId insert(const Piece& piece, uint64_t offset, uint64_t size, ValueId value);
  ValueId insert_in_vector(const Piece& piece, uint64_t offset, uint64_t size, ValueId value);
  void fill(SlotOffset at, uint64_t size, ValueId byte);
  void promote(ValueId value);

  Function& function_;
  SlotPieces& pieces_;
  Rewriter rewriter_;
  SsaBuilder ssa_;
  IdVector<SlotId, SmallVector<Home, 1>> homes_;
};

DebugRecord Promoter::record_for(const Home& home, SlotId slot, const Piece& piece) const {
  DebugRecord record{DebugRecord::Kind::Value, {.inlined_at = home.inlined_at}, home.variable};
  const uint64_t size = function_.slots[slot].size;
  const bool is_whole = piece.offset == 0 && (piece.size == size || (piece.type == Type::F80 && size <= 16));
  if (!is_whole) {
    record.piece_offset = piece.offset;
    record.piece_size = piece.size;
  }
  return record;
}

void Promoter::add_variables() {
  homes_.resize(function_.slots.size());
  for (const Home& home : function_.homes) {
    const Instruction& address = function_[function_.resolve(home.address)];
    if (address.is(Opcode::SlotAddress)) homes_[address.slot()].push_back(home);
  }
  for (SlotId slot : function_.slots.ids()) {
    for (Piece& piece : pieces_.of(slot)) {
      piece.variable = ssa_.add_variable(
          piece.type, homes_[slot].empty() ? DebugRecord() : record_for(homes_[slot][0], slot, piece));
    }
  }
}

void Promoter::assign(SlotId slot, const Piece& piece, ValueId value) {
  ssa_.write(piece.variable, rewriter_.current_block(), value);
  for (const Home& home : homes_[slot]) {
    DebugRecord record = record_for(home, slot, piece);
    record.position.location = rewriter_.position.location;
    if (!function_[value].is(Opcode::Undefined)) record.value = value;
    rewriter_.record(record);
  }
}

/// The same bits in another type. Integers may differ in size.
ValueId Promoter::reinterpret(ValueId value, Type type) {
  const Type from = function_.type_of(value);
  if (from == type) return value;
  if (!is_integer(from)) {
    value = rewriter_.convert(from == Type::Ptr ? Opcode::PointerToInteger : Opcode::Bitcast,
                              integer_type(function_.size_of(from)), value);
  }
  value = rewriter_.resize(value, integer_type(function_.size_of(type)), false);
  return is_integer(type)
             ? value
             : rewriter_.convert(type == Type::Ptr ? Opcode::IntegerToPointer : Opcode::Bitcast, type, value);
}

unsigned Promoter::shift_of(const Piece& piece, uint64_t offset, uint64_t size) const {
  return 8 * (function_.target().is_big_endian() ? piece.end() - offset - size : offset - piece.offset);
}

// The bits of a variable above its piece's size may be anything.
ValueId Promoter::extract(const Piece& piece, uint64_t offset, ValueId load) {
  ValueId value = ssa_.read(piece.variable, rewriter_.current_block());
  const unsigned size = function_.access_size(load);
  if (piece.type == Type::V128 && size != piece.size) {
    const Lane lane = lane_for(size, is_float(function_.type_of(load)));
    value = rewriter_.add(extraction(value, lane, (offset - piece.offset) / size));
  } else if (const unsigned shift = shift_of(piece, offset, size)) {
    value = rewriter_.binary(Opcode::ShiftRightUnsigned, value, shift);
  }
  value = reinterpret(value, function_.type_of(load));
  switch (function_[load].opcode) {
    case Opcode::LoadSigned8: return rewriter_.unary(Opcode::SignExtend8, value);
    case Opcode::LoadSigned16: return rewriter_.unary(Opcode::SignExtend16, value);
    case Opcode::LoadUnsigned8: return rewriter_.binary(Opcode::And, value, 0xff);
    case Opcode::LoadUnsigned16: return rewriter_.binary(Opcode::And, value, 0xffff);
    default: return value;
  }
}

ValueId Promoter::insert(const Piece& piece, uint64_t offset, uint64_t size, ValueId value) {
  if (piece.type == Type::V128 && size != piece.size) return insert_in_vector(piece, offset, size, value);
  value = reinterpret(value, piece.type);
  if (size == piece.size) return value;
  const unsigned shift = shift_of(piece, offset, size);
  const uint64_t mask = low_mask(8 * size);
  value = rewriter_.binary(Opcode::ShiftLeft, rewriter_.binary(Opcode::And, value, static_cast<int64_t>(mask)), shift);
  const ValueId old = ssa_.read(piece.variable, rewriter_.current_block());
  return rewriter_.binary(Opcode::Or, rewriter_.binary(Opcode::And, old, static_cast<int64_t>(~(mask << shift))),
                          value);
}

/// `value` is one lane, or else a vector from which any run of bytes is taken.
ValueId Promoter::insert_in_vector(const Piece& piece, uint64_t offset, uint64_t size, ValueId value) {
  const ValueId old = ssa_.read(piece.variable, rewriter_.current_block());
  const Type type = function_.type_of(value);
  const uint64_t start = offset - piece.offset;
  if (type != Type::V128) {
    const Lane lane = lane_for(size, is_float(type));
    return rewriter_.add(insertion(old, lane, start / size, reinterpret(value, scalar_type(lane))));
  }
  const Uint128 mask = ((Uint128{1} << 8 * size) - 1) << 8 * start;
  const auto masked = [&](ValueId vector, Uint128 bits) {
    return rewriter_.binary(Opcode::VectorAnd, vector, function_.constant_from_bits(Type::V128, bits));
  };
  const ValueId kept = masked(old, ~mask);
  return rewriter_.binary(Opcode::VectorOr, kept, masked(value, mask));
}

void Promoter::fill(SlotOffset at, uint64_t size, ValueId byte) {
  const Uint128 pattern = ~Uint128{0} / 0xff * (function_.constant_bits(byte) & 0xff);
  for (const Piece& piece : pieces_.of(at.slot)) {
    const uint64_t start = std::max(at.offset, piece.offset), end = std::min(at.offset + size, piece.end());
    if (start >= end) continue;
    const ValueId filler = function_.constant_from_bits(piece.type, pattern >> (128 - function_.bits_of(piece.type)));
    assign(at.slot, piece, insert(piece, start, end - start, filler));
  }
}

void Promoter::promote(ValueId value) {
  const Instruction instruction = function_[value];
  if (!has_trait(instruction.opcode, trait::Reads | trait::Writes) || function_.operands(value).empty()) return;
  const SlotOffset at = pieces_.locate(function_.operands(value)[0]);
  if (!at.slot) return;
  rewriter_.insert_before(value);
  if (is_load(instruction.opcode)) return rewriter_.replace(value, extract(pieces_.piece_at(at), at.offset, value));
  if (is_store(instruction.opcode)) {
    const Piece& piece = pieces_.piece_at(at);
    assign(at.slot, piece, insert(piece, at.offset, function_.access_size(value), instruction.operands[1]));
  } else if (instruction.is(Opcode::MemorySet)) {
    fill(at, function_[instruction.operands[2]].constant(), instruction.operands[1]);
  } else if (instruction.is(Opcode::LifetimeStart)) {
    for (const Piece& piece : pieces_.of(at.slot)) assign(at.slot, piece, function_.undefined(piece.type));
  }
  rewriter_.remove(value);
}

void Promoter::run(Analyses& analyses) {
  add_variables();
  for (BlockId block : function_.blocks()) {
    for (ValueId value : function_.instructions(block)) {
      if (function_[value].is(Opcode::PointerAdd) && pieces_.locate(value).slot) {
        rewriter_.remove(value);
      } else {
        promote(value);
      }
    }
  }
  ssa_.finish(analyses);
  forget_slots(function_, pieces_.chosen());
}

}  // namespace

bool scalarize(Function& function, Analyses& analyses) {
  const auto is_candidate = [](const Slot& slot) { return slot.kind == Slot::Kind::Local && slot.size != 0; };
  // After a longjmp, only memory surely holds what was last assigned.
  if (function.attributes.calls_returns_twice ||
      std::none_of(function.slots.begin(), function.slots.end(), is_candidate)) {
    return false;
  }
  bool changed = remove_unreachable_blocks(function, analyses);
  SlotPieces pieces(function, analyses.flow());
  changed |= pieces.split_copies();
  if (!pieces.form_pieces()) return changed;
  Promoter(function, pieces).run(analyses);
  return true;
}

}  // namespace prism::ir
