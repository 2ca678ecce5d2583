#include "middle/ir/verifier.h"

#include <algorithm>
#include <utility>

#include "middle/analysis/analyses.h"
#include "middle/ir/text_printer.h"
#include "middle/ir/vector.h"
#include "support/check.h"
#include "support/intrinsics.h"
#include "support/text.h"

namespace prism::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Function& function) : function_(function), places_(function.value_count(), 0) {}

  /// Throws the first Fault.
  void run();

 private:
  void require(bool condition, const char* message) const {
    if (!condition) throw Fault{message, block_, value_};
  }
  bool matches(Type one, Type other) const { return normal(one) == normal(other); }
  Type normal(Type type) const {
    return type == Type::Ptr && function_.signature.is_lowered ? function_.word_type() : type;
  }
  Type operand_type(unsigned index) const { return normal(function_.type_of(function_.operands(value_)[index])); }
  void require_types(Type result, std::initializer_list<Type> operands) const;
  void require_operands(std::span<const Type> types) const;

  void check_type(Type type) const {
    require(type != Type::V128 || function_.target().has_vector_registers, "the target has no vector registers");
  }
  void check_lists();
  void check_entry();
  void check_use(ValueId operand, const Dominators* dominators) const;
  void check_edges() const;
  void check_switch() const;
  void check_labels(const ControlFlow& flow);
  void check_arithmetic(const Instruction& instruction) const;
  void check_conversion(const Instruction& instruction) const;
  void check_memory(const Instruction& instruction) const;
  void check_vector(const Instruction& instruction) const;
  void check_intrinsic(const Instruction& instruction) const;
  void check_call(const Instruction& instruction) const;
  void check_assembly(const Instruction& instruction) const;
  void check_assembly_jump() const;
  void check_other(const Instruction& instruction) const;
  ValueId before_results(ValueId value) const;

  const Function& function_;
  IdVector<ValueId, uint32_t> places_;  ///< Rising within a block; 0 for a value that is in no block's lists.
  BlockId block_;
  ValueId value_;
};

void Verifier::require_types(Type result, std::initializer_list<Type> operands) const {
  require(matches(function_.type_of(value_), result), "the result has the wrong type");
  require_operands({operands.begin(), operands.size()});
}

void Verifier::require_operands(std::span<const Type> types) const {
  require(function_.operands(value_).size() == types.size(), "the number of operands is wrong");
  for (unsigned index = 0; index < types.size(); ++index) {
    require(matches(operand_type(index), types[index]), "an operand has the wrong type");
  }
}

void Verifier::check_lists() {
  uint32_t place = 0;
  for (BlockId block : function_.blocks()) {
    block_ = block;
    const auto enter = [&](ValueId value) {
      value_ = value;
      require(function_.block_of(value) == block && !places_[value], "a value is not where it says");
      require(function_.resolve(value) == value, "a replaced value is still in its block");
      places_[value] = ++place;
    };
    for (ValueId parameter : function_[block].parameters) {
      enter(parameter);
      require(function_[parameter].is(Opcode::Parameter), "an instruction is among the parameters");
      require(function_.type_of(parameter) != Type::Void, "a parameter has no type");
      check_type(function_.type_of(parameter));
    }
    value_ = {};
    require(!function_[block].is_removed, "a removed block is still in the order");
    require(bool(function_[block].last), "a block is empty");
    for (ValueId value : function_.instructions(block)) {
      enter(value);
      require(!function_.is_floating(value) && !function_[value].is(Opcode::Parameter), "this is no instruction");
      require(has_trait(function_[value].opcode, trait::Terminator) == (value == function_[block].last),
              "a block must end with its only terminator");
    }
    check_edges();
  }
}

void Verifier::check_entry() {
  block_ = function_.entry();
  value_ = {};
  require(bool(block_), "the function has no block");
  const Signature& signature = function_.signature;
  const ValueList& parameters = function_[block_].parameters;
  const char* mismatch = "the entry's parameters do not fit the signature";
  if (signature.is_lowered) return require(parameters.size() == signature.parameter_registers.size(), mismatch);
  size_t index = signature.result.is_aggregate();
  require(parameters.size() == index + signature.parameters.size(), mismatch);
  require(index == 0 || function_.type_of(parameters[0]) == Type::Ptr, mismatch);
  for (const Passing& passing : signature.parameters) {
    require(function_.type_of(parameters[index++]) == passing.scalar, mismatch);
  }
}

