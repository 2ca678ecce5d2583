#include <doctest/doctest.h>

#include "driver/compilation.h"
#include "driver/cores.h"
#include "middle/passes/pass_observer.h"
#include "support/check.h"

namespace prism::driver {
namespace {

struct Saboteur final : ir::PassObserver {
  void observe(const ir::Function& /*function*/, std::string_view pass) override {
    if (pass == "expand-divisions") internal_error("sabotage");
  }
};

TEST_CASE("an internal error names the function, the pass and the command, and leaves no output") {
  const std::vector<std::string> words = {"prismcc", "-O2", "-c", "-DWHO=a b", "third.c"};
  const Invocation invocation = parse_command_line(words);
  Input input = invocation.inputs.front();
  input.content = "int whole(int x) { return x; }\nint third(int x) { return x / 3; }\n";
  CoreBudget budget;
  Scheduler scheduler(2, budget);
  Timeline timeline(false);
  Saboteur saboteur;
  Compilation compilation(invocation, input, scheduler, timeline);
  compilation.pipeline_options().observer = &saboteur;

  const CompilationResult result = compilation.run();
  CHECK(result.messages ==
        "prismcc: internal compiler error in third.c, function 'third', pass 'expand-divisions': sabotage\n"
        "prismcc: note: to reproduce it, run: prismcc -O2 -c '-DWHO=a b' third.c\n");
  CHECK(!result.succeeded);
  CHECK(result.output().empty());
}

}  // namespace
}  // namespace prism::driver
