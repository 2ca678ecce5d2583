#include "driver/driver.h"

#include <algorithm>
#include <cstdlib>

#include "driver/dependency_file.h"
#include "driver/error.h"
#include "driver/interpret.h"
#include "driver/link/float_abi.h"
#include "driver/link/linker.h"
#include "driver/link/runtime_library.h"
#include "driver/link/stack_report.h"
#include "driver/paths.h"
#include "driver/precompiled_headers.h"
#include "driver/queries.h"
#include "runtime/embedded_files.h"

namespace prism::driver {

Driver::Driver(Invocation invocation, OutputFiles& files, CoreBudget& cores)
    : invocation_(std::move(invocation)),
      toolchain_(invocation_),
      files_(files),
      cores_(cores),
      timeline_(invocation_.reports_time || invocation_.trace_file),
      scheduler_(invocation_.threads, cores) {
  invocation_.preprocessor.directories = toolchain_.include_directories();
  use_precompiled_headers(invocation_.preprocessor);
  invocation_.preprocessor.embedded_headers = runtime::headers();
}

int Driver::run() {
  if (invocation_.is_verbose) print_message(verbose_banner(invocation_));
  answer_queries();
  if (!invocation_.queries.empty() || (invocation_.is_verbose && invocation_.inputs.empty())) return EXIT_SUCCESS;
  if (invocation_.goal == Goal::Interpret)
    return invocation_.is_dry_run ? EXIT_SUCCESS : interpret(invocation_, toolchain_, scheduler_, timeline_, cores_);

  plan();
  if (invocation_.is_verbose && !jobs_.empty()) print_message(describe_header_search(invocation_));
  if (!invocation_.is_dry_run) {
    scheduler_.for_each(jobs_.size(), jobs_.size() > 1 ? TaskGroup::heavy : 0,
                        [this](size_t index) { compile(jobs_[index]); });
    for (const Job& job : jobs_) {
      print_message(job.result.messages);
      write_outputs(job);
    }
    explain_missing_headers();
    if (!std::ranges::all_of(jobs_, [](const Job& job) { return job.result.succeeded; })) return EXIT_FAILURE;
  }
  if (invocation_.goal == Goal::Link) link();
  report_time();
  return EXIT_SUCCESS;
}

void Driver::answer_queries() {
  for (const Query& query : invocation_.queries) {
    // Files that are inside the binary get a path when one is asked for.
    const bool names_file = query.kind == Query::Kind::File;
    if (names_file && query.operand == "include") {
      files_.write("-", provide_headers(files_) + '\n');
    } else if (names_file && is_runtime_file(invocation_, query.operand) && !toolchain_.gcc_directory()) {
      files_.write("-", concat(provide_runtime(invocation_, scheduler_, files_), '/', query.operand, '\n'));
    } else {
      files_.write("-", answer(query, invocation_));
    }
  }
}

void Driver::plan() {
  const bool links = invocation_.goal == Goal::Link;
  bool has_files = false;
  for (const Input& input : invocation_.inputs) {
    has_files |= links || input.kind != Input::Kind::LinkerWord;
    if (input.is_source()) jobs_.push_back({input, output_of(input)});
    if (input.kind != Input::Kind::LinkerFile) continue;
    if (!identity_of(input.text)) fail(input.text, ": No such file or directory");
    if (!links)
      print_message(concat("prismcc: warning: ", input.text, ": linker input is unused, as nothing is linked\n"));
  }
  if (!has_files) fail("no input files");
  if (!links && invocation_.goal != Goal::CheckSyntax && !invocation_.output.empty() && jobs_.size() > 1) {
    fail("-o cannot name the outputs of several inputs");
  }
  if (links) protect_inputs(invocation_.output);
  for (const Job& job : jobs_) {
    protect_inputs(job.output);
    if (invocation_.dependencies.is_wanted) protect_inputs(dependency_file_of(job));
  }
}

std::string Driver::output_of(const Input& input) const {
  const Goal goal = invocation_.goal;
  if (goal == Goal::Link && input.is_header) return input.text + ".gch";
  if (goal == Goal::Link || goal == Goal::CheckSyntax) return "";
  if (!invocation_.output.empty()) return invocation_.output;
  if (goal == Goal::Preprocess || !invocation_.pipeline.stop_after.empty()) return "-";
  if (goal == Goal::Compile && input.is_header) return input.text + ".gch";
  return with_suffix(file_name_of(input.text), goal == Goal::EmitIr           ? ".ir"
                                               : invocation_.code.writes_text ? ".s"
                                                                              : ".o");
}

std::string Driver::dependency_file_of(const Job& job) const {
  const DependencyOptions& options = invocation_.dependencies;
  if (!options.file.empty()) return options.file;
  if (options.replaces_output) return job.output;
  return with_suffix(invocation_.output.empty() ? file_name_of(job.input.text) : invocation_.output, ".d");
}

/// As gcc names them: after the output, and in a link after both the output and the source.
std::string Driver::side_output_of(const Job& job, std::string_view suffix) const {
  std::string path = with_suffix(file_name_of(job.input.text), "");
  const std::string& output = invocation_.output;
  const bool has_output = !output.empty() && output != "-" && (!identity_of(output) || is_regular_file(output));
  if (invocation_.goal != Goal::Link) {
    if (has_output) path = with_suffix(output, "");
  } else if (const std::string program = has_output && output != "a.out" ? output : "a";
             jobs_.size() == 1 && file_name_of(program) == path) {
    path = program;
  } else {
    path = concat(program, '-', path);
  }
  return concat(invocation_.side_outputs.in_working_directory ? file_name_of(path) : path, suffix);
}

void Driver::protect_inputs(const std::string& output) const {
  if (!is_regular_file(output)) return;
  const std::optional<FileIdentity> identity = identity_of(output);
  for (const Input& input : invocation_.inputs) {
    if (input.kind == Input::Kind::LinkerWord || identity_of(input.text) != identity) continue;
    fail("the output ", output, " would overwrite the input ", input.text);
  }
}

void Driver::compile(Job& job) {
  const SideOutputs& side = invocation_.side_outputs;
  if (job.input.text == "-" && (side.temporaries || !side.listing.empty())) {
    job.input.content = read_standard_input().value_or(FileContent()).bytes;
  }
  std::optional<Invocation> only_checking;
  if (job.input.is_header && invocation_.goal >= Goal::Compile)
    only_checking.emplace(invocation_).goal = Goal::CheckSyntax;
  auto compilation =
      std::make_unique<Compilation>(only_checking ? *only_checking : invocation_, job.input, scheduler_, timeline_);
  job.result = compilation->run();
  if (only_checking) job.result.text = precompiled_header(job.input.text);
  if (job.result.succeeded && !only_checking && invocation_.goal > Goal::EmitIr) make_side_outputs(job);
  if (invocation_.dependencies.is_wanted) {
    const bool output_is_target = invocation_.goal != Goal::Preprocess && !invocation_.output.empty();
    const std::string target = output_is_target ? invocation_.output : with_suffix(file_name_of(job.input.text), ".o");
    job.rules = dependency_rules(invocation_.dependencies, target, job.input.text, compilation->dependencies());
  }
  if (jobs_.size() == 1 && !only_checking) only_compilation_ = std::move(compilation);
}

/// No text stands between the source and the object, so each that is asked for takes a compilation of its own.
void Driver::make_side_outputs(Job& job) {
  const SideOutputs& side = invocation_.side_outputs;
  const auto add = [&](std::string path, Goal goal) {
    Invocation other = invocation_;
    other.goal = goal;
    other.code.writes_text = goal == Goal::Compile;
    if (goal == Goal::Preprocess) other.preprocessor.output = frontend::PreprocessorOptions::Output::Text;
    job.side_outputs.emplace_back(std::move(path), Compilation(other, job.input, scheduler_, timeline_).run().output());
  };
  const Input::Kind kind = job.input.kind;
  const bool is_assembly = kind == Input::Kind::Assembly || kind == Input::Kind::AssemblyToPreprocess;
  if (side.stack_usage && !is_assembly)
    job.side_outputs.emplace_back(side_output_of(job, ".su"), job.result.stack_usage);
  if (!side.listing.empty()) add(side.listing, is_assembly ? Goal::Preprocess : Goal::Compile);
  if (!side.temporaries) return;
  if (kind == Input::Kind::C) add(side_output_of(job, ".i"), Goal::Preprocess);
  if (kind != Input::Kind::Assembly && !invocation_.code.writes_text)
    add(side_output_of(job, ".s"), is_assembly ? Goal::Preprocess : Goal::Compile);
  if (invocation_.goal == Goal::Link) job.side_outputs.emplace_back(side_output_of(job, ".o"), job.result.output());
}

void Driver::explain_missing_headers() const {
  const auto may_lack_header = [](const Job& job) {
    const Input::Kind kind = job.input.kind;
    return job.result.was_terminated && (kind == Input::Kind::C || kind == Input::Kind::AssemblyToPreprocess);
  };
  if (std::ranges::none_of(jobs_, may_lack_header) || !invocation_.search.uses_standard_headers ||
      !invocation_.language.hosted || toolchain_.has_c_library())
    return;
  print_message(concat("prismcc: note: ", toolchain_.explain_missing_library("a C library"), '\n'));
}

void Driver::write_outputs(const Job& job) {
  for (const auto& [path, content] : job.side_outputs) {
    protect_inputs(path);
    files_.write(path, content);
  }
  const DependencyOptions& dependencies = invocation_.dependencies;
  // Scripts read what -E gives even when it fails, and on the standard output that harms no file.
  const bool is_wanted = job.result.succeeded || (invocation_.goal == Goal::Preprocess && job.output == "-");
  if (job.result.succeeded && dependencies.is_wanted) files_.write(dependency_file_of(job), job.rules);
  if (is_wanted && !job.output.empty() && !dependencies.replaces_output) files_.write(job.output, job.result.output());
}

void Driver::link() {
  std::vector<std::string> words;
  Timeline::Duration path{};
  auto job = jobs_.begin();
  for (const Input& input : invocation_.inputs) {
    if (input.is_header) {
      ++job;
    } else if (input.is_source()) {
      const std::string stem = input.text == "-" ? "stdin" : with_suffix(file_name_of(input.text), "");
      words.push_back(as_argument(files_.write_temporary(stem, job->result.output())));
      path = std::max(path, (job++)->result.longest_path);
    } else {
      words.push_back(input.text);
    }
  }
  const std::string runtime = toolchain_.gcc_directory() ? ""
                              : invocation_.is_dry_run   ? runtime_cache_folder(invocation_)
                                                         : provide_runtime(invocation_, scheduler_, files_);
  cores_.release();
  const std::vector<std::string> command = linker_command(invocation_, toolchain_, runtime, words);
  if (invocation_.is_verbose) print_message(spell_command(command) + '\n');
  if (invocation_.is_dry_run) return;
  const Timeline::Span span = timeline_.begin(Stage::Link, path);
  if (const FloatAbiAttribute* attribute = invocation_.target->architecture->family.float_abi) {
    // The system's libraries on Linux have one ABI, which programs that pass them no floats need not share.
    for (const std::string& directory : invocation_.search.libraries) words.push_back("-L" + directory);
    check_float_abi(*attribute, invocation_.target->is_bare_metal() ? std::span(command).subspan(1)
                                                                    : std::span<const std::string>(words));
  }
  run_linker(command);
  timeline_.end(span, invocation_.output);
  if (invocation_.link.reports_stack)
    files_.write("-", report_stack(invocation_.output.empty() ? "a.out" : invocation_.output));
}

void Driver::report_time() {
  if (invocation_.reports_time) print_message(timeline_.report());
  if (!invocation_.trace_file) return;
  std::string path = *invocation_.trace_file;
  if (path.empty()) {
    const std::string& output = jobs_.size() == 1 && !jobs_[0].output.empty() ? jobs_[0].output : invocation_.output;
    path = with_suffix(is_regular_file(output) ? output : "a.out", ".json");
  }
  protect_inputs(path);
  files_.write(path, timeline_.trace());
}

}  // namespace prism::driver
