// The arithmetic, bitwise, comparing and logical operators.
#include "frontend/sema/access.h"
#include "frontend/sema/builtins.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/marks.h"

namespace prism::frontend {
namespace {

bool needs_integers(Operator op) { return op >= Operator::Remainder && op <= Operator::Xor; }
bool is_equality(Operator op) { return op == Operator::Equal || op == Operator::NotEqual; }

/// Whether it is the one constant of a signed type that has no negation.
bool is_least(const Expr* value) {
  return value->is(ExprKind::Integer) && value->type->is_signed() &&
         value->bits == ~Uint128{0} << (value->type->width() - 1);
}

/// Whether a constant operation that overflows is left for the interpreter to stop at, unless a constant is required.
bool leaves_overflow(const Context& context) {
  return context.language.exposes_faults && !context.language.signed_overflow_wraps;
}

/// Whether a scalar is an object that is wider than a lane. The range of what is computed is not looked into.
bool is_cut_by(const Type* lane, const Expr* scalar) {
  scalar = as_written(scalar);
  const Entity* entity = entity_of(scalar);
  return scalar->is_lvalue && !scalar->is_bit_field() && !(entity && entity->constant) &&
         scalar->type->size() > lane->size();
}

/// One use of a binary operator, with its promoted operands.
class BinaryCheck {
 public:
  BinaryCheck(Context& context, Operator op, Expr* left, Expr* right, SourceLocation location)
      : context_(context), types_(context.types), op_(op), left_(left), right_(right), location_(location) {}

  Expr* check() {
    const Type* left = left_->type;
    const Type* right = right_->type;
    if (left->is_real() && right->is_real()) return check_real();
    if (left->is_error() || right->is_error()) return context_.error_expr(location_);
    if (left->is_pointer_like() || right->is_pointer_like())
      return is_comparison(op_) ? compare_pointers() : check_pointer_arithmetic();
    if (left->is_vector() || right->is_vector()) return check_vector();
    return left->is_arithmetic() && right->is_arithmetic() ? check_complex() : invalid();
  }

 private:
  Marks operands() const { return marks(location_, left_, right_); }

  Expr* invalid() {
    if (left_->type->is_void() || right_->type->is_void())
      return context_.invalid(operands(), "void value not ignored as it ought to be");
    return context_.invalid(operands(), "invalid operands to binary ", spelling_of(op_), " (have '",
                            left_->type->unqualified, "' and '", right_->type->unqualified, "')");
  }

  Expr* node(const Type* type) {
    if (left_->is_number() && right_->is_number()) {
      if (Expr* folded = fold(type)) return folded;
    }
    Expr* made = context_.make(ExprKind::Binary, type, location_, left_, right_);
    made->op = op_;
    return made;
  }

  Expr* fold(const Type* type) {
    const std::optional<Uint128> bits = fold_binary(op_, left_->type, left_->bits, right_->bits);
    if (!bits) return nullptr;
    if (type->is_floating()) {
      // An operation that raises an exception is left for the running program, unless a constant is required.
      const ExactFloat result{type->format, *bits};
      if (result.is_nan() || (result.is_infinite() && !left_->floating().is_infinite())) return nullptr;
    } else if (left_->type->is_integer() && overflows(op_, type, left_->bits, right_->bits) && !context_.dead_depth &&
               !context_.language.signed_overflow_wraps) {
      context_.warning(Warning::Overflow, operands(), "integer overflow in expression of type '", type, "'");
      has_overflowed_ = true;
    }
    const bool divides_least =
        (op_ == Operator::Divide || op_ == Operator::Remainder) && right_->bits == ~Uint128{0} && is_least(left_);
    if ((has_overflowed_ || divides_least) && leaves_overflow(context_)) return nullptr;
    Expr* folded = context_.make(type->is_floating() ? ExprKind::Floating : ExprKind::Integer, type, location_);
    folded->bits = *bits;
    folded->is_loose_constant =
        left_->is_loose_constant || right_->is_loose_constant || !left_->type->is_integer() || has_overflowed_;
    folded->op = op_;
    folded->left = left_;
    folded->right = right_;
    return folded;
  }

