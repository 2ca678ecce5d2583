// How values cross a call.
//
// An ABI is applied in two steps. While lowering, `Classifier` sums up each C type as a Passing, since bit-fields,
// unions and packing are gone afterwards. Each C argument is still one IR value: a scalar, or the address of an
// aggregate. After inlining, the back end assigns registers and stack, and the signature becomes a lowered one.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "middle/ir/type.h"
#include "support/target_facts.h"

namespace prism::ir {

enum class ShapeKind : uint8_t { Scalar, Complex, Vector, Array, Struct, Union };

/// A C type, as far as calling conventions look at it.
struct Shape {
  struct Member {
    const Shape* shape = nullptr;  ///< The declared type, for a bit-field too.
    uint64_t bit_offset = 0;
    uint32_t bit_width = 0;
    uint32_t alignment = 1;  ///< After packing and attributes.
    bool is_bit_field = false;
  };

  ShapeKind kind = ShapeKind::Scalar;
  Type scalar = Type::Void;  ///< Of a scalar; i32 for the narrower integers too.
  bool is_signed = false;
  uint32_t alignment = 1;  ///< Without any that a typedef adds.
  uint64_t size = 0;
  const Shape* element = nullptr;  ///< Of a complex number, a vector or an array.
  uint64_t count = 0;              ///< Of elements; 0 for a flexible array.
  std::span<const Member> members;
};

/// What a calling convention needs to know of one argument or result.
struct Passing {
  /// A piece of an aggregate that may travel in a register for its type.
  struct Part {
    Type type = Type::Void;
    uint8_t offset = 0;
    bool operator==(const Part&) const = default;
  };

  ShapeKind kind = ShapeKind::Scalar;
  Type scalar = Type::Void;  ///< The type of the IR value: `ptr` for an aggregate, `void` for no result.
  bool is_signed = false;    ///< A scalar narrower than its IR type is extended accordingly, on both sides of a call.
  uint8_t part_count = 0;
  uint32_t alignment = 1;           ///< Of the object in memory.
  uint32_t argument_alignment = 1;  ///< What the convention goes by.
  uint64_t size = 0;
  std::array<Part, 8> parts{};

  bool is_aggregate() const { return kind != ShapeKind::Scalar; }
  bool operator==(const Passing&) const = default;

  /// A scalar that fills its IR type. Scalars need no classifier: their size and sign say everything.
  static Passing of(Type type, unsigned pointer_size, bool is_signed = true) {
    const uint32_t size = type == Type::F80 ? 8 + pointer_size : size_of(type, pointer_size);
    const uint32_t alignment = size == 12 ? 4 : size == 0 ? 1 : size;
    return {ShapeKind::Scalar, type, is_signed, 0, alignment, alignment, size};
  }
};

/// Where an aggregate is the result, the caller passes the address to put it at before the arguments, and the callee's
/// entry block has it as its first parameter. An aggregate parameter is the address of the callee's own copy.
struct Signature {
  Passing result;
  std::vector<Passing> parameters;  ///< At a call, one for each argument, named or not.
  uint32_t named_count = 0;
  bool is_variadic = false;
  bool has_prototype = true;
  FloatPassing float_passing = FloatPassing::Usual;
  Convention convention = Convention::Usual;
  uint8_t register_parameters = usual_register_parameters;

  /// Once lowered, every operand of a call or a return and every entry parameter is in one of these registers, and the
  /// stack is reached through slots. A lowered call is `void`; a Result stands for each result register that is used.
  bool is_lowered = false;
  std::vector<uint8_t> parameter_registers;
  std::vector<uint8_t> result_registers;
  uint32_t stack_size = 0;   ///< Bytes of the argument area, once lowered.
  uint32_t popped_size = 0;  ///< How many of them the callee takes off the stack.

  bool operator==(const Signature&) const = default;
};

enum class PassingRole : uint8_t { Argument, Result };

/// The half of a target's calling convention that reads C types. It is pure, so any thread may call it.
class Classifier {
 public:
  virtual ~Classifier() = default;
  /// For a shape that is not a scalar.
  virtual Passing classify(const Shape& shape, PassingRole role) const = 0;
};

}  // namespace prism::ir
