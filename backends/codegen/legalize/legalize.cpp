// The legalizer's walk. Operations that need new blocks are expanded first. Then the blocks are visited in reverse
// postorder, so each value is legalized before its users are. An instruction that is not legal is replaced with simpler
// ones, and the walk goes on at the first of those. So `ctz` on i128 may become two on i64, each of which becomes a
// `popcount`, each of which becomes shifts and masks, and no step knows of the others.
#include "backends/codegen/legalize/legalize.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "backends/codegen/legalize/context.h"
#include "middle/analysis/control_flow.h"
#include "support/check.h"

namespace prism::codegen {
namespace legalizer {
namespace {

using enum Opcode;
using ir::BlockId;

bool is_comparison(Opcode opcode) { return opcode == Compare || opcode == FloatCompare; }
bool is_atomic_access(Opcode opcode) { return opcode >= AtomicLoad && opcode <= AtomicCompareExchange; }

class Legalizer {
 public:
  explicit Legalizer(Context& context)
      : context_(context), function_(context.function()), legality_(context.legality) {}

  void run() {
    allocate_huge_slots(context_);
    align_slots(context_);
    erase_pointers();
    if (needs_new_blocks_) expand_control_flow();

    if (function_[function_.entry()].edges.empty() && function_.entry() == function_.last_block()) {
      visit(function_.entry());
    } else {
      const ir::ControlFlow flow(function_);
      for (BlockId block : function_.blocks()) {
        if (!flow.is_reachable(block)) context_.remove_block(block);
      }
      for (BlockId block : flow.reverse_postorder()) visit(block);
    }

    turn_selects_into_branches(context_, selects_);
    if (has_parts_ && function_.records().count != 0) split_debug_records(context_);
    for (ir::Home& home : function_.homes) home.address = function_.resolve(home.address);
  }

 private:
  /// Deals with the values that were made since the last call.
  void erase_pointers() {
    for (; erased_ < function_.value_count(); ++erased_) {
      Instruction& instruction = function_[ValueId(erased_)];
      if (instruction.type == Type::Ptr) instruction.type = context_.word_type;
      if (instruction.is(PointerAdd)) instruction.opcode = Add;
      needs_new_blocks_ |= instruction.is(Switch) || instruction.is(MemoryCopy) || instruction.is(StackAllocate) ||
                           is_atomic_access(instruction.opcode);
    }
  }

  /// Goes backwards, so that each split moves only the instructions up to the one before it.
  void expand_control_flow() {
    for (BlockId block : function_.blocks()) {
      for (ValueId value : function_.reversed(block)) {
        const Opcode opcode = function_[value].opcode;
        if (opcode == Switch) expand_switch(context_, value);
        if (opcode == MemoryCopy) expand_argument_copy(context_, value);
        if (opcode == StackAllocate) align_stack_allocation(context_, value);
        if (is_atomic_access(opcode)) expand_atomic(context_, value);
      }
    }
    erase_pointers();
  }

  void visit(BlockId block) {
    split_parameters(block);
    for (ValueId value = function_[block].first; value;) {
      context_.resolve_operands(value);
      const ValueId previous = function_.previous(value);
      if (is_final(value)) {
        value = function_.next(value);
      } else {
        erase_pointers();
        value = previous ? function_.next(previous) : function_[block].first;
      }
    }
    for (ir::Edge& edge : function_[block].edges) {
      if (has_registers(edge.arguments)) continue;
      for (ValueId argument : std::exchange(edge.arguments, {})) append_parts(argument, edge.arguments);
    }
    if (function_[function_.terminator(block)].is(Branch)) branch_on_selection(block);
  }

  // Values that no register can hold.

  bool has_registers(const ir::ValueList& values) const {
    return std::all_of(values.begin(), values.end(),
                       [&](ValueId value) { return legality_.has_registers(function_.type_of(value)); });
  }

  void split_parameters(BlockId block) {
    if (has_registers(function_[block].parameters)) return;
    context_.insert_at_start(block);
    for (ValueId parameter : std::exchange(function_[block].parameters, {})) {
      if (legality_.has_registers(function_.type_of(parameter))) {
        function_[block].parameters.push_back(parameter);
      } else {
        context_.position = function_.position_of(parameter);
        context_.replace(parameter, add_parameters(block, function_.type_of(parameter)));
      }
    }
  }

  ValueId add_parameters(BlockId block, Type type) {
    if (legality_.has_registers(type)) return context_.add_parameter(block, type);
    if (context_.is_soft(type)) return context_.from_bits(type, add_parameters(block, context_.bits_type(type)));
    const ValueId low = add_parameters(block, context_.half_type(type));
    return context_.join_halves(type, low, add_parameters(block, context_.half_type(type)));
  }

  void append_parts(ValueId value, ir::ValueList& parts) {
    const Type type = function_.type_of(value);
    if (legality_.has_registers(type)) {
      parts.push_back(value);
    } else if (context_.is_soft(type)) {
      append_parts(context_.bits(value), parts);
    } else {
      append_parts(context_.half(LowHalf, value), parts);
      append_parts(context_.half(HighHalf, value), parts);
    }
  }

