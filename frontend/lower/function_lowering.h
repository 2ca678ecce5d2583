// Lowers one function body to IR.
//
// When optimizing, a variable of a simple type whose address is never taken goes straight to SSA form; every other
// variable has a slot. Conditions become branches, never 0 or 1 that is tested again. Chains that lean to the left
// (`a + b + c`, `a && b && c`, commas) or to the right (`else if`, `?:`) are walked in loops.
#pragma once

#include <optional>
#include <vector>

#include "frontend/lower/job.h"
#include "frontend/lower/places.h"
#include "frontend/lower/scalars.h"
#include "frontend/lower/variable_keeper.h"
#include "middle/ir/ssa_builder.h"

namespace prism::frontend {

class FunctionLowering {
 public:
  FunctionLowering(const LoweringJob& job, ir::Function& function);
  void lower();

 private:
  // function_lowering.cpp: the entry, the exit and variables.

  struct Storage {
    ValueId address;
    uint32_t alignment = 1;
    ir::SsaVariableId variable;
    ValueId stack_before;  ///< Of a variable-length array.
    ValueId watch;         ///< Under -fexceptions, the slot that holds its address while its cleanup is due.
    bool is_watched = false;
  };

  void receive_parameters();
  void receive_parameter(const Local& parameter, ValueId incoming);
  void leave_function(Value result);
  void finish_computed_gotos();
  bool is_in_ssa_form(const Local& local) const;
  ir::VariableId debug_variable(const Local& local) const {
    return job_.variables.empty() ? ir::VariableId() : job_.variables[local.index];
  }
  Place place_of(const Local& local);
  void give_home(const Local& local, ValueId address, uint32_t alignment);
  void lower_declaration(const DeclarationStatement& declaration);
  void initialize(const Place& object, const Initializer& initializer, ValueId size);
  void initialize_from(const Place& place, const Expr* value, uint64_t size);
  Value load(const Place& place);
  void store(const Place& place, Value value);
  void at(SourceLocation location) { emitter_.position.location = location; }

  // statements.cpp

  /// What is put back when a block ends.
  struct OpenBlock {
    ir::ScopeId outer_scope;
    size_t first_living, first_kept;
    bool outer_marks_lifetimes;
  };

  void lower_statements(const Statement* first);
  void lower_statement(const Statement& statement);
  void keep_variables();
  void mark_statement(SourceLocation location);
  OpenBlock open_block(const BlockStatement& block);
  void close_block(const BlockStatement& block, const OpenBlock& open);
  void fulfil(const Obligation* from, const Obligation* to, bool is_returning = false);
  void lower_if(const IfStatement& first);
  void lower_loop(const LoopStatement& loop);
  void lower_switch(const SwitchStatement& statement);
  void dispatch(const SwitchStatement& statement, ValueId value, Target& otherwise);
  void dispatch_by_comparisons(const SwitchStatement& statement, ValueId value, Target& otherwise);
  void lower_return(const JumpStatement& statement);
  Target& target_of(const Label* label) { return labels_[label->index]; }

  // unwinding.cpp

  void begin_landing();
  void watch(const Local& local, bool is_due);
  void finish_landing();

  // assembly.cpp

  void lower_asm(const AsmStatement& statement);
  /// Empty unless it is a register variable with a named register.
  std::string_view register_name_of(const Expr* expression) const;
  ValueId read_register(std::string_view name, const Type* type);
  void write_register(std::string_view name, const Type* type, ValueId value);
  ValueId add_assembly(ir::InlineAssembly assembly, std::span<const ValueId> values);
  ValueId register_bits(Value value, const Type* type);
  ValueId asm_input(const AsmOperand& input);
  void leave_asm_goto(const AsmStatement& statement, std::span<const Place> places, std::span<const ValueId> results);
  void store_asm_outputs(std::span<const Place> places, std::span<const ValueId> results);

  // expressions.cpp

