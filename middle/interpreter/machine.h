// The running program: its frames, and all that the quick steps leave undone.
//
// Frames are data, not calls of the host, so the program's recursion is limited by counts. Only a function of the
// library that calls back, as `qsort` does, runs the loop again inside itself.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "middle/interpreter/arguments.h"
#include "middle/interpreter/backtrace.h"
#include "middle/interpreter/library/library.h"
#include "middle/interpreter/program.h"

namespace prism::interpreter {

class Machine {
 public:
  Machine(std::span<const Unit> units, const Options& options);

  Outcome run_program();

  // For the library.

  Value call_back(Pointer function, std::initializer_list<Argument> arguments, ir::Type result = ir::Type::Void);
  /// Runs the functions of `atexit` and the destructors first.
  [[noreturn]] void exit(int status);
  [[noreturn]] static void stop(int status) { throw Exit{status}; }
  void set_jump(Pointer buffer);
  [[noreturn]] void long_jump(Pointer buffer, int value);
  /// Of the innermost instruction.
  Site site() const;

 private:
  struct Exit {
    int status;
  };
  struct LongJump {};

  struct Frame {
    const Routine* routine = nullptr;  ///< None for the library, and for the outermost frame.
    const Step* step = nullptr;        ///< The one that is under way. Running goes on after it.
    Cell* cells = nullptr;
    Cell* cells_end = nullptr;
    uint64_t address = 0;      ///< Of the function.
    uint64_t serial = 0;       ///< No two calls have the same.
    uint32_t stack_depth = 0;  ///< Of the memory, before the call.
    uint32_t tail_calls = 0;   ///< How many frames this one has replaced.
    bool fits_call = false;    ///< The caller takes the result just as it is given.
    Pointer unnamed_arguments;
  };

  /// A call of `setjmp`. Its buffer holds only the number, so no damage to the buffer can mislead the machine.
  struct JumpPoint {
    uint64_t number;
    size_t frame;
    uint64_t serial;
    const Step* step;
    size_t stack_depth;
  };

  /// A fault in a value that may have been computed in vain. It is raised only if the value is used.
  struct SuspendedFault {
    Fault fault;
    Backtrace backtrace;
  };

  // machine.cpp

  void start();
  Pointer make_strings(std::span<const std::string> strings);
  void run();
  void run_frames();
  Backtrace backtrace();
  std::string report(const Fault& fault);
  /// An undefined value of the type, whose use raises the fault.
  Value suspend(Fault fault, ir::Type type);
  static Value read(const Frame& frame, ir::ValueId value);
  Value read(ir::ValueId value) const { return read(frames_.back(), value); }
  void write(ir::ValueId value, const Value& result);
  const ir::Function& function() const { return *frames_.back().routine->function; }

  // calls.cpp

  Callee& callee_at(Pointer address);
  Cell* room_for(const Routine& routine);
  void enter(const Routine& routine, uint64_t address, size_t stack_depth);
  void call(const Step& step);
  bool replace_frame(const Routine& routine, uint64_t address, std::span<const uint32_t> arguments);
  Arguments arguments_of(size_t frame) const;
  Arguments unnamed_arguments_of(size_t frame) const;
  void dispatch(Pointer address, Arguments& arguments, std::optional<Pointer> result_address);
  void enter_converting(const Routine& routine, uint64_t address, std::span<const Argument> arguments,
                        std::optional<Pointer> result_address);
  void call_library(const Callee& callee, uint64_t address, Arguments& arguments,
                    std::optional<Pointer> result_address);
  void leave(const Step& step);
  /// Gives the result of a call to the top frame. Without a type, it is of the one that is expected.
  void deliver(const Value& result, std::optional<ir::Type> type);

  // operations.cpp

  void execute(ir::ValueId value);
  Value compute(ir::ValueId value);
  Value compute_scalar(const ir::Instruction& instruction, ir::Type type, const std::array<Value, 3>& operands);
  Value compute_lanes(const ir::Instruction& instruction, const Value& left, const Value& right);
  Value without_result(const ir::Instruction& instruction, ir::Type type, const std::array<Value, 3>& operands);
  Value overflow(const ir::Instruction& instruction, const std::array<Value, 3>& operands);
  void jump(ir::ValueId terminator);
  void manage_stack(ir::ValueId value);
  void take_argument(ir::ValueId value);
  Value assembly_result(ir::ValueId result);

  // accesses.cpp

  bool is_device(Pointer address) const;
  void trace(std::string_view action, uint64_t size, Pointer address, std::string_view rest);
  void load(ir::ValueId value);
  void store(ir::ValueId value);
  void transfer(ir::ValueId value);
  void access_atomically(ir::ValueId value);

  const Options& options_;
  const TargetFacts& target_;
  Memory memory_;
  Library library_;
  Program program_;
  LazyArray<Cell> cells_;
  std::vector<Frame> frames_;
  uint64_t call_count_ = 0;
  unsigned nesting_ = 0;  ///< Of call-backs.
  Value returned_;        ///< To the library.
  ir::Type returned_type_ = ir::Type::Void;
  uint64_t budget_;  ///< Of instructions.
  std::vector<Pointer> destructors_;
  std::vector<JumpPoint> jump_points_;
  uint64_t jump_count_ = 0;
  std::vector<SuspendedFault> suspended_;
  std::unordered_map<const Step*, uint32_t> suspended_at_;  ///< A step keeps only its latest.
  std::map<uint64_t, uint8_t> device_bytes_;

  static constexpr size_t most_cells = size_t{20} << 20;
};

}  // namespace prism::interpreter
