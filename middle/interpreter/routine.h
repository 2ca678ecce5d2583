// A function, decoded for running: a flat array of steps that name the cells of a frame.
//
//     b1(%i:i32):                             cells: 0 %n, 1 the constant 1, 2 %i, 3 %next, 4 %more
//       %next:i32 = add %i, 1 nsw             5  CheckedAdd32  3 <- 2, 1
//       %more:i32 = cmp lt %next, %n          6  Less32        4 <- 3, 0
//       branch %more, b1(%next), b2           7  Branch        4 ? 8 : 10
//                                             8  Move          2 <- 3
//                                             9  Jump          5
//
// A step does only the usual case of its instruction. For an undefined operand or a fault it gives up, and the machine
// runs the instruction itself, in the general way.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "middle/interpreter/interpreter.h"
#include "middle/interpreter/memory.h"
#include "middle/ir/function.h"

namespace prism::interpreter {

enum class StepKind : uint8_t {
#define STEP(name) name,
#define ARITHMETIC(opcode) opcode##32, opcode##64,
#define CHECKED(opcode) Checked##opcode##32, Checked##opcode##64,
#define COMPARISON(predicate) predicate##32, predicate##64,
#define FLOATING(opcode) opcode##32, opcode##64,
#include "middle/interpreter/steps.def"
};

struct Step {
  StepKind kind = StepKind::General;
  uint32_t result = 0, left = 0, right = 0, third = 0;  ///< Cells, unless steps.def says otherwise.
  ir::ValueId instruction;
};

/// Equal for two signatures whose calls need nothing converted. The shape of a variadic one equals no other.
using Shape = uint32_t;
inline constexpr Shape variadic_callee = 0, variadic_call = 1;

struct Routine {
  /// An object that lives as long as the frame.
  struct Variable {
    uint32_t cell = 0;  ///< That holds its address.
    uint32_t alignment = 1;
    uint64_t size = 0;
    bool is_parameter = false;  ///< It starts as a copy of what the cell pointed to.
    Description description;
  };

  const Unit* unit = nullptr;
  const ir::Function* function = nullptr;
  std::string_view name;
  Shape shape = variadic_callee;

  std::vector<Step> steps;  ///< The first only stands before the others.
  /// The cells of the calls' arguments. For a switch, `right` starts the targets of its edges here.
  std::vector<uint32_t> lists;
  std::unordered_map<uint64_t, uint32_t> labels;  ///< The target for each label's address.

  // A frame holds the parameters, then copies of the `constants`, then all other values.
  uint32_t parameter_cells = 0;
  std::vector<Cell> constants;
  uint32_t frame_cells = 0;
  IdVector<ir::ValueId, uint32_t> cell_of;
  std::vector<Variable> variables;
};

class Program;

Routine decode(const Unit& unit, const ir::Function& function, Program& program, const Options& options);

}  // namespace prism::interpreter
