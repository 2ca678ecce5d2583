// Accesses that are too wide or not aligned enough, copies and fills of memory, and stack memory that needs more
// alignment than the stack has.
#include <algorithm>
#include <bit>

#include "backends/codegen/abi/pieces.h"
#include "backends/codegen/legalize/context.h"
#include "middle/ir/vector.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;

ir::Access part_of(ir::Access whole, uint64_t offset) {
  whole.alignment = access_at(whole.alignment, offset).alignment;
  return whole;
}

/// Where the low half and the high half of `size` bytes lie.
std::pair<unsigned, unsigned> half_offsets(const Context& context, Type type, unsigned size) {
  if (context.is_big_endian() && type != Type::DoubleDouble) return {size / 2, 0};
  return {0, size / 2};
}

/// Loads or stores a vector as two lanes.
ValueId split_vector_access(Context& context, const Instruction& whole) {
  ValueId result = context.function().undefined(Type::V128);
  for (unsigned index = 0; index < 2; ++index) {
    const unsigned offset = 8 * index;
    const ValueId address = context.displace(whole.operands[0], offset);
    const ir::Access access = part_of(access_of(whole), offset);
    if (whole.is(Load)) {
      result = context.add(ir::insertion(result, ir::Lane::I64, index, context.load(Type::I64, address, access)));
    } else {
      result = context.store(address, context.add(ir::extraction(whole.operands[1], ir::Lane::I64, index)), access);
    }
  }
  return result;
}

ValueId split_load(Context& context, const Instruction& load) {
  const ValueId address = load.operands[0];
  const ir::Access access = access_of(load);
  const Type type = load.type;
  if (is_float(type) && type != Type::DoubleDouble) {
    return context.from_bits(type, context.load(context.bits_type(type), address, access));
  }
  const unsigned size = load.is(Load) ? context.size_of(type) : 2;
  const auto [low_offset, high_offset] = half_offsets(context, type, size);
  const auto load_half = [&](unsigned offset, bool is_signed) {
    const ValueId at = context.displace(address, offset);
    if (size > 4) return context.load(context.half_type(type), at, part_of(access, offset));
    return context.load_integer(size / 2, is_signed, at, part_of(access, offset));
  };
  const ValueId low = load_half(low_offset, false), high = load_half(high_offset, load.is(LoadSigned16));
  if (size > 4) return context.join_halves(type, low, high);
  return context.apply(Or, context.apply(ShiftLeft, high, 4 * size), low);
}

ValueId split_store(Context& context, const Instruction& store) {
  const ValueId address = store.operands[0], value = store.operands[1];
  const ir::Access access = access_of(store);
  const Type type = context.type_of(value);
  if (is_float(type) && type != Type::DoubleDouble) return context.store(address, context.bits(value), access);
  const unsigned size = store.is(Store) ? context.size_of(type) : 2;
  const auto [low_offset, high_offset] = half_offsets(context, type, size);
  const Halves halves =
      size > 4 ? context.halves(value) : Halves{value, context.apply(ShiftRightUnsigned, value, 4 * size)};
  context.store_integer(size / 2, context.displace(address, low_offset), halves.low, part_of(access, low_offset));
  return context.store_integer(size / 2, context.displace(address, high_offset), halves.high,
                               part_of(access, high_offset));
}

/// One load and one store of a copy, or one store of a fill.
struct Step {
  uint64_t offset;
  unsigned size;
};
using Steps = SmallVector<Step, 16>;

Type step_type(const Context& context, unsigned size) {
  if (size <= context.size_of(context.word_type)) return ir::integer_type(size);
  return size == 8 ? Type::F64 : context.legality.copy_type;
}

bool can_access(const Context& context, unsigned size, uint64_t alignment) {
  if (size <= alignment) return true;
  if (size == 2) return !context.legality.halfwords_need_alignment;
  return context.legality.required_alignment(step_type(context, size)) <= alignment;
}

unsigned widest_step(const Context& context, uint32_t alignment, bool allows_floats) {
  const Type wide = context.legality.copy_type;
  if (allows_floats && wide != Type::Void && can_access(context, context.size_of(wide), alignment)) {
    return context.size_of(wide);
  }
  unsigned size = context.size_of(context.word_type);
  while (!can_access(context, size, alignment)) size /= 2;
  return size;
}

