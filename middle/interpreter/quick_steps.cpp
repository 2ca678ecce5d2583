// Each function here does the usual case of a step and returns true, or changes nothing and returns false. The integer
// operations are those of constant folding, which the host's compiler specializes for each opcode and width.
#include "middle/interpreter/quick_steps.h"

#include <cmath>
#include <cstring>
#include <type_traits>

#include "middle/interpreter/definedness.h"
#include "middle/ir/evaluate_integers.h"

namespace prism::interpreter {
namespace {

using ir::Opcode;

/// What a step works on.
struct Operands {
  Cell* cells;
  const Step& step;

  Cell& result() const { return cells[step.result]; }
  const Cell& left() const { return cells[step.left]; }
  const Cell& right() const { return cells[step.right]; }
  bool are_defined() const { return (left().undefined | right().undefined) == 0; }
  bool give(uint64_t bits) const {
    result().bits = bits;
    result().undefined = 0;
    return true;
  }
};

template <Opcode Operation, unsigned Bits, bool IsChecked = false>
[[gnu::always_inline]] inline bool compute(Operands operands) {
  const uint64_t left = zero_extend(operands.left().bits, Bits), right = zero_extend(operands.right().bits, Bits);
  if (!operands.are_defined() || (IsChecked && overflows(Operation, left, right, Bits))) return false;
  const std::optional<Uint128> bits = ir::evaluate_arithmetic(Operation, left, right, Bits);
  if (!bits) return false;
  if (Operation == Opcode::PointerAdd) operands.result().source = operands.left().source;
  return operands.give(zero_extend(static_cast<uint64_t>(*bits), Bits));
}

template <ir::Predicate Predicate, unsigned Bits>
[[gnu::always_inline]] inline bool compare(Operands operands) {
  return operands.are_defined() &&
         operands.give(ir::compare_integers(Predicate, operands.left().bits, operands.right().bits, Bits));
}

/// From the low bits that make a `Narrow`, to a `Wide`.
template <class Narrow, class Wide>
bool extend(Operands operands) {
  const Cell operand = operands.left();
  operands.result() = {static_cast<Wide>(static_cast<Narrow>(operand.bits)),
                       static_cast<Wide>(static_cast<Narrow>(operand.undefined)), operand.source};
  return true;
}

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

/// The bits of a NaN depend on the target.
template <class Float>
bool give_float(Operands operands, Float number) {
  return !std::isnan(number) && operands.give(std::bit_cast<BitsOf<Float>>(number));
}

/// The host's float and double are the IEEE formats, as in ExactFloat.
template <Opcode Operation, class Float>
[[gnu::always_inline]] inline bool compute_float(Operands operands) {
  if (!operands.are_defined()) return false;
  const auto left = std::bit_cast<Float>(static_cast<BitsOf<Float>>(operands.left().bits));
  const auto right = std::bit_cast<Float>(static_cast<BitsOf<Float>>(operands.right().bits));
  const uint32_t third = operands.step.third;
  const Float integer_limit = third == 32 ? 0x1p32 : 0x1p64;
  switch (Operation) {
    case Opcode::FloatAdd: return give_float(operands, left + right);
    case Opcode::FloatSubtract: return give_float(operands, left - right);
    case Opcode::FloatMultiply: return give_float(operands, left * right);
    case Opcode::FloatDivide: return give_float(operands, left / right);
    case Opcode::FloatNegate: return give_float(operands, -left);
    case Opcode::FloatAbsolute: return give_float(operands, std::abs(left));
    case Opcode::FloatSquareRoot: return left >= 0 && give_float(operands, std::sqrt(left));
    case Opcode::FloatCompare:
      return operands.give(third >> (left < right ? 0 : left == right ? 1 : left > right ? 2 : 3) & 1);
    case Opcode::FloatConvert:
      return give_float(operands, static_cast<std::conditional_t<sizeof(Float) == 4, double, float>>(left));
    case Opcode::SignedToFloat:
      return give_float(operands, static_cast<Float>(sign_extend(operands.left().bits, third)));
    case Opcode::UnsignedToFloat: return give_float(operands, static_cast<Float>(operands.left().bits));
    case Opcode::FloatToSigned:
      return std::abs(left) < integer_limit / 2 && operands.give(zero_extend(static_cast<int64_t>(left), third));
    default: return left >= 0 && left < integer_limit && operands.give(static_cast<uint64_t>(left));
  }
}

/// The steps on memory, for a target with this byte order and pointers of `WordSize` bytes.
template <bool IsBigEndian, unsigned WordSize>
struct Accesses {
  const Object* objects;

  template <class Unsigned>
  static Unsigned in_order(Unsigned bits) {
    if (IsBigEndian == (std::endian::native == std::endian::big)) return bits;
    return static_cast<Unsigned>(__builtin_bswap64(bits) >> (64 - 8 * sizeof bits));
  }

  static bool is_allowed(const Pointer& address, const Object& object, uint64_t limit, unsigned size) {
    const uint64_t offset = address.bits - object.base;
    return object.handle == address.source && address.undefined == 0 && offset < limit && offset + size <= limit;
  }

  template <class Integer, bool IsPointer = false>
  [[gnu::always_inline]] bool load(Operands operands) const {
    using Unsigned = std::make_unsigned_t<Integer>;
    const Pointer& address = operands.left();
    const Object& object = objects[object_index(address.source)];
    const uint64_t offset = address.bits - object.base;
    if (!is_allowed(address, object, object.readable, sizeof(Integer))) return false;
    Unsigned bits = 0, defined = 0;
    std::memcpy(&bits, object.bytes + offset, sizeof bits);
    std::memcpy(&defined, object.defined + offset, sizeof defined);
    if (static_cast<Unsigned>(~defined) != 0) return false;
    if (IsPointer)
      operands.result().source = object.sources && offset % WordSize == 0 ? object.sources[offset / WordSize] : 0;
    const auto number = static_cast<Integer>(in_order(bits));
    return operands.give(std::is_signed_v<Integer> ? static_cast<uint32_t>(number) : static_cast<uint64_t>(number));
  }

