// The __atomic and __sync builtins. All come down to five operations on unsigned integers, and a fence:
//
//     __atomic_add_fetch(p, v, order)      (T)(fetch_update(p, kept = v, order) + kept)
//
// An object whose size is no integer's is left to libatomic.
#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"

namespace prism::frontend {
namespace {

/// The values of __ATOMIC_RELAXED and its like.
constexpr unsigned relaxed = 0, acquire = 2, release = 3, acquire_release = 4, sequential = 5;

class AtomicCall {
 public:
  explicit AtomicCall(BuiltinCall& call) : call_(call), context_(call.context), types_(call.context.types) {}

  Expr* rewrite() {
    for (Expr*& argument : call_.arguments) argument = value_of(context_, argument);
    using enum Builtin;
    switch (call_.description.operation) {
      case ThreadFence: return fence(order(0));
      case SignalFence: call_.drop(call_.arguments[0]); return fence(call_.integer(relaxed), true);
      case SyncFence: return fence(call_.integer(sequential));
      case AlwaysLockFree:
      case IsLockFree: return is_lock_free();
      case AtomicTestAndSet:
      case AtomicClear: return on_flag();
      case AtomicLoadObject:
      case AtomicStoreObject:
      case AtomicExchangeObject:
      case AtomicCompareExchangeObject: return on_object();
      default: return on_scalar();
    }
  }

 private:
  Expr* failure() const { return context_.error_expr(call_.location); }

  /// An order that is not a constant is taken to be the strongest.
  Expr* order(size_t index) {
    Expr* argument = convert_as_if_assigned(context_, call_.arguments[index], types_.int_type(), site(index));
    call_.drop(argument);
    return call_.integer(argument->is_number() ? std::min<Uint128>(argument->bits & 0xffff, sequential) : sequential);
  }

  /// One order that serves a comparison whether it succeeds or fails.
  Expr* combined_order(size_t success_index) {
    const Uint128 success = order(success_index)->bits, failure = order(success_index + 1)->bits;
    return call_.integer(success == release && failure != relaxed && failure != sequential
                             ? acquire_release
                             : std::max(success, failure));
  }

  AssignmentSite site(size_t index) const {
    return {AssignmentSite::Kind::Argument, call_.arguments[index]->location, static_cast<unsigned>(index + 1),
            context_.identifiers.intern(call_.description.name)};
  }

  Expr* fence(Expr* order, bool is_for_signals = false) {
    if (order->bits == relaxed && !is_for_signals)
      return context_.make(ExprKind::Convert, types_.void_type(), call_.location, order);
    return call_.action(Builtin::ThreadFence, types_.void_type(), {order});
  }

  Expr* is_lock_free() {
    const Expr* size = call_.arguments[0];
    const bool is_native = size->is_number() && size->bits <= context_.target.largest_atomic_size &&
                           std::has_single_bit(static_cast<uint64_t>(size->bits));
    if (is_native || call_.description.operation == Builtin::AlwaysLockFree) {
      if (!size->is_number()) return call_.bad_argument(0, "a constant");
      call_.drop(call_.arguments[1]);
      return context_.make_integer(types_.bool_type(), is_native, call_.location);
    }
    return call_helper(context_, "__atomic_is_lock_free", types_.bool_type(), call_.arguments, call_.location);
  }

  Expr* on_flag() {
    word_ = types_.basic(TypeKind::UnsignedChar);
    if (call_.description.operation == Builtin::AtomicClear) return store(word(call_.integer(0)), order(1));
    return convert(context_, exchange(word(call_.integer(1)), order(1)), types_.bool_type());
  }

  /// Finds the type of the object that the first argument points to.
  bool find_object(size_t least_arguments, size_t most_arguments) {
    if (!call_.check_argument_count(least_arguments, most_arguments)) return false;
    const Type* pointer = call_.arguments[0]->type;
    if (!pointer->is_pointer() || !pointer->element->is_complete() || pointer->element->has_variable_size) {
      call_.bad_argument(0, "a pointer to a complete type");
      return false;
    }
    object_ = pointer->element->unqualified;
    word_ = types_.integer_of_size(object_->size(), false);
    return true;
  }

  Expr* word(Expr* value) const { return convert(context_, value, word_); }
  Expr* operand(size_t index) const {
    Expr* argument = call_.arguments[index];
    if (!argument->type->is_simple() || argument->type->is_vector())
      return call_.bad_argument(index, "an integer or a pointer");
    return word(object_->is_pointer() ? argument : convert(context_, argument, object_));
  }
  Expr* result(Expr* value) const { return convert_to_rvalue(context_, value, object_); }

  /// The integer that argument `index` points to, whatever its declared type.
  Expr* word_at(size_t index) {
    Type* aliasing = types_.variant(types_.aligned(word_, object_->alignment()));
    aliasing->may_alias = true;
    Expr* pointer = call_.keep(convert(context_, call_.arguments[index], types_.pointer_to(aliasing)));
    return check_dereference(context_, pointer, call_.location);
  }

  Expr* load(Expr* order) const { return call_.action(Builtin::AtomicLoad, word_, {call_.arguments[0], order}); }
  Expr* store(Expr* value, Expr* order) const {
    return call_.action(Builtin::AtomicStore, types_.void_type(), {call_.arguments[0], value, order});
  }
  Expr* exchange(Expr* value, Expr* order) const {
    return call_.action(Builtin::AtomicExchange, word_, {call_.arguments[0], value, order});
  }
  Expr* swap_if_equal(Expr* expected, Expr* desired, Expr* order) const {
    return call_.action(Builtin::AtomicCompareExchange, word_, {call_.arguments[0], expected, desired, order});
  }
  Expr* assign(Expr* target, Expr* value) const {
    return convert(context_, check_assignment(context_, target, value, call_.location), types_.void_type());
  }