void Verifier::check_use(ValueId operand, const Dominators* dominators) const {
  require(places_.contains(operand), "an operand is missing");
  require(function_.resolve(operand) == operand, "an operand was replaced");
  check_type(function_.type_of(operand));
  if (function_.is_floating(operand)) {
    const Instruction& floating = function_[operand];
    require(floating.type != Type::Void, "a constant has no type");
    require(!floating.is(Opcode::SlotAddress) || function_.slots.contains(floating.slot()), "there is no such slot");
    return;
  }
  require(places_[operand], "an operand was removed");
  if (!dominators) return;
  const BlockId home = function_.block_of(operand);
  const bool is_reachable = dominators->parent(home) || home == function_.entry();
  require(home == block_ ? places_[operand] < places_[value_] : is_reachable && dominators->dominates(home, block_),
          "an operand's definition does not dominate its use");
}

void Verifier::check_edges() const {
  const auto& edges = function_[block_].edges;
  const Opcode opcode = function_[value_].opcode;
  const char* count = "the number of edges is wrong";
  if (opcode == Opcode::Jump || opcode == Opcode::Branch)
    require(edges.size() == (opcode == Opcode::Jump ? 1 : 2), count);
  if (opcode == Opcode::Switch || opcode == Opcode::AssemblyJump) require(!edges.empty(), count);
  if (opcode == Opcode::Return || opcode == Opcode::Unreachable) require(edges.empty(), count);
  for (const Edge& edge : edges) {
    require(edge.target.index < function_.block_count() && !function_[edge.target].is_removed, "an edge leads nowhere");
    require(edge.target != function_.entry(), "an edge leads to the entry");
    const Block& target = function_[edge.target];
    require(bool(target.label) == (opcode == Opcode::IndirectJump), "just the indirect jump leads to labelled blocks");
    require(edge.arguments.size() == target.parameters.size(), "the number of an edge's arguments is wrong");
    for (size_t index = 0; index < edge.arguments.size(); ++index) {
      require(places_.contains(edge.arguments[index]), "an edge's argument is missing");
      require(matches(function_.type_of(edge.arguments[index]), function_.type_of(target.parameters[index])),
              "an edge's argument has the wrong type");
    }
  }
}

void Verifier::check_switch() const {
  require(is_integer(operand_type(0)), "a switch needs an integer");
  require(function_.switches.contains(function_[value_].cases()), "a switch has no cases");
  const unsigned bits = std::min(64U, function_.bits_of(operand_type(0)));
  const SwitchCase* previous = nullptr;
  for (const SwitchCase& each : function_.switches[function_[value_].cases()]) {
    require(each.low <= each.high && (!previous || previous->high < each.low), "cases are not sorted");
    require(fits_signed(each.low, bits) && fits_signed(each.high, bits), "a case does not fit its type");
    require(each.edge < function_[block_].edges.size(), "a case has no edge");
    previous = &each;
  }
}

void Verifier::check_labels(const ControlFlow& flow) {
  bool has_indirect_jump = false;
  for (BlockId block : function_.blocks()) {
    block_ = block;
    value_ = function_.terminator(block);
    if (function_[value_].is(Opcode::IndirectJump)) {
      require(!std::exchange(has_indirect_jump, true), "there are several indirect jumps");
    }
    if (!function_[block].label) continue;
    require(function_[block].parameters.empty(), "a labelled block has parameters");
    require(flow.predecessors(block).size() <= 1, "a labelled block has several predecessors");
  }
}

void Verifier::check_arithmetic(const Instruction& instruction) const {
  const Opcode opcode = instruction.opcode;
  const Type type = normal(instruction.type);
  if (opcode == Opcode::PointerAdd) return require_types(Type::Ptr, {Type::Ptr, function_.word_type()});
  require(opcode >= Opcode::FloatAdd ? is_float(type) : is_integer(type), "the result has the wrong type");
  if (operand_count(opcode) == 1) return require_types(type, {type});
  require_types(type, {type, opcode >= Opcode::ShiftLeft && opcode <= Opcode::RotateRight ? Type::I32 : type});
}

