#include "middle/passes/slot_pieces.h"

#include <algorithm>
#include <functional>

#include "middle/analysis/effects.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

constexpr size_t most_accesses = 64;  ///< Different ones, to one slot.
constexpr int64_t longest_copy = 64;
constexpr uint64_t widest_mixed_piece = 8;

bool is_lane_of(const Piece& whole, const Piece& part) {
  return whole.type == Type::V128 && std::has_single_bit(part.size) && part.size <= 8 &&
         (part.offset - whole.offset) % part.size == 0;
}

}  // namespace

SlotPieces::SlotPieces(Function& function, const ControlFlow& flow)
    : function_(function), pieces_(function.slots.size()), derived_(function.value_count()) {
  for (const Slot& slot : function.slots) is_chosen_.add(slot.kind == Slot::Kind::Local && slot.size != 0);
  for (BlockId block : flow.reverse_postorder()) {
    for (ValueId value : function.instructions(block)) examine(value);
  }
  for (SlotId slot : function.slots.ids()) {
    Pieces trial = is_chosen_[slot] && !copies_.empty() ? pieces_[slot] : Pieces();
    if (!merge(trial)) is_chosen_[slot] = false;
  }
}

SlotOffset SlotPieces::locate(ValueId address) const {
  const Instruction& instruction = function_[address];
  SlotOffset at;
  if (instruction.is(Opcode::SlotAddress)) at.slot = instruction.slot();
  if (instruction.is(Opcode::PointerAdd) && derived_.contains(address)) at = derived_[address];
  return at.slot && is_chosen_[at.slot] ? at : SlotOffset();
}

const Piece& SlotPieces::piece_at(SlotOffset at) const {
  const Pieces& pieces = pieces_[at.slot];
  return *std::partition_point(pieces.begin(), pieces.end(),
                               [&](const Piece& piece) { return piece.end() <= at.offset; });
}

void SlotPieces::reject(ValueId address) {
  if (const SlotId slot = locate(address).slot) is_chosen_[slot] = false;
}

bool SlotPieces::check_bounds(ValueId address, uint64_t size) {
  const SlotOffset at = locate(address);
  if (!at.slot) return false;
  const uint64_t room = function_.slots[at.slot].size;
  return is_chosen_[at.slot] = size <= room && at.offset <= room - size;
}

void SlotPieces::add_access(ValueId address, uint32_t size, Type type) {
  if (!check_bounds(address, size)) return;
  const SlotOffset at = locate(address);
  Pieces& accesses = pieces_[at.slot];
  const Piece access{at.offset, size, type};
  if (std::find(accesses.begin(), accesses.end(), access) == accesses.end()) accesses.push_back(access);
  if (accesses.size() > most_accesses) reject(address);
}

void SlotPieces::examine_bulk(ValueId value) {
  const Instruction& instruction = function_[value];
  const auto [to, from, size_operand] = instruction.operands;
  const int64_t size = function_.as_constant(size_operand).value_or(-1);
  const bool is_fill = instruction.is(Opcode::MemorySet);
  if (size < 0 || (is_fill ? !function_.is_constant(from) : size > longest_copy)) {
    reject(to);
    return reject(from);
  }
  const bool touches_target = check_bounds(to, size), touches_source = check_bounds(from, size);
  if (touches_target || touches_source) (is_fill ? fills_ : copies_).push_back(value);
}

void SlotPieces::examine(ValueId value) {
  const Instruction& instruction = function_[value];
  const Opcode opcode = instruction.opcode;
  const auto [first, second, third] = instruction.operands;
  if (opcode == Opcode::LifetimeStart || opcode == Opcode::LifetimeEnd) return;
  if (opcode == Opcode::PointerAdd && function_.is_constant(second)) {
    const SlotOffset at = locate(first);
    derived_[value] = {at.slot, at.offset + function_[second].constant()};
  } else if (opcode < Opcode::Load || opcode > Opcode::MemorySet || is_volatile(instruction)) {
    for_each_use(function_, value, [&](ValueId used) { reject(used); });
  } else if (is_load(opcode)) {
    add_access(first, function_.access_size(value), instruction.type);
  } else if (is_store(opcode)) {
    reject(second);
    add_access(first, function_.access_size(value), function_.type_of(second));
  } else {
    examine_bulk(value);
  }
}

/// Sorts, and makes one piece of those that overlap. A vector takes in its lanes. Fails if one is then too wide for an
/// integer.
bool SlotPieces::merge(Pieces& pieces) const {
  std::sort(pieces.begin(), pieces.end(), [](const Piece& left, const Piece& right) {
    return std::pair(left.offset, right.size) < std::pair(right.offset, left.size);
  });
  size_t count = 0;
  for (const Piece& piece : pieces) {
    if (count == 0 || pieces[count - 1].end() <= piece.offset) {
      pieces[count++] = piece;
    } else if (Piece& last = pieces[count - 1]; last != piece && !is_lane_of(last, piece)) {
      last.size = std::max(last.end(), piece.end()) - last.offset;
      last.type = integer_type(last.size);
      if (last.size > widest_mixed_piece) return false;
    }
  }
  pieces.resize(count);
  return true;
}

