// Checks calls to the builtins that are neither atomic nor about floating point, and rewrites them.
#include "frontend/sema/access.h"
#include "frontend/sema/calls.h"
#include "frontend/sema/constants.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/queries.h"
#include "frontend/sema/type_relations.h"
#include "support/small_vector.h"
#include "support/source_manager.h"

namespace prism::frontend {
namespace {

Expr* nothing(const BuiltinCall& call) {
  return call.context.make(ExprKind::Convert, call.context.types.void_type(), call.location, call.integer(0));
}

/// The address of a va_list. Where that type is an array, a parameter of it is already such a pointer.
Expr* va_list_address(Context& context, Expr* list) {
  if (list->is_error()) return list;
  const Type* expected = context.va_list_type;
  if (expected->is_array()) {
    list = value_of(context, list);
    if (list->type->is_pointer() && list->type->element->plain == expected->element) return list;
  } else if (list->is_lvalue && are_compatible_unqualified(list->type, expected)) {
    return address_of(context, list, context.types.pointer_to(expected), list->location);
  }
  return context.invalid(list->location, "expected a 'va_list', but the argument has type '", list->type, "'");
}

Expr* start_arguments(BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(context.language.at_least(Standard::C23) ? 1 : 2, 2))
    return context.error_expr(call.location);
  if (!context.is_in_function() || !context.body->type->is_variadic) {
    return context.invalid(call.location, "'va_start' used in function with fixed arguments");
  }
  const std::span<Local* const> parameters = context.body->parameters;
  const Expr* last = call.arguments.back();
  if (call.arguments.size() == 2 && last->is(ExprKind::Local) && !parameters.empty() &&
      last->local != parameters.back())
    context.warning(Warning::Varargs, last->location, "second parameter of 'va_start' not last named argument");
  return call.action(Builtin::VaStart, context.types.void_type(), {va_list_address(context, call.arguments[0])});
}

Expr* copy_arguments(BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(2, 2)) return context.error_expr(call.location);
  Expr* to = check_dereference(context, va_list_address(context, call.arguments[0]), call.location);
  Expr* from = check_dereference(context, va_list_address(context, call.arguments[1]), call.location);
  call.drop(check_assignment(context, to, from, call.location));
  return nothing(call);
}

Expr* is_constant(BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(1, 1)) return context.error_expr(call.location);
  Expr* value = value_of(context, call.arguments[0]);
  const std::optional<Constant> constant = evaluate(context, value, ConstantRules::Strict);
  if ((constant && !constant->base) || literal_text(value)) return call.integer(1);
  const bool may_become_constant =
      context.language.optimize && context.is_in_function() && !value->has_effects && value->type->is_real();
  return may_become_constant ? call.node(Builtin::IsConstant, context.types.int_type(), {value}) : call.integer(0);
}

Expr* classify_type(BuiltinCall& call) {
  if (!call.check_argument_count(1, 1)) return call.context.error_expr(call.location);
  const Type* type = value_of(call.context, call.arguments[0])->type;
  if (type->is_integer()) return call.integer(1);
  if (type->is_pointer_like()) return call.integer(5);
  if (type->is_floating()) return call.integer(8);
  if (type->is_complex()) return call.integer(9);
  if (type->is_record()) return call.integer(type->is(TypeKind::Struct) ? 12 : 13);
  return call.integer(type->is_void() ? 0 : -1);
}

Expr* object_size(BuiltinCall& call) {
  Context& context = call.context;
  Expr* pointer = call.arguments[0];
  Expr* kind = call.arguments[1];
  if (!kind->is_integer_constant() || kind->bits > 3) return call.bad_argument(1, "a constant from 0 to 3");
  if (const Expr* object = named_pointee(without_pointer_casts(pointer))) {
    const Type* type = object->type;
    if (type->is_complete() && !type->has_variable_size && !type->is_record())
      return context.make_integer(call.result, type->size(), call.location);
  }
  if (context.language.optimize && !pointer->has_effects)
    return call.node(Builtin::ObjectSize, call.result, {pointer, kind});
  return context.make_integer(call.result, kind->bits < 2 ? -1 : 0, call.location);
}

