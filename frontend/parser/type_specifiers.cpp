#include "frontend/parser/type_specifiers.h"

#include "frontend/sema/constants.h"
#include "frontend/sema/literals.h"

namespace prism::frontend {
namespace {

TypeKind kind_of_keyword(TokenKind keyword) {
  using enum TokenKind;
  switch (keyword) {
    case KwVoid: return TypeKind::Void;
    case KwBool: return TypeKind::Bool;
    case KwChar: return TypeKind::Char;
    case KwInt: return TypeKind::Int;
    case KwInt128: return TypeKind::Int128;
    case KwFloat: return TypeKind::Float;
    case KwDouble: return TypeKind::Double;
    case KwFloat32: return TypeKind::Float32;
    case KwFloat32x: return TypeKind::Float32x;
    case KwFloat64: return TypeKind::Float64;
    case KwFloat64x: return TypeKind::Float64x;
    case KwFloat128: return TypeKind::Float128;
    default: return TypeKind::Error;
  }
}

}  // namespace

void TypeSpecifiers::set_base(const Type* type, SourceLocation location) {
  if (base_ || bit_width_) context_.error(location, "two or more data types in declaration specifiers");
  base_ = type;
}

void TypeSpecifiers::add_whole(const Type* type, SourceLocation location) {
  set_base(type, location);
  is_whole_ = true;
}

void TypeSpecifiers::add_bit_int(Expr* width, SourceLocation location) {
  set_base(nullptr, location);
  const Expr* value = require_integer_constant(context_, width, "'_BitInt' width");
  const bool is_valid = value && value->bits >= 1 && value->bits <= 128;
  if (value && !is_valid) context_.error(location, "'_BitInt' width must be from 1 to 128");
  bit_width_ = is_valid ? static_cast<unsigned>(value->bits) : 32;
}

bool TypeSpecifiers::add_keyword(const Token& token) {
  switch (token.kind) {
    case TokenKind::KwLong:
      if (++long_count_ == 2 && !context_.language.at_least(Standard::C99) && !context_.extension_depth)
        context_.warning(Warning::LongLong, token.location, "ISO C90 does not support 'long long'");
      return true;
    case TokenKind::KwShort: ++short_count_; return true;
    case TokenKind::KwUnsigned:
    case TokenKind::KwSigned:
      (token.is(TokenKind::KwSigned) ? says_signed : is_unsigned_) = true;
      ++sign_count_;
      return true;
    case TokenKind::KwComplex:
      if (std::exchange(is_complex_, true)) context_.error(token.location, "duplicate '_Complex'");
      return true;
    case TokenKind::KwImaginary: context_.error(token.location, "'_Imaginary' is not supported"); return true;
    default: break;
  }
  TypeKind kind = kind_of_keyword(token.kind);
  if (kind == TypeKind::Error) return false;
  if (kind == TypeKind::Int128 ? !context_.target.has_int128() : !has_floating_type(context_.target, kind)) {
    context_.error(token.location, "'", token.text(), "' is not supported on this target");
    kind = TypeKind::Error;
  }
  set_base(context_.types.basic(kind), token.location);
  return true;
}

/// Null if the words do not go together.
const Type* TypeSpecifiers::modified_type() {
  TypeTable& types = context_.types;
  const bool has_length = long_count_ || short_count_;
  if (is_whole_ || sign_count_ > 1 || long_count_ > 2 || short_count_ > 1 || (long_count_ && short_count_))
    return nullptr;
  if (bit_width_)
    return has_length || (bit_width_ == 1 && !is_unsigned_) ? nullptr : types.bit_int(bit_width_, !is_unsigned_);
  const Type* type = base_ ? base_ : types.int_type();
  if (type->is(TypeKind::Double)) return long_count_ == 1 && !sign_count_ ? types.basic(TypeKind::LongDouble) : nullptr;
  if (!type->is_integer() || type->is_bool() || (has_length && !type->is(TypeKind::Int))) return nullptr;
  if (has_length)
    type = types.basic(short_count_ ? TypeKind::Short : long_count_ == 1 ? TypeKind::Long : TypeKind::LongLong);
  return types.with_signedness(type, !is_unsigned_);
}

const Type* TypeSpecifiers::finish(SourceLocation location) {
  TypeTable& types = context_.types;
  if (base_ && base_->is_error()) return base_;
  const Type* type = has_modifiers() || bit_width_ ? modified_type()
                     : base_                       ? base_
                     : is_complex_                 ? types.double_type()
                                                   : types.int_type();
  if (type && is_complex_ && (!base_ || !type->is_floating()))
    context_.extension(location, "ISO C supports '_Complex' only with a floating type");
  if (type && is_complex_)
    type = type->is_real() && !type->is_bool() && !is_whole_ && !bit_width_ ? types.complex_of(type) : nullptr;
  if (type) return type;
  context_.error(location, "invalid combination of type specifiers");
  return types.error();
}

}  // namespace prism::frontend
