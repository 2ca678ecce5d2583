// LLVM's types: how they lie in memory, and which IR values stand for a value of each.
//
// A value is a row of IR values, its parts:
//
//     i1, i24, i32        one i32, whose other bits are always zero; likewise i64 and, where C has it, i128
//     i200                four i64 limbs, the least significant first
//     { i8, [2 x ptr] }   its members' parts: i32, ptr, ptr
//     <8 x i32>           two v128 where the target has vector registers; any other vector has its lanes' parts
//
// All pointers are one type, so typed pointers need nothing more than opaque ones.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "frontend/llvm/data_layout.h"
#include "frontend/llvm/lexer.h"
#include "middle/ir/function.h"
#include "support/small_vector.h"

namespace prism::llvm {

/// The widest integer, and the most parts of a value. Code grows with both, and multiplication with the square.
inline constexpr uint32_t most_integer_bits = 4096, most_parts = 4096;

/// Equal types are one object.
struct Type {
  enum class Kind : uint8_t { Void, Integer, Float, Pointer, Vector, Array, Struct, Function, Metadata };

  /// Of a struct, or a function's parameter.
  struct Member {
    const Type* type = nullptr;
    uint64_t offset = 0;
    uint32_t first_part = 0;
  };

  Kind kind = Kind::Void;
  ir::Type part_type = ir::Type::Void;  ///< Of a scalar, and of a vector in registers.
  uint32_t width = 0;                   ///< The bits of a scalar or a vector.
  const Type* element = nullptr;        ///< Or a function's result.
  uint64_t count = 0;                   ///< Of elements or members.
  std::vector<Member> members;
  bool is_packed = false;
  bool is_variadic = false;
  std::string_view name;  ///< Of a named struct.

  uint64_t size = 0;  ///< As an element of an array.
  uint32_t alignment = 1;
  ir::Slot::Content content = ir::Slot::Content::Plain;
  uint32_t part_count = 0;  ///< Stops growing just above `most_parts`.
  uint32_t depth = 0;       ///< Of nesting; 0 until it is laid out.

  bool is(Kind other) const { return kind == other; }
  bool is_integer() const { return is(Kind::Integer); }
  bool is_float() const { return is(Kind::Float); }
  bool is_pointer() const { return is(Kind::Pointer); }
  bool is_vector() const { return is(Kind::Vector); }
  bool is_scalar() const { return kind >= Kind::Integer && kind <= Kind::Pointer; }
  bool is_aggregate() const { return is(Kind::Array) || is(Kind::Struct); }
  bool has_limbs() const { return is_integer() && part_count > 1; }
  bool is_in_vector_registers() const { return part_type == ir::Type::V128; }
  /// A vector's element, or else the type itself.
  const Type* lane_type() const { return is_vector() ? element : this; }
  uint32_t stored_size() const { return (width + 7) / 8; }
  /// Of an aggregate.
  Member member(uint64_t index) const {
    if (is(Kind::Struct)) return members[index];
    return {element, index * element->size, static_cast<uint32_t>(index * element->part_count)};
  }
};

/// For messages.
void append_text(std::string& out, const Type* type);

void append_part_types(SmallVector<ir::Type, 4>& out, const Type* type);

class TypeTable {
 public:
  TypeTable(const TargetFacts& target, const DataLayout& layout);

  /// Named types may refer to each other in any order, so all are declared before the first is defined.
  void declare(const Token& name);
  /// The lexer stands after the word `type`.
  void define(const Token& name, Lexer& lexer);

  /// Any type, laid out.
  const Type* read(Lexer& lexer);
  /// A type that objects may have.
  const Type* read_sized(Lexer& lexer);
  /// A type that values may have.
  const Type* read_first_class(Lexer& lexer);

  const Type* nothing() const { return void_; }
  const Type* pointer() const { return pointer_; }
  const Type* integer(uint32_t width);
  const Type* word() { return integer(pointer_->width); }
  const Type* floating(FloatFormat format) const { return floats_[static_cast<size_t>(format)]; }
  /// `lane` itself, or a vector of it if `shape` is a vector.
  const Type* shaped_like(const Type* shape, const Type* lane);
  const Type* vector(const Type* lane, uint64_t count);
  const Type* pair(const Type* first, const Type* second);

 private:
  Type* add_scalar(Type::Kind kind, ir::Type part_type, uint32_t width, uint32_t alignment);
  const Type* intern(Type description);
  const Type* parse(Lexer& lexer);
  const Type* parse_word(Lexer& lexer);
  const Type* parse_sequence(Lexer& lexer, Type::Kind kind);
  void parse_members(Lexer& lexer, Type& type, char closer);
  const Type* laid_out(const Type* type, uint32_t offset, unsigned level = 0);
  void lay_out_vector(Type& type) const;

  const TargetFacts& target_;
  const DataLayout layout_;
  std::deque<Type> types_;
  const Type *void_, *metadata_, *pointer_;
  std::array<const Type*, 5> floats_{};
  std::vector<const Type*> integers_;
  std::map<std::vector<uintptr_t>, const Type*> composites_;
  boost::unordered_flat_map<std::string_view, Type*> named_;
};

}  // namespace prism::llvm