Expr* expect(BuiltinCall& call) {
  Expr* value = call.arguments[0];
  call.drop(call.arguments[1]);
  if (value->is_number() || !call.arguments[1]->is_number()) return convert_to_rvalue(call.context, value, call.result);
  return call.node(Builtin::Expect, call.result, {value, call.arguments[1]});
}

/// The arguments after the pointer are hints, which go unused.
Expr* advise_about_pointer(BuiltinCall& call) {
  if (!call.check_argument_count(1, 3)) return call.context.error_expr(call.location);
  for (size_t index = 1; index < call.arguments.size(); ++index) {
    if (!call.arguments[index]->type->is_integer()) return call.bad_argument(index, "an integer");
    call.drop(call.arguments[index]);
  }
  if (call.description.operation == Builtin::Prefetch)
    return call.action(Builtin::Prefetch, call.result, {call.arguments[0]});
  return convert_to_rvalue(call.context, call.arguments[0], call.result);
}

/// Only the innermost frame is known; for the others the answer is null, as gcc's manual allows.
Expr* frame_or_return_address(BuiltinCall& call) {
  if (!call.arguments[0]->is_integer_constant()) return call.bad_argument(0, "a constant");
  if (call.arguments[0]->bits != 0) return call.context.make_integer(call.result, 0, call.location);
  return call.node(call.description.operation, call.result, {});
}

Expr* allocate(BuiltinCall& call) {
  Uint128 alignment = call.context.target.largest_alignment;
  if (call.arguments.size() == 2) {
    const Expr* bits = call.arguments[1];
    if (!bits->is_integer_constant() || bits->bits < 8 || bits->bits > (1U << 30) || (bits->bits & (bits->bits - 1))) {
      return call.bad_argument(1, "a constant power of 2, in bits");
    }
    alignment = bits->bits / 8;
  }
  call.context.body->calls_alloca = true;
  return call.action(Builtin::Allocate, call.result, {call.arguments[0], call.integer(alignment)});
}

/// A garbage collector calls this, and then finds its callers' registers on the stack. They stay there throughout a
/// function that is compiled like one that calls `setjmp`: it is never inlined, and makes no tail call.
Expr* save_registers(const BuiltinCall& call) {
  call.context.body->calls_returns_twice = true;
  return call.action(Builtin::SaveRegisters, call.result, {});
}

/// The program's buffer has only five words, so it holds the address of a `jmp_buf` in the frame that a jump returns
/// to.
Expr* jump_buffer_pointer(const BuiltinCall& call) {
  TypeTable& types = call.context.types;
  Type* pointer = types.variant(types.void_pointer());
  pointer->may_alias = true;
  return check_dereference(call.context, convert(call.context, call.arguments[0], types.pointer_to(pointer)),
                           call.location);
}

Expr* set_jump(const BuiltinCall& call) {
  constexpr uint64_t largest_jump_buffer = 1024;
  Context& context = call.context;
  Local* buffer = context.make_local(nullptr, context.types.array_of(context.types.char_type(), largest_jump_buffer),
                                     call.location);
  buffer->alignment = context.target.largest_alignment;
  Expr* address =
      check_assignment(context, jump_buffer_pointer(call), context.refer_to(buffer, call.location), call.location);
  // The C libraries of bare metal have no signal mask to save, and so only the plain names.
  const std::string_view name = context.target.is_bare_metal ? "setjmp" : "_setjmp";
  context.helper(name)->attributes.add(AttributeKind::ReturnsTwice);
  context.body->calls_returns_twice = true;
  return call_helper(context, name, call.result, {&address, 1}, call.location);
}

