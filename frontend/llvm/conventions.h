// How LLVM's back ends pass what clang has coerced.
//
// clang applies half of a calling convention: it turns `struct { int a, b, c; }` into `i64, i32` on x86-64, into
// `[2 x i64]` on AArch64, and into a `byval` pointer on i686. LLVM's back end gives registers to the result of that.
// Here each such type is described to the target as the scalar or the C aggregate that travels in the same way, so the
// back ends need to know nothing of LLVM.
#pragma once

#include <vector>

#include "frontend/llvm/globals.h"
#include "middle/ir/signature.h"
#include "support/arena.h"

namespace prism::llvm {

/// How one parameter of the IR's signature, or its result, is made from a value of LLVM.
struct Transfer {
  enum class Form : uint8_t {
    Scalar,   ///< It is its one cell.
    Buffer,   ///< It is a temporary aggregate that holds its cells.
    Address,  ///< It is the aggregate that a `byval` or `sret` argument points to.
  };

  /// A scalar or a vector within the value.
  struct Cell {
    const Type* type = nullptr;
    uint32_t first_part = 0;
    const Type* held_as = type;  ///< A wider one, for an integer.
    uint64_t offset = 0;         ///< In the buffer.
    bool is_signed = false;
    uint32_t shift = 0;  ///< How far it moves up in `held_as`.
  };

  Form form = Form::Scalar;
  uint32_t argument = 0;  ///< Which of LLVM's.
  SmallVector<Cell, 1> cells;
};

struct CallPlan {
  ir::Signature signature;
  Transfer result;
  SmallVector<Transfer, 6> parameters;  ///< One for each of the signature's.
};

class Conventions {
 public:
  Conventions(const TargetFacts& target, const ir::Classifier& classifier, TypeTable& types);

  /// Faults are reported at `offset`.
  CallPlan plan(const Prototype& prototype, uint32_t offset);

  struct Rules;

 private:
  using Cells = SmallVector<Transfer::Cell, 1>;

  ir::Passing pass_scalar(Transfer::Cell& cell, const Parameter& parameter, ir::PassingRole role);
  ir::Passing pass_as_in_c(Cells& cells, ir::PassingRole role);
  ir::Passing pass_alone(Transfer& transfer, const Parameter& parameter, ir::PassingRole role);
  std::optional<ir::Passing> return_in_words(Cells& cells);
  std::optional<ir::Passing> return_by_class(Cells& cells);
  void add_result(CallPlan& plan, const Parameter& result);
  void add_argument(CallPlan& plan, const Parameter& parameter, uint32_t index);
  void choose_registers(CallPlan& plan, const Prototype& prototype) const;
  const ir::Shape* shape_of(const Type* scalar_or_vector);

  const TargetFacts& target_;
  const ir::Classifier& classifier_;
  TypeTable& types_;
  const Rules& rules_;
  Arena shapes_;
};

}  // namespace prism::llvm