  ValueId split_select(const Instruction& select) {
    const auto [condition, if_true, if_false] = select.operands;
    const auto choose = [&, condition = condition](ValueId one, ValueId other) {
      return one == other ? one : context_.select(condition, one, other);
    };
    if (context_.is_soft(select.type)) {
      return context_.from_bits(select.type, choose(context_.bits(if_true), context_.bits(if_false)));
    }
    const Halves one = context_.halves(if_true), other = context_.halves(if_false);
    const ValueId low = choose(one.low, other.low);
    return context_.join_halves(select.type, low, choose(one.high, other.high));
  }

  // One instruction.

  /// Returns false if it replaced the instruction, or put others before it.
  bool is_final(ValueId value) {
    Instruction& instruction = function_[value];
    put_constant_right(instruction);
    Action action = action_for(instruction);
    if (action == Action::Custom) {
      context_.insert_before(value);
      const ValueId result = legality_.custom(context_, value);
      if (result && result != value) return replace(value, result);
      action = result ? Action::Legal : Action::Expand;
    }
    const Opcode opcode = function_[value].opcode;
    if (opcode == Assembly && simplify_assembly_operand(context_, value)) return replace(value, {});
    if (opcode == Branch || (opcode == Select && legality_.has_registers(function_.type_of(value)))) {
      if (!has_direct_condition(value)) return false;
      if (action != Action::Legal) selects_.push_back(value);
      return true;
    }
    if (action == Action::Legal) return true;
    context_.insert_before(value);
    return replace(value, expand(function_[value], action));
  }

  bool replace(ValueId value, ValueId replacement) {
    if (replacement && function_.type_of(value) != Type::Void) {
      context_.replace(value, replacement);
    } else {
      context_.remove(value);
    }
    return false;
  }

  void put_constant_right(Instruction& instruction) const {
    const bool compares = is_comparison(instruction.opcode);
    if (!compares && !has_trait(instruction.opcode, ir::trait::Commutes)) return;
    if (!function_.is_constant(instruction.operands[0]) || function_.is_constant(instruction.operands[1])) return;
    if (compares) {
      if (!legality_.is_legal(swapped(instruction.predicate()))) return;
      instruction.detail = static_cast<uint8_t>(swapped(instruction.predicate()));
    }
    std::swap(instruction.operands[0], instruction.operands[1]);
  }

  Action action_for(const Instruction& instruction) const {
    const Opcode opcode = instruction.opcode;
    const auto operand_type = [&](unsigned index) { return function_.type_of(instruction.operands[index]); };
    if (is_float_conversion(opcode)) {
      return operand_type(0) == instruction.type ? Action::Expand
                                                 : legality_.conversion(opcode, operand_type(0), instruction.type);
    }
    if (is_vector(opcode)) return legality_.action(opcode, Type::V128);
    switch (opcode) {
      case Compare:
      case Truncate:
      case LowHalf:
      case HighHalf: return legality_.action(opcode, operand_type(0));
      case FloatCompare: {
        const Action action = legality_.action(opcode, operand_type(0));
        return action == Action::Legal && !legality_.is_legal(instruction.predicate()) ? Action::Expand : action;
      }
      case Bitcast: {
        const Type from = operand_type(0), to = instruction.type;
        const Action action = legality_.action(opcode, is_float(to) ? to : from);
        return action == Action::Legal && !legality_.has_registers(is_float(to) ? from : to) ? Action::Expand : action;
      }
      case Load: return access_action(instruction, instruction.type);
      case Store: return access_action(instruction, operand_type(1));
      case LoadSigned16:
      case LoadUnsigned16:
      case Store16:
        return legality_.halfwords_need_alignment && instruction.alignment() < 2 ? Action::Expand : Action::Legal;
      case Keep: return legality_.has_registers(operand_type(0)) ? Action::Legal : Action::Expand;
      case AtomicStore: return legality_.action(opcode, operand_type(1));
      default: return legality_.action(opcode, instruction.type);
    }
  }

  Action access_action(const Instruction& access, Type type) const {
    const bool is_aligned = access.alignment() >= std::min(legality_.required_alignment(type), context_.size_of(type));
    return is_aligned ? legality_.action(access.opcode, type) : Action::Expand;
  }