Expr* long_jump(const BuiltinCall& call) {
  if (!call.arguments[1]->is_number() || call.arguments[1]->bits != 1) return call.bad_argument(1, "1");
  const std::string_view name = call.context.target.is_bare_metal ? "longjmp" : "_longjmp";
  call.context.helper(name)->attributes.add(AttributeKind::NoReturn);
  Expr* const arguments[] = {jump_buffer_pointer(call), call.arguments[1]};
  return call_helper(call.context, name, call.result, arguments, call.location);
}

Expr* overflow(BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(3, 3)) return context.error_expr(call.location);
  for (Expr*& argument : call.arguments) argument = value_of(context, argument);
  for (size_t index : {0, 1}) {
    if (!call.arguments[index]->type->is_integer()) return call.bad_argument(index, "an integer");
  }
  Expr* destination = call.arguments[2];
  if (call.description.operation == Builtin::WouldOverflow) {
    if (!destination->type->is_integer()) return call.bad_argument(2, "an integer");
    call.drop(destination);
    const Field* field = bit_field_of(destination);
    const Type* type =
        field ? context.types.bit_int(field->bit_width, field->type->is_signed()) : destination->type->plain;
    destination = check_address(
        context, context.refer_to(context.make_local(nullptr, type, call.location), call.location), call.location);
  } else if (!call.description.checks_own_arguments()) {
    const Type* type = builtin_type(context, call.description)->parameters[0];
    destination = convert(context, destination, context.types.pointer_to(type));
  }
  const Type* pointer = destination->type;
  if (!pointer->is_pointer() || !pointer->element->is_integer() || pointer->element->is_bool() ||
      pointer->element->is_const() || pointer->element->is_atomic()) {
    return call.bad_argument(2, "a pointer to a modifiable integer");
  }
  return call.action(Builtin::Overflow, context.types.bool_type(), {call.arguments[0], call.arguments[1], destination});
}

Uint128 fold_bit_operation(Builtin operation, Uint128 bits, unsigned width) {
  const uint64_t value = zero_extend(static_cast<uint64_t>(bits), width);
  switch (operation) {
    case Builtin::CountLeadingZeros: return width - std::bit_width(value);
    case Builtin::CountTrailingZeros: return std::min<unsigned>(std::countr_zero(value), width);
    case Builtin::CountOnes: return std::popcount(value);
    default:
      Uint128 swapped = 0;
      for (unsigned shift = 0; shift < width; shift += 8) swapped = swapped << 8 | (bits >> shift & 0xff);
      return swapped;
  }
}

Expr* bit_operation(const BuiltinCall& call, Builtin operation, Expr* value) {
  if (!value->is_number()) return call.node(operation, call.result, {value});
  return call.context.make_integer(call.result, fold_bit_operation(operation, value->bits, value->type->width()),
                                   call.location);
}

Expr* find_first_set(BuiltinCall& call) {
  Expr* value = call.keep(call.arguments[0]);
  Expr* position = call.binary(Operator::Add, bit_operation(call, Builtin::CountTrailingZeros, value), call.integer(1));
  return call.choose(value, position, call.integer(0));
}

/// The bits after the sign that equal it become leading zeros, and a final one ends the count.
Expr* count_sign_bits(BuiltinCall& call) {
  Expr* value = call.keep(call.arguments[0]);
  Expr* sign = call.binary(Operator::ShiftRight, value, call.integer(value->type->width() - 1));
  Expr* differing = convert(call.context, call.binary(Operator::Xor, value, sign),
                            call.context.types.with_signedness(value->type, false));
  Expr* marked =
      call.binary(Operator::Or, call.binary(Operator::ShiftLeft, differing, call.integer(1)), call.integer(1));
  return bit_operation(call, Builtin::CountLeadingZeros, marked);
}

Expr* integer_absolute(const BuiltinCall& call) {
  Expr* value = call.arguments[0];
  if (!value->is_number()) return call.node(Builtin::Absolute, call.result, {value});
  return call.context.make_integer(call.result, static_cast<Int128>(value->bits) < 0 ? -value->bits : value->bits,
                                   call.location);
}