/// The pieces that lie within a copy on either side, with offsets from its start.
SlotPieces::Pieces SlotPieces::plan_copy(const Instruction& copy) const {
  const uint64_t size = function_[copy.operands[2]].constant();
  Pieces known;
  for (ValueId address : {copy.operands[0], copy.operands[1]}) {
    const SlotOffset at = locate(address);
    if (!at.slot) continue;
    for (const Piece& access : pieces_[at.slot]) {
      if (access.offset < at.offset || access.end() > at.offset + size) continue;
      known.push_back({access.offset - at.offset, access.size, access.type});
    }
  }
  if (!merge(known)) known.clear();
  return known;
}

void SlotPieces::split_copy(ValueId copy, const Pieces& known) {
  const Instruction instruction = function_[copy];
  const uint64_t size = function_[instruction.operands[2]].constant();
  Rewriter rewriter(function_);
  rewriter.insert_before(copy);
  const auto address_of = [&](unsigned side, const Piece& part) {
    const ValueId address = rewriter.offset(instruction.operands[side], static_cast<int64_t>(part.offset));
    if (const SlotOffset at = locate(instruction.operands[side]); at.slot && part.offset != 0) {
      derived_.resize(function_.value_count());
      derived_[address] = {at.slot, at.offset + part.offset};
    }
    add_access(address, part.size, part.type);
    return address;
  };
  const auto access_at = [&](const Piece& part) {
    return Access{static_cast<uint32_t>(alignment_at(instruction.alignment(), part.offset))};
  };

  // All is loaded before anything is stored, as the two may overlap.
  SmallVector<std::pair<Piece, ValueId>, 8> parts;
  auto next = known.begin();
  for (uint64_t offset = 0; offset < size; offset = parts.back().first.end()) {
    while (next != known.end() && next->end() <= offset) ++next;
    const uint64_t limit = next == known.end() ? size : next->offset > offset ? next->offset : next->end();
    const auto room = static_cast<uint32_t>(
        std::bit_floor(std::min(limit - offset, alignment_at(function_.target().pointer_size, offset))));
    const bool is_known =
        next != known.end() && next->offset == offset && (!is_integer(next->type) || std::has_single_bit(next->size));
    const Piece part = is_known ? *next : Piece{offset, room, integer_type(room)};
    const ValueId from = address_of(1, part);
    parts.emplace_back(part, is_integer(part.type) ? rewriter.load_integer(part.size, false, from, access_at(part))
                                                   : rewriter.load(part.type, from, access_at(part)));
  }
  for (const auto& [part, value] : parts)
    rewriter.store_integer(part.size, address_of(0, part), value, access_at(part));
  rewriter.remove(copy);
}

// Splitting a copy tells the other side where the lines are. What going forwards leaves open, going backwards settles.
bool SlotPieces::split_copies() {
  bool changed = false;
  const auto split = [&](ValueId copy, bool is_last_chance) {
    const Instruction instruction = function_[copy];
    if (!function_.block_of(copy) || (!locate(instruction.operands[0]).slot && !locate(instruction.operands[1]).slot))
      return;
    const Pieces known = plan_copy(instruction);
    if (known.empty() && !is_last_chance) return;
    split_copy(copy, known);
    changed = true;
  };
  for (ValueId copy : copies_) split(copy, false);
  std::for_each(copies_.rbegin(), copies_.rend(), [&](ValueId copy) { split(copy, true); });
  return changed;
}

/// Only an integer or a vector can have some of its bytes replaced.
void SlotPieces::prepare_for_fill(const Instruction& fill) {
  const SlotOffset at = locate(fill.operands[0]);
  if (!at.slot) return;
  const uint64_t end = at.offset + function_[fill.operands[2]].constant();
  for (Piece& piece : pieces_[at.slot]) {
    const auto cuts = [&](uint64_t offset) { return piece.offset < offset && offset < piece.end(); };
    if (piece.type == Type::V128 || (!cuts(at.offset) && !cuts(end))) continue;
    piece.type = integer_type(piece.size);
    if (piece.size > widest_mixed_piece) is_chosen_[at.slot] = false;
  }
}

bool SlotPieces::form_pieces() {
  for (SlotId slot : function_.slots.ids()) is_chosen_[slot] = is_chosen_[slot] && merge(pieces_[slot]);
  for (ValueId fill : fills_) prepare_for_fill(function_[fill]);
  return std::ranges::any_of(is_chosen_, std::identity());
}

}  // namespace prism::ir
