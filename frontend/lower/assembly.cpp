// Lowers `asm` statements. An operand that may be in a register or in memory is given a register.
#include "frontend/lower/function_lowering.h"

namespace prism::frontend {
namespace {

ir::InlineAssembly::Operand describe(const AsmOperand& operand, bool is_output) {
  const Expr* value = operand.value;
  ir::InlineAssembly::Operand described{std::string(operand.name), std::string(operand.constraint)};
  if (value->is(ExprKind::Local)) described.fixed_register = value->local->register_name;
  const Type* type = operand.is_address ? value->type->element : value->type;
  described.type = operand.is_memory   ? ir::Type::Ptr
                   : type->is_simple() ? ir_type(type)
                                       : ir::integer_type(type->size());
  described.size = operand.is_address && !type->is_scalar() ? 0 : type->size();
  described.is_output = is_output;
  described.is_memory = operand.is_memory;
  return described;
}

}  // namespace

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

void FunctionLowering::lower_asm(const AsmStatement& statement) {
  ir::InlineAssembly assembly{std::string(statement.text)};
  assembly.is_basic = statement.is_basic;
  assembly.is_volatile = statement.is_volatile;
  assembly.clobbers.assign(statement.clobbers.begin(), statement.clobbers.end());
  for (const Label* label : statement.labels) assembly.labels.emplace_back(label->name->name);

  SmallVector<ValueId, 8> values;
  SmallVector<Place, 4> places;
  for (const AsmOperand& output : statement.outputs) {
    assembly.operands.push_back(describe(output, true));
    places.push_back(output.is_memory ? Place() : place_of(output.value));
    if (output.is_memory) {
      values.push_back(scalar(output.value));
    } else if (assembly.operands.back().has_value()) {
      values.push_back(register_bits(load(places.back()), output.value->type));
    }
  }
  for (const AsmOperand& input : statement.inputs) {
    assembly.operands.push_back(describe(input, false));
    const Value value = value_of(input.value);
    if (input.is_memory && !input.is_address) {
      const Place copy = temporary(emitter_, input.value->type->plain);
      store_to(emitter_, copy, value);
      values.push_back(copy.address);
    } else {
      values.push_back(register_bits(value, input.value->type));
    }
  }

  at(statement.location);
  const ir::AssemblyId id = function_.assemblies.add(std::move(assembly));
  ir::Instruction instruction{ir::Opcode::Assembly};
  instruction.set_data(id);
  const ValueId made = emitter_.add_listed(instruction, as_span(values));
  SmallVector<ValueId, 4> results(places.size());
  for (size_t index = 0; index < places.size(); ++index) {
    if (places[index].type)
      results[index] = emitter_.result(function_.assemblies[id].operands[index].type, made, index);
  }
  if (statement.labels.empty() || !emitter_.is_reachable()) return store_asm_outputs(as_span(places), as_span(results));

  // Each way out stores the outputs; the one that falls through comes last in the order.
  SmallVector<ir::Edge, 2> edges;
  for (size_t index = 0; index <= statement.labels.size(); ++index) edges.push_back({emitter_.add_block()});
  function_[emitter_.current_block()].edges = edges;
  emitter_.add({ir::Opcode::AssemblyJump});
  for (size_t index = edges.size(); index-- > 0;) {
    emitter_.start(edges[index].target);
    store_asm_outputs(as_span(places), as_span(results));
    if (index > 0) emitter_.go_to(target_of(statement.labels[index - 1]));
  }
}

}  // namespace prism::frontend
