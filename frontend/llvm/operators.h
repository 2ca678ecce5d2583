// What LLVM's instructions compute, on scalars and vectors. Each checks its operands' types.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "frontend/llvm/emitter.h"

namespace prism::llvm {

/// `opcode` is the IR's for scalars. The operands have one type.
Value binary(Emitter& emitter, ir::Opcode opcode, const Value& left, const Value& right, uint8_t flags = 0);
Value negate_float(Emitter& emitter, const Value& value);
Value float_remainder(Emitter& emitter, const Value& left, const Value& right);
Value compare(Emitter& emitter, ir::Predicate predicate, const Value& left, const Value& right);
Value select(Emitter& emitter, const Value& condition, const Value& if_true, const Value& if_false);

/// `opcode` is one of the IR's conversions from SignExtend to Bitcast.
Value convert(Emitter& emitter, ir::Opcode opcode, const Value& value, const Type* type);

/// `getelementptr`. The first operand is the base.
Value element_address(Emitter& emitter, const Type* type, std::span<const Value> operands);

Value extract_element(Emitter& emitter, const Value& vector, const Value& index);
Value insert_element(Emitter& emitter, const Value& vector, const Value& lane, const Value& index);

/// The name of the <math.h> function for floats of the type: `sinf` for `sin`.
std::string math_function(const Emitter& emitter, std::string_view stem, const Type* type);

}  // namespace prism::llvm
