// Follows each byte of an `or` back through shifts, masks and extensions to the value that it came from:
//
//     p[0] << 8 | p[1]     has the bytes (p[1], p[0], zero, zero), which is a big-endian load of two bytes.
#include "middle/passes/combine_bytes.h"

#include <algorithm>

#include "middle/analysis/effects.h"
#include "middle/ir/rewriter.h"

namespace prism::ir {
namespace {

using enum Opcode;

/// Byte number `index` of `source`, from the least significant; zero if there is no source.
struct Byte {
  ValueId source;
  unsigned index = 0;
};

using Bytes = std::array<Byte, 8>;

class Combiner {
 public:
  Combiner(Function& function, const TargetCosts& costs)
      : function_(function), costs_(costs), rewriter_(function), epochs_(function.value_count(), 0) {}
  bool run();

 private:
  std::optional<Bytes> trace(ValueId value);
  std::optional<Bytes> trace_unary(ValueId value, const Instruction& instruction, uint64_t constant);
  Bytes own_bytes(ValueId value) const;
  ValueId swapped(ValueId value, unsigned size);
  ValueId from_value(const Bytes& bytes, unsigned size);
  ValueId from_memory(const Bytes& bytes, unsigned size, ValueId root);
  ValueId combine(ValueId root);

  Function& function_;
  const TargetCosts& costs_;
  Rewriter rewriter_;
  IdVector<ValueId, uint32_t> epochs_;  ///< Equal within a block while nothing is written.
  unsigned budget_ = 0;
};

Bytes Combiner::own_bytes(ValueId value) const {
  const Instruction& instruction = function_[value];
  const unsigned size = instruction.is(LoadUnsigned8)    ? 1
                        : instruction.is(LoadUnsigned16) ? 2
                                                         : function_.size_of(instruction.type);
  Bytes bytes;
  for (unsigned index = 0; index < std::min(size, 8U); ++index) bytes[index] = {value, index};
  return bytes;
}

std::optional<Bytes> Combiner::trace_unary(ValueId value, const Instruction& instruction, uint64_t constant) {
  const unsigned size = function_.size_of(instruction.type);
  if (!instruction.is(And) && (constant % 8 != 0 || constant >= 8 * uint64_t{size})) return own_bytes(value);
  const std::optional<Bytes> operand = trace(instruction.operands[0]);
  if (!operand) return operand;
  Bytes bytes;
  for (unsigned index = 0; index < size; ++index) {
    if (instruction.is(And)) {
      const auto mask = static_cast<uint8_t>(constant >> 8 * index);
      if (mask != 0 && mask != 0xff) return own_bytes(value);
      if (mask != 0) bytes[index] = (*operand)[index];
      continue;
    }
    const uint64_t from = instruction.is(ShiftLeft) ? index - constant / 8 : index + constant / 8;
    if (from < size || instruction.is(RotateRight)) bytes[index] = (*operand)[from % size];
  }
  return bytes;
}

std::optional<Bytes> Combiner::trace(ValueId value) {
  if (budget_ == 0) return std::nullopt;
  --budget_;
  value = function_.resolve(value);
  const Instruction& instruction = function_[value];
  if (instruction.type == Type::I128) return std::nullopt;
  switch (instruction.opcode) {
    case Or:
    case Add: {
      std::optional<Bytes> bytes = trace(instruction.operands[0]);
      const std::optional<Bytes> other = bytes ? trace(instruction.operands[1]) : bytes;
      for (size_t index = 0; other && index < other->size(); ++index) {
        if ((*bytes)[index].source && (*other)[index].source) return own_bytes(value);
        if ((*other)[index].source) (*bytes)[index] = (*other)[index];
      }
      return other ? bytes : own_bytes(value);
    }
    case And:
    case ShiftLeft:
    case ShiftRightUnsigned:
    case RotateRight: {
      const auto constant = function_.as_constant(instruction.operands[1]);
      return constant ? trace_unary(value, instruction, *constant) : own_bytes(value);
    }
    case ZeroExtend:
    case Truncate: return trace_unary(value, instruction, 0);
    default: return own_bytes(value);
  }
}

/// The low `size` bytes in reverse.
ValueId Combiner::swapped(ValueId value, unsigned size) {
  value = rewriter_.unary(ByteSwap, rewriter_.resize(value, integer_type(size), false));
  return size == 2 ? rewriter_.binary(ShiftRightUnsigned, value, 16) : value;
}

ValueId Combiner::from_value(const Bytes& bytes, unsigned size) {
  for (unsigned index = 0; index < size; ++index) {
    if (bytes[index].source != bytes[0].source || bytes[index].index != size - 1 - index) return {};
  }
  return swapped(bytes[0].source, size);
}

ValueId Combiner::from_memory(const Bytes& bytes, unsigned size, ValueId root) {
  if (!costs_.has_unaligned_access || size > function_.target().pointer_size) return {};
  const bool is_big_endian = function_.target().is_big_endian();
  std::array<int64_t, 8> offsets{};
  Place first;
  for (unsigned index = 0; index < size; ++index) {
    const ValueId load = bytes[index].source;
    if (!is_load(function_[load].opcode) || is_volatile(function_[load]) || !epochs_.contains(load) ||
        epochs_[load] != epochs_[root])
      return {};
    const Place place = place_of(function_, load);
    if (index == 0) first = place;
    if (!place.has_base_of(first) || bytes[index].index >= place.size) return {};
    offsets[index] = place.offset - first.offset +
                     static_cast<int64_t>(is_big_endian ? place.size - 1 - bytes[index].index : bytes[index].index);
  }
  const int64_t direction = offsets[1] - offsets[0];
  for (unsigned index = 1; index < size; ++index) {
    if (offsets[index] - offsets[index - 1] != direction || (direction != 1 && direction != -1)) return {};
  }
  const ValueId address =
      rewriter_.offset(function_[bytes[0].source].operands[0], std::min(offsets[0], offsets[size - 1]));
  const ValueId word = rewriter_.load_integer(size, false, address, {});
  return (direction == -1) == is_big_endian ? word : swapped(word, size);
}

ValueId Combiner::combine(ValueId root) {
  budget_ = 48;
  const std::optional<Bytes> bytes = trace(root);
  if (!bytes || (*bytes)[0].source == root) return {};
  const auto has_source = [](const Byte& byte) { return bool(byte.source); };
  const auto end = std::find_if_not(bytes->begin(), bytes->end(), has_source);
  const auto size = static_cast<unsigned>(end - bytes->begin());
  if (size < 2 || !std::has_single_bit(size) || std::any_of(end, bytes->end(), has_source)) return {};
  rewriter_.insert_before(root);
  ValueId word = from_memory(*bytes, size, root);
  if (!word) word = from_value(*bytes, size);
  return word ? rewriter_.resize(word, function_.type_of(root), false) : word;
}

bool Combiner::run() {
  SmallVector<ValueId, 32> roots;
  uint32_t epoch = 0;
  for (BlockId block : function_.blocks()) {
    ++epoch;
    for (ValueId value : function_.instructions(block)) {
      const Instruction& instruction = function_[value];
      epochs_[value] = epoch += has_trait(instruction.opcode, trait::Writes);
      const auto is_shift = [&](unsigned index) { return function_[instruction.operands[index]].is(ShiftLeft); };
      const bool may_combine = instruction.is(Or) || (instruction.is(Add) && (is_shift(0) || is_shift(1)));
      if (may_combine && !function_.is_constant(instruction.operands[1])) roots.push_back(value);
    }
  }
  bool changed = false;
  // The whole word comes before its parts, which it leaves dead.
  for (; !roots.empty(); roots.pop_back()) {
    const ValueId word = combine(roots.back());
    if (word) rewriter_.replace(roots.back(), word);
    changed |= bool(word);
  }
  if (changed) rewriter_.resolve_all();
  return changed;
}

}  // namespace

bool combine_bytes(Function& function, const PipelineOptions& options) {
  return Combiner(function, options.costs).run();
}

}  // namespace prism::ir
