// Atomic operations in terms of what the target has. An update that it lacks becomes a loop:
//
//   loop(%old):  %new  = or %old, %operand
//                %seen = atomic_cmpxchg %address, %old, %new
//                branch (cmp eq %seen, %old), done, loop(%seen)
//
// If the target cannot update so few bytes, the loop works on the word that holds them, and changes only their field.
#include <algorithm>

#include "backends/codegen/legalize/context.h"
#include "support/check.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;
using ir::MemoryOrder;

bool acquires(MemoryOrder order) { return order != MemoryOrder::Relaxed && order != MemoryOrder::Release; }
bool releases(MemoryOrder order) { return order >= MemoryOrder::Release; }

class AtomicExpander {
 public:
  AtomicExpander(Context& context, ValueId value)
      : context_(context),
        legality_(context.legality),
        value_(value),
        atomic_(context.function()[value]),
        size_(atomic_.atomic_size()),
        type_(ir::integer_type(size_)),
        address_(atomic_.operands[0]) {}

  void run() {
    context_.insert_before(value_);
    const Action action = legality_.action(atomic_.opcode, type_);
    const bool is_word = legality_.has_registers(type_);
    const bool is_plain_access = is_word && (atomic_.is(AtomicLoad) || atomic_.is(AtomicStore));
    if ((size_ > context_.function().target().largest_atomic_size && !is_plain_access) || action == Action::Helper) {
      finish(is_word && legality_.has_sync_helpers ? call_sync_helper() : call_library());
      return;
    }
    const MemoryOrder order = atomic_.order();
    const bool needs_fences = legality_.fence_style != FenceStyle::None;
    if (needs_fences) {
      fence(leading_order(order));
      atomic_.flags = static_cast<uint8_t>(MemoryOrder::Relaxed);
    }
    const ValueId result = expand(action);
    if (needs_fences) fence(trailing_order(order));
    finish(result);
  }

 private:
  void finish(ValueId result) {
    if (atomic_.is(AtomicStore)) {
      context_.remove(value_);
    } else {
      context_.replace(value_, result);
    }
  }

  MemoryOrder leading_order(MemoryOrder order) const {
    if (order == MemoryOrder::Sequential && legality_.fence_style == FenceStyle::BeforeAccesses) return order;
    return releases(order) && !atomic_.is(AtomicLoad) ? MemoryOrder::Release : MemoryOrder::Relaxed;
  }

  MemoryOrder trailing_order(MemoryOrder order) const {
    if (order == MemoryOrder::Sequential && legality_.fence_style == FenceStyle::AfterStores) return order;
    return acquires(order) && !atomic_.is(AtomicStore) ? MemoryOrder::Acquire : MemoryOrder::Relaxed;
  }

  void fence(MemoryOrder order) {
    if (order != MemoryOrder::Relaxed) context_.atomic(Fence, 0, order, {});
  }

  ValueId expand(Action action) {
    const ValueId operand = atomic_.operands[1];
    const bool is_pair = context_.is_split(type_), is_update = !atomic_.is(AtomicLoad) && !atomic_.is(AtomicStore);
    if (is_update && size_ < legality_.smallest_atomic_update) return update_field();
    if (action != Action::Expand) return context_.add(atomic_);
    if (atomic_.is(AtomicCompareExchange)) return compare_exchange(size_, address_, operand, atomic_.operands[2]);
    if (atomic_.is(AtomicLoad)) {
      if (!is_pair) return context_.load_integer(size_, false, address_, {size_, true});
      return join_results(context_.add({AtomicLoadPair, Type::Void, atomic_.flags, atomic_.detail, {address_}}));
    }
    if (atomic_.is(AtomicStore) && !is_pair) return context_.store_integer(size_, address_, operand, {size_, true});
    if (atomic_.is(AtomicSubtract) && legality_.is_legal(AtomicAdd, type_)) {
      return context_.atomic(AtomicAdd, size_, atomic_.order(), {address_, context_.unary(Negate, operand)});
    }
    return repeat(size_, address_, [&](ValueId old) { return updated(old); });
  }

  ValueId join_results(ValueId pair) {
    const ValueId low = context_.result(context_.word_type, pair, 0);
    return context_.join_halves(type_, low, context_.result(context_.word_type, pair, 1));
  }

  ValueId compare_exchange(unsigned size, ValueId address, ValueId expected, ValueId desired) {
    if (!context_.is_split(type_)) {
      return context_.atomic(AtomicCompareExchange, size, atomic_.order(), {address, expected, desired});
    }
    const Halves old = context_.halves(expected), fresh = context_.halves(desired);
    const ValueId operands[] = {address, old.low, old.high, fresh.low, fresh.high};
    return join_results(
        context_.add_listed({AtomicCompareExchangePair, Type::Void, atomic_.flags, atomic_.detail}, operands));
  }

  ValueId narrowed(ValueId value) {
    return size_ < 4 ? context_.apply(And, value, static_cast<int64_t>(low_mask(8 * size_))) : value;
  }