void Verifier::check_conversion(const Instruction& instruction) const {
  using enum Opcode;
  const Type from = operand_type(0), to = normal(instruction.type);
  const auto is_valid = [&] {
    switch (instruction.opcode) {
      case SignExtend8:
      case SignExtend16: return from == Type::I32 && to == Type::I32;
      case SignExtend:
      case ZeroExtend: return is_integer(from) && is_integer(to) && from < to;
      case Truncate: return is_integer(from) && is_integer(to) && from > to;
      case PointerToInteger: return matches(from, Type::Ptr) && to == function_.word_type();
      case IntegerToPointer: return from == function_.word_type() && matches(to, Type::Ptr);
      case SignedToFloat:
      case UnsignedToFloat: return is_integer(from) && is_float(to);
      case FloatToSigned:
      case FloatToUnsigned: return is_float(from) && is_integer(to);
      case FloatConvert: return is_float(from) && is_float(to) && from != to;
      case LowHalf:
      case HighHalf: return function_.size_of(from) == 2 * function_.size_of(to);
      case JoinHalves: return function_.size_of(to) == 2 * function_.size_of(from) && operand_type(1) == from;
      default:
        return ((is_float(from) && is_integer(to)) || (is_integer(from) && is_float(to))) &&
               function_.size_of(from) == function_.size_of(to);
    }
  };
  require(to != Type::Void && is_valid(), "there is no such conversion");
}

void Verifier::check_memory(const Instruction& instruction) const {
  using enum Opcode;
  using enum Type;
  const Opcode opcode = instruction.opcode;
  require(instruction.detail < 32, "the alignment is too large");
  if (opcode == Load) {
    require(instruction.type != Void, "the result has the wrong type");
    return require_types(instruction.type, {Ptr});
  }
  if (is_load(opcode)) return require_types(I32, {Ptr});
  if (is_store(opcode)) {
    require(operand_type(1) != Void, "an operand has no value");
    return require_types(Void, {Ptr, opcode == Store ? operand_type(1) : I32});
  }
  if (opcode == Prefetch) return require_types(Void, {Ptr});
  if (!is_atomic(opcode)) return require_types(Void, {Ptr, opcode == MemorySet ? I32 : Ptr, function_.word_type()});
  require(instruction.order() <= MemoryOrder::Sequential, "there is no such memory order");
  if (opcode == Fence) return require_types(Void, {});
  const Type word = function_.word_type();
  if (opcode == AtomicLoadPair) return require_types(Void, {Ptr});
  if (opcode == AtomicCompareExchangePair) return require_types(Void, {Ptr, word, word, word, word});
  require(instruction.atomic_size() <= 16, "an atomic operation is too wide");
  const Type type = integer_type(instruction.atomic_size());
  if (opcode == AtomicLoad) return require_types(type, {Ptr});
  if (opcode == AtomicCompareExchange) return require_types(type, {Ptr, type, type});
  require_types(opcode == AtomicStore ? Void : type, {Ptr, type});
}

void Verifier::check_vector(const Instruction& instruction) const {
  using enum Opcode;
  using enum Type;
  const Opcode opcode = instruction.opcode;
  const Lane lane = lane_of(instruction);
  const unsigned index = lane_index_of(instruction);
  require(has_lane(opcode) ? static_cast<unsigned>(lane) < lane_kind_count : instruction.detail == 0,
          "there is no such lane");
  if (opcode == VectorCompare) {
    require(index < predicate_count && is_float(lane_predicate_of(instruction)) == is_float(lane),
            "the predicate does not fit the operands");
  } else {
    require(index < (opcode == VectorExtract || opcode == VectorInsert ? lane_count(lane) : 1),
            "there is no such lane");
  }
  require(is_float(lane) ? !is_vector_shift(opcode) : opcode != VectorDivide, "the lanes have the wrong type");
  switch (opcode) {
    case VectorSplat: return require_types(V128, {scalar_type(lane)});
    case VectorExtract: return require_types(scalar_type(lane), {V128});
    case VectorInsert: return require_types(V128, {V128, scalar_type(lane)});
    case VectorShuffle:
      require(function_.is_constant(instruction.operands[2]) &&
                  (function_.constant_bits(instruction.operands[2]) & ~splat_bits(Lane::I8, 2 * vector_size - 1)) == 0,
              "a shuffle needs a constant mask of indices");
      return require_types(V128, {V128, V128, V128});
    default: return require_types(V128, {V128, is_vector_shift(opcode) ? I32 : V128});
  }
}

