// Calls, returns and `longjmp`.
//
// Where the caller's signature has the shape of the callee's, cells are copied to cells. Any other call, variadic or
// through a declaration that differs from the definition, goes by a list of Arguments.
#include <algorithm>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

using ir::Type;

/// More than fit in a stack of the usual 8 MiB.
constexpr size_t most_frames = size_t{1} << 19;
/// Up to this depth a tail call keeps its caller's frame, for the backtrace.
constexpr size_t frames_before_tail_calls = 4096;
constexpr uint32_t most_tail_calls = uint32_t{1} << 26;
constexpr unsigned jump_number_size = 8;

[[noreturn]] void fail_on_depth(size_t depth) {
  fail("stack overflow: calls are nested ", depth, " deep; the recursion may be endless");
}

bool agrees(const Argument& argument, const ir::Passing& parameter) {
  return argument.is_aggregate == parameter.is_aggregate();
}

}  // namespace

Callee& Machine::callee_at(Pointer address) {
  require_defined(address, "call through");
  Callee* const callee = program_.callee_at(address.bits);
  if (callee && callee->kind != Callee::Kind::Label) return *callee;
  if (address.bits == 0) fail("null access: call through a null pointer");
  fail("call of ", Hexadecimal{address.bits}, ", where no function lies");
}

Cell* Machine::room_for(const Routine& routine) {
  Cell* const cells = frames_.back().cells_end;
  const size_t used = cells - cells_.data();
  if (frames_.size() > most_frames || used + routine.frame_cells > most_cells) fail_on_depth(frames_.size() - 1);
  return cells;
}

/// The parameters are already in their cells.
void Machine::enter(const Routine& routine, uint64_t address, size_t stack_depth) {
  Cell* const cells = frames_.back().cells_end;
  std::ranges::copy(routine.constants, cells + routine.parameter_cells);
  for (const Routine::Variable& variable : routine.variables) {
    const Pointer object = memory_.push(variable.size, variable.alignment, variable.description);
    if (variable.is_parameter) memory_.copy(object, cells[variable.cell], variable.size);
    cells[variable.cell] = object;
  }
  frames_.push_back({&routine, routine.steps.data(), cells, cells + routine.frame_cells, address, ++call_count_,
                     static_cast<uint32_t>(stack_depth)});
}

/// Makes a tail call. Returns false where the frame is to be kept.
bool Machine::replace_frame(const Routine& routine, uint64_t address, std::span<const uint32_t> arguments) {
  const Frame old = frames_.back();
  if (frames_.size() < frames_before_tail_calls || !function()[old.step->instruction].has(ir::flag::Tail)) return false;
  if (old.tail_calls == most_tail_calls) fail_on_depth(frames_.size() + most_tail_calls);
  SmallVector<Cell, 8> values;
  for (uint32_t cell : arguments) values.push_back(old.cells[cell]);
  memory_.pop_to(old.stack_depth);
  frames_.pop_back();
  std::ranges::copy(values, room_for(routine));
  enter(routine, address, old.stack_depth);
  frames_.back().tail_calls = old.tail_calls + 1;
  frames_.back().fits_call = old.fits_call && routine.shape == old.routine->shape;
  return true;
}

void Machine::call(const Step& step) {
  const Frame& caller = frames_.back();
  const Pointer address = caller.cells[step.left];
  Callee& callee = callee_at(address);
  if (callee.function && program_.routine_of(callee).shape == step.third) {
    const Routine& routine = *callee.routine;
    const std::span arguments(caller.routine->lists.data() + step.right, routine.parameter_cells);
    if (replace_frame(routine, address.bits, arguments)) return;
    Cell* cell = room_for(routine);
    for (uint32_t argument : arguments) *cell++ = caller.cells[argument];
    enter(routine, address.bits, memory_.stack_depth());
    frames_.back().fits_call = true;
    return;
  }
  Arguments arguments = arguments_of(frames_.size() - 1);
  if (function()[step.instruction].has(ir::flag::AppendsVaPack)) {
    const Arguments unnamed = unnamed_arguments_of(frames_.size() - 1);
    arguments.insert(arguments.end(), unnamed.begin(), unnamed.end());
  }
  std::optional<Pointer> result_address;
  if (function().signatures[function()[step.instruction].signature()].result.is_aggregate())
    result_address = read(function().operands(step.instruction)[1]).cell();
  dispatch(address, arguments, result_address);
}

