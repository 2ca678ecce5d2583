// Lowers calls, and the builtins that semantic analysis did not rewrite.
#include "frontend/lower/function_lowering.h"
#include "frontend/sema/builtins.h"
#include "frontend/sema/queries.h"
#include "middle/ir/constraint_codes.h"
#include "support/check.h"
#include "support/intrinsics.h"

namespace prism::frontend {

using ir::Opcode;

/// The one IR value that stands for an argument.
ValueId FunctionLowering::as_argument(Value value, const Type* type) {
  const Type* passed = travelling_type(type);
  if (passed != type && passed->is_simple()) return load_from(emitter_, place_at(value.first, passed->plain)).first;
  return type->is_complex() ? copy_to_slot(emitter_, value, type).address : value.first;
}

Value FunctionLowering::lower_call(const Expr* call, ValueId destination) {
  const Expr* callee = call->left;
  const Type* type = callee->type->element;
  uint8_t flags = callee_of(call) ? job_.references[callee->left->global.reference].call_flags : 0;
  std::span<Expr* const> arguments = call->arguments;
  if (!arguments.empty() && is_builtin_call(arguments.back(), Builtin::VaPack)) {
    flags |= ir::flag::AppendsVaPack;
    arguments = arguments.first(arguments.size() - 1);
  }

  ir::Signature signature{passings_.passing_of(call->type, ir::PassingRole::Result)};
  signature.has_prototype = type->has_prototype;
  signature.is_variadic = type->is_variadic;
  choose_convention(signature, type);
  signature.named_count = type->has_prototype ? type->parameters.size() : arguments.size();
  signature.parameters.reserve(arguments.size());
  SmallVector<ValueId, 8> operands = {scalar(callee)};
  const bool is_aggregate = signature.result.is_aggregate();
  if (is_aggregate) operands.push_back(destination ? destination : temporary(emitter_, call->type->plain).address);
  bool passes_memory = is_aggregate;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Type* parameter = index < type->parameters.size() ? type->parameters[index] : arguments[index]->type;
    operands.push_back(as_argument(value_of(arguments[index]), parameter));
    signature.parameters.push_back(passings_.passing_of(travelling_type(parameter), ir::PassingRole::Argument));
    passes_memory |= signature.parameters.back().is_aggregate();
  }
  // Whatever the callee promises, the call itself reads aggregate arguments and writes an aggregate result.
  if (passes_memory) flags &= ~(ir::flag::NoReads | (is_aggregate ? ir::flag::NoWrites : 0));
  if (call->type->is_void()) flags &= ~(ir::flag::NoReads | ir::flag::NoWrites);

  at(call->location);
  const ValueId result = emitter_.call(std::move(signature), as_span(operands), flags);
  if (keeper_) keeper_->note_call();
  if (flags & ir::flag::NoReturn) {
    keep_variables();
    emitter_.stop();
  }
  if (is_aggregate) return load_from(emitter_, place_at(operands[1], call->type));
  if (call->type->is(TypeKind::BitInt))
    return extend_low_bits(emitter_, result, call->type->width(), call->type->is_signed());
  return call->type->is_void() ? ValueId() : result;
}

ValueId FunctionLowering::helper_address(std::string_view name) {
  const auto helper =
      std::find_if(body_.helpers.begin(), body_.helpers.end(), [&](const auto& known) { return known.first == name; });
  PRISM_CHECK(helper != body_.helpers.end());
  return address_of_global(helper->second);
}

Value FunctionLowering::lower_va_argument(const Expr* call) {
  const Type* type = call->type;
  ir::Signature signature{passings_.passing_of(type, ir::PassingRole::Argument)};
  SmallVector<ValueId, 2> operands = {scalar(call->arguments[0])};
  if (!type->is_simple()) operands.push_back(temporary(emitter_, type->plain).address);
  at(call->location);
  ir::Instruction instruction{Opcode::VaArgument, type->is_simple() ? ir_type(type) : ir::Type::Void};
  instruction.set_data(function_.signatures.add(std::move(signature)));
  const ValueId value = emitter_.add_listed(instruction, as_span(operands));
  return type->is_simple() ? value : load_from(emitter_, place_at(operands[1], type));
}

Value FunctionLowering::lower_bulk_operation(const Expr* call) {
  uint32_t alignment = UINT32_MAX;
  // Only a named object's alignment is trusted: a pointer that is passed to memcpy is often misaligned on purpose.
  const auto pointer = [&](const Expr* argument) {
    argument = without_pointer_casts(argument);
    const Expr* object = named_pointee(argument);
    const Place place = object ? place_of(object) : Place{argument->type, scalar(argument)};
    alignment = std::min(alignment, place.alignment);
    return place.address;
  };
  const bool fills = call->builtin == Builtin::MemorySet;
  const ValueId to = pointer(call->arguments[0]);
  const ValueId from = fills ? scalar(call->arguments[1]) : pointer(call->arguments[1]);
  const ValueId size = scalar(call->arguments[2]);
  at(call->location);
  emitter_.bulk(fills                                  ? Opcode::MemorySet
                : call->builtin == Builtin::MemoryCopy ? Opcode::MemoryCopy
                                                       : Opcode::MemoryMove,
                to, from, size, {alignment});
  return to;
}

Value FunctionLowering::lower_overflow(const Expr* call) {
  const std::span<Expr*> arguments = call->arguments;
  const ValueId left = scalar(arguments[0]);
  const ValueId right = scalar(arguments[1]);
  const Type* type = arguments[2]->type->element;
  const Place destination{type, scalar(arguments[2]), type->alignment(), type->is_volatile()};
  at(call->location);
  const Value result =
      checked_arithmetic(emitter_, call->op, type, left, arguments[0]->type, right, arguments[1]->type);
  store_to(emitter_, destination, result.first);
  return result.second;
}

