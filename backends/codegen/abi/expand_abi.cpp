// On x86-64, with `struct P { long a; float b; }`,
//
//   long f(struct P p)    entry(%p: ptr):  ...    becomes    entry(%a: i64 in rdi, %b: f32 in xmm0):
//                                                              store slot0, %a
//                                                              store slot0 + 8, %b
//
// and `slot0` stands for %p. Calls do the reverse. Scalar replacement then removes most such slots.
#include "backends/codegen/abi/expand_abi.h"

#include <algorithm>
#include <utility>

#include "backends/codegen/abi/call_expander.h"
#include "backends/codegen/abi/pieces.h"
#include "middle/ir/rewriter.h"

namespace prism::codegen {
namespace {

using ir::Opcode;
using ir::Passing;
using ir::Type;
using ir::ValueId;

bool needs_frame_memory(const Placement& placement) {
  const auto& pieces = placement.pieces;
  return placement.is_by_reference ||
         std::any_of(pieces.begin(), pieces.end(), [](const Piece& piece) { return piece.is_on_stack(); });
}

class AbiExpander {
 public:
  AbiExpander(ir::Function& function, const CallingConvention& convention, bool is_optimizing)
      : function_(function),
        rewriter_(function),
        convention_(convention),
        calls_(rewriter_, convention),
        is_optimizing_(is_optimizing),
        source_(std::move(function.signature)),
        pointer_(Passing::of(Type::Ptr, function.target().pointer_size)) {
    // What callers without a prototype do besides is of no use to the callee, which cannot tell them from others.
    source_.has_prototype = true;
    assignment_ = convention.assign(source_);
    function.signature = lowered_signature(source_, assignment_);
    if (assignment_.result_address_register) {
      function.signature.result_registers.push_back(*assignment_.result_address_register);
    }
  }

  bool run() {
    SmallVector<ValueId, 32> work;
    bool starts_list = false;
    for (ValueId value : function_.values()) {
      const Opcode opcode = function_[value].opcode;
      const bool is_concerned = (opcode >= Opcode::Call && opcode <= Opcode::VaArgument) || opcode == Opcode::Return;
      if (!is_concerned || !function_.block_of(value)) continue;
      work.push_back(value);
      starts_list |= opcode == Opcode::VaStart;
    }

    expand_entry();
    if (starts_list) save_unnamed_registers();
    // Returns come last, since a tail call takes its own away.
    for (ValueId value : work) {
      if (function_[value].is(Opcode::Call)) expand_call(value);
      if (function_[value].is(Opcode::VaStart)) expand_va_start(value);
      if (function_[value].is(Opcode::VaArgument)) expand_va_argument(value);
    }
    for (ValueId value : work) {
      if (function_[value].is(Opcode::Return) && function_.block_of(value)) expand_return(value);
    }
    rewriter_.resolve_all();
    for (ir::Home& home : function_.homes) home.address = function_.resolve(home.address);
    return uses_memory_;
  }

 private:
  void expand_entry() {
    const ir::ValueList parameters = std::exchange(function_[function_.entry()].parameters, {});
    rewriter_.insert_at_start(function_.entry());
    rewriter_.position = function_.position;
    function_.signature.parameter_registers.reserve(parameters.size());

    const Passing& result = source_.result;
    if (assignment_.result.is_by_reference) {
      result_address_ = receive_scalar(pointer_, assignment_.result);
    } else if (result.is_aggregate()) {
      result_address_ = add_slot(result);
    }
    if (result.is_aggregate()) rewriter_.replace(parameters.front(), result_address_);

    const size_t first = result.is_aggregate() ? 1 : 0;
    for (size_t index = 0; index < source_.parameters.size(); ++index) {
      rewriter_.replace(parameters[first + index], receive(source_.parameters[index], assignment_.arguments[index]));
    }
  }

  ValueId receive(const Passing& passing, const Placement& placement) {
    if (!placement.is_by_reference) {
      return passing.is_aggregate() ? receive_aggregate(passing, placement) : receive_scalar(passing, placement);
    }
    const ValueId address = receive_scalar(pointer_, placement);
    if (!passing.is_aggregate()) return rewriter_.load(passing.scalar, address, {passing.alignment});
    if (is_optimizing_) return address;
    const ValueId copy = add_slot(passing);
    copy_bytes(copy, address, passing.size, passing.alignment);
    return copy;
  }