  Expr* check_real() {
    if (needs_integers(op_) && (left_->type->is_floating() || right_->type->is_floating())) return invalid();
    if (right_->is(ExprKind::Integer) && !context_.dead_depth) check_constant_operand();
    if (is_shift(op_)) return node(left_->type->unqualified);
    const Type* type = common_real_type(types_, left_->type->unqualified, right_->type->unqualified);
    left_ = convert(context_, left_, type);
    right_ = convert(context_, right_, type);
    return node(is_comparison(op_) ? types_.int_type() : type);
  }

  void check_constant_operand() {
    const std::string_view direction = op_ == Operator::ShiftLeft ? "left" : "right";
    if (op_ == Operator::Divide || op_ == Operator::Remainder) {
      if (right_->bits == 0) context_.warning(Warning::DivByZero, operands(), "division by zero");
    } else if (is_shift(op_) && is_negative(right_->bits, right_->type)) {
      context_.warning(Warning::ShiftCountNegative, operands(), direction, " shift count is negative");
    } else if (is_shift(op_) && right_->bits >= left_->type->width()) {
      context_.warning(Warning::ShiftCountOverflow, operands(), direction, " shift count >= width of type");
    } else if (op_ == Operator::ShiftLeft && left_->is_number()) {
      check_shifted_constant();
    }
  }

  /// A bit may go into the sign, as it does in `1 << 31`, but not beyond.
  void check_shifted_constant() {
    const Type* type = left_->type;
    if (!type->is_signed() || type->width() > 64 || !context_.language.at_least(Standard::C99) ||
        context_.language.signed_overflow_wraps)
      return;
    has_overflowed_ = (left_->bits << right_->bits) >> type->width() != 0;
    if (has_overflowed_ && !is_negative(left_->bits, type))
      context_.warning(Warning::ShiftOverflow, operands(), "result of the shift requires more bits than '", type,
                       "' has");
  }

  /// A real operand stays real, so that its missing imaginary part cannot turn an infinity into a NaN.
  Expr* check_complex() {
    if (op_ > Operator::Divide && !is_equality(op_)) return invalid();
    const auto part_of = [](const Expr* operand) {
      return operand->type->is_complex() ? operand->type->element : operand->type;
    };
    const Type* part = common_real_type(types_, part_of(left_), part_of(right_))->plain;
    const Type* type = types_.complex_of(part);
    const bool keeps_real = !is_equality(op_);
    left_ = convert(context_, left_, left_->type->is_real() && keeps_real && op_ != Operator::Divide ? part : type);
    right_ = convert(context_, right_, right_->type->is_real() && keeps_real ? part : type);
    if (part->is_floating() && (op_ == Operator::Multiply || op_ == Operator::Divide)) {
      context_.require_helper(complex_helper_name(op_, part->format));
    }
    return node(is_equality(op_) ? types_.int_type() : type);
  }

  Expr* splat(Expr* scalar, const Type* vector) {
    Expr* lane = convert(context_, scalar, vector->element);
    return context_.make_builtin(Builtin::Splat, vector, location_, {&lane, 1});
  }

  Expr* check_vector() {
    const Type* type = (left_->type->is_vector() ? left_ : right_)->type->unqualified;
    for (Expr** operand : {&left_, &right_}) {
      const Type* own = (*operand)->type;
      if (own->is_real() && (own->is_integer() || type->element->is_floating())) {
        if (!is_shift(op_) && is_cut_by(type->element, *operand))
          return context_.invalid(operands(), "conversion of scalar '", own, "' to vector '", type,
                                  "' involves truncation");
        *operand = splat(*operand, type);
      } else if (!own->is_vector() || own->length != type->length || own->size() != type->size() ||
                 own->element->is_floating() != type->element->is_floating()) {
        return invalid();
      }
    }
    if (needs_integers(op_) && type->element->is_floating()) return invalid();
    if (!is_shift(op_) && !right_->type->element->is_signed() && type->element->is_signed() && is_comparison(op_)) {
      left_ = convert(context_, left_, right_->type->unqualified);
    }
    right_ = convert(context_, right_, left_->type->unqualified);
    if (!is_comparison(op_)) return node(type);
    const Type* lane = types_.integer_of_size(type->element->size(), true);
    return lane ? node(types_.vector_of(lane, type->length)) : invalid();
  }