/// Those that are written in the call which the frame is making.
Arguments Machine::arguments_of(size_t frame) const {
  const ir::Function& caller = *frames_[frame].routine->function;
  const ir::ValueId call = frames_[frame].step->instruction;
  const std::vector<ir::Passing>& parameters = caller.signatures[caller[call].signature()].parameters;
  const std::span<const ir::ValueId> operands = caller.operands(call).last(parameters.size());
  Arguments arguments;
  for (size_t index = 0; index < parameters.size(); ++index) {
    arguments.emplace_back(read(frames_[frame], operands[index]), parameters[index]);
  }
  return arguments;
}

/// What `__builtin_va_arg_pack` stands for in a function that is not inlined yet.
Arguments Machine::unnamed_arguments_of(size_t frame) const {
  Arguments unnamed;
  for (; frames_[frame - 1].routine; --frame) {
    const Arguments all = arguments_of(frame - 1);
    const size_t named = std::min(all.size(), frames_[frame].routine->function->signature.parameters.size());
    unnamed.insert(unnamed.end(), all.begin() + static_cast<ptrdiff_t>(named), all.end());
    const Frame& caller = frames_[frame - 1];
    if (!(*caller.routine->function)[caller.step->instruction].has(ir::flag::AppendsVaPack)) break;
  }
  return unnamed;
}

void Machine::dispatch(Pointer address, Arguments& arguments, std::optional<Pointer> result_address) {
  Callee& callee = callee_at(address);
  if (callee.function)
    return enter_converting(program_.routine_of(callee), address.bits, as_span(arguments), result_address);
  if (callee.kind == Callee::Kind::Library) return call_library(callee, address.bits, arguments, result_address);
  if (callee.kind == Callee::Kind::Missing)
    fail("call of '", callee.name, "', which is not defined, neither by the program nor by the interpreter's library");
  frames_.push_back({.cells_end = frames_.back().cells_end, .address = address.bits});
  const Pointer chosen = call_back(program_.address_of(*callee.unit, callee.resolver), {}, Type::Ptr).cell();
  frames_.pop_back();
  if (callee_at(chosen).kind == Callee::Kind::Indirect)
    fail("the resolver of '", callee.name, "' gives no plain function");
  dispatch(chosen, arguments, result_address);
}

void Machine::enter_converting(const Routine& routine, uint64_t address, std::span<const Argument> arguments,
                               std::optional<Pointer> result_address) {
  const ir::Signature& signature = routine.function->signature;
  const size_t stack_depth = memory_.stack_depth(), named = std::min(arguments.size(), signature.parameters.size());
  Cell* cell = room_for(routine);
  if (signature.result.is_aggregate())
    *cell++ = result_address ? *result_address : memory_.push(signature.result.size, signature.result.alignment, {});

  // Where only one side sees a struct, the other has taken it apart. In memory, the two agree again.
  const bool goes_by_memory = !std::equal(arguments.begin(), arguments.begin() + static_cast<ptrdiff_t>(named),
                                          signature.parameters.begin(), agrees);
  std::optional<ArgumentCursor> cursor;
  if (goes_by_memory || signature.is_variadic)
    cursor.emplace(ArgumentCursor::pack(memory_, target_, arguments.subspan(goes_by_memory ? 0 : named)));
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const ir::Passing& passing = signature.parameters[index];
    const Argument given = index < named ? arguments[index] : Argument({}, Type::Void);
    const Value value =
        goes_by_memory ? cursor->take({{}, passing}) : reinterpret(given.value, given.type, passing.scalar, target_);
    *cell++ = value.cell();
    if (is_wide(passing.scalar)) *cell++ = Value(value.bits >> 64, value.undefined >> 64).cell();
  }
  enter(routine, address, stack_depth);
  if (cursor) frames_.back().unnamed_arguments = cursor->position();
}