  ValueId receive_scalar(const Passing& passing, const Placement& placement) {
    ir::ValueList values;
    for (const Piece& piece : placement.pieces) {
      const Type type = carried_type(passing, piece);
      if (piece.is_on_stack()) {
        const ValueId address = incoming(piece.stack_offset, function_.size_of(type));
        values.push_back(rewriter_.load(type, address, {incoming_alignment(piece.stack_offset)}));
      } else {
        values.push_back(receive_register(piece.reg, type));
      }
    }
    const bool is_extended = convention_.traits.narrow_arguments_are_extended;
    return assemble_scalar(rewriter_, passing, placement, as_span(values), is_extended);
  }

  ValueId receive_aggregate(const Passing& passing, const Placement& placement) {
    if (placement.pieces.size() == 1) {
      // What came whole on the stack is the callee's own copy already.
      const Piece& piece = placement.pieces.front();
      const bool is_whole = piece.is_on_stack() && piece.size == passing.size;
      if (is_whole && incoming_alignment(piece.stack_offset) >= passing.alignment) {
        return incoming(piece.stack_offset, piece.size);
      }
    }
    const ValueId address = add_slot(passing);
    for (const Piece& piece : placement.pieces) {
      if (piece.is_duplicate) continue;
      if (piece.is_on_stack()) {
        const uint32_t alignment =
            std::min(incoming_alignment(piece.stack_offset), access_at(passing.alignment, piece.offset).alignment);
        const ValueId to = rewriter_.offset(address, piece.offset);
        copy_bytes(to, incoming(piece.stack_offset, piece.size), piece.size, alignment);
      } else {
        store_piece(rewriter_, address, passing.alignment, piece, receive_register(piece.reg, piece.type));
      }
    }
    return address;
  }

  ValueId receive_register(uint8_t reg, Type type) {
    function_.signature.parameter_registers.push_back(reg);
    return rewriter_.add_parameter(function_.entry(), type);
  }

  uint32_t incoming_alignment(uint64_t offset) const {
    return access_at(std::max(convention_.traits.stack_alignment, assignment_.stack_alignment), offset).alignment;
  }

  ValueId incoming(uint64_t offset, uint64_t size) {
    const ir::Slot slot{size, incoming_alignment(offset), ir::Slot::Kind::Incoming, static_cast<int32_t>(offset)};
    return function_.slot_address(function_.slots.add(slot));
  }

  ValueId add_slot(const Passing& passing) {
    uses_memory_ = true;
    return rewriter_.add_slot(passing.size, passing.alignment);
  }

  void copy_bytes(ValueId to, ValueId from, uint64_t size, uint32_t alignment) {
    rewriter_.bulk(Opcode::MemoryCopy, to, from, rewriter_.word(size), {alignment});
  }

  void expand_return(ValueId value) {
    rewriter_.insert_before(value);
    const Passing& passing = source_.result;
    ValueId scalar;
    if (!passing.is_aggregate() && passing.scalar != Type::Void) {
      const auto operands = function_.operands(value);
      scalar = operands.empty() ? function_.undefined(passing.scalar) : operands.front();
    }
    ir::ValueList values;
    if (assignment_.result.is_by_reference) {
      if (scalar) rewriter_.store(result_address_, scalar, {passing.alignment});
      if (assignment_.result_address_register) values.push_back(result_address_);
    } else {
      for (const Piece& piece : assignment_.result.pieces) {
        values.push_back(scalar ? extract_piece(rewriter_, scalar, passing, piece)
                                : load_piece(rewriter_, result_address_, passing.alignment, piece));
      }
    }
    const auto old_values = function_.operands(value);
    if (std::equal(values.begin(), values.end(), old_values.begin(), old_values.end())) return;
    rewriter_.return_values(as_span(values));
    rewriter_.remove(value);
  }

  void expand_call(ValueId value) {
    const ir::Instruction call = function_[value];
    // A copy, since lowering adds signatures. It reuses its memory from call to call.
    callee_signature_ = function_.signatures[call.signature()];
    const Assignment assignment = convention_.assign(callee_signature_);
    const auto listed = function_.operands(value);
    const SmallVector<ValueId, 10> operands(listed.begin(), listed.end());
    uses_memory_ |= callee_signature_.result.is_aggregate();
    for (const Passing& passing : callee_signature_.parameters) uses_memory_ |= passing.is_aggregate();

    const bool is_jump = call.has(ir::flag::Tail) && can_jump(value, assignment);
    if (is_jump) rewriter_.remove(function_.next(value));
    rewriter_.insert_before(value);
    const uint8_t flags = is_jump ? call.flags : call.flags & ~ir::flag::Tail;
    const ValueId result = calls_.build(callee_signature_, assignment, as_span(operands), flags);
    if (result && call.type != Type::Void) {
      rewriter_.replace(value, result);
    } else {
      rewriter_.remove(value);
    }
  }

