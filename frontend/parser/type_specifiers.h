#pragma once

#include "frontend/preprocessor/token.h"
#include "frontend/sema/context.h"

namespace prism::frontend {

/// Collects the words of a type, which may come in any order: `long unsigned const long`.
class TypeSpecifiers {
 public:
  explicit TypeSpecifiers(Context& context) : context_(context) {}

  bool empty() const { return !base_ && !has_modifiers() && !is_complex_ && bit_width_ == 0; }
  /// Takes a keyword such as `unsigned` or `double`, or returns false.
  bool add_keyword(const Token& token);
  /// A typedef name, a tag or a `typeof`, which no other word may change.
  void add_whole(const Type* type, SourceLocation location);
  void add_bit_int(Expr* width, SourceLocation location);
  const Type* finish(SourceLocation location);

  Qualifiers qualifiers = 0;
  bool says_signed = false;

 private:
  bool has_modifiers() const { return long_count_ || short_count_ || sign_count_; }
  void set_base(const Type* type, SourceLocation location);
  const Type* modified_type();

  Context& context_;
  const Type* base_ = nullptr;
  bool is_whole_ = false;
  bool is_complex_ = false;
  bool is_unsigned_ = false;
  unsigned long_count_ = 0, short_count_ = 0, sign_count_ = 0, bit_width_ = 0;
};

}  // namespace prism::frontend