  Expr* compare_pointers() {
    if (!left_->type->is_pointer_like()) {
      if (!left_->type->is_integer()) return invalid();
      check_against_integer(left_);
      left_ = convert(context_, left_, right_->type->unqualified);
    } else if (!right_->type->is_pointer_like()) {
      if (!right_->type->is_integer()) return invalid();
      check_against_integer(right_);
      right_ = convert(context_, right_, left_->type->unqualified);
    } else if (left_->type->is_pointer() && right_->type->is_pointer()) {
      const Type* left = left_->type->element;
      const Type* right = right_->type->element;
      const bool has_void = is_equality(op_) && (left->is_void() || right->is_void());
      if (!has_void && !are_compatible_unqualified(left, right)) {
        context_.warning(Warning::Constraint, operands(), "comparison of distinct pointer types lacks a cast");
      } else if (!is_equality(op_) && left->is_complete() != right->is_complete()) {
        context_.extension_before(Standard::C11, location_, "comparison of complete and incomplete pointers");
      } else if (left->is_function() && !is_equality(op_)) {
        context_.extension(location_, "ISO C forbids ordered comparisons of pointers to functions");
      }
    } else if (!is_equality(op_)) {
      return invalid();
    }
    return node(types_.int_type());
  }

  void check_against_integer(const Expr* integer) {
    if (!is_null_pointer_constant(integer)) {
      context_.warning(Warning::Constraint, operands(), "comparison between pointer and integer");
    } else if (!is_equality(op_)) {
      context_.extension(location_, "ordered comparison of pointer with integer zero");
    }
  }

  /// The size of what a pointer points to, as a ptrdiff_t.
  Expr* stride(const Type* pointer) {
    const Type* element = pointer->element;
    if (element->is_void() || element->is_function()) {
      if (!context_.extension_depth)
        context_.warning(Warning::PointerArith, operands(), "pointer of type '", pointer, "' used in arithmetic");
    } else if (!element->is_complete()) {
      return context_.invalid(operands(), "arithmetic on a pointer to the incomplete type '", element, "'");
    }
    if (!element->has_variable_size) return context_.make_integer(types_.difference_type(), element->size(), location_);
    return convert(context_, size_of(context_, element, location_), types_.difference_type());
  }

  Expr* combine(Operator op, Expr* left, Expr* right) {
    ++context_.dead_depth;  // Nobody wrote this operation, so nobody is warned about it.
    Expr* result = BinaryCheck(context_, op, left, right, location_).check();
    --context_.dead_depth;
    return result;
  }

  Expr* check_pointer_arithmetic() {
    if (op_ == Operator::Add && left_->type->is_integer()) std::swap(left_, right_);
    if (op_ > Operator::Subtract || !left_->type->is_pointer()) return invalid();
    if (op_ == Operator::Subtract && right_->type->is_pointer()) return subtract_pointers();
    if (!right_->type->is_integer()) return invalid();
    Expr* size = stride(left_->type);
    if (size->is_error()) return size;
    right_ = convert(context_, right_, types_.difference_type());
    if (!size->is_number() || size->bits != 1) right_ = combine(Operator::Multiply, right_, size);
    if (op_ == Operator::Subtract) right_ = check_negation(context_, right_, location_);
    op_ = Operator::Add;
    return node(left_->type->unqualified);
  }

  Expr* subtract_pointers() {
    if (!are_compatible_unqualified(left_->type->element, right_->type->element)) return invalid();
    Expr* size = stride(left_->type);
    const Type* unsigned_type = types_.size_type();
    Expr* bytes =
        combine(Operator::Subtract, convert(context_, left_, unsigned_type), convert(context_, right_, unsigned_type));
    bytes = convert(context_, bytes, types_.difference_type());
    if (size->is_number()) {
      const auto number = static_cast<uint64_t>(size->bits);
      if (number == 0) return context_.invalid(operands(), "arithmetic on pointer to an empty aggregate");
      if (number == 1) return bytes;
      if (std::has_single_bit(number)) {
        return combine(Operator::ShiftRight, bytes,
                       context_.make_integer(types_.int_type(), std::countr_zero(number), location_));
      }
    }
    Expr* quotient = combine(Operator::Divide, bytes, size);
    quotient->is_exact = true;
    return quotient;
  }