  bool can_jump(ValueId call, const Assignment& callee) const {
    if (!function_[function_.next(call)].is(Opcode::Return)) return false;
    const Passing& result = callee_signature_.result;
    if (result.is_aggregate() || callee.result.is_by_reference) return false;
    const bool gives_nothing = source_.result.scalar == Type::Void;
    if (!gives_nothing && (source_.result != result || assignment_.result != callee.result)) return false;
    if (callee.stack_size > assignment_.stack_size || assignment_.popped_size != 0) return false;
    if (std::any_of(callee.arguments.begin(), callee.arguments.end(), needs_frame_memory)) return false;
    return convention_.allows_tail_call(function_, function_[function_.operands(call).front()], callee);
  }

  void save_unnamed_registers() {
    const RegisterSaveArea area = convention_.save_area(assignment_);
    stack_arguments_ = incoming(assignment_.next_stack_offset, 0);
    save_area_ = area.registers.empty() ? stack_arguments_ : function_.slot_address(function_.slots.add(area.slot));
    for (const Piece& piece : area.registers) {
      store_piece(rewriter_, save_area_, area.slot.alignment, piece, receive_register(piece.reg, piece.type));
    }
  }

  void expand_va_start(ValueId value) {
    rewriter_.insert_before(value);
    convention_.start_list(rewriter_, function_[value].operands[0], {assignment_, save_area_, stack_arguments_});
    rewriter_.remove(value);
  }

  Placement place_unnamed(const Passing& passing) const {
    return convention_.assign({.parameters = {passing}, .is_variadic = true}).arguments.front();
  }

  VaSources find_in_list(ValueId list, const Passing& passing) {
    const Placement placement = place_unnamed(passing);
    if (placement.pieces.empty()) return {};
    if (!placement.is_by_reference) return convention_.next_in_list(rewriter_, list, passing, placement);
    const VaSource pointer = convention_.next_in_list(rewriter_, list, pointer_, place_unnamed(pointer_)).front();
    // Other compilers do not always give an over-aligned copy its alignment.
    const uint32_t alignment = std::min(passing.alignment, convention_.traits.stack_alignment);
    return {{rewriter_.load(Type::Ptr, pointer.address, {pointer.alignment}), alignment, 0, passing.size}};
  }

  void expand_va_argument(ValueId value) {
    rewriter_.insert_before(value);
    const Passing passing = function_.signatures[function_[value].signature()].result;
    const ValueId list = function_.operands(value).front();
    ValueId address = passing.is_aggregate() ? function_.operands(value)[1] : ValueId();
    const VaSources sources = find_in_list(list, passing);

    uint32_t alignment = passing.alignment;
    if (!address && sources.size() == 1) {
      address = sources.front().address;
      alignment = sources.front().alignment;
    } else {
      if (!address) address = add_slot(passing);
      for (const VaSource& source : sources) {
        const uint32_t common = std::min(source.alignment, access_at(alignment, source.offset).alignment);
        copy_bytes(rewriter_.offset(address, source.offset), source.address, source.size, common);
      }
    }
    if (passing.is_aggregate()) {
      uses_memory_ = true;
      rewriter_.remove(value);
    } else if (passing.size < 4) {
      rewriter_.replace(value, rewriter_.load_integer(passing.size, passing.is_signed, address, {alignment}));
    } else {
      rewriter_.replace(value, rewriter_.load(passing.scalar, address, {alignment}));
    }
  }

  ir::Function& function_;
  ir::Rewriter rewriter_;
  const CallingConvention& convention_;
  CallExpander calls_;
  const bool is_optimizing_;
  ir::Signature source_;  ///< The function's own, as it was.
  const Passing pointer_;
  Assignment assignment_;
  ir::Signature callee_signature_;
  ValueId result_address_, save_area_, stack_arguments_;
  bool uses_memory_ = false;
};

}  // namespace

bool expand_abi(ir::Function& function, const CallingConvention& convention, bool is_optimizing) {
  return AbiExpander(function, convention, is_optimizing).run();
}

}  // namespace prism::codegen
