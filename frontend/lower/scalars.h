// C's operations on values of the simple types. An integer narrower than its IR type is always held extended.
#pragma once

#include "frontend/lower/emitter.h"
#include "frontend/sema/expression.h"

namespace prism::frontend {

/// For a comparison of two values of `type`.
ir::Predicate predicate_of(Operator op, const Type* type);

/// Extends the low `width` bits of an integer over the rest of it.
ValueId extend_low_bits(Emitter& emitter, ValueId value, unsigned width, bool is_signed);

/// An i32 that is 1 where the value is not zero, and else 0.
ValueId compare_with_zero(Emitter& emitter, ValueId value, bool wants_zero = false);

ValueId convert_scalar(Emitter& emitter, ValueId value, const Type* from, const Type* to);

/// `type` is that of the left operand. With `wraps`, signed overflow is defined.
ValueId scalar_binary(Emitter& emitter, Operator op, const Type* type, ValueId left, ValueId right, bool wraps);
/// For the interpreter: marks the signed overflows that the optimizer does not rely on, which are those of a left shift
/// and those of a type that does not fill its IR type. `result` is what `scalar_binary` gave.
void expose_overflow(Emitter& emitter, Operator op, const Type* type, ValueId left, ValueId right, ValueId result);
ValueId scalar_negation(Emitter& emitter, const Type* type, ValueId value, bool wraps);
ValueId scalar_complement(Emitter& emitter, const Type* type, ValueId value);

/// The result of an operation on two integers as if they had no limits, cut down to `type`; then whether that changed
/// it.
Value checked_arithmetic(Emitter& emitter, Operator op, const Type* type, ValueId left, const Type* left_type,
                         ValueId right, const Type* right_type);

}  // namespace prism::frontend