void Verifier::check_intrinsic(const Instruction& instruction) const {
  const IntrinsicTable* table = function_.target().intrinsics;
  require(table && instruction.detail < table->entries.size(), "the target has no such intrinsic");
  const Intrinsic& entry = table->entries[instruction.detail];
  require(entry.has_effects == instruction.is(Opcode::IntrinsicAction), "the opcode does not fit the intrinsic");
  const auto type = [&](unsigned index) { return intrinsic_type(entry.signature[index]); };
  require_types(type(0), {type(1), type(2), type(3)});
  for (unsigned index = 0; index < instruction.operands.size(); ++index) {
    require(entry.signature[index + 1] != immediate_letter || function_.is_constant(instruction.operands[index]),
            "an operand must be a constant");
  }
}

void Verifier::check_call(const Instruction& instruction) const {
  require(function_.signatures.contains(instruction.signature()), "the signature is missing");
  const Signature& signature = function_.signatures[instruction.signature()];
  if (signature.is_lowered) {
    require(instruction.type == Type::Void, "a lowered call has a type");
    require(function_.operands(value_).size() == 1 + signature.parameter_registers.size(),
            "the operands do not fit the registers");
    return;
  }
  const bool has_address = signature.result.is_aggregate();
  require(matches(instruction.type, has_address ? Type::Void : signature.result.scalar),
          "the result has the wrong type");
  SmallVector<Type, 8> types(1 + has_address, Type::Ptr);
  if (instruction.is(Opcode::Call)) {
    for (const Passing& passing : signature.parameters) types.push_back(passing.scalar);
  }
  require_operands(as_span(types));
}

/// Only the back end puts anything but Results between the two: the conversions of the outputs.
void Verifier::check_assembly_jump() const {
  ValueId statement = before_results(value_);
  while (function_.signature.is_lowered && statement && !function_[statement].is(Opcode::Assembly)) {
    statement = function_.previous(statement);
  }
  require(statement && function_[statement].is(Opcode::Assembly), "no assembly precedes this");
  require(function_.assemblies[function_[statement].assembly()].labels.size() + 1 ==
              function_[function_.block_of(value_)].edges.size(),
          "the assembly's labels and the edges differ in number");
}

void Verifier::check_assembly(const Instruction& instruction) const {
  require(function_.assemblies.contains(instruction.assembly()), "the assembly is missing");
  require(instruction.type == Type::Void, "the result has the wrong type");
  if (function_.signature.is_lowered) return;
  const auto& operands = function_.assemblies[instruction.assembly()].operands;
  const size_t count =
      std::count_if(operands.begin(), operands.end(), [](const auto& each) { return each.has_value(); });
  require(function_.operands(value_).size() == count, "the number of operands is wrong");
}

ValueId Verifier::before_results(ValueId value) const {
  value = function_.previous(value);
  while (value && function_[value].is(Opcode::Result)) value = function_.previous(value);
  return value;
}

