//     head: a; %r = call @f, %x; b      =>      head: a; jump entry(%x)
//                                               entry(%p): ... jump rest(%v)      for each `return %v`
//                                               rest(%r): b
#include "middle/passes/inline_call.h"

#include "middle/passes/cloner.h"

namespace prism::ir {
namespace {

class Expansion {
 public:
  Expansion(Function& function, ValueId call, const Summary& callee)
      : function_(function),
        callee_(callee),
        body_(*callee.body),
        call_(call),
        position_(function.position_of(call)),
        operands_(function.operands(call).begin(), function.operands(call).end()),
        named_count_(body_.signature.parameters.size()),
        rewriter_(function),
        cloner_(body_, function) {}

  void run();

 private:
  const Signature& signature() const { return function_.signatures[function_[call_].signature()]; }
  ValueId pass(size_t index);
  void mark_lifetime(Opcode marker, ValueId slot) { rewriter_.add({marker, Type::Void, 0, 0, {slot}}); }
  void append_unnamed_arguments(ValueId inner_call);
  void adapt(ValueId value, BlockId rest);

  Function& function_;
  const Summary& callee_;
  const Function& body_;
  ValueId call_;
  Position position_;
  SmallVector<ValueId, 8> operands_;
  size_t named_count_;
  Rewriter rewriter_;
  Cloner cloner_;
  SmallVector<ValueId, 8> slots_;      ///< That end with the call.
  SmallVector<ValueId, 8> unnamed_;    ///< Arguments.
  IdVector<SlotId, bool> is_started_;  ///< Of the callee's slots, by its own markers.
};

/// The callee has its own copy of an aggregate.
ValueId Expansion::pass(size_t index) {
  const Passing passing = signature().parameters[index];
  const ValueId argument = operands_[1 + signature().result.is_aggregate() + index];
  if (!passing.is_aggregate()) return argument;
  const uint32_t wanted = index < named_count_ ? body_.signature.parameters[index].alignment : 1;
  const ValueId copy = slots_.emplace_back(rewriter_.add_slot(passing.size, std::max(passing.alignment, wanted)));
  mark_lifetime(Opcode::LifetimeStart, copy);
  rewriter_.bulk(Opcode::MemoryCopy, copy, argument, rewriter_.word(static_cast<int64_t>(passing.size)),
                 {passing.alignment});
  return copy;
}

void Expansion::append_unnamed_arguments(ValueId inner_call) {
  const Instruction instruction = function_[inner_call];
  Signature longer = function_.signatures[instruction.signature()];
  const auto& parameters = signature().parameters;
  longer.parameters.insert(longer.parameters.end(), parameters.begin() + static_cast<ptrdiff_t>(named_count_),
                           parameters.end());
  SmallVector<ValueId, 8> operands(function_.operands(inner_call).begin(), function_.operands(inner_call).end());
  operands.insert(operands.end(), unnamed_.begin(), unnamed_.end());
  const uint8_t flags = (instruction.flags & ~flag::AppendsVaPack) | (function_[call_].flags & flag::AppendsVaPack);
  rewriter_.insert_before(inner_call);
  rewriter_.replace(inner_call, rewriter_.call(std::move(longer), as_span(operands), flags));
}

/// Changes the copy of an instruction that speaks of the function around it.
void Expansion::adapt(ValueId value, BlockId rest) {
  const Instruction& original = body_[value];
  if (original.is(Opcode::LifetimeStart)) {
    is_started_[body_[original.operands[0]].slot()] = true;
  } else if (original.is(Opcode::Call) && original.has(flag::AppendsVaPack)) {
    append_unnamed_arguments(cloner_.copy_of(value));
  } else if (original.is(Opcode::VaPackLength)) {
    const ValueId copy = cloner_.copy_of(value);
    rewriter_.insert_before(copy);
    ValueId count = function_.constant(Type::I32, static_cast<int64_t>(unnamed_.size()));
    if (function_[call_].has(flag::AppendsVaPack))
      count = rewriter_.binary(Opcode::Add, rewriter_.add(original), count);
    rewriter_.replace(copy, count);
  } else if (original.is(Opcode::Return)) {
    const ValueId copy = cloner_.copy_of(value);
    const ValueList results(function_.operands(copy).begin(), function_.operands(copy).end());
    rewriter_.append_to(function_.block_of(copy));
    rewriter_.position = function_.position_of(copy);
    rewriter_.remove(copy);
    rewriter_.jump(rest, results);
  }
}

void Expansion::run() {
  const BlockId head = function_.block_of(call_), rest = rewriter_.split_before(function_.next(call_));
  rewriter_.insert_before(call_);
  ValueList arguments;
  if (signature().result.is_aggregate()) arguments.push_back(operands_[1]);
  for (size_t index = 0; index < signature().parameters.size(); ++index) {
    const ValueId argument = pass(index);
    index < named_count_ ? arguments.push_back(argument) : unnamed_.push_back(argument);
  }

  cloner_.inline_at(position_);
  const BlockId entry = cloner_.clone(callee_.blocks, head);
  cloner_.clone_homes();
  is_started_.resize(body_.slots.size());
  for (BlockId block : callee_.blocks) {
    for (ValueId value : body_.instructions(block)) adapt(value, rest);
  }
  for (size_t index = 0; index < arguments.size(); ++index)
    rewriter_.replace(function_[entry].parameters[index], arguments[index]);
  function_[entry].parameters.clear();

  rewriter_.position = position_;
  const Type type = function_.type_of(call_);
  type == Type::Void ? rewriter_.remove(call_) : rewriter_.replace(call_, rewriter_.add_parameter(rest, type));
  rewriter_.append_to(head);
  for (SlotId slot : body_.slots.ids()) {
    if (!cloner_.slots()[slot]) continue;
    slots_.push_back(function_.slot_address(cloner_.slots()[slot]));
    if (!is_started_[slot]) mark_lifetime(Opcode::LifetimeStart, slots_.back());
  }
  const ValueId stack = callee_.allocates_stack ? rewriter_.add({Opcode::StackSave, Type::Ptr}) : ValueId();
  rewriter_.jump(entry);
  rewriter_.insert_at_start(rest);
  for (ValueId slot : slots_) mark_lifetime(Opcode::LifetimeEnd, slot);
  if (stack) rewriter_.add({Opcode::StackRestore, Type::Void, 0, 0, {stack}});
}

}  // namespace

void inline_call(Function& function, ValueId call, const Summary& callee) { Expansion(function, call, callee).run(); }

}  // namespace prism::ir
