// Follows an initializer through its object, with braces left out and designators jumping about.
//
// The builder keeps a stack of the aggregates that it is inside, each with the index of its next element:
//
//     struct { int a[2], b; } s = { 1, 2, 3 };      after "1,": the struct (braced) at 0, then a (not braced) at 1
//
// A static object's elements are evaluated at once into bytes. An automatic object's become a list of steps.
#pragma once

#include <vector>

#include "frontend/sema/static_data.h"
#include "support/small_vector.h"

namespace prism::frontend {

class InitializerBuilder {
 public:
  InitializerBuilder(Context& context, const Type* type, bool is_static);

  bool is_static() const { return is_static_; }

  void open_brace(SourceLocation location);
  void close_brace(SourceLocation location);
  /// Comes before each list of designators.
  void start_designators();
  void designate_member(Identifier* name, SourceLocation location);
  /// `last` is null unless it is a range.
  void designate_index(Expr* first, Expr* last, SourceLocation location);
  /// If the object is static, nothing points to `value` afterwards.
  void add(Expr* value);

  /// The object's type, with the length of an array that had none.
  const Type* completed_type() const;
  void finish(Global& object);
  const Initializer* finish();

 private:
  /// An object or a part of one.
  struct Target {
    const Type* type = nullptr;
    uint64_t offset = 0;
    const Field* bit_field = nullptr;
  };
  /// A designator `[first ... last]`: the last element is initialized, and then copied to those before it.
  struct Range {
    uint64_t stride, count;
  };
  struct Level {
    Target target;
    bool is_braced = false;
    bool is_whole = false;  ///< Its one element is the target itself: the object, or a scalar in braces.
    uint64_t index = 0;
    uint64_t count = 0;
    size_t first_range = 0;  ///< Where the ranges of its designators start in `ranges_`.
    size_t nonzeros_before = 0;
  };

  void enter(Target target, bool is_braced, SourceLocation location);
  void check_missing_fields(SourceLocation closing_brace);
  void check_override(Target target, SourceLocation location);
  void skip_padding();
  void advance();
  bool find_next(SourceLocation location);
  Target current();
  bool enter_designated(SourceLocation location);
  void select_member(const Field& field);
  void fail_designators();

  bool is_initialized_by(const Type* type, const Expr* value) const;
  void store(Target target, Expr* value);
  void store_string(Target target, const Expr* string);
  void clear(uint64_t offset, uint64_t size);
  void note_extent(uint64_t offset, uint64_t size);
  void repeat_over_ranges(Target target, size_t first_range);
  bool write_constant(StaticDataWriter& writer, Target target, const Expr* value, ConstantRules rules);
  bool write_steps(StaticDataWriter& writer, uint64_t offset, std::span<const InitializerStep> steps,
                   ConstantRules rules);
  void replace_steps_by_image();

  Context& context_;
  const Type* type_;
  bool is_static_;
  SmallVector<Level, 4> levels_;
  SmallVector<Range, 1> ranges_;
  unsigned designator_count_ = 0;  ///< In the list before the next element.
  bool is_skipping_ = false;       ///< The next element follows a bad designator.
  /// Which member of a union was designated last; else the first.
  boost::unordered_flat_map<std::pair<uint64_t, const Tag*>, const Field*> active_members_;

  uint64_t length_ = 0;    ///< Of an object that is an array without a length.
  uint64_t extent_ = 0;    ///< Where all that was written ends.
  bool has_gaps_ = false;  ///< Whether some bytes before the extent may be unwritten.
  // For warnings. `{0}` is the way to clear anything, so zeros alone are never complained of.
  size_t nonzero_count_ = 0;
  bool has_designators_ = false;
  bool lacks_braces_ = false;
  boost::unordered_flat_map<std::pair<uint64_t, uint8_t>, SourceLocation> designated_bits_;

  StaticDataWriter writer_;
  SmallVector<InitializerStep, 2> steps_;
};

}  // namespace prism::frontend