  /// Gives none where nothing takes the instruction's place.
  ValueId expand(Instruction instruction, Action action) {
    const Opcode opcode = instruction.opcode;
    if (opcode == PointerToInteger || opcode == IntegerToPointer) return instruction.operands[0];
    if (opcode == LifetimeStart || opcode == LifetimeEnd) return {};
    if (opcode == Keep) {
      ir::ValueList parts;
      append_parts(instruction.operands[0], parts);
      for (ValueId part : parts) context_.add({Keep, Type::Void, 0, 0, {part}});
      return {};
    }
    if (opcode >= MemoryCopy && opcode <= MemorySet) {
      expand_bulk_operation(context_, instruction);
      return {};
    }
    if (is_load(opcode) || is_store(opcode)) return split_access(context_, instruction);
    if (is_vector(opcode)) return expand_vector_operation(context_, instruction);
    if (is_float_conversion(opcode)) return expand_conversion(context_, instruction, action);
    if (opcode == Select) return split_select(instruction);
    if ((opcode == JoinHalves && context_.is_split(instruction.type)) ||
        (opcode == Bitcast && context_.is_soft(instruction.type))) {
      has_parts_ = true;
      return {};
    }
    if (opcode >= Bitcast && opcode <= JoinHalves) return expand_reinterpretation(context_, instruction);

    const Type operand = function_.type_of(instruction.operands[0]);
    if (opcode == FloatCompare && legality_.is_legal(opcode, operand))
      return expand_float_predicate(context_, instruction);
    if (is_float(operand)) return expand_float_operation(context_, instruction);
    if (context_.is_split(operand) || context_.is_split(instruction.type))
      return split_integer_operation(context_, instruction);
    if (action == Action::Widen) return widen_integer_operation(context_, instruction);
    if (action == Action::Helper) return call_integer_helper(context_, instruction);
    return expand_integer_operation(context_, instruction);
  }

  // Conditions.

  /// Makes the condition of a Branch or a Select a comparison, and looks through those that only test another.
  bool has_direct_condition(ValueId user) {
    const ValueId condition = function_[user].operands[0];
    if (!is_comparison(function_[condition].opcode)) {
      context_.insert_before(user);
      const ValueId test = context_.test(Predicate::NotEqual, condition, 0);
      function_[user].operands[0] = test;
      return false;
    }
    for (ValueId tested;
         (tested = tested_for_zero(function_[user].operands[0])) && is_comparison(function_[tested].opcode);) {
      replace_condition(user, tested);
    }
    return true;
  }

  /// Gives `x` for `cmp eq x, 0` and `cmp ne x, 0`.
  ValueId tested_for_zero(ValueId condition) const {
    const Instruction& test = function_[condition];
    const bool is_equality = test.is(Compare) && test.predicate() <= Predicate::NotEqual;
    return is_equality && context_.is_constant(test.operands[1], 0) ? test.operands[0] : ValueId();
  }

  /// `tested` is what the user's condition tests for zero.
  void replace_condition(ValueId user, ValueId tested) {
    Instruction& instruction = function_[user];
    if (function_[std::exchange(instruction.operands[0], tested)].predicate() == Predicate::NotEqual) return;
    if (instruction.is(Select)) {
      std::swap(instruction.operands[1], instruction.operands[2]);
      return;
    }
    auto& edges = function_[function_.block_of(user)].edges;
    std::swap(edges[0], edges[1]);
    if (instruction.likelihood() == ir::Likelihood::Unknown) return;
    const bool was_likely = instruction.likelihood() == ir::Likelihood::Likely;
    instruction.detail = static_cast<uint8_t>(was_likely ? ir::Likelihood::Unlikely : ir::Likelihood::Likely);
  }

  /// A comparison of two halves selects between two comparisons. A branch on it does better to branch twice.
  void branch_on_selection(BlockId block) {
    const ValueId branch = function_.terminator(block), tested = tested_for_zero(function_[branch].operands[0]);
    if (!tested || !function_[tested].is(Select) || !legality_.is_legal(Select, Type::I32)) return;
    const auto [choice, if_true, if_false] = function_[tested].operands;
    if (!is_comparison(function_[if_true].opcode) || !is_comparison(function_[if_false].opcode)) return;
    if (function_.block_of(if_true) != block || function_.block_of(if_false) != block) return;

    replace_condition(branch, tested);
    const auto edges = function_[block].edges;
    const ir::Likelihood likelihood = function_[branch].likelihood();
    context_.position = function_.position_of(branch);
    const auto add_arm = [&](ValueId condition) {
      const BlockId arm = context_.add_block(block);
      context_.append_to(arm);
      context_.branch(condition, edges[0], edges[1], likelihood);
      return ir::Edge{arm, {}};
    };
    const ir::Edge false_arm = add_arm(if_false), true_arm = add_arm(if_true);
    context_.remove(branch);
    context_.append_to(block);
    context_.branch(choice, true_arm, false_arm);
  }

  Context& context_;
  ir::Function& function_;
  const Legality& legality_;
  uint32_t erased_ = 0;  ///< The values before this one have no pointer type.
  bool needs_new_blocks_ = false;
  bool has_parts_ = false;
  std::vector<ValueId> selects_;  ///< Those that are to become branches.
};

}  // namespace
}  // namespace legalizer

void legalize(ir::Function& function, const Legality& legality, const CallingConvention& convention,
              const Helpers& helpers, bool optimizes_size) {
  legalizer::Context context(function, legality, convention, helpers);
  context.optimizes_size = optimizes_size;
  legalizer::Legalizer(context).run();
}

}  // namespace prism::codegen
