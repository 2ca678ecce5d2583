#include "backends/codegen/allocate/allocate.h"

#include <optional>

#include "backends/codegen/allocate/checker.h"
#include "backends/codegen/allocate/local.h"
#include "backends/codegen/allocate/register_pool.h"
#include "backends/codegen/target.h"

namespace prism::codegen {

void allocate_registers(MachineFunction& function) {
  RegisterPool pool(function);
  std::optional<AllocationChecker> checker;
  if (function.target.options.verify) checker.emplace(function, pool);
  allocate_locally(function, pool);
  if (checker) checker->check();
}

}  // namespace prism::codegen
