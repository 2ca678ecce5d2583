// libFuzzer's entry point: does with an input what the driver does, short of writing files and running programs.
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "driver/compilation.h"
#include "driver/cores.h"
#include "driver/dependency_file.h"
#include "driver/error.h"
#include "driver/link/linker.h"
#include "driver/queries.h"
#include "runtime/embedded_files.h"
#include "support/check.h"
#include "support/files.h"
#include "testsuite/fuzz/input.h"

namespace prism::fuzz {
namespace {

const Input* current_input = nullptr;

[[noreturn]] void report(const std::string& messages) {
  std::fprintf(stderr, "%s\n", messages.c_str());
  std::abort();
}

void compile(const driver::Invocation& invocation, const driver::Input& source) {
  driver::CoreBudget cores;
  driver::Scheduler scheduler(1, cores);
  driver::Timeline timeline(invocation.trace_file.has_value());
  driver::Compilation compilation(invocation, source, scheduler, timeline);
  const driver::CompilationResult result = compilation.run();
  if (result.has_crashed) report(result.messages);
  if (!result.succeeded && result.messages.empty()) report("internal compiler error: a failure without a message");
  driver::dependency_rules(invocation.dependencies, invocation.output, source.text, compilation.dependencies());
  timeline.trace();
}

void run() {
  using Kind = frontend::IncludeDirectory::Kind;
  const std::string words[] = {"prismcc", "-fverify", "@options", "source.c"};
  driver::Invocation invocation = driver::parse_command_line(words);
  invocation.preprocessor.directories = {{Kind::Embedded}, {Kind::System, "system"}};
  invocation.preprocessor.embedded_headers = runtime::headers();
  for (const driver::Query& query : invocation.queries) driver::answer(query, invocation);

  std::vector<std::string> linker_words;
  for (const driver::Input& input : invocation.inputs) {
    if (!input.is_source()) {
      linker_words.push_back(input.text);
    } else if (input.text == "source.c") {
      compile(invocation, input);
    }
  }
  if (invocation.goal == driver::Goal::Link)
    driver::spell_command(driver::linker_command(invocation, driver::Toolchain(invocation), "runtime", linker_words));
}

}  // namespace
}  // namespace prism::fuzz

// These two take the place of support/files.cpp, so that no input can open a real file. "options" and "source.c" are
// the parts of the input, "missing" is missing, and every other file is empty.

std::optional<prism::FileContent> prism::read_file(const std::string& path, uint64_t limit) {
  if (path.ends_with("missing")) {
    errno = ENOENT;
    return std::nullopt;
  }
  const fuzz::Input& input = *fuzz::current_input;
  const std::string_view bytes = path == "options" ? input.options : path == "source.c" ? input.source : "";
  return FileContent{std::string(bytes.substr(0, limit)), {.inode = std::hash<std::string>()(path)}};
}

std::optional<prism::FileContent> prism::read_standard_input() { return FileContent(); }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using namespace prism;
  const fuzz::Input input(bytes, size);
  fuzz::current_input = &input;
  try {
    fuzz::run();
  } catch (const driver::Error&) {
    // A refusal is a right answer to most inputs.
  } catch (const InternalError& error) {
    fuzz::report("internal compiler error: " + error.message);
  }
  return 0;
}
