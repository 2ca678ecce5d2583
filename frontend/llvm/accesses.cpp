#include "frontend/llvm/accesses.h"

#include <array>
#include <bit>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/intrinsics.h"
#include "frontend/llvm/memory.h"
#include "frontend/llvm/operators.h"

namespace prism::llvm {
namespace {

using ir::MemoryOrder;
using ir::Opcode;

struct OrderWord {
  Spelling<9> name;
  MemoryOrder order;
};

/// The new value comes from an atomic opcode, from a plain one, or else from an intrinsic.
struct Update {
  Spelling<4> name;
  Opcode opcode;
  Spelling<6> intrinsic = "";
};

// clang-format off
constexpr OrderWord order_words[] = {
    {"unordered", MemoryOrder::Relaxed}, {"monotonic", MemoryOrder::Relaxed}, {"acquire", MemoryOrder::Acquire},
    {"release", MemoryOrder::Release}, {"acq_rel", MemoryOrder::AcquireRelease}, {"seq_cst", MemoryOrder::Sequential}};

constexpr Update updates[] = {
    {"xchg", Opcode::AtomicExchange}, {"add", Opcode::AtomicAdd}, {"sub", Opcode::AtomicSubtract},
    {"and", Opcode::AtomicAnd}, {"or", Opcode::AtomicOr}, {"xor", Opcode::AtomicXor}, {"nand", Opcode::AtomicNand},
    {"fadd", Opcode::FloatAdd}, {"fsub", Opcode::FloatSubtract},
    {"min", Opcode::Call, "smin"}, {"max", Opcode::Call, "smax"}, {"umin", Opcode::Call, "umin"},
    {"umax", Opcode::Call, "umax"}, {"fmin", Opcode::Call, "minnum"}, {"fmax", Opcode::Call, "maxnum"}};
// clang-format on

/// Tells whether there was one, which for C is always that of a signal handler.
bool accept_scope(Lexer& lexer) {
  if (!lexer.accept("syncscope")) return false;
  lexer.expect('(');
  const bool is_one_thread = lexer.take(Token::Kind::String, "a string").text == "singlethread";
  lexer.expect(')');
  return is_one_thread;
}

MemoryOrder read_order(Lexer& lexer) {
  accept_scope(lexer);
  const OrderWord* word = accept_word(order_words, lexer);
  if (!word) lexer.fail("expected a memory order");
  return word->order;
}

/// The weakest order that gives what both do.
MemoryOrder join(MemoryOrder one, MemoryOrder other) {
  const auto [weaker, stronger] = std::minmax(one, other);
  return weaker == MemoryOrder::Acquire && stronger == MemoryOrder::Release ? MemoryOrder::AcquireRelease : stronger;
}

uint32_t read_alignment(Lexer& lexer, uint32_t otherwise) {
  if (!lexer.accept_comma()) return otherwise;
  lexer.expect("align");
  return lexer.take_alignment();
}

/// An object that is handled as the integer of its size.
class Atomic {
 public:
  /// Reads the alignment.
  Atomic(Body& body, const Type* type, ValueId address) : emitter_(body.emitter), type_(type), address_(address) {
    const uint32_t size = type->width / 8;
    if (!type->is_scalar() || size == 0 || !std::has_single_bit(type->width) ||
        size > 2U * emitter_.target.pointer_size)
      emitter_.fail("an atomic operation on '", type, "' is not supported on ", emitter_.target.triple);
    if (read_alignment(body.lexer, size) < size) emitter_.fail("a misaligned atomic operation is not supported");
    integer_ = body.types.integer(type->width);
  }

  ValueId bits_of(const Value& value) const { return reinterpret(emitter_, value, integer_).id(); }
  Value value_of(ValueId bits) const { return reinterpret(emitter_, {integer_, {bits}}, type_); }
  ValueId apply(Opcode opcode, MemoryOrder order, ValueId first = {}, ValueId second = {}) const {
    return emitter_.atomic(opcode, integer_->stored_size(), order, {address_, first, second});
  }

