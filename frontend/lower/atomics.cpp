// Lowers the atomic builtins, and accesses to `_Atomic` objects. Such an object is handled as the integer of its size,
// or by libatomic if there is none. An update that no instruction does is a loop:
//
//     old = load(p); while ((seen = compare_exchange(p, old, old op x)) != old) old = seen;
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/builtins.h"
#include "frontend/sema/type_relations.h"

namespace prism::frontend {
namespace {

using ir::MemoryOrder;
using ir::Opcode;

/// __ATOMIC_SEQ_CST, as libatomic takes it.
constexpr int sequential_number = 5;

std::optional<Opcode> update_opcode(Operator op) {
  switch (op) {
    case Operator::Add: return Opcode::AtomicAdd;
    case Operator::Subtract: return Opcode::AtomicSubtract;
    case Operator::And: return Opcode::AtomicAnd;
    case Operator::Or: return Opcode::AtomicOr;
    case Operator::Xor: return Opcode::AtomicXor;
    case Operator::Nand: return Opcode::AtomicNand;
    default: return std::nullopt;
  }
}

Opcode opcode_of(const Expr* call) {
  switch (call->builtin) {
    case Builtin::AtomicLoad: return Opcode::AtomicLoad;
    case Builtin::AtomicStore: return Opcode::AtomicStore;
    case Builtin::AtomicExchange: return Opcode::AtomicExchange;
    case Builtin::AtomicCompareExchange: return Opcode::AtomicCompareExchange;
    case Builtin::AtomicFetchUpdate: return *update_opcode(call->op);
    default: return Opcode::Fence;
  }
}

/// `consume` counts as `acquire`, and an order that makes no sense for the operation as the strongest.
MemoryOrder order_of(Uint128 number, Opcode opcode) {
  using enum MemoryOrder;
  constexpr MemoryOrder orders[] = {Relaxed, Acquire, Acquire, Release, AcquireRelease, Sequential};
  const MemoryOrder order = orders[static_cast<size_t>(number)];
  if (opcode == Opcode::AtomicLoad && order > Acquire) return Sequential;
  return opcode == Opcode::AtomicStore && order != Relaxed && order != Release ? Sequential : order;
}

}  // namespace

Value FunctionLowering::lower_atomic_builtin(const Expr* call) {
  const Opcode opcode = opcode_of(call);
  std::array<ValueId, 3> operands;
  for (size_t index = 0; index + 1 < call->arguments.size(); ++index) operands[index] = scalar(call->arguments[index]);
  const unsigned size = (opcode == Opcode::AtomicStore ? call->arguments[1] : call)->type->size();
  at(call->location);
  const ValueId result = emitter_.atomic(opcode, size, order_of(call->arguments.back()->bits, opcode), operands);
  return call->type->is_void() ? ValueId() : result;
}

ValueId FunctionLowering::to_bits(Value value, const Type* type) {
  const ir::Type bits = ir::integer_type(type->size());
  if (type->is_integer()) return value.first;
  if (type->is_pointer_like()) return emitter_.convert(Opcode::PointerToInteger, bits, value.first);
  if (type->is_floating() && type->size() <= 8) return emitter_.convert(Opcode::Bitcast, bits, value.first);
  const Place copy = copy_to_slot(emitter_, value, type);
  return emitter_.load_integer(type->size(), false, copy.address, {copy.alignment});
}

Value FunctionLowering::from_bits(ValueId bits, const Type* type) {
  if (type->is_integer()) return extend_low_bits(emitter_, bits, type->width(), type->is_signed());
  if (type->is_pointer_like()) return emitter_.convert(Opcode::IntegerToPointer, ir::Type::Ptr, bits);
  if (type->is_floating() && type->size() <= 8) return emitter_.convert(Opcode::Bitcast, ir_type(type), bits);
  const Place copy = temporary(emitter_, type->plain);
  emitter_.store_integer(type->size(), copy.address, bits, {copy.alignment});
  return load_from(emitter_, copy);
}

/// Calls `name(size, object, buffers..., orders...)`, with one order for each buffer.
ValueId FunctionLowering::call_libatomic(std::string_view name, const Place& object,
                                         std::initializer_list<ValueId> buffers) {
  SmallVector<ValueId, 8> operands = {helper_address(name), emitter_.word(object.type->size()), object.address};
  operands.insert(operands.end(), buffers);
  operands.insert(operands.end(), buffers.size(), emitter_.constant(ir::Type::I32, sequential_number));
  ir::Signature signature;
  if (buffers.size() == 2) signature.result = {.scalar = ir::Type::I32, .size = 1};
  for (ValueId operand : as_span(operands).subspan(1))
    signature.parameters.push_back(ir::Passing::of(function_.type_of(operand), job_.target.pointer_size));
  signature.named_count = signature.parameters.size();
  return emitter_.call(std::move(signature), as_span(operands));
}

Value FunctionLowering::load_atomically(const Place& place) {
  const Type* type = place.type;
  if (fits_atomic_integer(job_.target, type))
    return from_bits(emitter_.atomic(Opcode::AtomicLoad, type->size(), MemoryOrder::Sequential, {place.address}), type);
  const Place copy = temporary(emitter_, type->plain);
  call_libatomic("__atomic_load", place, {copy.address});
  return load_from(emitter_, copy);
}

void FunctionLowering::store_atomically(const Place& place, Value value) {
  const Type* type = place.type;
  if (fits_atomic_integer(job_.target, type)) {
    emitter_.atomic(Opcode::AtomicStore, type->size(), MemoryOrder::Sequential, {place.address, to_bits(value, type)});
    return;
  }
  call_libatomic("__atomic_store", place, {copy_to_slot(emitter_, value, type).address});
}

Value FunctionLowering::modify_atomically(const Expr* modification, const Place& place, Value operand) {
  const Type* type = place.type;
  const Expr* operation = modification->right;
  const std::optional<Opcode> opcode = update_opcode(operation->op);
  const bool wraps_as_bits =
      type->is_pointer() || (type->is_integer() && !type->is_bool() && operation->type->is_integer());
  if (!opcode || !wraps_as_bits || !fits_atomic_integer(job_.target, type))
    return modify_in_loop(modification, place, operand);
  const ValueId amount = emitter_.resize(operand.first, ir::integer_type(type->size()), false);
  const Value old =
      from_bits(emitter_.atomic(*opcode, type->size(), MemoryOrder::Sequential, {place.address, amount}), type);
  if (modification->is(ExprKind::PostModify)) return old;
  const ValueId result = scalar_binary(emitter_, operation->op, type, old.first, amount, true);
  return type->is_pointer() ? result : from_bits(result, type);
}

/// What the object is believed to hold is kept in memory, padding and all, so that the comparison can succeed.
Value FunctionLowering::modify_in_loop(const Expr* modification, const Place& place, Value operand) {
  const Type* type = place.type;
  const unsigned size = type->size();
  const bool is_native = fits_atomic_integer(job_.target, type);
  const Place expected = temporary(emitter_, type->plain);
  const ir::Access access{expected.alignment};
  if (is_native) {
    emitter_.store_integer(size, expected.address,
                           emitter_.atomic(Opcode::AtomicLoad, size, MemoryOrder::Relaxed, {place.address}), access);
  } else {
    call_libatomic("__atomic_load", place, {expected.address});
  }
  Target again, done;
  emitter_.arrive_before_jumps(again);
  const Value old = load_from(emitter_, expected);
  const Value result = modified(modification, old, operand);
  ValueId succeeded;
  if (is_native) {
    const ValueId believed = emitter_.load_integer(size, false, expected.address, access);
    const ValueId seen = emitter_.atomic(Opcode::AtomicCompareExchange, size, MemoryOrder::Sequential,
                                         {place.address, believed, to_bits(result, type)});
    emitter_.store_integer(size, expected.address, seen, access);
    succeeded = emitter_.compare(ir::Predicate::Equal, seen, believed);
  } else {
    const Place desired = copy_to_slot(emitter_, result, type);
    succeeded = call_libatomic("__atomic_compare_exchange", place, {expected.address, desired.address});
  }
  emitter_.branch_to(succeeded, done, again, ir::Likelihood::Likely);
  emitter_.arrive(done);
  return modification->is(ExprKind::PostModify) ? old : result;
}

}  // namespace prism::frontend