  Context& context_;
  TypeTable& types_;
  Operator op_;
  Expr* left_;
  Expr* right_;
  SourceLocation location_;
  bool has_overflowed_ = false;
};

Expr* make_truth(Context& context, bool truth, bool is_loose, SourceLocation location) {
  Expr* result = context.make_integer(context.types.int_type(), truth, location);
  result->is_loose_constant = is_loose;
  return result;
}

}  // namespace

std::string_view complex_helper_name(Operator op, FloatFormat format) {
  constexpr std::string_view multiply[] = {"__mulsc3", "__muldc3", "__mulxc3", "__multc3", "__multc3"};
  constexpr std::string_view divide[] = {"__divsc3", "__divdc3", "__divxc3", "__divtc3", "__divtc3"};
  return (op == Operator::Multiply ? multiply : divide)[static_cast<size_t>(format)];
}

Expr* check_binary(Context& context, Operator op, Expr* left, Expr* right, SourceLocation location) {
  left = promote(context, left);
  right = promote(context, right);
  return BinaryCheck(context, op, left, right, location).check();
}

Expr* check_logical(Context& context, ExprKind kind, Expr* left, Expr* right, SourceLocation location) {
  left = check_condition(context, left);
  right = check_condition(context, right);
  if (left->is_error() || right->is_error()) return context.error_expr(location);
  if (left->is_number()) {
    const bool is_loose = left->is_loose_constant || right->is_loose_constant || !is_made_of_numbers(right);
    const bool truth = is_nonzero(left->bits, left->type);
    if (truth == (kind == ExprKind::LogicalOr)) return make_truth(context, truth, is_loose, location);
    if (right->is_number()) return make_truth(context, is_nonzero(right->bits, right->type), is_loose, location);
  }
  return context.make(kind, context.types.int_type(), location, left, right);
}

Expr* check_not(Context& context, Expr* operand, SourceLocation location) {
  Expr* value = check_condition(context, operand);
  if (value->is_error()) return value;
  if (value->is_number())
    return make_truth(context, !is_nonzero(value->bits, value->type), value->is_loose_constant, location);
  return context.make(ExprKind::Not, context.types.int_type(), location, value);
}

Expr* check_plus(Context& context, Expr* operand, SourceLocation location) {
  Expr* value = promote(context, operand);
  if (value->is_error()) return value;
  if (!value->type->is_arithmetic() && !value->type->is_vector())
    return context.invalid(location, "wrong type argument to unary plus");
  return convert_to_rvalue(context, value, value->type->unqualified);
}

Expr* check_negation(Context& context, Expr* operand, SourceLocation location) {
  Expr* value = promote(context, operand);
  const Type* type = value->type->unqualified;
  if (value->is_error()) return value;
  if (!type->is_arithmetic() && !type->is_vector())
    return context.invalid(location, "wrong type argument to unary minus");
  if (!value->is_number() || (is_least(value) && leaves_overflow(context)))
    return context.make(ExprKind::Negate, type, location, value);
  Expr* folded = context.make(value->kind, type, location);
  folded->bits = fold_negation(type, value->bits);
  folded->right = value;
  folded->is_loose_constant = value->is_loose_constant;
  return folded;
}

Expr* check_complement(Context& context, Expr* operand, SourceLocation location) {
  Expr* value = promote(context, operand);
  const Type* type = value->type->unqualified;
  if (value->is_error()) return value;
  if (!type->is_integer() && !type->is_complex() && !(type->is_vector() && type->element->is_integer())) {
    return context.invalid(location, "wrong type argument to bit-complement");
  }
  if (type->is_complex()) context.extension(location, "ISO C does not support '~' for complex conjugation");
  if (!value->is_number()) return context.make(ExprKind::Complement, type, location, value);
  Expr* folded = context.make_integer(type, ~value->bits, location);
  folded->right = value;
  folded->is_loose_constant = value->is_loose_constant;
  return folded;
}

}  // namespace prism::frontend
