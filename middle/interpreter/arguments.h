// The arguments of a call, and the unnamed ones among them.
//
// A `va_list` has the target's layout, and says that all registers are used up. So every unnamed argument lies in one
// object, as on the target's stack, where `va_arg` finds it even if another compiler has expanded that to plain loads.
#pragma once

#include <span>

#include "middle/interpreter/memory.h"
#include "middle/ir/signature.h"
#include "support/small_vector.h"

namespace prism::interpreter {

struct Argument {
  Argument(const Value& value, const ir::Passing& passing)
      : value(value),
        type(passing.scalar),
        is_aggregate(passing.is_aggregate()),
        alignment(passing.argument_alignment),
        size(passing.size) {}
  Argument(const Value& value, ir::Type type) : value(value), type(type) {}

  Value value;  ///< The address of an aggregate.
  ir::Type type;
  bool is_aggregate = false;
  uint32_t alignment = 1;  ///< Of an aggregate, as is the size.
  uint64_t size = 0;
};

using Arguments = SmallVector<Argument, 8>;

/// What a function gets that expects another type than it is given, as it may without a prototype.
Value reinterpret(const Value& value, ir::Type from, ir::Type to, const TargetFacts& target);

/// A place among arguments that lie in memory.
class ArgumentCursor {
 public:
  ArgumentCursor(Memory& memory, const TargetFacts& target, Pointer next)
      : memory_(memory), target_(target), next_(next) {}

  /// Puts the arguments in a new object on the stack.
  static ArgumentCursor pack(Memory& memory, const TargetFacts& target, std::span<const Argument> arguments);
  /// Where the `va_list` at `list` stands.
  static ArgumentCursor from_list(Memory& memory, const TargetFacts& target, Pointer list);
  /// The same for a `va_list` that is passed to a function.
  static ArgumentCursor from_passed_list(Memory& memory, const TargetFacts& target, const Argument& list);
  /// Makes the `va_list` at `list` stand here.
  void store_in_list(Pointer list) const;

  Pointer position() const { return next_; }
  /// Steps over the next argument, which is like `model`, and gives its value or the address of an aggregate.
  Value take(const Argument& model);
  Value take(ir::Type type) { return take(Argument({}, type)); }

 private:
  ir::Type stored_type(ir::Type type) const {
    return type == ir::Type::I32 ? ir::integer_type(target_.pointer_size) : type;
  }
  uint64_t alignment_of(const Argument& argument) const;
  Pointer step_over(const Argument& argument);

  Memory& memory_;
  const TargetFacts& target_;
  Pointer next_;
};

}  // namespace prism::interpreter
