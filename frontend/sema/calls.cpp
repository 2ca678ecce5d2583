#include "frontend/sema/calls.h"

#include "frontend/sema/conversions.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/queries.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/calls.h"
#include "frontend/warnings/marks.h"
#include "support/small_vector.h"

namespace prism::frontend {
namespace {

/// Converts the arguments, and says whether all went well.
bool convert_arguments(Context& context, const Type* type, const Global* function, std::span<Expr*> arguments,
                       SourceLocation location) {
  const size_t named = type->parameters.size();
  const Identifier* name = function ? function->name : nullptr;
  if (arguments.size() < named || (arguments.size() > named && type->has_prototype && !type->is_variadic)) {
    const auto report = context.error(marks(location, arguments.size() > named ? arguments[named] : nullptr),
                                      arguments.size() < named ? "too few" : "too many", " arguments to function",
                                      name ? concat(" '", name, "'") : "");
    if (function && function->location) report.note(function->location, "declared here");
    return false;
  }
  bool is_valid = true;
  for (unsigned index = 0; index < arguments.size(); ++index) {
    Expr*& argument = arguments[index];
    if (index >= named) {
      argument = promote_argument(context, argument);
    } else if (!type->parameters[index]->is_complete()) {
      argument = context.invalid(argument->location, "type of formal parameter ", index + 1, " is incomplete");
    } else {
      argument = convert_as_if_assigned(context, argument, type->parameters[index],
                                        {AssignmentSite::Kind::Argument, argument->location, index + 1, name});
    }
    is_valid &= !argument->is_error();
  }
  return is_valid;
}

Expr* make_call(Context& context, Expr* pointer, std::span<Expr* const> arguments, SourceLocation location) {
  Expr* call = context.make(ExprKind::Call, pointer->type->element->element->unqualified, location, pointer);
  call->arguments = context.body->arena.copy(arguments.data(), arguments.size());
  call->has_effects = true;
  if (!arguments.empty()) std::erase(context.function.loose_packs, arguments.back());
  return call;
}

/// `sqrt(x)` is an instruction, but for a negative x the library's function must set errno.
Expr* guard_square_root(BuiltinCall& call, Expr* callee) {
  Context& context = call.context;
  Expr* operand = call.keep(call.arguments[0]);
  Expr* is_negative =
      convert(context, call.binary(Operator::Less, operand, call.integer(0)), context.types.long_type());
  if (!is_negative->is_number())
    is_negative = call.node(Builtin::Expect, is_negative->type, {is_negative, call.integer(0)});
  return call.choose(is_negative, make_call(context, value_of(context, callee), {&operand, 1}, call.location),
                     call.node(Builtin::SquareRoot, call.result, {operand}));
}

/// Rounding a float to a whole number gives a float again, so `floor(f)` may be `floorf(f)`. Null for any other call.
Expr* narrow_rounding(Context& context, const BuiltinDescription& description, std::span<Expr*> arguments,
                      SourceLocation location) {
  const std::string_view name = description.name;
  if (name != "floor" && name != "ceil" && name != "trunc" && name != "round") return nullptr;
  if (arguments.size() != 1 || !arguments[0]->is(ExprKind::Convert) || !arguments[0]->left->type->is(TypeKind::Float))
    return nullptr;
  Identifier* narrow = context.identifiers.intern(concat(name, "f"));
  const Global* own = context.find_linked(narrow);
  if (!library_description(context, narrow) || (own && (own->is_defined || !own->builtin))) return nullptr;
  return convert(context, call_library(context, narrow->name, {&arguments[0]->left, 1}, location),
                 context.types.double_type());
}

Expr* check_builtin_call(Context& context, Expr* callee, std::span<Expr*> arguments, SourceLocation location) {
  const BuiltinDescription& description = *callee->global.entity->builtin;
  BuiltinCall call{context, description, arguments, callee->type->element, location};
  if (description.is_library()) {
    // A declaration without a prototype lets anything be passed.
    const Type* real = callee->type->has_prototype ? callee->type : builtin_type(context, description);
    const auto is_alike = [](const Type* type, const Expr* argument) {
      return type->is_pointer() ? argument->type->is_pointer() : argument->type->is_arithmetic();
    };
    if (!std::equal(real->parameters.begin(), real->parameters.end(), arguments.begin(), arguments.end(), is_alike))
      return nullptr;
    for (size_t index = 0; index < arguments.size(); ++index)
      arguments[index] = convert(context, arguments[index], real->parameters[index]);
  }
  const size_t reference = callee->global.reference;
  Expr* result = rewrite_builtin(call);
  if (result && description.operation == Builtin::SquareRoot && context.language.math_errno &&
      !context.language.fast_math) {
    result = guard_square_root(call, callee);
  } else if (result) {
    context.body->references[reference] = nullptr;
  }
  return result && !result->is_error() ? sequence(context, call.effects, result) : result;
}

}  // namespace

Expr* check_call(Context& context, Expr* callee, std::span<Expr*> arguments, SourceLocation location) {
  Global* function = callee->is(ExprKind::Global) && callee->type->is_function() ? callee->global.entity : nullptr;
  if (!function) callee = value_of(context, callee);
  if (callee->is_error()) return callee;
  const Type* type = callee->type->is_pointer() ? callee->type->element : callee->type;
  if (!type->is_function())
    return context.invalid(marks(callee), "called object is not a function or function pointer");
  if (!type->element->is_void() && !type->element->is_complete()) {
    return context.invalid(location, "calling a function with the incomplete return type '", type->element, "'");
  }

  const BuiltinDescription* builtin = function ? function->builtin : nullptr;
  if (builtin && builtin->checks_own_arguments()) {
    if (std::any_of(arguments.begin(), arguments.end(), [](const Expr* argument) { return argument->is_error(); })) {
      return context.error_expr(location);
    }
  } else if (!convert_arguments(context, type, function, arguments, location)) {
    return context.error_expr(location);
  }
  warn_about_call(context, function, type, arguments);
  if (builtin && builtin->operation != Builtin::None && !function->is_defined) {
    if (Expr* rewritten = check_builtin_call(context, callee, arguments, location)) {
      rewritten->is_parenthesized = true;  // No warning takes its operators for the program's.
      return rewritten;
    }
  }
  if (builtin && context.language.optimize && !function->is_defined) {
    if (Expr* narrowed = narrow_rounding(context, *builtin, arguments, location)) return narrowed;
  }
  if (function) {
    context.body->calls_returns_twice |= function->attributes.has(AttributeKind::ReturnsTwice);
    callee = value_of(context, callee);
    if (callee->is_error()) return callee;
  }
  return make_call(context, callee, arguments, location);
}

Expr* call_helper(Context& context, std::string_view name, const Type* result, std::span<Expr* const> arguments,
                  SourceLocation location) {
  SmallVector<const Type*, 6> parameters;
  for (const Expr* argument : arguments) parameters.push_back(argument->type->unqualified);
  const Type* type = context.types.function(result, as_span(parameters), true, false);
  return make_call(context, value_of(context, context.refer_to(context.helper(name), type, location)), arguments,
                   location);
}

Expr* call_library(Context& context, std::string_view name, std::span<Expr* const> arguments, SourceLocation location) {
  Global* function = find_builtin_function(context, context.identifiers.intern(concat("__builtin_", name)));
  Expr* callee = value_of(context, context.refer_to(function, builtin_type(context, *function->builtin), location));
  return make_call(context, callee, arguments, location);
}

bool BuiltinCall::check_argument_count(size_t least, size_t most) const {
  if (arguments.size() >= least && arguments.size() <= most) return true;
  context.error(location, arguments.size() < least ? "too few" : "too many", " arguments to function '",
                description.name, "'");
  return false;
}

Expr* BuiltinCall::bad_argument(size_t index, std::string_view what) const {
  return context.invalid(arguments[index]->location, "argument ", index + 1, " of '", description.name, "' must be ",
                         what);
}

Expr* BuiltinCall::binary(Operator op, Expr* left, Expr* right) const {
  return check_binary(context, op, left, right, location);
}

Expr* BuiltinCall::choose(Expr* condition, Expr* if_true, Expr* if_false) const {
  return check_conditional(context, condition, if_true, if_false, location);
}

Expr* BuiltinCall::action(Builtin builtin, const Type* type, std::initializer_list<Expr*> operands) const {
  Expr* made = node(builtin, type, operands);
  made->has_effects = true;
  made->op = description.op;
  return made;
}

Expr* BuiltinCall::keep(Expr* value) { return keep_value(context, value, effects); }

void BuiltinCall::drop(Expr* value) {
  if (value->has_effects) effects = sequence(context, effects, value);
}

std::optional<std::string_view> literal_text(const Expr* pointer) {
  pointer = without_pointer_casts(pointer);
  if (!pointer->is(ExprKind::Address) || !pointer->left->is(ExprKind::Global)) return std::nullopt;
  const Global& object = *pointer->left->global.entity;
  if (object.global_kind != GlobalKind::String || object.type->element->size() != 1) return std::nullopt;
  return reinterpret_cast<const char*>(object.data.bytes.data());
}

}  // namespace prism::frontend
