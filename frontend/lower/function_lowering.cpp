#include "frontend/lower/function_lowering.h"

namespace prism::frontend {

using ir::Opcode;

std::unique_ptr<ir::Function> lower_function(const LoweringJob& job) {
  auto function = std::make_unique<ir::Function>(job.symbol, job.target);
  FunctionLowering(job, *function).lower();
  return function;
}

FunctionLowering::FunctionLowering(const LoweringJob& job, ir::Function& function)
    : job_(job),
      body_(*job.body),
      function_(function),
      emitter_(function),
      passings_(job.classifier),
      storage_(body_.locals.size()),
      labels_(body_.labels.size()) {
  // A naked function has no frame to keep its variables in.
  if ((job.language.optimize || job.attributes.is_naked) && !body_.calls_returns_twice) ssa_.emplace(function);
  if (ssa_ && job.language.extends_liveness && !job.attributes.is_naked) keeper_.emplace(emitter_, *ssa_);
}

void FunctionLowering::lower() {
  function_.attributes = job_.attributes;
  function_.global_registers = job_.global_registers;
  function_.position = emitter_.position = {body_.location, job_.scopes.empty() ? ir::ScopeId() : job_.scopes[0]};
  function_.end_location = body_.block->end;
  receive_parameters();
  begin_landing();
  if (body_.prologue) discard(body_.prologue);
  lower_statements(body_.block->first);

  at(body_.block->end);
  if (emitter_.is_reachable()) {
    if (!exit_.block) mark_statement(body_.block->end);
    fulfil(body_.block->obligations_at_end, nullptr, true);
    const ir::Passing& result = function_.signature.result;
    const bool is_main = body_.is_main && result.scalar == ir::Type::I32;
    const bool has_value = !result.is_aggregate() && result.scalar != ir::Type::Void;
    leave_function(is_main     ? emitter_.constant(result.scalar, 0)
                   : has_value ? function_.undefined(result.scalar)
                               : ValueId());
  }
  if (exit_.block) {
    const ValueId result = emitter_.arrive(exit_).first;
    mark_statement(body_.block->end);
    emitter_.return_values({&result, result ? 1U : 0U});
  }
  finish_computed_gotos();
  finish_landing();
  emitter_.close();
  if (ssa_) ssa_->finish();
  emitter_.remove_unreachable_blocks();
}

/// Without optimization all returns meet at the closing brace, where a debugger expects to stop.
void FunctionLowering::leave_function(Value result) {
  if (!job_.language.optimize) return emitter_.go_to(exit_, result);
  keep_variables();
  if (emitter_.is_reachable()) emitter_.return_values({&result.first, result.first ? 1U : 0U});
  emitter_.end_block();
}

void FunctionLowering::receive_parameters() {
  ir::Signature& signature = function_.signature;
  signature.result = passings_.passing_of(body_.type->element, ir::PassingRole::Result);
  signature.named_count = body_.parameters.size();
  signature.is_variadic = body_.type->is_variadic;
  choose_convention(signature, body_.type);
  // A handler has no caller, so its prologue fetches the arguments.
  if (job_.attributes.is_interrupt) signature.register_parameters = body_.parameters.size();
  signature.parameters.reserve(body_.parameters.size());
  if (signature.result.is_aggregate()) result_address_ = emitter_.add_parameter(function_.entry(), ir::Type::Ptr);
  SmallVector<ValueId, 8> incoming;
  for (const Local* parameter : body_.parameters) {
    signature.parameters.push_back(
        passings_.passing_of(travelling_type(parameter->passed_type), ir::PassingRole::Argument));
    incoming.push_back(emitter_.add_parameter(function_.entry(), signature.parameters.back().scalar));
  }
  for (size_t index = 0; index < incoming.size(); ++index) receive_parameter(*body_.parameters[index], incoming[index]);
}

void FunctionLowering::receive_parameter(const Local& parameter, ValueId incoming) {
  const Type* passed = travelling_type(parameter.passed_type);
  const bool is_in_place = !passed->is_simple() && passed->plain == parameter.type->plain &&
                           parameter.type->alignment() <= passed->plain->alignment();
  if (is_in_place) return give_home(parameter, incoming, passed->plain->alignment());
  Place place = place_of(parameter);
  place.is_atomic = false;
  Value value = passed->is_complex() ? load_from(emitter_, place_at(incoming, passed)) : incoming;
  if (passed != parameter.passed_type && parameter.type->is_record()) {
    place = part_of(emitter_, place, 0, passed);
    place.aliases_anything = true;
  } else if (parameter.type->is_scalar()) {
    value = convert(value, passed, parameter.type);
  }
  if (keeper_ && place.variable) keeper_->declare(storage_[parameter.index].variable);
  store(place, value);
}

/// All computed gotos share one indirect jump. Each label whose address is taken gets a block that only it enters.
void FunctionLowering::finish_computed_gotos() {
  std::vector<ir::Edge> edges;
  for (const Label* label : body_.labels) {
    if (!label->address) continue;
    const SymbolId symbol = job_.references[label->reference].symbol;
    function_.labels.push_back(symbol);
    if (!computed_goto_.block || !target_of(label).block) continue;
    const ir::BlockId landing = emitter_.add_block(function_[target_of(label).block].previous);
    function_[landing].label = symbol;
    emitter_.append_to(landing);
    at(label->location);
    emitter_.jump(target_of(label).block);
    edges.push_back({landing});
  }
  if (!computed_goto_.block) return;
  emitter_.end_block();
  const ValueId address = emitter_.arrive(computed_goto_).first;
  function_[computed_goto_.block].edges.assign(edges.begin(), edges.end());
  emitter_.add({Opcode::IndirectJump, ir::Type::Void, 0, 0, {address}});
}

bool FunctionLowering::is_in_ssa_form(const Local& local) const {
  if (keeper_ && local.type->is_floating() && !job_.target.debugger_reads_float_registers) return false;
  return ssa_ && !local.is_address_taken && local.type->is_simple() && !local.type->is_volatile() &&
         !local.type->is_atomic();
}

void FunctionLowering::give_home(const Local& local, ValueId address, uint32_t alignment) {
  storage_[local.index].address = address;
  storage_[local.index].alignment = alignment;
  if (const ir::VariableId variable = debug_variable(local)) function_.homes.push_back({variable, {}, address});
}

/// A jump may pass a declaration by, so storage is made at whichever use is lowered first.
Place FunctionLowering::place_of(const Local& local) {
  Storage& storage = storage_[local.index];
  const Type* type = local.type;
  if (is_in_ssa_form(local)) {
    if (!storage.variable) {
      storage.variable =
          ssa_->add_variable(ir_type(type), {ir::DebugRecord::Kind::Value, emitter_.position, debug_variable(local)});
    }
    return {.type = type, .variable = &local};
  }
  if (!storage.address) give_home(local, add_slot_for(emitter_, type, local.alignment), local.alignment);
  return object_at(storage.address, type, storage.alignment, job_.aliases_anything);
}

Value FunctionLowering::load(const Place& place) {
  if (!place.register_name.empty()) return read_register(place.register_name, place.type);
  if (place.variable) return ssa_->read(storage_[place.variable->index].variable, emitter_.current_block());
  return place.is_atomic ? load_atomically(place) : load_from(emitter_, place);
}

void FunctionLowering::store(const Place& place, Value value) {
  if (!place.register_name.empty()) return write_register(place.register_name, place.type, value.first);
  if (!place.variable) return place.is_atomic ? store_atomically(place, value) : store_to(emitter_, place, value);
  if (keeper_) keeper_->before_write(storage_[place.variable->index].variable);
  ssa_->write(storage_[place.variable->index].variable, emitter_.current_block(), value.first);
  if (const ir::VariableId variable = debug_variable(*place.variable)) {
    const ValueId shown = function_[value.first].is(Opcode::Undefined) ? ValueId() : value.first;
    emitter_.record({ir::DebugRecord::Kind::Value, emitter_.position, variable, shown});
  }
}

void FunctionLowering::lower_declaration(const DeclarationStatement& declaration) {
  const Local& local = *declaration.local;
  ValueId size;
  if (declaration.variable_size) {
    size = scalar(declaration.variable_size);
    at(local.location);
    Storage& storage = storage_[local.index];
    // Memory from alloca must outlive the array's scope, so then the stack only grows.
    if (!body_.calls_alloca) storage.stack_before = emitter_.add({Opcode::StackSave, ir::Type::Ptr});
    ir::Instruction allocation{Opcode::StackAllocate, ir::Type::Ptr, 0, 0, {size}};
    allocation.set_alignment(storage.alignment = local.alignment);
    storage.address = emitter_.add(allocation);
    if (const ir::VariableId variable = debug_variable(local))
      emitter_.record({ir::DebugRecord::Kind::Address, emitter_.position, variable, storage.address});
  }
  Place place = place_of(local);
  if (place.variable) {
    if (keeper_) {
      // What the variable was on an earlier round of a loop is not worth keeping.
      ssa_->write(storage_[local.index].variable, emitter_.current_block(), function_.undefined(ir_type(local.type)));
      keeper_->declare(storage_[local.index].variable);
    }
    if (!declaration.initializer) store(place, function_.undefined(ir_type(local.type)));
  } else if (marks_lifetimes_ && !size) {
    emitter_.add({Opcode::LifetimeStart, ir::Type::Void, 0, 0, {place.address}});
    living_slots_.push_back(place.address);
  }
  if (declaration.initializer) {
    initialize(place, *declaration.initializer, size);
  } else if (!local.register_name.empty() && (local.type->is_integer() || local.type->is_pointer_like())) {
    // Code that wants the stack pointer or the return address declares such a variable and reads it.
    store(place, read_register(local.register_name, local.type));
  }
  watch(local, true);
}

/// `size` is given for a variable-length array.
void FunctionLowering::initialize(const Place& object, const Initializer& initializer, ValueId size) {
  const SourceLocation location = emitter_.position.location;
  if (object.variable && !initializer.steps.empty() && object.type->is_vector() &&
      !(initializer.steps.back().value && initializer.steps.back().value->type->is_vector())) {
    const Place lanes = temporary(emitter_, object.type->plain);
    initialize(lanes, initializer, size);
    return store(object, load_from(emitter_, lanes));
  }
  if (object.variable) {
    const Value value = initializer.steps.empty() ? emitter_.constant(ir_type(object.type), 0)
                                                  : value_of(initializer.steps.back().value);
    at(location);
    return store(object, value);
  }
  if (initializer.clears_first) clear_bytes(emitter_, object, size ? size : emitter_.word(object.type->size()));
  const auto part = [&](const InitializerStep& step, uint64_t offset) {
    const Type* type = step.bit_field ? step.bit_field->type : step.value ? step.value->type : object.type;
    if (step.value && !step.bit_field && !type->is_reversed()) type = type->plain;
    Place place = part_of(emitter_, object, offset, type);
    place.aliases_anything |= !object.type->is_scalar();
    place.bit_field = step.bit_field;
    return place;
  };
  for (const InitializerStep& step : initializer.steps) {
    at(location);
    const Place place = part(step, step.offset);
    if (step.kind == InitializerStep::Kind::Store) {
      initialize_from(place, step.value, step.size);
    } else if (step.kind == InitializerStep::Kind::Clear) {
      clear_bytes(emitter_, place, emitter_.word(step.size));
    } else if (step.bit_field) {
      store_to(emitter_, place, load_from(emitter_, part(step, step.source_offset)));
    } else {
      copy_bytes(emitter_, place, part(step, step.source_offset), step.size);
    }
  }
}

/// Nothing else can see the place yet, so a call may put its result straight there.
void FunctionLowering::initialize_from(const Place& place, const Expr* value, uint64_t size) {
  const SourceLocation location = emitter_.position.location;
  if (!is_handled_by_address(value->type) || value->type->is_atomic()) {
    const Value stored = value_of(value);
    at(location);
    store_to(emitter_, place, stored);
  } else if (value->is(ExprKind::Call) && !place.is_volatile && place.alignment >= value->type->plain->alignment()) {
    lower_call(value, place.address);
  } else {
    const Place source = place_of(value);
    at(location);
    copy_bytes(emitter_, place, source, size);
  }
}

}  // namespace prism::frontend
