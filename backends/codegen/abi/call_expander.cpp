#include "backends/codegen/abi/call_expander.h"

#include <algorithm>

#include "backends/codegen/abi/pieces.h"

namespace prism::codegen {

using ir::Opcode;
using ir::Type;
using ir::ValueId;

ir::Signature lowered_signature(const ir::Signature& source, const Assignment& assignment) {
  ir::Signature lowered;
  lowered.is_variadic = source.is_variadic;
  lowered.has_prototype = source.has_prototype;
  lowered.is_lowered = true;
  lowered.stack_size = static_cast<uint32_t>(assignment.stack_size);
  lowered.popped_size = assignment.popped_size;
  if (!assignment.result.is_by_reference) {
    for (const Piece& piece : assignment.result.pieces) lowered.result_registers.push_back(piece.reg);
  }
  return lowered;
}

ValueId CallExpander::build(const ir::Signature& signature, const Assignment& assignment,
                            std::span<const ValueId> operands, uint8_t flags) {
  const ir::Passing& result = signature.result;
  const ir::Passing pointer = ir::Passing::of(Type::Ptr, function_.target().pointer_size);
  ValueId result_address = result.is_aggregate() ? operands[1] : ValueId();

  // Copies come first: they may become calls of memcpy, which must not stand among the stores to the stack.
  SmallVector<Argument, 8> arguments;
  if (assignment.result.is_by_reference) {
    if (!result_address) result_address = builder_.add_slot(result.size, result.alignment);
    arguments.push_back({result_address, &pointer, &assignment.result});
  }
  const std::span<const ValueId> values = operands.last(signature.parameters.size());
  unsigned copies = 0;
  for (size_t index = 0; index < values.size(); ++index) {
    Argument argument{values[index], &signature.parameters[index], &assignment.arguments[index]};
    if (argument.placement->is_by_reference) {
      argument.value = copy_for_callee(argument.value, *argument.passing, copies++);
      argument.passing = &pointer;
    }
    arguments.push_back(argument);
  }

  const bool is_over_aligned = assignment.stack_alignment > convention_.traits.stack_alignment;
  const ValueId saved_stack = is_over_aligned ? align_stack(assignment.stack_alignment) : ValueId();
  for (const Argument& argument : arguments) {
    for (const Piece& piece : argument.placement->pieces) {
      if (piece.is_on_stack()) store_on_stack(argument, piece, assignment);
    }
  }

  ir::Signature lowered = lowered_signature(signature, assignment);
  lowered.parameter_registers.reserve(arguments.size() + 1);
  SmallVector<ValueId, 10> call_operands{operands.front()};
  for (const auto& [value, passing, placement] : arguments) {
    for (const Piece& piece : placement->pieces) {
      if (piece.is_on_stack()) continue;
      lowered.parameter_registers.push_back(piece.reg);
      call_operands.push_back(passing->is_aggregate() ? load_piece(builder_, value, passing->alignment, piece)
                                                      : extract_piece(builder_, value, *passing, piece));
    }
  }
  if (assignment.float_count_register) {
    lowered.parameter_registers.push_back(*assignment.float_count_register);
    call_operands.push_back(builder_.constant(Type::I32, assignment.float_registers));
  }

  // Even a `const` callee reads its arguments in memory, and writes a result that goes there.
  if (copies != 0 || assignment.next_stack_offset != 0) flags &= ~ir::flag::NoReads;
  if (assignment.result.is_by_reference) flags &= ~(ir::flag::NoReads | ir::flag::NoWrites);
  const ValueId call = builder_.call(std::move(lowered), as_span(call_operands), flags);
  const ValueId value = receive_result(call, result, assignment.result, result_address);
  if (saved_stack) builder_.add({Opcode::StackRestore, Type::Void, 0, 0, {saved_stack}});
  return value;
}

ValueId CallExpander::copy_for_callee(ValueId value, const ir::Passing& passing, unsigned copy_index) {
  // A copy lives only for its call, so the first copies of all calls share their memory, as do the second ones.
  if (first_copy_group_ == 0) {
    for (const ir::Slot& slot : function_.slots) first_copy_group_ = std::max(first_copy_group_, slot.group);
    ++first_copy_group_;
  }
  const ValueId copy = function_.slot_address(function_.slots.add(
      {.size = passing.size, .alignment = passing.alignment, .group = first_copy_group_ + copy_index}));
  if (passing.is_aggregate()) {
    builder_.bulk(Opcode::MemoryCopy, copy, value, builder_.word(passing.size), {passing.alignment});
  } else {
    builder_.store(copy, value, {passing.alignment});
  }
  return copy;
}

ValueId CallExpander::align_stack(uint32_t alignment) {
  const ValueId saved = builder_.add({Opcode::StackSave, Type::Ptr});
  const ValueId bits = builder_.convert(Opcode::PointerToInteger, function_.word_type(), saved);
  ir::Instruction allocate{Opcode::StackAllocate, Type::Ptr, 0, 0, {builder_.binary(Opcode::And, bits, alignment - 1)}};
  allocate.set_alignment(convention_.traits.stack_alignment);
  builder_.add(allocate);
  return saved;
}

void CallExpander::store_on_stack(const Argument& argument, const Piece& piece, const Assignment& assignment) {
  const uint32_t area_alignment = convention_.traits.stack_alignment;
  if (!outgoing_) outgoing_ = function_.slots.add({0, area_alignment, ir::Slot::Kind::Outgoing});
  function_.slots[outgoing_].size = std::max(function_.slots[outgoing_].size, assignment.stack_size);

  const ValueId address = builder_.offset(function_.slot_address(outgoing_), piece.stack_offset);
  const ir::Access access = access_at(area_alignment, piece.stack_offset);
  const ir::Passing& passing = *argument.passing;
  if (passing.is_aggregate()) {
    const uint32_t alignment = std::min(access.alignment, access_at(passing.alignment, piece.offset).alignment);
    const ValueId source = builder_.offset(argument.value, piece.offset);
    builder_.bulk(Opcode::MemoryCopy, address, source, builder_.word(piece.size), {alignment});
  } else {
    builder_.store(address, extract_piece(builder_, argument.value, passing, piece), access);
  }
}

ValueId CallExpander::receive_result(ValueId call, const ir::Passing& passing, const Placement& placement,
                                     ValueId address) {
  if (placement.is_by_reference) {
    return passing.is_aggregate() ? ValueId() : builder_.load(passing.scalar, address, {passing.alignment});
  }
  ir::ValueList results;
  for (const Piece& piece : placement.pieces) {
    results.push_back(builder_.result(carried_type(passing, piece), call, results.size()));
  }
  if (function_[call].has(ir::flag::Tail)) {
    results.resize(function_.signature.result_registers.size());
    builder_.return_values(as_span(results));
    return {};
  }
  if (!passing.is_aggregate()) {
    if (results.empty()) return {};
    return assemble_scalar(builder_, passing, placement, as_span(results),
                           convention_.traits.narrow_results_are_extended);
  }
  for (size_t index = 0; index < results.size(); ++index) {
    store_piece(builder_, address, passing.alignment, placement.pieces[index], results[index]);
  }
  return {};
}

}  // namespace prism::codegen
