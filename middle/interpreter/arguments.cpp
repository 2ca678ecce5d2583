#include "middle/interpreter/arguments.h"

#include <algorithm>

namespace prism::interpreter {
namespace {

using ir::Type;

/// Where a `va_list` keeps the address of the next argument on the stack.
uint64_t offset_of_next(VaListKind kind) {
  return kind == VaListKind::AreaOffsets ? 8 : kind == VaListKind::AreaCounts ? 4 : 0;
}

}  // namespace

Value reinterpret(const Value& value, Type from, Type to, const TargetFacts& target) {
  const Uint128 mask = mask_of_bytes(size_of(to, target.pointer_size));
  if (from == Type::Void) return {0, mask};
  Value result = value.masked(mask_of_bytes(size_of(from, target.pointer_size)));
  if (from == Type::I32) result.bits = static_cast<int32_t>(value.bits);
  if (from != Type::Ptr && !is_suspended_fault(value.source)) result.source = 0;
  return result.masked(mask);
}

uint64_t ArgumentCursor::alignment_of(const Argument& argument) const {
  const uint64_t word = target_.pointer_size;
  const uint64_t own = argument.is_aggregate                 ? argument.alignment
                       : argument.type == Type::DoubleDouble ? sizeof(double)
                       : argument.type == Type::F80          ? 2 * word
                                                             : size_of(argument.type, word);
  // A target that does not align `double` in a struct aligns only vectors and their like on the stack.
  if (target_.eight_byte_alignment < sizeof(double)) return own < 16 ? word : 16;
  return std::clamp(own, word, 2 * word);
}

Pointer ArgumentCursor::step_over(const Argument& argument) {
  const uint64_t size = argument.is_aggregate ? argument.size : size_of(argument.type, target_.pointer_size);
  if (size != 0) next_.bits = align_up(next_.bits, alignment_of(argument));
  const Pointer place = next_;
  next_.bits += align_up(size, target_.pointer_size);
  return place;
}

ArgumentCursor ArgumentCursor::pack(Memory& memory, const TargetFacts& target, std::span<const Argument> arguments) {
  ArgumentCursor cursor(memory, target, {});
  for (const Argument& argument : arguments) cursor.step_over(argument);
  const Pointer start = cursor.next_ = memory.push(cursor.next_.bits, 1, {"", {}, "the list of unnamed arguments"});
  for (const Argument& argument : arguments) {
    const Pointer place = cursor.step_over(argument);
    const Type type = cursor.stored_type(argument.type);
    argument.is_aggregate ? memory.copy(place, argument.value.cell(), argument.size)
                          : memory.store(place, type, reinterpret(argument.value, argument.type, type, target));
  }
  return {memory, target, start};
}

Value ArgumentCursor::take(const Argument& model) {
  const Pointer place = step_over(model);
  if (model.is_aggregate) return place;
  return memory_.load(place, stored_type(model.type)).masked(mask_of_bytes(size_of(model.type, target_.pointer_size)));
}

ArgumentCursor ArgumentCursor::from_list(Memory& memory, const TargetFacts& target, Pointer list) {
  return {memory, target, memory.load_pointer(list + offset_of_next(target.va_list))};
}

ArgumentCursor ArgumentCursor::from_passed_list(Memory& memory, const TargetFacts& target, const Argument& list) {
  const bool is_one_pointer = target.va_list <= VaListKind::WrappedPointer;
  if (is_one_pointer && !list.is_aggregate) return {memory, target, list.value.cell()};
  return from_list(memory, target, list.value.cell());
}

void ArgumentCursor::store_in_list(Pointer list) const {
  if (target_.va_list == VaListKind::AreaOffsets) {
    constexpr uint64_t integer_bytes = 6 * 8, all_bytes = integer_bytes + 8 * 16;
    memory_.fill(list, {}, 24);
    memory_.store_integer(list, 4, integer_bytes);
    memory_.store_integer(list + 4, 4, all_bytes);
  } else if (target_.va_list == VaListKind::AreaTops) {
    memory_.fill(list, {}, 32);
  } else if (target_.va_list == VaListKind::AreaCounts) {
    constexpr uint64_t register_count = 8;
    memory_.fill(list, {}, 12);
    memory_.fill(list, register_count, 2);
  }
  memory_.store_pointer(list + offset_of_next(target_.va_list), next_);
}

}  // namespace prism::interpreter
