#include "backends/codegen/allocate/allocate.h"

#include <optional>

#include "backends/codegen/allocate/checker.h"
#include "backends/codegen/allocate/greedy.h"
#include "backends/codegen/allocate/local.h"
#include "backends/codegen/allocate/register_pool.h"
#include "backends/codegen/allocate/repeated_copies.h"
#include "backends/codegen/target.h"

namespace prism::codegen {

void allocate_registers(MachineFunction& function) {
  RegisterPool pool(function);
  std::optional<AllocationChecker> checker;
  if (function.target.options.verify) checker.emplace(function, pool);
  // A second return from a call takes an edge that liveness does not know, so each value keeps a slot of its own.
  // A naked function has no slots at all.
  const ir::FunctionAttributes& attributes = function.source.attributes;
  const bool is_greedy = (function.target.options.optimize || attributes.is_naked) && !attributes.calls_returns_twice;
  const bool has_succeeded = is_greedy && allocate_greedily(function, pool);
  if (!has_succeeded) allocate_locally(function, pool);
  if (checker) checker->check();
  if (has_succeeded) shorten_repeated_copies(function);
}

}  // namespace prism::codegen