Expr* shuffle(BuiltinCall& call) {
  if (!call.check_argument_count(2, 3)) return call.context.error_expr(call.location);
  const Type* type = call.arguments[0]->type->unqualified;
  const Type* mask = call.arguments.back()->type;
  if (!type->is_vector()) return call.bad_argument(0, "a vector");
  if (call.arguments.size() == 3 && call.arguments[1]->type->plain != type->plain)
    return call.bad_argument(1, "of the type of the first");
  if (!mask->is_vector() || !mask->element->is_integer() || mask->length != type->length ||
      mask->size() != type->size()) {
    return call.bad_argument(call.arguments.size() - 1, "an integer vector of the shape of the first");
  }
  return call.context.make_builtin(Builtin::Shuffle, type, call.location, call.arguments);
}

/// Becomes a compound literal of the chosen lanes.
Expr* shuffle_by_constants(BuiltinCall& call) {
  Context& context = call.context;
  if (!call.check_argument_count(3, SIZE_MAX)) return context.error_expr(call.location);
  for (size_t index : {0, 1}) {
    const Type* type = call.arguments[index]->type;
    if (!type->is_vector() || type->element != call.arguments[0]->type->element)
      return call.bad_argument(index, "a vector, with the same lanes as the other");
    call.arguments[index] = call.keep(call.arguments[index]);
  }
  const Type* lane = call.arguments[0]->type->element;
  const uint64_t first_count = call.arguments[0]->type->length, count = first_count + call.arguments[1]->type->length;
  std::vector<InitializerStep> steps;
  for (size_t index = 2; index < call.arguments.size(); ++index) {
    const Expr* choice = call.arguments[index];
    if (!choice->is_integer_constant() || choice->bits + 1 > count)
      return call.bad_argument(index, "the constant index of a lane");
    const Uint128 position = choice->bits == ~Uint128{0} ? 0 : choice->bits;
    Expr* value =
        check_subscript(context, call.arguments[position >= first_count],
                        call.integer(position >= first_count ? position - first_count : position), call.location);
    steps.push_back({InitializerStep::Kind::Store, steps.size() * lane->size(), lane->size(), nullptr, value});
  }
  if (!std::has_single_bit(steps.size()))
    return context.invalid(call.location, "the number of lanes must be a power of two");
  Arena& arena = context.body->arena;
  Expr* literal = context.make(ExprKind::CompoundLiteral, context.types.vector_of(lane, steps.size()), call.location);
  literal->literal = {context.make_local(nullptr, literal->type, call.location),
                      arena.make<Initializer>(false, arena.copy(steps.data(), steps.size()))};
  return literal;
}

Expr* intrinsic(const BuiltinCall& call) {
  Context& context = call.context;
  const Intrinsic* entry = find_intrinsic(context.target, call.description.name);
  SmallVector<Expr*, 4> arguments = {call.integer(entry - context.target.intrinsics->entries.data())};
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    Expr* argument = call.arguments[index];
    if (entry->signature[index + 1] == immediate_letter) {
      const std::optional<Constant> constant = evaluate(context, argument, ConstantRules::Integer);
      if (!constant || constant->base || constant->bits > UINT8_MAX)
        return call.bad_argument(index, "a constant from 0 to 255");
      argument = call.integer(constant->bits);
    }
    arguments.push_back(argument);
  }
  Expr* made = context.make_builtin(Builtin::Intrinsic, call.result, call.location, as_span(arguments));
  made->has_effects |= entry->has_effects;
  return made;
}

Expr* source_fact(const BuiltinCall& call) {
  Context& context = call.context;
  const SourcePosition position = context.sources.position(call.location);
  if (call.description.operation == Builtin::Line) return call.integer(position.line);
  std::string_view text = context.sources.file_name(position.file);
  if (call.description.operation == Builtin::FunctionName)
    text = context.is_in_function() ? context.body->function->name->name : "";
  return convert(context, value_of(context, make_string(context, text, call.location)), call.result);
}

