// Literal pools: constants that lie among the code and are loaded relative to the PC.
//
// Each waiting literal sets a deadline, the last offset at which the pool may start and still leave it in reach.
// Offsets are counted as if every branch took its longest form, so a pool that is in time stays so after layout.
// Before an instruction that might overstep the deadline, the chunk jumps over the pool and places it.
#include <algorithm>

#include "assembler/chunk.h"
#include "assembler/draft.h"

namespace prism::assembler {
namespace {

constexpr unsigned literal_alignment = 4;
/// Room for the jump over a pool and for its padding.
constexpr unsigned pool_overhead = 16;
/// A pool takes a position that needs no jump when its deadline is this near.
constexpr unsigned nearly_due = 400;
/// How many of the latest literals are searched for an equal one.
constexpr size_t sharing_window = 64;

}  // namespace

uint64_t Chunk::worst_offset() { return pieces_[current_].size() + draft().pieces[current_].pool.growth; }

LabelId Chunk::literal(const Operand& value, unsigned size, uint32_t reach) {
  PRISM_CHECK(machine_->jump_row != 0 && size % literal_alignment == 0);
  LiteralPool& pool = draft().pieces[current_].pool;
  // The literal joins the end of the pool. If even a pool placed right after its load is too long, start a new one.
  const uint64_t margin = pool_overhead + 2 * Encoding::max_size;
  if (pool.size + margin > reach && worst_offset() >= pool.held_until) pool.deadline = 0;
  flush_literals_if_due(2 * Encoding::max_size);
  pool.deadline = std::min(pool.deadline, worst_offset() + reach - std::min<uint64_t>(pool.size, reach));

  for (const Literal& waiting : std::span(pool.literals).last(std::min(pool.literals.size(), sharing_window))) {
    if (waiting.value == value && waiting.size == size) return waiting.label;
  }
  pool.size += size;
  return pool.literals.emplace_back(Literal{value, size, new_label(), origin_}).label;
}

void Chunk::keep_together(uint32_t size) {
  flush_literals_if_due(size + Encoding::max_size);
  LiteralPool& pool = draft().pieces[current_].pool;
  pool.held_until = std::max(pool.held_until, worst_offset() + size);
}

void Chunk::flush_literals_if_due(uint32_t upcoming) {
  LiteralPool& pool = draft().pieces[current_].pool;
  if (pool.literals.empty()) return;
  const uint64_t offset = worst_offset();
  if (offset < pool.held_until || offset + upcoming + pool_overhead <= pool.deadline) return;
  const LabelId after = new_label();
  pool.held_until = UINT64_MAX;
  emit(machine_->jump_row, {Operand::label(after)});
  flush_literals();
  bind(after);
}

void Chunk::offer_pool_position() {
  if (!draft_) return;
  const LiteralPool& pool = draft().pieces[current_].pool;
  if (worst_offset() >= pool.held_until && worst_offset() + nearly_due > pool.deadline) flush_literals();
}

void Chunk::flush_literals() {
  if (!draft_ || draft().pieces[current_].pool.literals.empty()) return;
  LiteralPool pool = std::exchange(draft().pieces[current_].pool, {});
  const uint32_t present = std::exchange(origin_, pool.literals.front().origin);
  align(literal_alignment, UINT64_MAX, origin_ != 0 ? Fill{.size = 1} : Fill{});
  // Where a literal may be as wide as a register of eight bytes, each is aligned to its size.
  const bool aligns_each = machine_->address_size > literal_alignment;
  if (aligns_each) std::ranges::stable_sort(pool.literals, {}, &Literal::size);
  for (const Literal& waiting : pool.literals) {
    if (aligns_each) align(waiting.size, UINT64_MAX, {.pattern = 0, .size = 1});
    bind(waiting.label);
    origin_ = waiting.origin;
    add_value(waiting.value, waiting.size);
  }
  origin_ = present;
}

}  // namespace prism::assembler