  Value value_of(const Expr* expression) { return rounded(unrounded_value_of(expression), expression->type); }
  /// On a target with excess precision, a float or a double that was computed is an f80 until it is rounded.
  Value unrounded_value_of(const Expr* expression);
  Value rounded(Value value, const Type* type) {
    return job_.target.has_excess_precision && type->is_floating() ? in_format(value.first, ir_type(type)) : value;
  }
  ValueId in_format(ValueId number, ir::Type type) {
    return function_.type_of(number) == type ? number : emitter_.convert(ir::Opcode::FloatConvert, type, number);
  }
  ValueId scalar(const Expr* expression) { return value_of(expression).first; }
  Value value_of_leaf(const Expr* expression);
  Value apply(const Expr* expression, Value left);
  void discard(const Expr* expression);
  const Expr* discard_before_last(const Expr* comma);
  Place place_of(const Expr* expression);
  Place place_behind(const Expr* dereference);
  ValueId address_of_global(uint32_t reference);
  ValueId truth_of(Value value);
  void branch_on(const Expr* condition, Target& if_true, Target& if_false,
                 ir::Likelihood likelihood = ir::Likelihood::Unknown);
  Value lower_logical(const Expr* expression);
  Value lower_conditional(const Expr* expression);
  Value lower_statement_expression(const Expr* expression);
  Value lower_assignment(const Expr* assignment, bool is_used);
  Value lower_modification(const Expr* modification, bool is_used);
  /// The new value of `left op= right`.
  Value modified(const Expr* modification, Value old, Value operand);
  Value as_stored(const Place& place, Value value);

  // compound_values.cpp: operators and conversions on any type, with those on complex numbers.

  Value convert(Value value, const Type* from, const Type* to);
  Value binary(const Expr* operation, Value left, Value right);
  Value unary(const Expr* operation, Value operand);
  Value complex_binary(const Expr* operation, Value left, Value right);
  Value complex_product(const Type* type, Value left, Value right);
  Value complex_quotient(const Type* type, Value left, Value right);
  Value call_complex_helper(Operator op, const Type* type, Value left, Value right);

  // vectors.cpp

  /// Where a value lies that is no lvalue: at its address, or else in a new slot.
  Place in_memory(Value value, const Type* type);
  Value reinterpret(Value value, const Type* from, const Type* to);
  Value vector_unary(const Expr* operation, Value operand);
  Value vector_binary(const Expr* operation, Value left, Value right);
  ValueId whole_vector_binary(Operator op, const Type* element, ValueId left, ValueId right);
  ValueId lane(Value vector, const Type* type, uint64_t index);
  void set_lane(Value& vector, const Type* type, uint64_t index, ValueId value);
  template <class Compute>
  Value make_vector(const Type* type, Compute compute_lane) {
    Value result = type->is_simple() ? function_.undefined(ir::Type::V128) : temporary(emitter_, type).address;
    for (uint64_t index = 0; index < type->length; ++index) set_lane(result, type, index, compute_lane(index));
    return result;
  }
  Value splat(const Type* type, ValueId value);
  Value lower_shuffle(const Expr* call);

  // calls.cpp

  /// An aggregate result goes to `destination`, if there is one.
  Value lower_call(const Expr* call, ValueId destination = {});
  ValueId as_argument(Value value, const Type* type);
  ValueId helper_address(std::string_view name);
  Value lower_builtin(const Expr* call);
  Value lower_intrinsic(const Expr* call);
  Value lower_va_argument(const Expr* call);
  Value lower_bulk_operation(const Expr* call);
  Value lower_overflow(const Expr* call);
  Value lower_number_builtin(const Expr* call);

  // atomics.cpp

  Value lower_atomic_builtin(const Expr* call);
  Value load_atomically(const Place& place);
  void store_atomically(const Place& place, Value value);
  Value modify_atomically(const Expr* modification, const Place& place, Value operand);
  Value modify_in_loop(const Expr* modification, const Place& place, Value operand);
  ValueId to_bits(Value value, const Type* type);
  Value from_bits(ValueId bits, const Type* type);
  ValueId call_libatomic(std::string_view name, const Place& object, std::initializer_list<ValueId> buffers);

  const LoweringJob& job_;
  const FunctionBody& body_;
  ir::Function& function_;
  Emitter emitter_;
  std::optional<ir::SsaBuilder> ssa_;
  std::optional<VariableKeeper> keeper_;
  PassingTable passings_;

  std::vector<Storage> storage_;  ///< For each local.
  std::vector<Target> labels_;
  Target exit_, computed_goto_;
  Target landing_;
  ValueId exception_;
  ValueId result_address_;
  SmallVector<const Expr*, 16> chain_;
  /// The slots whose lifetimes the open blocks have started.
  SmallVector<ValueId, 8> living_slots_;
  bool marks_lifetimes_ = false;
};

}  // namespace prism::frontend