Expr* argument_pack(const BuiltinCall& call) {
  Context& context = call.context;
  if (!context.is_in_function() || !context.body->type->is_variadic || !context.body->function->is_inline) {
    return context.invalid(call.location, "invalid use of '", call.description.name, "'");
  }
  Expr* pack = call.node(call.description.operation, call.result, {});
  if (call.description.operation == Builtin::VaPack) context.function.loose_packs.push_back(pack);
  return pack;
}

}  // namespace

Expr* rewrite_builtin(BuiltinCall& call) {
  Context& context = call.context;
  const Builtin operation = call.description.operation;
  using enum Builtin;
  if (operation >= AtomicLoad && operation <= SyncFence) return rewrite_atomic_builtin(call);
  switch (operation) {
    case VaStart: return start_arguments(call);
    case VaCopy: return copy_arguments(call);
    case VaEnd:
      if (call.check_argument_count(1, 1)) call.drop(va_list_address(context, call.arguments[0]));
      return nothing(call);
    case VaPack:
    case VaPackLength: return argument_pack(call);
    case IsConstant: return is_constant(call);
    case ClassifyType: return classify_type(call);
    case ObjectSize: return object_size(call);
    case Expect: return expect(call);
    case FirstArgument:
    case Prefetch: return advise_about_pointer(call);
    case Trap:
    case Unreachable: return call.action(operation, call.result, {});
    case FrameAddress:
    case ReturnAddress: return frame_or_return_address(call);
    case Allocate: return allocate(call);
    case SaveRegisters: return save_registers(call);
    case SetJump: return set_jump(call);
    case LongJump: return long_jump(call);
    case MemoryCopy:
    case MemoryMove:
    case MemorySet:
      if (!context.language.optimize) return nullptr;
      return call.action(operation, call.result, {call.arguments[0], call.arguments[1], call.arguments[2]});
    case Overflow:
    case WouldOverflow: return overflow(call);
    case CountLeadingZeros:
    case CountTrailingZeros:
    case CountOnes:
    case ByteSwap: return bit_operation(call, operation, call.arguments[0]);
    case Parity: return call.binary(Operator::And, bit_operation(call, CountOnes, call.arguments[0]), call.integer(1));
    case FindFirstSet: return find_first_set(call);
    case CountSignBits: return count_sign_bits(call);
    case Absolute: return call.result->is_integer() ? integer_absolute(call) : rewrite_floating_builtin(call);
    case StringLength:
    case StringCompare:
    case MemoryCompare:
    case FindCharacter: return fold_string_builtin(call);
    case Builtin::Intrinsic: return intrinsic(call);
    case Shuffle: return shuffle(call);
    case ShuffleVector: return shuffle_by_constants(call);
    case Line:
    case File:
    case FunctionName: return source_fact(call);
    default: return rewrite_floating_builtin(call);
  }
}

Expr* check_va_argument(Context& context, Expr* list, const Type* type, SourceLocation location) {
  Expr* address = va_list_address(context, list);
  if (address->is_error() || type->is_error()) return context.error_expr(location);
  if (!type->is_complete() || type->is_array())
    return context.invalid(location, "'va_arg' cannot read a value of type '", type, "'");
  type = type->unqualified;
  const Type* passed = promoted_argument_type(context.types, type);
  if (passed->size() != type->size()) {
    context.warning(Warning::General, location, "'", type, "' is promoted to '", passed, "' when passed through '...'");
  }
  Expr* value = context.make_builtin(Builtin::VaArgument, passed, location, {&address, 1});
  value->has_effects = true;
  return convert(context, value, type);
}

Expr* check_vector_conversion(Context& context, Expr* vector, const Type* type, SourceLocation location) {
  if (vector->is_error() || type->is_error()) return context.error_expr(location);
  if (!vector->type->is_vector() || !type->is_vector() || vector->type->length != type->length) {
    return context.invalid(location, "'__builtin_convertvector' needs two vector types with the same number of lanes");
  }
  return context.make_builtin(Builtin::ConvertVector, type->unqualified, location, {&vector, 1});
}

}  // namespace prism::frontend