/// The builtins that compute something from one number.
Value FunctionLowering::lower_number_builtin(const Expr* call) {
  const Type* type = call->arguments[0]->type;
  const ValueId operand = scalar(call->arguments[0]);
  at(call->location);
  const auto count = [&](Opcode opcode) {
    return emitter_.resize(emitter_.unary(opcode, operand), ir::Type::I32, false);
  };
  switch (call->builtin) {
    case Builtin::CountLeadingZeros: return count(Opcode::CountLeadingZeros);
    case Builtin::CountTrailingZeros: return count(Opcode::CountTrailingZeros);
    case Builtin::CountOnes: return count(Opcode::CountOnes);
    case Builtin::IsConstant: return emitter_.convert(Opcode::IsConstant, ir::Type::I32, operand);
    case Builtin::SquareRoot: return emitter_.unary(Opcode::FloatSquareRoot, operand);
    case Builtin::ByteSwap: {
      const ValueId swapped = emitter_.unary(Opcode::ByteSwap, operand);
      return type->size() == 2 ? emitter_.binary(Opcode::ShiftRightUnsigned, swapped, 16) : swapped;
    }
    case Builtin::SignBit: {
      // Narrowing keeps the sign, even of a NaN and of what becomes zero.
      const ValueId number =
          type->format > FloatFormat::Double ? emitter_.convert(Opcode::FloatConvert, ir::Type::F64, operand) : operand;
      const ir::Type bits = type->format == FloatFormat::Single ? ir::Type::I32 : ir::Type::I64;
      return emitter_.compare(ir::Predicate::Less, emitter_.convert(Opcode::Bitcast, bits, number),
                              emitter_.constant(bits, 0));
    }
    default:
      PRISM_CHECK(call->builtin == Builtin::Absolute);
      if (type->is_floating()) return emitter_.unary(Opcode::FloatAbsolute, operand);
      const ValueId is_negative = emitter_.compare(ir::Predicate::Less, operand, emitter_.constant(ir_type(type), 0));
      return emitter_.select(is_negative, scalar_negation(emitter_, type, operand, !job_.exposes_overflow()), operand);
  }
}

/// The first argument is the intrinsic's number.
Value FunctionLowering::lower_intrinsic(const Expr* call) {
  const auto number = static_cast<uint8_t>(call->arguments[0]->bits);
  const bool has_effects = job_.target.intrinsics->entries[number].has_effects;
  ir::Instruction instruction{has_effects ? Opcode::IntrinsicAction : Opcode::Intrinsic, ir_type(call->type), 0,
                              number};
  for (size_t index = 1; index <= instruction.operands.size(); ++index) {
    instruction.operands[index - 1] =
        index < call->arguments.size() ? scalar(call->arguments[index]) : emitter_.constant(ir::Type::I32, 0);
  }
  at(call->location);
  const ValueId result = emitter_.add(instruction);
  return call->type->is_void() ? ValueId() : result;
}

Value FunctionLowering::lower_builtin(const Expr* call) {
  using enum Builtin;
  if (call->builtin >= AtomicLoad) return lower_atomic_builtin(call);
  const std::span<Expr*> arguments = call->arguments;
  const auto emit = [&](Opcode opcode, ir::Type type, uint8_t detail = 0) {
    const ValueId operand = arguments.empty() ? ValueId() : scalar(arguments[0]);
    at(call->location);
    const ValueId made = emitter_.add({opcode, type, 0, detail, {operand}});
    return type == ir::Type::Void ? ValueId() : made;
  };
  switch (call->builtin) {
    case Expect: return value_of(arguments[0]);
    case VaStart: return emit(Opcode::VaStart, ir::Type::Void);
    case VaArgument: return lower_va_argument(call);
    case VaPack: return function_.undefined(ir::Type::I32);
    case VaPackLength: return emit(Opcode::VaPackLength, ir::Type::I32);
    case ObjectSize: return emit(Opcode::ObjectSize, function_.word_type(), static_cast<uint8_t>(arguments[1]->bits));
    case Prefetch: return emit(Opcode::Prefetch, ir::Type::Void);
    case FrameAddress: return emit(Opcode::FrameAddress, ir::Type::Ptr);
    case ReturnAddress: return emit(Opcode::ReturnAddress, ir::Type::Ptr);
    case Allocate:
      return emit(Opcode::StackAllocate, ir::Type::Ptr, std::countr_zero(static_cast<uint32_t>(arguments[1]->bits)));
    case SaveRegisters:
      add_assembly({.clobbers = {"memory", std::string(ir::callee_saved_clobber)}, .is_volatile = true}, {});
      return {};
    case Trap: emit(Opcode::Trap, ir::Type::Void); [[fallthrough]];
    case Unreachable: emitter_.stop(); return {};
    case MemoryCopy:
    case MemoryMove:
    case MemorySet: return lower_bulk_operation(call);
    case Overflow: return lower_overflow(call);
    case Shuffle: return lower_shuffle(call);
    case Splat: return splat(call->type, scalar(arguments[0]));
    case Intrinsic: return lower_intrinsic(call);
    case ConvertVector:
      return make_vector(call->type, [&, from = arguments[0]->type, vector = value_of(arguments[0])](uint64_t index) {
        return convert_scalar(emitter_, lane(vector, from, index), from->element, call->type->element);
      });
    default: return lower_number_builtin(call);
  }
}

}  // namespace prism::frontend
