#include "frontend/lower/debug_builder.h"

#include "frontend/sema/type_names.h"

namespace prism::frontend {
namespace {

using Kind = ir::DebugType::Kind;

std::string_view name_of(const Identifier* identifier) { return identifier ? identifier->name : ""; }

Kind kind_of_number(const Type* type) {
  if (type->is_complex()) return type->element->is_floating() ? Kind::ComplexFloat : Kind::ComplexInteger;
  if (type->is_floating()) return Kind::Float;
  if (type->is_bool()) return Kind::Boolean;
  if (type->is_character()) return type->is_signed() ? Kind::SignedChar : Kind::UnsignedChar;
  return type->is_signed() ? Kind::Signed : Kind::Unsigned;
}

std::string_view name_of_number(const Type* type) {
  if (type->is(TypeKind::BitInt)) return type->is_signed() ? "_BitInt" : "unsigned _BitInt";
  if (!type->is_complex()) return basic_type_name(type->kind);
  if (!type->element->is_floating()) return "complex int";
  constexpr std::string_view by_format[] = {"complex float", "complex double", "complex long double",
                                            "complex _Float128", "complex long double"};
  return type->element->is(TypeKind::LongDouble) ? "complex long double"
                                                 : by_format[static_cast<size_t>(type->element->format)];
}

bool is_variable(const Entity* entity) {
  return entity->kind == EntityKind::Local ||
         (entity->kind == EntityKind::Global && static_cast<const Global*>(entity)->owner);
}

}  // namespace

ir::DebugTypeId DebugBuilder::number(const Type* type) {
  const Qualifiers inherited = type->is_array()     ? type->qualifiers
                               : type->typedef_name ? type->typedef_name->named->qualifiers
                                                    : 0;
  return number({type, static_cast<Qualifiers>(type->qualifiers & ~inherited)});
}

ir::DebugTypeId DebugBuilder::number(Layer layer) {
  const Type* type = layer.type;
  if (type->is_void() && !type->typedef_name && !layer.qualifiers) return {};
  const void* core = type->typedef_name ? static_cast<const void*>(type->typedef_name) : type->plain;
  const auto [entry, is_new] = numbers_.try_emplace({core, layer.qualifiers});
  if (is_new) entry->second = layers_.add(layer);
  return entry->second;
}

void DebugBuilder::describe_tag(const Tag& tag, ir::DebugType& description) {
  description.kind = tag.underlying ? Kind::Enum : tag.type->is(TypeKind::Union) ? Kind::Union : Kind::Struct;
  description.name = name_of(tag.name);
  description.location = tag.location;
  description.is_complete = tag.is_complete;
  if (tag.underlying) description.base = number(tag.underlying);
  description.members.reserve(tag.enumerators.size() + tag.fields.size());
  for (const Enumerator& enumerator : tag.enumerators) {
    description.members.push_back({.name = enumerator.name->name, .value = static_cast<int64_t>(enumerator.value)});
  }
  for (const Field& field : tag.fields) {
    if (field.is_padding()) continue;
    description.members.push_back({name_of(field.name), number(field.type), field.location,
                                   field.offset * 8 + field.bit_offset, field.bit_width});
  }
}

ir::DebugType DebugBuilder::describe(Layer layer) {
  const Type* type = layer.type;
  ir::DebugType description;
  description.size = type->size();
  if (layer.qualifiers == qualifier::is_reversed) {
    const Type* number = type->tag ? type->tag->underlying : type;
    description.kind = kind_of_number(number);
    description.name = name_of_number(number);
    description.is_reversed = true;
  } else if (layer.qualifiers) {
    constexpr Kind by_bit[] = {Kind::Const, Kind::Volatile, Kind::Restrict, Kind::Atomic};
    description.kind = by_bit[std::countr_zero(layer.qualifiers)];
    description.base = number({type, static_cast<Qualifiers>(layer.qualifiers & (layer.qualifiers - 1))});
  } else if (type->typedef_name) {
    description.kind = Kind::Typedef;
    description.name = type->typedef_name->name->name;
    description.location = type->typedef_name->location;
    description.base = number(type->typedef_name->named);
  } else if (type->tag) {
    describe_tag(*type->tag, description);
  } else if (type->is_arithmetic()) {
    description.kind = kind_of_number(type);
    description.name = name_of_number(type);
  } else {
    description.kind = type->is_array()      ? Kind::Array
                       : type->is_vector()   ? Kind::Vector
                       : type->is_function() ? Kind::Function
                                             : Kind::Pointer;
    if (type->element) description.base = number(type->element);
    description.count = type->length;
    description.has_prototype = type->has_prototype;
    description.is_variadic = type->is_variadic;
    for (const Type* parameter : type->parameters) description.members.push_back({.type = number(parameter)});
    if (const auto bound = bounds_.find(type->bound); bound != bounds_.end())
      description.count_variable = bound->second;
    description.is_complete = !type->is_array() || type->array_kind == ArrayKind::Fixed || description.count_variable;
  }
  return description;
}

void DebugBuilder::add_bounds(const Type* type, ir::ScopeId scope, LoweringJob& job) {
  for (; type->is_variably_modified && !type->is_function(); type = type->element) {
    if (!type->bound || bounds_.contains(type->bound) || !job.body->owns(type->bound->length)) continue;
    const Local& length = type->bound->length;
    const ir::VariableId variable =
        info_.variables.add({ir::DebugVariable::Kind::Local, true, "", number(length.type), length.location, scope});
    bounds_[type->bound] = job.variables[length.index] = variable;
  }
}

void DebugBuilder::add_entity(const Entity& entity, ir::ScopeId scope, LoweringJob& job) {
  add_bounds(entity.type, scope, job);
  if (!is_variable(&entity)) return;
  ir::DebugVariable variable{
      ir::DebugVariable::Kind::Static, false, name_of(entity.name), number(entity.type), entity.location, scope};
  if (entity.kind == EntityKind::Global) {
    variable.symbol = static_cast<const Global&>(entity).symbol;
    info_.variables.add(variable);
    return;
  }
  const Local& local = static_cast<const Local&>(entity);
  variable.kind = local.is_parameter ? ir::DebugVariable::Kind::Parameter : ir::DebugVariable::Kind::Local;
  if (!job.variables[local.index]) job.variables[local.index] = info_.variables.add(variable);
}

void DebugBuilder::add_function(const Global& function, LoweringJob& job) {
  const FunctionBody& body = *job.body;
  const ir::ScopeId outermost = info_.scopes.add({.location = body.location,
                                                  .name = function.name->name,
                                                  .type = number(body.type),
                                                  .symbol = function.symbol,
                                                  .is_external = function.linkage == Linkage::External,
                                                  .is_declared_inline = function.is_inline,
                                                  .is_artificial = function.attributes.has(AttributeKind::Artificial),
                                                  .is_noreturn = job.attributes.is_noreturn});
  job.variables.resize(body.locals.size());
  for (const Local* parameter : body.parameters) add_entity(*parameter, outermost, job);
  for (const BlockStatement* block : body.blocks) {
    ir::ScopeId scope = block->parent ? job.scopes[block->parent->index] : outermost;
    if (block->parent && std::any_of(block->entities.begin(), block->entities.end(), is_variable))
      scope = info_.scopes.add({scope, block->location});
    job.scopes.push_back(scope);
    for (const Entity* entity : block->entities) add_entity(*entity, scope, job);
  }
}

void DebugBuilder::add_global(const Global& object) {
  const auto kind =
      object.linkage == Linkage::External ? ir::DebugVariable::Kind::Global : ir::DebugVariable::Kind::Static;
  info_.variables.add({kind, false, object.name->name, number(object.type), object.location, {}, object.symbol});
}

void DebugBuilder::finish() {
  while (info_.types.size() < layers_.size()) info_.types.add(describe(layers_[ir::DebugTypeId(info_.types.size())]));
}

}  // namespace prism::frontend
