// The start and the end of a function definition.
#include "frontend/sema/declarations.h"
#include "frontend/sema/operators.h"
#include "frontend/sema/statements.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/declarations.h"
#include "frontend/warnings/flow.h"
#include "frontend/warnings/suggestions.h"

namespace prism::frontend {
namespace {

/// An old-style parameter arrives promoted, unless an earlier prototype says that it arrives as it is.
void finish_old_style_parameters(Context& context) {
  FunctionBody& body = *context.body;
  Global& function = *body.function;
  std::vector<const Type*> passed;
  for (Local* parameter : body.parameters) {
    if (!parameter->passed_type && context.language.at_least(Standard::C99)) {
      context.warning(Warning::ImplicitInt, parameter->location, "type of '", parameter->name, "' defaults to 'int'");
    }
    parameter->passed_type = promoted_argument_type(context.types, parameter->type->unqualified);
    passed.push_back(parameter->passed_type);
  }
  if (!function.type->has_prototype) {
    function.old_style_type = context.types.function(body.type->element, passed, true, false);
    return;
  }
  if (function.type->parameters.size() != passed.size()) {
    context.error(body.location, "number of arguments doesn't match prototype");
    return;
  }
  body.type = function.type;
  for (size_t index = 0; index < passed.size(); ++index) {
    Local& parameter = *body.parameters[index];
    const Type* expected = function.type->parameters[index];
    if (!are_compatible_unqualified(expected, passed[index]) && !are_compatible_unqualified(expected, parameter.type)) {
      context.error(parameter.location, "argument '", parameter.name, "' doesn't match prototype");
    } else if (!are_compatible_unqualified(expected, passed[index])) {
      context.extension(parameter.location, "promoted argument '", parameter.name, "' doesn't match prototype");
    }
    parameter.passed_type = expected;
  }
}

void check_labels(Context& context) {
  for (const Label* label : context.body->labels) {
    if (!label->name) continue;
    if (!label->is_defined && label->is_used) {
      const std::string_view near = similar_label(context, label->name);
      context.error(label->location, "label '", label->name, "' used but not defined",
                    near.empty() ? "" : concat("; did you mean '", near, "'?"));
    }
    if (!label->is_used && !context.has_faulty_function())
      context.warning(Warning::UnusedLabel, label->location, "label '", label->name, "' defined but not used");
  }
  for (const FunctionState::Jump& jump : context.function.jumps) {
    const Obligation* entered =
        jump.label->is_defined ? forbidden_entry(jump.obligations, jump.label->obligations) : nullptr;
    if (entered)
      context.error(jump.location, "jump into ", describe_entry(*entered))
          .note(jump.label->location, "label defined here");
  }
}

/// An x86 processor hands a handler the state that it saved, and perhaps an error code.
void check_handler(Context& context, const FunctionBody& body) {
  if (context.target.long_double_format != FloatFormat::X87) return;
  const auto parameters = body.type->parameters;
  const bool has_code =
      parameters.size() == 2 && parameters[1]->is_integer() && parameters[1]->size() == context.target.pointer_size;
  if (!body.type->element->is_void() || (parameters.size() != 1 && !has_code) || !parameters[0]->is_pointer() ||
      body.type->is_variadic)
    context.error(body.location,
                  "an interrupt handler must return 'void', and take a pointer and perhaps an integer as wide as that");
}

}  // namespace

void begin_function(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  Specifiers usable = specifiers;
  if (usable.storage == StorageClass::Typedef) {
    context.error(declarator.location, "function definition declared 'typedef'");
    usable.storage = StorageClass::None;
  }
  if (!declarator.assembler_name.empty())
    context.error(declarator.location, "an assembler name must be given in a declaration before the definition");
  context.function.faults_before = context.diagnostics.fault_count();
  Global* function = static_cast<Global*>(declare(context, usable, declarator, true));
  function->is_defined = true;
  FunctionBody& body = *context.body;
  body.function = function;
  body.type = declarator.type->is_function() ? declarator.type
                                             : context.types.function(context.types.error(), {}, false, false);
  body.location = declarator.location;
  body.parameters = declarator.parameters->parameters;
  body.prologue = declarator.parameters->bounds;
  body.is_main = function->name->name == "main" && function->linkage == Linkage::External;
  if (function->attributes.has(AttributeKind::Interrupt)) check_handler(context, body);
  const Type* result = body.type->element;
  if (!result->is_void() && !result->is_complete())
    context.error(declarator.location, "return type is an incomplete type");

  context.scopes.enter();
  for (const Binding& binding : declarator.parameters->other_bindings)
    context.scopes.bind(*binding.slot, binding.entity, binding.type);
  for (Local* parameter : body.parameters) {
    if (parameter->name) {
      warn_if_shadowing(context, parameter->name, parameter->location);
      context.scopes.bind(parameter->name->ordinary, parameter, parameter->type);
    } else {
      context.extension_before(Standard::C23, parameter->location,
                               "ISO C does not support omitting parameter names in function definitions before C23");
    }
  }
}

void declare_old_style_parameter(Context& context, const Specifiers& specifiers, const Declarator& declarator) {
  Binding* binding = declarator.name->ordinary;
  if (!context.scopes.is_innermost(binding) || binding->entity->kind != EntityKind::Local) {
    context.error(declarator.location, "declaration for parameter '", declarator.name, "' but no such parameter");
    return;
  }
  Local& parameter = *static_cast<Local*>(binding->entity);
  if (parameter.passed_type) context.error(declarator.location, "redefinition of parameter '", declarator.name, "'");
  Declarator unnamed = declarator;
  unnamed.name = nullptr;
  const uint32_t index = parameter.index;
  parameter = *declare_parameter(context, specifiers, unnamed);
  parameter.index = index;
  parameter.name = declarator.name;
  binding->type = parameter.type;
  context.body->prologue = sequence(context, context.body->prologue, declarator.bounds);
}

void finish_parameters(Context& context, const ParameterList& list) {
  if (list.unspecified_length)
    context.error(list.unspecified_length, "'[*]' not allowed in other than function prototype scope");
  for (Local* parameter : list.parameters) {
    if (parameter->type->is_complete()) continue;
    context.error(parameter->location, "parameter has incomplete type '", parameter->type, "'");
    parameter->type = context.types.error();
  }
  if (list.has_prototype) return;
  const bool is_forbidden = context.language.at_least(Standard::C23) && context.may_warn(Warning::Pedantic);
  context.warning(is_forbidden ? Warning::Pedantic : Warning::OldStyleDefinition, context.body->location,
                  "old-style function definition");
  finish_old_style_parameters(context);
}

void finish_function(Context& context, BlockStatement* block) {
  context.scopes.leave();
  check_labels(context);
  for (const Expr* pack : context.function.loose_packs) {
    context.diagnostics.error(pack->location, "'__builtin_va_arg_pack' must be the last argument of a call");
  }
  context.body->block = block;
  warn_about_flow(context);
  Global* function = context.body->function;
  function->body = std::exchange(context.body, std::make_shared<FunctionBody>());
  context.function = {};
  context.changed_definitions.push_back(function);
}

}  // namespace prism::frontend