void Verifier::check_other(const Instruction& instruction) const {
  using enum Opcode;
  using enum Type;
  const Signature& signature = function_.signature;
  switch (instruction.opcode) {
    case Result: {
      const Instruction& source = function_[instruction.operands[0]];
      require(instruction.type != Void, "the result has the wrong type");
      require(before_results(value_) == instruction.operands[0], "a result does not follow its source");
      if (source.is(Assembly)) {
        return require(instruction.detail < function_.assemblies[source.assembly()].operands.size(), "no such result");
      }
      if (source.is(AtomicLoadPair) || source.is(AtomicCompareExchangePair)) {
        return require(instruction.detail < 2, "no such result");
      }
      require(source.is(Call), "only calls and assembly have results");
      return require(instruction.detail < function_.signatures[source.signature()].result_registers.size(),
                     "no such result");
    }
    case Compare:
    case FloatCompare:
      require(instruction.detail < predicate_count &&
                  is_float(instruction.predicate()) == instruction.is(FloatCompare) &&
                  is_float(operand_type(0)) == instruction.is(FloatCompare) && operand_type(0) != Void &&
                  operand_type(0) != V128,
              "the predicate does not fit the operands");
      return require_types(I32, {operand_type(0), operand_type(0)});
    case Select:
      require(instruction.type != Void, "the result has the wrong type");
      return require_types(instruction.type, {I32, instruction.type, instruction.type});
    case LifetimeStart:
    case LifetimeEnd:
      require(function_[instruction.operands[0]].is(SlotAddress), "only a slot has a lifetime");
      [[fallthrough]];
    case StackRestore:
    case Resume:
    case VaStart:
    case IndirectJump: return require_types(Void, {Ptr});
    case StackGuard: return require_types(function_.word_type(), {});
    case StackAllocate: return require_types(Ptr, {function_.word_type()});
    case StackSave:
    case FrameAddress:
    case LandingPad:
    case ReturnAddress: return require_types(Ptr, {});
    case Call:
    case VaArgument: return check_call(instruction);
    case Assembly: return check_assembly(instruction);
    case Keep:
      require(operand_type(0) != Void, "an operand has no value");
      return require_types(Void, {operand_type(0)});
    case IsConstant: return require_types(I32, {operand_type(0)});
    case ObjectSize: return require_types(function_.word_type(), {Ptr});
    case VaPackLength: return require_types(I32, {});
    case Branch: return require_types(Void, {I32});
    case Switch: check_switch(); return require_types(Void, {operand_type(0)});
    case AssemblyJump: check_assembly_jump(); return require_types(Void, {});
    case Return:
      if (signature.is_lowered) {
        return require(function_.operands(value_).size() <= signature.result_registers.size(), "too many results");
      }
      if (signature.result.is_aggregate() || signature.result.scalar == Void) return require_types(Void, {});
      return require_types(Void, {signature.result.scalar});
    default: return require_types(Void, {});
  }
}

void Verifier::run() {
  check_entry();
  check_lists();
  Analyses analyses(function_);
  check_labels(analyses.flow());
  for (BlockId block : function_.blocks()) {
    block_ = block;
    const Dominators* dominators = analyses.flow().is_reachable(block) ? &analyses.dominators() : nullptr;
    for (ValueId value : function_.instructions(block)) {
      value_ = value;
      for (ValueId operand : function_.operands(value)) check_use(operand, dominators);
      const Instruction& instruction = function_[value];
      check_type(instruction.type);
      const Opcode opcode = instruction.opcode;
      if (opcode >= Opcode::Add && opcode <= Opcode::FloatSquareRoot) {
        check_arithmetic(instruction);
      } else if (opcode >= Opcode::SignExtend8 && opcode < Opcode::Load) {
        check_conversion(instruction);
      } else if (opcode >= Opcode::Load && opcode <= Opcode::Fence) {
        check_memory(instruction);
      } else if (is_vector(opcode)) {
        check_vector(instruction);
      } else if (opcode == Opcode::Intrinsic || opcode == Opcode::IntrinsicAction) {
        check_intrinsic(instruction);
      } else {
        check_other(instruction);
      }
    }
    for (const Edge& edge : function_[block].edges) {
      for (ValueId argument : edge.arguments) check_use(argument, dominators);
    }
  }
}

}  // namespace

std::optional<Fault> find_fault(const Function& function) {
  try {
    Verifier(function).run();
  } catch (Fault& fault) {
    return std::move(fault);
  }
  return std::nullopt;
}

void verify(const Function& function, std::string_view stage) {
  const std::optional<Fault> fault = find_fault(function);
  if (!fault) return;
  TextPrinter printer(function.target(), nullptr, nullptr);
  printer.print_function(function, &*fault);
  internal_error(concat("invalid IR after ", stage, ": ", fault->message, "\n", printer.take()));
}

}  // namespace prism::ir