  /// What the operation leaves in memory that held `old`.
  ValueId updated(ValueId old) {
    const ValueId operand = atomic_.operands[1];
    switch (atomic_.opcode) {
      case AtomicStore:
      case AtomicExchange: return operand;
      case AtomicAdd: return context_.apply(Add, old, operand);
      case AtomicSubtract: return context_.apply(Subtract, old, operand);
      case AtomicAnd: return context_.apply(And, old, operand);
      case AtomicOr: return context_.apply(Or, old, operand);
      case AtomicXor: return context_.apply(Xor, old, operand);
      case AtomicNand: return context_.unary(Not, context_.apply(And, old, operand));
      case AtomicCompareExchange:
        return context_.select(context_.compare(Predicate::Equal, old, narrowed(operand)), atomic_.operands[2], old);
      default: PRISM_UNREACHABLE();
    }
  }

  /// Builds the loop, and gives what the memory held when the exchange succeeded. The first load is only a guess.
  template <class Update>
  ValueId repeat(unsigned size, ValueId address, Update update) {
    const ValueId guess = context_.load_integer(size, false, address, {size, true});
    const ir::BlockId head = context_.current_block(), tail = context_.split_before(value_),
                      loop = context_.add_block(head);
    context_.append_to(head);
    context_.jump(loop, {guess});
    context_.append_to(loop);
    const ValueId old = context_.add_parameter(loop, type_);
    const ValueId seen = compare_exchange(size, address, old, update(old));
    context_.branch(context_.compare(Predicate::Equal, seen, old), {tail, {}}, {loop, {seen}}, ir::Likelihood::Likely);
    context_.insert_before(value_);
    return seen;
  }

  ValueId update_field() {
    ValueId byte = context_.apply(And, context_.extend_or_truncate(address_, Type::I32), 3);
    if (context_.is_big_endian()) byte = context_.apply(Xor, byte, 4 - size_);
    const ValueId shift = context_.apply(ShiftLeft, byte, 3);
    const auto field_of = [&](ValueId word) { return narrowed(context_.apply(ShiftRightUnsigned, word, shift)); };
    return field_of(repeat(4, context_.apply(And, address_, -4), [&](ValueId word) {
      const ValueId old = field_of(word);
      const ValueId change = narrowed(context_.apply(Xor, old, updated(old)));
      return context_.apply(Xor, word, context_.apply(ShiftLeft, change, shift));
    }));
  }

  /// The number that C gives to an order. It counts `consume` too, which the IR takes for `acquire`.
  ValueId order_argument(MemoryOrder order) {
    return context_.constant(Type::I32, order == MemoryOrder::Relaxed ? 0 : static_cast<int>(order) + 1);
  }

  /// These are full barriers, whatever the order.
  ValueId call_sync_helper() {
    const HelperKey key{atomic_.opcode, type_, static_cast<uint8_t>(size_)};
    const ValueId operand = narrowed(atomic_.operands[1]);
    if (!atomic_.is(AtomicCompareExchange)) return narrowed(context_.call_helper(key, type_, {address_, operand}));
    return narrowed(context_.call_helper(key, type_, {address_, operand, narrowed(atomic_.operands[2])}));
  }

  ValueId call_library() {
    const HelperKey key{atomic_.opcode, type_, static_cast<uint8_t>(size_)};
    const ValueId order = order_argument(atomic_.order());
    if (atomic_.is(AtomicLoad)) return narrowed(context_.call_helper(key, type_, {address_, order}));
    const ValueId operand = narrowed(atomic_.operands[1]);
    if (atomic_.is(AtomicStore)) return context_.call_helper(key, Type::Void, {address_, operand, order});
    if (!atomic_.is(AtomicCompareExchange))
      return narrowed(context_.call_helper(key, type_, {address_, operand, order}));

    // Whether or not it succeeds, the memory for the expected value then holds the old one.
    MemoryOrder on_failure = acquires(atomic_.order()) ? MemoryOrder::Acquire : MemoryOrder::Relaxed;
    if (atomic_.order() == MemoryOrder::Sequential) on_failure = MemoryOrder::Sequential;
    const ir::Access access{std::min(size_, legality_.stack_alignment)};
    const ValueId expected = context_.add_slot(size_, access.alignment);
    context_.store_integer(size_, expected, operand, access);
    context_.call_helper(key, Type::Void,
                         {address_, expected, narrowed(atomic_.operands[2]), order, order_argument(on_failure)});
    return context_.load_integer(size_, false, expected, access);
  }

  Context& context_;
  const Legality& legality_;
  const ValueId value_;
  Instruction atomic_;
  const uint32_t size_;
  const Type type_;
  const ValueId address_;
};

}  // namespace

void expand_atomic(Context& context, ValueId value) { AtomicExpander(context, value).run(); }

}  // namespace prism::codegen::legalizer
