#include "driver/interpret.h"

#include <cstdlib>

#include "driver/compilation.h"
#include "driver/error.h"
#include "driver/output_files.h"
#include "middle/interpreter/check_passes.h"
#include "middle/interpreter/interpreter.h"

namespace prism::driver {
namespace {

std::vector<const Input*> sources_of(const Invocation& invocation) {
  std::vector<const Input*> sources;
  for (const Input& input : invocation.inputs) {
    if (input.kind == Input::Kind::LinkerWord) continue;
    const bool is_assembly = input.kind == Input::Kind::Assembly || input.kind == Input::Kind::AssemblyToPreprocess;
    if (is_assembly || !input.is_source())
      fail(input.text, ": only C and IR can be interpreted; the program's arguments follow '--'");
    sources.push_back(&input);
  }
  if (sources.empty()) fail("no input files");
  return sources;
}

interpreter::Options options_for(const Invocation& invocation, const Toolchain& toolchain, const std::string& name) {
  using interpreter::LibraryKind;
  using interpreter::Numbering;
  interpreter::Options options{invocation.interpreter.arguments};
  options.arguments.insert(options.arguments.begin(), name);
  options.traces_volatile = invocation.interpreter.traces_volatile;
  options.counts_instructions = invocation.interpreter.counts_instructions;
  if (invocation.target->is_bare_metal()) {
    const std::optional<BareMetalLibrary>& library = toolchain.bare_metal_library();
    options.library = library && library->is_picolibc ? LibraryKind::Picolibc : LibraryKind::Newlib;
    options.numbering = Numbering::Newlib;
  } else {
    options.library = invocation.target->uses_musl() ? LibraryKind::Musl : LibraryKind::Glibc;
    options.numbering = invocation.target->triple.starts_with("mips") ? Numbering::LinuxOnMips : Numbering::Linux;
  }
  return options;
}

}  // namespace

int interpret(const Invocation& invocation, const Toolchain& toolchain, Scheduler& scheduler, Timeline& timeline,
              CoreBudget& cores) {
  const std::vector<const Input*> sources = sources_of(invocation);
  const bool checks_passes = invocation.interpreter.checks_passes;
  const bool is_optimized =
      invocation.pipeline.level != ir::OptimizationLevel::None || !invocation.pipeline.passes.empty();
  std::vector<interpreter::PassHistory> histories(sources.size());
  std::vector<std::unique_ptr<Compilation>> compilations;
  for (size_t index = 0; index < sources.size(); ++index) {
    compilations.push_back(std::make_unique<Compilation>(invocation, *sources[index], scheduler, timeline));
    ir::PipelineOptions& pipeline = compilations.back()->pipeline_options();
    if (checks_passes) pipeline.observer = &histories[index];
    pipeline.keeps_faults = !checks_passes;
  }
  std::vector<CompilationResult> results(sources.size());
  scheduler.for_each(sources.size(), sources.size() > 1 ? TaskGroup::heavy : 0,
                     [&](size_t index) { results[index] = compilations[index]->run(); });
  cores.release();
  for (const CompilationResult& result : results) print_message(result.messages);
  if (!std::ranges::all_of(results, &CompilationResult::succeeded)) return EXIT_FAILURE;

  std::vector<interpreter::Unit> units;
  for (size_t index = 0; index < sources.size(); ++index) {
    const Compilation& compilation = *compilations[index];
    const bool is_c = sources[index]->kind == Input::Kind::C || sources[index]->kind == Input::Kind::PreprocessedC;
    units.push_back({&compilation.module(), &compilation.sources(), compilation.functions(), is_c && !is_optimized,
                     invocation.language.signed_overflow_wraps});
  }
  const interpreter::Options options = options_for(invocation, toolchain, sources.front()->text);
  const interpreter::Outcome outcome =
      checks_passes ? interpreter::check_passes(units, histories, options) : interpreter::interpret(units, options);
  print_message(outcome.fault);
  if (options.counts_instructions) print_message(concat("prismcc: ", outcome.instructions, " instructions executed\n"));
  return outcome.status;
}

}  // namespace prism::driver