  template <class Unsigned, bool IsPointer = false>
  [[gnu::always_inline]] bool store(Operands operands) const {
    const Pointer& address = operands.left();
    const Cell value = operands.right();
    const Object& object = objects[object_index(address.source)];
    const uint64_t offset = address.bits - object.base;
    if (!is_allowed(address, object, object.writable, sizeof(Unsigned)) || value.undefined != 0) return false;
    if (IsPointer && (offset % WordSize != 0 || (!object.sources && value.source != 0))) return false;
    if (Source* const sources = object.sources) {
      for (uint64_t word = offset / WordSize; word <= (offset + sizeof(Unsigned) - 1) / WordSize; ++word) {
        sources[word] = IsPointer ? value.source : 0;
      }
    }
    const Unsigned bits = in_order(static_cast<Unsigned>(value.bits));
    uint8_t* const defined = object.defined + offset;
    std::memcpy(object.bytes + offset, &bits, sizeof bits);
    std::memset(defined, UINT8_MAX, sizeof bits);
    return true;
  }
};

// clang-format off
#define TRY(name, ...) case StepKind::name: if (!(__VA_ARGS__)(operands)) [[unlikely]] return step; continue;
#define TRY_ACCESS(name, ...) case StepKind::name: if (!memory.template __VA_ARGS__(operands)) [[unlikely]] return step; continue;
// clang-format on

template <class MemorySteps>
const Step* run(const Step* const steps, const Step* step, Cell* const cells, const MemorySteps memory,
                uint64_t& budget) {
  for (;;) {
    ++step;
    const Operands operands{cells, *step};
    switch (step->kind) {
      case StepKind::General:
      case StepKind::Call:
      case StepKind::Return: return step;
      case StepKind::Count:
        if (budget < step->left) return step;
        budget -= step->left;
        continue;
      case StepKind::Jump: step = steps + step->right; continue;
      case StepKind::Branch:
        if (operands.left().undefined != 0) [[unlikely]]
          return step;
        step = steps + (operands.left().bits != 0 ? step->right : step->third);
        continue;
      case StepKind::Move: {
        // Field by field, as the cell was written: a wider read would wait for those writes to reach the cache.
        const Cell& from = operands.left();
        for (uint64_t Cell::*field : {&Cell::bits, &Cell::undefined, &Cell::source})
          operands.result().*field = from.*field;
        continue;
      }
      case StepKind::Select:
        if (operands.left().undefined != 0) [[unlikely]]
          return step;
        operands.result() = cells[operands.left().bits != 0 ? step->right : step->third];
        continue;

#define STEP(name)
#define ARITHMETIC(name) TRY(name##32, compute<Opcode::name, 32>) TRY(name##64, compute<Opcode::name, 64>)
#define CHECKED(name) \
  TRY(Checked##name##32, compute<Opcode::name, 32, true>) TRY(Checked##name##64, compute<Opcode::name, 64, true>)
#define COMPARISON(name) TRY(name##32, compare<ir::Predicate::name, 32>) TRY(name##64, compare<ir::Predicate::name, 64>)
#define FLOATING(name) \
  TRY(name##32, compute_float<Opcode::name, float>) TRY(name##64, compute_float<Opcode::name, double>)
#include "middle/interpreter/steps.def"

        TRY(SignExtend8, extend<int8_t, uint32_t>)
        TRY(SignExtend16, extend<int16_t, uint32_t>)
        TRY(SignExtend32, extend<int32_t, uint64_t>)
        TRY(ZeroExtend8, extend<uint8_t, uint32_t>)
        TRY(ZeroExtend16, extend<uint16_t, uint32_t>)
        TRY(ZeroExtend32, extend<uint32_t, uint64_t>)
        TRY_ACCESS(LoadSigned8, load<int8_t>)
        TRY_ACCESS(LoadSigned16, load<int16_t>)
        TRY_ACCESS(Load8, load<uint8_t>)
        TRY_ACCESS(Load16, load<uint16_t>)
        TRY_ACCESS(Load32, load<uint32_t>)
        TRY_ACCESS(Load64, load<uint64_t>)
        TRY_ACCESS(LoadPointer32, load<uint32_t, true>)
        TRY_ACCESS(LoadPointer64, load<uint64_t, true>)
        TRY_ACCESS(Store8, store<uint8_t>)
        TRY_ACCESS(Store16, store<uint16_t>)
        TRY_ACCESS(Store32, store<uint32_t>)
        TRY_ACCESS(Store64, store<uint64_t>)
        TRY_ACCESS(StorePointer32, store<uint32_t, true>)
        TRY_ACCESS(StorePointer64, store<uint64_t, true>)
    }
    __builtin_unreachable();
  }
}

#undef TRY
#undef TRY_ACCESS

}  // namespace

const Step* run_quick_steps(const Routine& routine, const Step* step, Cell* cells, const Object* objects,
                            uint64_t& budget) {
  const TargetFacts& target = routine.function->target();
  const Step* const steps = routine.steps.data();
  if (target.pointer_size == 8) {
    return target.is_big_endian() ? run(steps, step, cells, Accesses<true, 8>{objects}, budget)
                                  : run(steps, step, cells, Accesses<false, 8>{objects}, budget);
  }
  return target.is_big_endian() ? run(steps, step, cells, Accesses<true, 4>{objects}, budget)
                                : run(steps, step, cells, Accesses<false, 4>{objects}, budget);
}

}  // namespace prism::interpreter
