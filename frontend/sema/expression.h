// Typed expressions. Conversions and the scaling of pointers are spelled out, and constants are already folded:
//
//     short *p; p[i + 2 * 3]     Dereference(Binary Add(p, Binary Multiply(Convert(Binary Add(i, 6)), 2)))
//
// Reading an lvalue has no node: an lvalue that stands where a value is needed is read. A folded number may keep its
// operands, for messages alone.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "frontend/sema/entities.h"
#include "support/exact_float.h"

namespace prism::frontend {

struct BlockStatement;
struct Initializer;
enum class Builtin : uint8_t;

enum class ExprKind : uint8_t {
  Error,
  Integer,          ///< `bits`, extended to 128 bits as its type says; also a pointer that is a plain number
  Floating,         ///< `bits`
  String,           ///< `text`, with the terminator; becomes a Global once its address is needed
  Local,            ///< `local`
  Global,           ///< `global`; `left` is its value, if that is known and never changes
  CompoundLiteral,  ///< `literal`, with automatic storage
  Dereference,      ///< `*left`
  Member,           ///< `left.field`
  ComplexPart,      ///< `__real__ left` if `op` is Real, or `__imag__ left`
  Address,          ///< `&left`, also where an array or a function decays
  Convert,          ///< `(type)left`
  Negate,           ///< `-left`
  Complement,       ///< `~left`, which conjugates a complex number
  Not,              ///< `!left`
  Binary,           ///< `left op right`; a pointer is only ever on the left of Add, with a number of bytes
  LogicalAnd,
  LogicalOr,
  Comma,
  Conditional,  ///< `condition ? left : right`; `left` is null in `a ?: b`
  Assign,       ///< `left = right`
  Modify,       ///< `left op= ...`: `right` is the Binary, whose own left stands for the old value, converted
  PostModify,   ///< The same, but gives the old value
  MakeComplex,  ///< `left + right * I`
  Call,         ///< `left(arguments)`, where `left` is a pointer
  Builtin,      ///< `builtin(arguments)`
  Statements,   ///< `({ block; left; })`; `left` may be null
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Nand,  ///< Only of an atomic update.
  Real,
  Imaginary,
  SizeOf,  ///< Only of an Integer that is the size of its `left`.
};

constexpr bool is_comparison(Operator op) { return op >= Operator::Equal && op <= Operator::GreaterEqual; }
constexpr bool is_shift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }

struct GlobalUse {
  Global* entity;
  uint32_t reference;  ///< Its place among the references of the function.
  uint32_t alignment;
};

struct CompoundLiteral {
  Local* object;
  const Initializer* initializer;
};

struct Expr {
  ExprKind kind = ExprKind::Error;
  Operator op = Operator::Add;
  bool is_lvalue : 1 = false;
  bool is_parenthesized : 1 = false;
  bool has_effects : 1 = false;
  /// A folded number that the standard does not count as an integer constant expression.
  bool is_loose_constant : 1 = false;
  bool is_explicit : 1 = false;  ///< A conversion that is a cast.
  bool is_exact : 1 = false;     ///< A division that leaves no remainder.
  Builtin builtin{};
  SourceLocation location;
  const Type* type = nullptr;
  Expr* left = nullptr;
  Expr* right = nullptr;
  union {
    Uint128 bits;
    std::string_view text;
    Local* local;
    GlobalUse global;
    CompoundLiteral literal;
    const Field* field;
    Expr* condition;
    std::span<Expr*> arguments;
    const BlockStatement* block;
  };

  Expr() : bits(0) {}

  bool is(ExprKind other) const { return kind == other; }
  bool is_error() const { return type->is_error(); }
  bool is_integer_constant() const { return kind == ExprKind::Integer && type->is_integer(); }
  bool is_number() const { return kind == ExprKind::Integer || kind == ExprKind::Floating; }
  bool is_bit_field() const { return kind == ExprKind::Member && field->is_bit_field; }
  ExactFloat floating() const { return {type->format, bits}; }
};

/// One step of initializing an automatic object.
struct InitializerStep {
  enum class Kind : uint8_t {
    Store,  ///< `value`
    Clear,
    Repeat,  ///< A copy of what is at `source_offset`
  };
  Kind kind = Kind::Store;
  uint64_t offset = 0;  ///< For a bit-field, of its struct.
  uint64_t size = 0;
  const Field* bit_field = nullptr;
  Expr* value = nullptr;
  uint64_t source_offset = 0;
};

struct Initializer {
  bool clears_first = false;
  std::span<const InitializerStep> steps;
};

/// Allocates expressions. Those of a static initializer are taken back after each element.
class ExprPool {
 public:
  struct Mark {
    size_t chunk_count = 0;
    Expr* next = nullptr;
    Expr* end = nullptr;
    size_t capacity = 0;  ///< Of those chunks together.
  };

  Expr* make() {
    if (position_.next == position_.end) start_chunk();
    return new (position_.next++) Expr{};
  }
  size_t count() const { return position_.capacity - (position_.end - position_.next); }
  Mark mark() const { return position_; }
  void rewind(Mark mark) { position_ = mark; }

 private:
  void start_chunk() {
    const size_t index = position_.chunk_count++;
    const size_t count = size_t{32} << std::min<size_t>(index, 5);
    if (index == chunks_.size()) chunks_.push_back(std::make_unique_for_overwrite<std::byte[]>(count * sizeof(Expr)));
    position_.next = reinterpret_cast<Expr*>(chunks_[index].get());
    position_.end = position_.next + count;
    position_.capacity += count;
  }

  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  Mark position_;
};

}  // namespace prism::frontend