  /// Where the object differs from what argument 1 points to, that is updated instead.
  Expr* compare_exchange(Expr* desired) {
    call_.arguments[0] = call_.keep(call_.arguments[0]);
    Expr* place = word_at(1);
    desired = call_.keep(desired);
    call_.drop(call_.arguments[3]);
    Expr* both_orders = combined_order(4);
    Expr* expected = call_.keep(place);
    Expr* old = call_.keep(swap_if_equal(expected, desired, both_orders));
    Expr* report = sequence(context_, assign(place, old), call_.integer(0));
    return convert(context_, call_.choose(call_.binary(Operator::Equal, old, expected), call_.integer(1), report),
                   types_.bool_type());
  }

  Expr* update(bool gives_new_value, Expr* order) {
    if (object_->is_bool()) return call_.bad_argument(0, "a pointer to an integer other than _Bool");
    Expr* amount = gives_new_value ? call_.keep(operand(1)) : operand(1);
    Expr* old = call_.action(Builtin::AtomicFetchUpdate, word_, {call_.arguments[0], amount, order});
    if (!gives_new_value) return result(old);
    const Operator op = call_.description.op;
    if (op != Operator::Nand) return result(call_.binary(op, old, amount));
    return result(check_complement(context_, call_.binary(Operator::And, old, amount), call_.location));
  }

  /// A __sync builtin takes any number of further arguments, and ignores them.
  std::pair<size_t, size_t> argument_counts() const {
    using enum Builtin;
    switch (call_.description.operation) {
      case AtomicLoad: return {2, 2};
      case AtomicStoreObject:
      case AtomicLoadObject: return {3, 3};
      case AtomicExchangeObject: return {4, 4};
      case AtomicCompareExchange:
      case AtomicCompareExchangeObject: return {6, 6};
      case SyncRelease: return {1, SIZE_MAX};
      case SyncFetchUpdate:
      case SyncUpdateFetch:
      case SyncAcquire: return {2, SIZE_MAX};
      case SyncTrySwap:
      case SyncCompareAndSwap: return {3, SIZE_MAX};
      default: return {3, 3};
    }
  }

  Expr* on_scalar() {
    const auto [least, most] = argument_counts();
    if (!find_object(least, most)) return failure();
    if (!word_ || (!object_->is_integer() && !object_->is_pointer()))
      return call_.bad_argument(0, "a pointer to an integer or to a pointer");
    using enum Builtin;
    switch (call_.description.operation) {
      case AtomicLoad: return result(load(order(1)));
      case AtomicStore: return store(operand(1), order(2));
      case AtomicExchange: return result(exchange(operand(1), order(2)));
      case AtomicCompareExchange:
        if (!call_.arguments[1]->type->is_pointer()) return call_.bad_argument(1, "a pointer");
        return compare_exchange(operand(2));
      case AtomicFetchUpdate: return update(false, order(2));
      case AtomicUpdateFetch: return update(true, order(2));
      case SyncFetchUpdate: return update(false, call_.integer(sequential));
      case SyncUpdateFetch: return update(true, call_.integer(sequential));
      case SyncAcquire: return result(exchange(operand(1), call_.integer(acquire)));
      case SyncRelease: return store(word(call_.integer(0)), call_.integer(release));
      case SyncCompareAndSwap: return result(swap_if_equal(operand(1), operand(2), call_.integer(sequential)));
      default:
        Expr* expected = call_.keep(operand(1));
        Expr* old = swap_if_equal(expected, operand(2), call_.integer(sequential));
        return convert(context_, call_.binary(Operator::Equal, old, expected), types_.bool_type());
    }
  }

  Expr* call_libatomic(size_t pointer_count) {
    const bool compares = call_.description.operation == Builtin::AtomicCompareExchangeObject;
    std::vector<Expr*> arguments = {context_.make_integer(types_.size_type(), object_->size(), call_.location)};
    arguments.insert(arguments.end(), call_.arguments.begin(), call_.arguments.begin() + pointer_count);
    for (size_t index = pointer_count + compares; index < call_.arguments.size(); ++index)
      arguments.push_back(order(index));
    return call_helper(context_, call_.description.name, compares ? types_.bool_type() : types_.void_type(), arguments,
                       call_.location);
  }

  Expr* on_object() {
    const Builtin operation = call_.description.operation;
    const size_t count = argument_counts().first, pointer_count = count == 3 ? 2 : 3;
    if (!find_object(count, count)) return failure();
    for (size_t index = 1; index < pointer_count; ++index) {
      const Type* type = call_.arguments[index]->type;
      if (!type->is_pointer() || type->element->size() != object_->size())
        return call_.bad_argument(index, "a pointer to an object of the same size");
    }
    if (!word_) return call_libatomic(pointer_count);
    if (operation == Builtin::AtomicCompareExchangeObject) return compare_exchange(word_at(2));
    Expr* second = word_at(1);
    if (operation == Builtin::AtomicLoadObject) return assign(second, load(order(2)));
    if (operation == Builtin::AtomicStoreObject) return store(second, order(2));
    Expr* third = word_at(2);
    return assign(third, exchange(second, order(3)));
  }

  BuiltinCall& call_;
  Context& context_;
  TypeTable& types_;
  const Type* object_ = nullptr;
  const Type* word_ = nullptr;  ///< The unsigned integer of the object's size, if there is one.
};

}  // namespace

Expr* rewrite_atomic_builtin(BuiltinCall& call) { return AtomicCall(call).rewrite(); }

}  // namespace prism::frontend