void Machine::call_library(const Callee& callee, uint64_t address, Arguments& arguments,
                           std::optional<Pointer> result_address) {
  const LibraryFunction& function = callee.library;
  const auto at = [&](size_t index) {
    return arguments.begin() + static_cast<ptrdiff_t>(std::min(index, arguments.size()));
  };
  arguments.erase(at(function.first_ignored), at(function.first_ignored + function.ignored_count));
  const size_t stack_depth = memory_.stack_depth();
  frames_.push_back({.cells_end = frames_.back().cells_end, .address = address});
  Call call{library_, *this, memory_, target_, callee.name, as_span(arguments), result_address};
  const Value result = function.run(call);
  memory_.pop_to(stack_depth);
  frames_.pop_back();
  deliver(result, std::nullopt);
}

void Machine::leave(const Step& step) {
  const Frame& frame = frames_.back();
  const ir::Passing& passing = frame.routine->function->signature.result;
  if (frame.fits_call) {
    const Frame& caller = frames_[frames_.size() - 2];
    std::copy_n(frame.cells + step.left, cell_count(passing.scalar), caller.cells + caller.step->result);
    memory_.pop_to(frame.stack_depth);
    return frames_.pop_back();
  }
  const std::span<const ir::ValueId> operands = function().operands(step.instruction);
  Value result = operands.empty() ? Value() : read(operands[0]);
  std::optional<Type> type = passing.scalar;
  if (passing.is_aggregate()) {
    // A caller that expects a number gets the struct's bytes.
    if (passing.size != 0)
      result = memory_.load_integer(frame.cells[0], std::min<uint64_t>(passing.size, sizeof(Uint128)));
    type.reset();
  }
  // A call that was made by the outermost frame, and that gives an int, is that of `main`.
  if (frames_.size() == 2 && type == Type::I32 && frame.routine->name == "main")
    require_defined(result.masked(UINT8_MAX), "exit with");
  memory_.pop_to(frame.stack_depth);
  frames_.pop_back();
  deliver(result, type);
}

void Machine::deliver(const Value& result, std::optional<Type> type) {
  const Frame& frame = frames_.back();
  if (!frame.routine) {
    returned_ = result;
    returned_type_ = type.value_or(Type::Ptr);
    return;
  }
  const ir::ValueId call = frame.step->instruction;
  const ir::Passing& expected = function().signatures[function()[call].signature()].result;
  if (!expected.is_aggregate())
    return write(call, type ? reinterpret(result, *type, expected.scalar, target_) : result);
  const uint64_t size = type ? std::min<uint64_t>(size_of(*type, target_.pointer_size), expected.size) : 0;
  if (size != 0) memory_.store_integer(read(function().operands(call)[1]).cell(), size, result);
}

void Machine::set_jump(Pointer buffer) {
  const size_t index = frames_.size() - 2;
  const Frame& frame = frames_[index];
  if (!frame.routine) fail("'setjmp' is called through a pointer");
  // The points of frames that have ended lie last, after those of this frame.
  while (!jump_points_.empty() && jump_points_.back().frame >= index && jump_points_.back().serial != frame.serial) {
    jump_points_.pop_back();
  }
  auto point = std::find_if(jump_points_.rbegin(), jump_points_.rend(), [&](const JumpPoint& each) {
    return each.serial != frame.serial || each.step == frame.step;
  });
  if (point == jump_points_.rend() || point->serial != frame.serial) {
    jump_points_.push_back({++jump_count_, index, frame.serial, frame.step, 0});
    point = jump_points_.rbegin();
  }
  point->stack_depth = memory_.stack_depth();
  memory_.store_integer(buffer, jump_number_size, point->number);
}

void Machine::long_jump(Pointer buffer, int value) {
  const Value stored = memory_.load_integer(buffer, jump_number_size);
  require_defined(stored, "'longjmp' to");
  const auto number = static_cast<uint64_t>(stored.bits);
  if (number == 0 || number > jump_count_) fail("'longjmp' to a buffer that 'setjmp' has not filled");
  const auto point = std::ranges::lower_bound(jump_points_, number, {}, &JumpPoint::number);
  if (point == jump_points_.end() || point->number != number || point->frame >= frames_.size() ||
      frames_[point->frame].serial != point->serial) {
    fail("use after return: 'longjmp' into a function that has returned");
  }
  memory_.pop_to(point->stack_depth);
  frames_.resize(point->frame + 1);
  frames_.back().step = point->step;
  deliver(value != 0 ? value : 1, Type::I32);
  throw LongJump();
}

}  // namespace prism::interpreter
