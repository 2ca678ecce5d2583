// Lowers `asm` statements, and accesses to named registers, which are statements with no text. An operand that may be
// in a register or in memory is passed by value.
#include "frontend/lower/function_lowering.h"

namespace prism::frontend {
namespace {

ir::InlineAssembly::Operand describe(const AsmOperand& operand, std::string_view register_name, bool is_output) {
  const Expr* value = operand.value;
  ir::InlineAssembly::Operand described{std::string(operand.name), std::string(operand.constraint),
                                        std::string(register_name)};
  const Type* type = operand.is_address ? value->type->element : value->type;
  described.type = operand.is_memory   ? ir::Type::Ptr
                   : type->is_simple() ? ir_type(type)
                                       : ir::integer_type(type->size());
  described.size = operand.is_address && !type->is_scalar() ? 0 : type->size();
  described.is_output = is_output;
  described.is_memory = operand.is_memory;
  return described;
}

ir::InlineAssembly register_access(std::string_view name, const Type* type, bool is_read) {
  ir::InlineAssembly access{.is_volatile = !is_read};
  access.operands.push_back({.constraint = is_read ? "=X" : "X",
                             .fixed_register = std::string(name),
                             .type = ir_type(type),
                             .size = static_cast<uint32_t>(type->size()),
                             .is_output = is_read});
  return access;
}

/// In every family, the letters from I to P stand for ranges of numbers.
bool takes_only_constants(std::string_view constraint) {
  return !constraint.empty() && constraint.find_first_not_of("inIJKLMNOP,") == std::string_view::npos;
}

}  // namespace

std::string_view FunctionLowering::register_name_of(const Expr* expression) const {
  if (expression->is(ExprKind::Global)) return job_.references[expression->global.reference].register_name;
  return expression->is(ExprKind::Local) ? expression->local->register_name : "";
}

ValueId FunctionLowering::add_assembly(ir::InlineAssembly assembly, std::span<const ValueId> values) {
  ir::Instruction instruction{ir::Opcode::Assembly};
  instruction.set_data(function_.assemblies.add(std::move(assembly)));
  return emitter_.add_listed(instruction, values);
}

ValueId FunctionLowering::read_register(std::string_view name, const Type* type) {
  const ValueId bits = emitter_.result(ir_type(type), add_assembly(register_access(name, type, true), {}), 0);
  return type->is_integer() ? from_bits(bits, type).first : bits;
}

void FunctionLowering::write_register(std::string_view name, const Type* type, ValueId value) {
  add_assembly(register_access(name, type, false), {&value, 1});
}

ValueId FunctionLowering::register_bits(Value value, const Type* type) {
  return type->is_simple() ? value.first : to_bits(value, type);
}

void FunctionLowering::store_asm_outputs(std::span<const Place> places, std::span<const ValueId> results) {
  for (size_t index = 0; index < places.size(); ++index) {
    if (!results[index]) continue;
    const Type* type = places[index].type;
    const bool is_ready = type->is_simple() && !type->is_integer();
    store(places[index], is_ready ? results[index] : from_bits(results[index], type));
  }
}

ValueId FunctionLowering::asm_input(const AsmOperand& input) {
  const Value value = value_of(input.value);
  if (!input.is_memory || input.is_address) return register_bits(value, input.value->type);
  return copy_to_slot(emitter_, value, input.value->type).address;
}

void FunctionLowering::lower_asm(const AsmStatement& statement) {
  ir::InlineAssembly assembly{std::string(statement.text)};
  assembly.is_basic = statement.is_basic;
  assembly.is_volatile = statement.is_volatile;
  assembly.clobbers.assign(statement.clobbers.begin(), statement.clobbers.end());
  for (const Label* label : statement.labels) assembly.labels.emplace_back(label->name->name);

  SmallVector<ValueId, 8> values;
  SmallVector<Place, 4> places;
  for (const AsmOperand& output : statement.outputs) {
    assembly.operands.push_back(describe(output, register_name_of(output.value), true));
    places.push_back(output.is_memory ? Place() : place_of(output.value));
    if (output.is_memory) {
      values.push_back(scalar(output.value));
    } else if (assembly.operands.back().has_value()) {
      values.push_back(register_bits(load(places.back()), output.value->type));
    }
  }
  for (const AsmOperand& input : statement.inputs) {
    assembly.operands.push_back(describe(input, register_name_of(input.value), false));
    values.push_back(asm_input(input));
    // Such a function can be compiled only where its caller's arguments are known.
    ir::FunctionAttributes& attributes = function_.attributes;
    attributes.always_inline |= job_.language.optimize && attributes.is_declared_inline && !attributes.never_inline &&
                                takes_only_constants(input.constraint) && !function_.is_floating(values.back());
  }

  at(statement.location);
  const ValueId made = add_assembly(assembly, as_span(values));
  SmallVector<ValueId, 4> results(places.size());
  for (size_t index = 0; index < places.size(); ++index) {
    if (places[index].type) results[index] = emitter_.result(assembly.operands[index].type, made, index);
  }
  if (statement.labels.empty() || !emitter_.is_reachable()) return store_asm_outputs(as_span(places), as_span(results));
  leave_asm_goto(statement, as_span(places), as_span(results));
}

/// Each way out stores the outputs; the one that falls through comes last in the order.
void FunctionLowering::leave_asm_goto(const AsmStatement& statement, std::span<const Place> places,
                                      std::span<const ValueId> results) {
  SmallVector<ir::Edge, 2> edges;
  for (size_t index = 0; index <= statement.labels.size(); ++index) edges.push_back({emitter_.add_block()});
  function_[emitter_.current_block()].edges = edges;
  emitter_.add({ir::Opcode::AssemblyJump});
  for (size_t index = edges.size(); index-- > 0;) {
    emitter_.start(edges[index].target);
    store_asm_outputs(places, results);
    if (index > 0) emitter_.go_to(target_of(statement.labels[index - 1]));
  }
}

}  // namespace prism::frontend