/// Where the rest would take several steps, one that reaches back over the step before it does instead.
Steps plan_steps(const Context& context, uint64_t size, unsigned widest, ir::Access access) {
  Steps steps;
  for (uint64_t done = 0; done < size; done += steps.back().size) {
    const uint64_t rest = size - done;
    const auto covering = static_cast<unsigned>(std::bit_ceil(std::min<uint64_t>(rest, widest)));
    if (rest < covering && covering <= size && !access.is_volatile &&
        can_access(context, covering, alignment_at(access.alignment, size - covering))) {
      steps.push_back({size - covering, covering});
      continue;
    }
    unsigned step = rest < covering ? covering / 2 : covering;
    while (!can_access(context, step, alignment_at(access.alignment, done))) step /= 2;
    steps.push_back({done, step});
  }
  return steps;
}

ValueId load_step(Context& context, ValueId from, Step step, ir::Access access) {
  const ValueId address = context.displace(from, step.offset);
  if (step.size >= 4) return context.load(step_type(context, step.size), address, part_of(access, step.offset));
  return context.load_integer(step.size, false, address, part_of(access, step.offset));
}

void store_step(Context& context, ValueId to, Step step, ValueId value, ir::Access access) {
  context.store_integer(step.size, context.displace(to, step.offset), value, part_of(access, step.offset));
}

void copy(Context& context, ValueId to, ValueId from, const Steps& steps, ir::Access access) {
  for (Step step : steps) store_step(context, to, step, load_step(context, from, step, access), access);
}

void move(Context& context, ValueId to, ValueId from, const Steps& steps, ir::Access access) {
  SmallVector<ValueId, 8> values;
  for (Step step : steps) values.push_back(load_step(context, from, step, access));
  for (size_t index = 0; index < steps.size(); ++index) store_step(context, to, steps[index], values[index], access);
}

void fill(Context& context, ValueId to, ValueId byte, const Steps& steps, ir::Access access) {
  const ValueId lowest = context.extend_or_truncate(context.apply(And, byte, 0xff), context.word_type);
  const ValueId pattern = context.apply(Multiply, lowest, int64_t{UINT64_MAX / 0xff});
  for (Step step : steps) {
    const Type type = step_type(context, step.size);
    const ValueId value = is_float(type) ? context.constant(type, 0) : context.extend_or_truncate(pattern, type);
    store_step(context, to, step, value, access);
  }
}

bool is_in_argument_area(const ir::Function& function, ValueId address) {
  address = function.resolve(address);
  while (function[address].is(Add)) address = function.resolve(function[address].operands[0]);
  return function[address].is(SlotAddress) && function.slots[function[address].slot()].kind == ir::Slot::Kind::Outgoing;
}

ir::Access bulk_access(const Instruction& bulk) { return {bulk.alignment(), bulk.has(ir::flag::Volatile)}; }

ValueId align_address(Context& context, ValueId address, int64_t alignment) {
  return context.apply(And, context.apply(Add, address, alignment - 1), -alignment);
}

}  // namespace

ValueId split_access(Context& context, Instruction instruction) {
  if ((is_load(instruction.opcode) ? instruction.type : context.type_of(instruction.operands[1])) == Type::V128)
    return split_vector_access(context, instruction);
  return is_load(instruction.opcode) ? split_load(context, instruction) : split_store(context, instruction);
}

void expand_bulk_operation(Context& context, Instruction instruction) {
  const auto [to, source, count] = instruction.operands;
  const ir::Access access = bulk_access(instruction);
  if (context.function().is_constant(count)) {
    const auto size = static_cast<uint64_t>(context.function().constant_bits(count));
    const unsigned widest =
        widest_step(context, access.alignment, !instruction.is(MemorySet) || context.is_constant(source, 0));
    // A move holds all its bytes in registers at once. A copy takes two instructions a step, and a call about six.
    const bool is_halved = instruction.is(MemoryMove) || (context.optimizes_size && instruction.is(MemoryCopy));
    const uint64_t limit = context.legality.inline_copy_limit / (is_halved ? 2 : 1);
    if (size <= limit * widest || is_in_argument_area(context.function(), to)) {
      const auto expand = instruction.is(MemoryCopy) ? copy : instruction.is(MemoryMove) ? move : fill;
      expand(context, to, source, plan_steps(context, size, widest, access), access);
      return;
    }
  }
  context.call_helper({instruction.opcode}, Type::Void, {to, source, count});
}

