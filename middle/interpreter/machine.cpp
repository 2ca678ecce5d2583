// Starts and ends the program, runs its frames, and reports what stopped it.
#include "middle/interpreter/machine.h"

#include <unistd.h>

#include <algorithm>

#include "middle/interpreter/quick_steps.h"

namespace prism::interpreter {

using ir::Type;

Outcome interpret(std::span<const Unit> units, const Options& options) { return Machine(units, options).run_program(); }

Machine::Machine(std::span<const Unit> units, const Options& options)
    : options_(options),
      target_(units.front().module->target),
      memory_(target_, !std::ranges::all_of(units, &Unit::is_as_written)),
      library_(memory_, target_, options),
      program_(units, memory_, library_, options),
      cells_(most_cells),
      frames_{{.cells_end = cells_.data()}},
      budget_(options.instruction_limit) {}

Outcome Machine::run_program() {
  Outcome outcome;
  try {
    start();
  } catch (const Exit& exit) {
    outcome.status = exit.status & 0xff;
  } catch (const Fault& fault) {
    outcome.status = fault.status;
    outcome.fault = report(fault);
  }
  std::fflush(options_.output);
  outcome.instructions = options_.instruction_limit - budget_;
  return outcome;
}

/// An array of strings that ends with a null pointer.
Pointer Machine::make_strings(std::span<const std::string> strings) {
  const unsigned word = target_.pointer_size;
  const Pointer array = memory_.add_static((strings.size() + 1) * word, word, {"", {}, "an argument of 'main'"});
  for (size_t index = 0; index < strings.size(); ++index) {
    memory_.store_pointer(array + index * word, library_.make_string(strings[index]));
  }
  return array;
}

void Machine::start() {
  program_.link();
  const Pointer main = program_.address_of("main");
  Callee* const callee = program_.callee_at(main.bits);
  if (!callee || !callee->function) fail("the program does not define the function 'main'");
  const ir::Function& function = *callee->function;
  std::vector<std::string> environment;
  if (function.signature.parameters.size() > 2) {
    for (char** entry = environ; *entry; ++entry) environment.emplace_back(*entry);
  }
  const std::initializer_list<Argument> arguments = {{options_.arguments.size(), Type::I32},
                                                     {make_strings(options_.arguments), Type::Ptr},
                                                     {make_strings(environment), Type::Ptr}};
  destructors_ = program_.destructors();
  for (Pointer constructor : program_.constructors()) call_back(constructor, arguments);
  const Value status = call_back(main, arguments, Type::I32);
  exit(function.signature.result.scalar == Type::I32 ? static_cast<int>(status.bits) : 0);
}

void Machine::exit(int status) {
  // Each is taken off its list before it runs, since it may call `exit` again.
  while (!library_.exit_handlers.empty() || !destructors_.empty()) {
    std::vector<Pointer>& list = library_.exit_handlers.empty() ? destructors_ : library_.exit_handlers;
    const Pointer handler = list.back();
    list.pop_back();
    call_back(handler, {});
  }
  stop(status);
}

/// Until the frame on top is the library's.
void Machine::run_frames() {
  while (const Routine* routine = frames_.back().routine) {
    Frame& frame = frames_.back();
    frame.step = run_quick_steps(*routine, frame.step, frame.cells, memory_.objects(), budget_);
    switch (frame.step->kind) {
      case StepKind::Call: call(*frame.step); break;
      case StepKind::Return: leave(*frame.step); break;
      case StepKind::Count: fail("the program has not ended after ", options_.instruction_limit, " instructions");
      default: execute(frame.step->instruction);
    }
  }
}

Value Machine::call_back(Pointer function, std::initializer_list<Argument> arguments, Type result) {
  constexpr unsigned deepest_nesting = 4096;
  const unsigned nesting = ++nesting_;
  if (nesting > deepest_nesting)
    fail("stack overflow: calls through the library are nested ", deepest_nesting,
         " deep; the recursion may be endless");
  const size_t depth = frames_.size();
  Arguments copies(arguments);
  dispatch(function, copies, std::nullopt);
  while (frames_.size() > depth) {
    try {
      run_frames();
    } catch (const LongJump&) {
      if (frames_.size() <= depth) throw;
      nesting_ = nesting;
    }
  }
  --nesting_;
  return reinterpret(returned_, returned_type_, result, target_);
}

Value Machine::read(const Frame& frame, ir::ValueId value) {
  const Cell* cell = frame.cells + frame.routine->cell_of[value];
  const Type type = frame.routine->function->type_of(value);
  Value result = *cell;
  if (is_wide(type)) {
    result.bits |= Uint128{cell[1].bits} << 64;
    result.undefined |= Uint128{cell[1].undefined} << 64;
  }
  if (is_suspended_fault(result.source) ? result.undefined == 0 : type != Type::Ptr) result.source = 0;
  return result;
}

void Machine::write(ir::ValueId value, const Value& result) {
  const Frame& frame = frames_.back();
  const Type type = function().type_of(value);
  const Value own = result.masked(mask_of_bytes(size_of(type, target_.pointer_size)));
  Cell* cell = frame.cells + frame.routine->cell_of[value];
  *cell = own.cell();
  if (is_wide(type)) cell[1] = Value(own.bits >> 64, own.undefined >> 64).cell();
}

Site Machine::site() const {
  const auto frame = std::find_if(frames_.rbegin(), frames_.rend(), [](const Frame& each) { return each.routine; });
  if (frame == frames_.rend()) return {};
  return {frame->routine->unit->sources, frame->routine->function->position_of(frame->step->instruction).location};
}

Backtrace Machine::backtrace() {
  Backtrace trace;
  for (size_t index = frames_.size() - 1; index > 0; --index) {
    if (trace.entries.size() == Backtrace::inner_count && index > Backtrace::outer_count) {
      trace.left_out = index - Backtrace::outer_count;
      index = Backtrace::outer_count;
    }
    const Frame& frame = frames_[index];
    trace.entries.push_back({frame.routine, frame.routine ? frame.step->instruction : ir::ValueId(),
                             program_.callee_at(frame.address)->name});
  }
  return trace;
}

Value Machine::suspend(Fault fault, Type type) {
  const uint32_t number = suspended_at_.try_emplace(frames_.back().step, suspended_.size()).first->second;
  if (number == suspended_.size()) suspended_.emplace_back();
  suspended_[number] = {std::move(fault), backtrace()};
  return {0, mask_of_bytes(size_of(type, target_.pointer_size)), Source{number + 1} << 32};
}

std::string Machine::report(const Fault& fault) {
  if (!is_suspended_fault(fault.source)) return describe(fault, backtrace());
  SuspendedFault cause = suspended_[(fault.source >> 32) - 1];
  cause.fault.notes.push_back({backtrace().site(), concat(fault.use, " its result")});
  return describe(cause.fault, cause.backtrace);
}

}  // namespace prism::interpreter
