#include "frontend/llvm/accesses.h"

#include <algorithm>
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

/// Where no atomic opcode does the update, the new value comes from a plain one or from an intrinsic.
struct Update {
  Spelling<4> name;
  Opcode atomic_opcode = Opcode::Undefined;
  Opcode opcode = Opcode::Undefined;
  Spelling<6> intrinsic = "";
};

// clang-format off
constexpr OrderWord order_words[] = {
    {"unordered", MemoryOrder::Relaxed}, {"monotonic", MemoryOrder::Relaxed}, {"acquire", MemoryOrder::Acquire},
    {"release", MemoryOrder::Release}, {"acq_rel", MemoryOrder::AcquireRelease}, {"seq_cst", MemoryOrder::Sequential}};

constexpr Update updates[] = {
    {"xchg", Opcode::AtomicExchange}, {"add", Opcode::AtomicAdd, Opcode::Add},
    {"sub", Opcode::AtomicSubtract, Opcode::Subtract}, {"and", Opcode::AtomicAnd, Opcode::And},
    {"or", Opcode::AtomicOr, Opcode::Or}, {"xor", Opcode::AtomicXor, Opcode::Xor},
    {"nand", Opcode::AtomicNand, Opcode::And},
    {.name = "fadd", .opcode = Opcode::FloatAdd}, {.name = "fsub", .opcode = Opcode::FloatSubtract},
    {.name = "min", .intrinsic = "smin"}, {.name = "max", .intrinsic = "smax"},
    {.name = "umin", .intrinsic = "umin"}, {.name = "umax", .intrinsic = "umax"},
    {.name = "fmin", .intrinsic = "minnum"}, {.name = "fmax", .intrinsic = "maxnum"}};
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

/// An object that is handled as the integer of its size, or by libatomic if it is too wide or misaligned.
class Atomic {
 public:
  /// Reads the alignment.
  Atomic(Body& body, const Type* type, ValueId address) : emitter_(body.emitter), type_(type), address_(address) {
    if (!type->is_scalar() || type->width < 8 || !std::has_single_bit(type->width))
      emitter_.fail("an atomic operation cannot take '", type, "'");
    integer_ = body.types.integer(type->width);
    const uint32_t size = type->stored_size();
    is_native_ = read_alignment(body.lexer, size) >= size && size <= 2U * emitter_.target.pointer_size;
  }

  bool is_native() const { return is_native_; }
  Value bits_of(const Value& value) const { return reinterpret(emitter_, value, integer_); }
  Value value_of(const Value& bits) const { return reinterpret(emitter_, bits, type_); }

  /// These take and give bits.
  Value apply(Opcode opcode, MemoryOrder order, std::span<const Value> operands = {}) const {
    if (!is_native_) return call_library(opcode, operands);
    std::array<ValueId, 3> ids = {address_};
    std::ranges::transform(operands, ids.begin() + 1, &Value::id);
    return {integer_, {emitter_.atomic(opcode, integer_->stored_size(), order, ids)}};
  }

 private:
  /// Calls `name(size, object, buffers..., orders...)`. The old value arrives in the first buffer.
  Value call_library(Opcode opcode, std::span<const Value> operands) const {
    constexpr int sequential_number = 5;
    TypeTable& types = emitter_.types;
    const ir::Access access{integer_->alignment};
    const size_t buffer_count = std::max<size_t>(operands.size(), 1);
    std::vector<Value> arguments = {emitter_.number(types.word(), integer_->stored_size()),
                                    {types.pointer(), {address_}}};
    for (size_t index = 0; index < buffer_count; ++index) {
      arguments.push_back({types.pointer(), {emitter_.add_slot(integer_->size, access.alignment)}});
      if (index < operands.size()) store_value(emitter_, arguments.back().id(), operands[index], access);
    }
    arguments.insert(arguments.end(), buffer_count, emitter_.number(types.integer(32), sequential_number));
    const char* name = opcode == Opcode::AtomicLoad    ? "load"
                       : opcode == Opcode::AtomicStore ? "store"
                                                       : "compare_exchange";
    emitter_.call_library(concat("__atomic_", name), types.nothing(), arguments);
    return load_value(emitter_, integer_, arguments[2].id(), access);
  }

  Emitter& emitter_;
  const Type* type_;
  const Type* integer_ = nullptr;
  ValueId address_;
  bool is_native_ = false;
};

Value updated(Emitter& emitter, const Update& update, const Value& old, const Value& operand) {
  if (update.atomic_opcode == Opcode::AtomicExchange) return operand;
  if (update.intrinsic.text().empty()) {
    const Value result = binary(emitter, update.opcode, old, operand);
    return update.atomic_opcode == Opcode::AtomicNand ? (~Integer(emitter, result)).value() : result;
  }
  const Prototype prototype{.result = {old.type}};
  return expand_intrinsic(emitter, {update.intrinsic.text(), prototype, std::array{old, operand}});
}

Value update_in_loop(Emitter& emitter, const Atomic& object, const Update& update, MemoryOrder order,
                     const Value& operand) {
  const BlockId loop = emitter.add_block(emitter.current_block()), done = emitter.add_block(loop);
  Value believed = object.apply(Opcode::AtomicLoad, MemoryOrder::Relaxed);
  emitter.jump(loop, believed.parts);
  emitter.append_to(loop);
  for (ValueId& part : believed.parts) part = emitter.add_parameter(loop, believed.type->part_type);
  Value old = object.value_of(believed);
  const Value desired = object.bits_of(updated(emitter, update, old, operand));
  const Value seen = object.apply(Opcode::AtomicCompareExchange, order, std::array{believed, desired});
  const ValueId is_done = compare_integers(emitter, ir::Predicate::Equal, seen, believed);
  emitter.branch(is_done, {done}, {loop, seen.parts}, ir::Likelihood::Likely);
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
  object.apply(Opcode::AtomicStore, order, std::array{object.bits_of(value)});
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
  const std::array bits{object.bits_of(expected), object.bits_of(desired)};
  const Value seen = object.apply(Opcode::AtomicCompareExchange, join(on_success, on_failure), bits);
  Value pair = object.value_of(seen);
  pair.parts.push_back(compare_integers(body.emitter, ir::Predicate::Equal, seen, bits[0]));
  pair.type = body.types.pair(expected.type, body.types.integer(1));
  return pair;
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
  if (!ir::is_atomic(update->atomic_opcode) || !object.is_native())
    return update_in_loop(body.emitter, object, *update, order, operand);
  return object.value_of(object.apply(update->atomic_opcode, order, std::array{object.bits_of(operand)}));
}

void read_fence(Body& body) {
  const bool binds_only_compiler = accept_scope(body.lexer);
  const MemoryOrder order = read_order(body.lexer);
  body.emitter.atomic(Opcode::Fence, 0, binds_only_compiler ? MemoryOrder::Relaxed : order, {});
}

}  // namespace prism::llvm