void expand_argument_copy(Context& context, ValueId value) {
  constexpr uint64_t most_unrolled_steps = 16;
  ir::Function& function = context.function();
  const Instruction instruction = function[value];
  const auto [to, from, count] = instruction.operands;
  if (!is_in_argument_area(function, to)) return;
  const ir::Access access = bulk_access(instruction);
  const unsigned step = widest_step(context, access.alignment, true);
  const int64_t size = function[count].constant(), looped = size - size % step;
  if (static_cast<uint64_t>(size) <= most_unrolled_steps * step) return;

  const ir::BlockId head = function.block_of(value), tail = context.split_before(value), loop = context.add_block(head);
  context.position = function.position_of(value);
  context.append_to(head);
  context.jump(loop, {context.word(0)});
  context.append_to(loop);
  const ValueId offset = context.add_parameter(loop, context.word_type);
  const ValueId from_here = context.apply(Add, from, offset), to_here = context.apply(Add, to, offset);
  copy(context, to_here, from_here, {{0, step}}, part_of(access, step));
  const ValueId next = context.apply(Add, offset, step);
  context.branch(context.test(Predicate::NotEqual, next, looped), {loop, {next}}, {tail, {}});

  context.insert_before(value);
  const ValueId rest_from = context.displace(from, looped), rest_to = context.displace(to, looped);
  context.bulk(MemoryCopy, rest_to, rest_from, context.word(size - looped), part_of(access, step));
  context.remove(value);
}

void align_stack_allocation(Context& context, ValueId value) {
  Instruction allocation = context.function()[value];
  const int64_t wanted = allocation.alignment(), given = context.legality.stack_alignment;
  context.insert_before(value);
  const ValueId size = context.apply(Add, allocation.operands[0], std::max<int64_t>(wanted - given, 0));
  allocation.operands[0] = align_address(context, size, given);
  allocation.set_alignment(given);
  const ValueId address = context.add(allocation);
  context.replace(value, wanted > given ? align_address(context, address, wanted) : address);
}

/// What does not fit in a frame of a size that offsets can span is allocated on entry, as if by `alloca`.
void allocate_huge_slots(Context& context) {
  ir::Function& function = context.function();
  uint64_t room = uint64_t{1} << 30;
  for (ir::SlotId id : function.slots.ids()) {
    const ir::Slot slot = function.slots[id];
    if (slot.kind != ir::Slot::Kind::Local) continue;
    if (slot.size <= room) {
      room -= slot.size;
      continue;
    }
    function.slots[id] = {};
    context.insert_at_start(function.entry());
    context.position = function.position;
    Instruction allocation{StackAllocate, Type::Ptr, 0, 0, {function.constant(context.word_type, slot.size)}};
    allocation.set_alignment(slot.alignment);
    context.replace(function.slot_address(id), context.add(allocation));
  }
}

void align_slots(Context& context) {
  ir::Function& function = context.function();
  const uint32_t given = context.legality.stack_alignment;
  for (ir::SlotId id : function.slots.ids()) {
    ir::Slot slot = function.slots[id];
    if (slot.alignment <= given) continue;
    function.slots[id].alignment = given;
    if (slot.kind != ir::Slot::Kind::Local) continue;
    function.slots[id].size = 0;
    const uint32_t wanted = std::exchange(slot.alignment, given);
    slot.size += wanted - given;
    context.insert_at_start(function.entry());
    context.position = function.position;
    const ValueId start =
        context.convert(PointerToInteger, context.word_type, function.slot_address(function.slots.add(slot)));
    context.replace(function.slot_address(id), align_address(context, start, wanted));
  }
}

}  // namespace prism::codegen::legalizer