 private:
  Emitter& emitter_;
  const Type* type_;
  const Type* integer_ = nullptr;
  ValueId address_;
};

Value updated(Emitter& emitter, const Update& update, const Value& old, const Value& operand) {
  if (update.opcode != Opcode::Call) return binary(emitter, update.opcode, old, operand);
  const Prototype prototype{.result = {old.type}};
  return expand_intrinsic(emitter, {update.intrinsic.text(), prototype, std::array{old, operand}});
}

Value update_in_loop(Emitter& emitter, const Atomic& object, const Update& update, MemoryOrder order,
                     const Value& operand) {
  const BlockId loop = emitter.add_block(emitter.current_block()), done = emitter.add_block(loop);
  const ValueId first = object.apply(Opcode::AtomicLoad, MemoryOrder::Relaxed);
  emitter.jump(loop, {first});
  emitter.append_to(loop);
  const ValueId believed = emitter.add_parameter(loop, emitter.function().type_of(first));
  Value old = object.value_of(believed);
  const ValueId desired = object.bits_of(updated(emitter, update, old, operand));
  const ValueId seen = object.apply(Opcode::AtomicCompareExchange, order, believed, desired);
  emitter.branch(emitter.compare(ir::Predicate::Equal, seen, believed), {done}, {loop, {seen}}, ir::Likelihood::Likely);
  emitter.append_to(done);
  return old;
}

}  // namespace

Value read_allocation(Body& body, bool is_in_first_block) {
  Lexer& lexer = body.lexer;
  Emitter& emitter = body.emitter;
  const Type* type = body.types.read_sized(lexer);
  ValueId count = emitter.word(1);
  uint32_t alignment = type->alignment;
  while (lexer.accept_comma()) {
    if (lexer.accept("align")) {
      alignment = lexer.take_alignment();
      continue;
    }
    if (lexer.is("addrspace")) lexer.fail("address spaces are not supported");
    const Value stated = body.read_typed_value();
    if (!stated.type->is_integer()) emitter.fail("the number of elements must be an integer");
    count = resized_part(emitter, stated, body.function.word_type(), false);
  }
  const std::optional<int64_t> known = body.function.as_constant(count);
  if (is_in_first_block && known && Uint128{static_cast<uint64_t>(*known)} * type->size <= INT32_MAX / 2) {
    const ValueId address = emitter.add_slot(*known * type->size, alignment);
    body.function.slots[body.function[address].slot()].content = type->content;
    return {body.types.pointer(), {address}};
  }
  const ValueId size = emitter.binary(Opcode::Multiply, count, static_cast<int64_t>(type->size));
  ir::Instruction allocation{Opcode::StackAllocate, ir::Type::Ptr, 0, 0, {size}};
  allocation.set_alignment(alignment);
  return {body.types.pointer(), {emitter.add(allocation)}};
}

Value read_load(Body& body) {
  Lexer& lexer = body.lexer;
  const bool is_atomic = lexer.accept("atomic"), is_volatile = lexer.accept("volatile");
  const Type* type = body.types.read_first_class(lexer);
  expect_comma_after_explicit_type(lexer, "load");
  const ValueId address = body.read_pointer();
  if (!is_atomic) return load_value(body.emitter, type, address, {read_alignment(lexer, type->alignment), is_volatile});
  const MemoryOrder order = read_order(lexer);
  if (order == MemoryOrder::Release || order == MemoryOrder::AcquireRelease) body.emitter.fail("a load cannot release");
  const Atomic object(body, type, address);
  return object.value_of(object.apply(Opcode::AtomicLoad, order));
}

void read_store(Body& body) {
  Lexer& lexer = body.lexer;
  const bool is_atomic = lexer.accept("atomic"), is_volatile = lexer.accept("volatile");
  const Value value = body.read_typed_value();
  lexer.expect(',');
  const ValueId address = body.read_pointer();
  if (!is_atomic)
    return store_value(body.emitter, address, value, {read_alignment(lexer, value.type->alignment), is_volatile});
  const MemoryOrder order = read_order(lexer);
  if (order == MemoryOrder::Acquire || order == MemoryOrder::AcquireRelease)
    body.emitter.fail("a store cannot acquire");
  const Atomic object(body, value.type, address);
  object.apply(Opcode::AtomicStore, order, object.bits_of(value));
}

Value read_compare_exchange(Body& body) {
  Lexer& lexer = body.lexer;
  lexer.accept("weak");
  lexer.accept("volatile");
  const ValueId address = body.read_pointer();
  lexer.expect(',');
  const Value expected = body.read_typed_value();
  lexer.expect(',');
  const Value desired = body.read_typed_value();
  if (desired.type != expected.type) body.emitter.fail("the operands differ in type");
  const MemoryOrder on_success = read_order(lexer), on_failure = read_order(lexer);
  const Atomic object(body, expected.type, address);
  const ValueId believed = object.bits_of(expected);
  const ValueId seen =
      object.apply(Opcode::AtomicCompareExchange, join(on_success, on_failure), believed, object.bits_of(desired));
  return {body.types.pair(expected.type, body.types.integer(1)),
          {object.value_of(seen).id(), body.emitter.compare(ir::Predicate::Equal, seen, believed)}};
}

Value read_atomic_update(Body& body) {
  Lexer& lexer = body.lexer;
  lexer.accept("volatile");
  const Update* update = accept_word(updates, lexer);
  if (!update) lexer.fail("the atomic operation '", lexer.token().text, "' is not supported");
  const ValueId address = body.read_pointer();
  lexer.expect(',');
  const Value operand = body.read_typed_value();
  const MemoryOrder order = read_order(lexer);
  const Atomic object(body, operand.type, address);
  if (!ir::is_atomic(update->opcode)) return update_in_loop(body.emitter, object, *update, order, operand);
  return object.value_of(object.apply(update->opcode, order, object.bits_of(operand)));
}

void read_fence(Body& body) {
  const bool binds_only_compiler = accept_scope(body.lexer);
  const MemoryOrder order = read_order(body.lexer);
  body.emitter.atomic(Opcode::Fence, 0, binds_only_compiler ? MemoryOrder::Relaxed : order, {});
}

}  // namespace prism::llvm
