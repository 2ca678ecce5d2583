#include "driver/driver.h"

#include <algorithm>

#include "driver/dependency_file.h"
#include "driver/error.h"
#include "driver/linker.h"
#include "driver/paths.h"
#include "driver/queries.h"
#include "driver/toolchain.h"
#include "runtime/headers.h"

namespace prism::driver {

Driver::Driver(Invocation invocation, OutputFiles& files)
    : invocation_(std::move(invocation)),
      files_(files),
      timeline_(invocation_.reports_time || invocation_.trace_file),
      scheduler_(invocation_.threads) {
  invocation_.preprocessor.directories = Toolchain(*invocation_.target, invocation_.search).include_directories();
  invocation_.preprocessor.embedded_headers = runtime::headers();
}

bool Driver::run() {
  if (invocation_.is_verbose) print_message(verbose_banner(invocation_));
  for (const Query& query : invocation_.queries) files_.write("-", answer(query, invocation_));
  if (!invocation_.queries.empty() || (invocation_.is_verbose && invocation_.inputs.empty())) return true;

  plan();
  if (invocation_.is_verbose && !jobs_.empty()) print_message(describe_header_search(invocation_));
  if (!invocation_.is_dry_run) {
    scheduler_.for_each(jobs_.size(), jobs_.size() > 1 ? TaskGroup::heavy : 0,
                        [this](size_t index) { compile(jobs_[index]); });
    for (const Job& job : jobs_) {
      print_message(job.result.messages);
      write_outputs(job);
    }
    if (!std::ranges::all_of(jobs_, [](const Job& job) { return job.result.succeeded; })) return false;
  }
  if (invocation_.goal == Goal::Link) link();
  report_time();
  return true;
}

void Driver::plan() {
  const bool links = invocation_.goal == Goal::Link;
  bool has_files = false;
  for (const Input& input : invocation_.inputs) {
    has_files |= links || input.kind != Input::Kind::LinkerWord;
    if (input.is_source()) jobs_.push_back({&input, output_of(input)});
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
  if (goal == Goal::Link || goal == Goal::CheckSyntax) return "";
  if (!invocation_.output.empty()) return invocation_.output;
  if (goal == Goal::Preprocess || !invocation_.pipeline.stop_after.empty()) return "-";
  return with_suffix(file_name_of(input.text), goal == Goal::EmitIr ? ".ir" : ".o");
}

std::string Driver::dependency_file_of(const Job& job) const {
  const DependencyOptions& options = invocation_.dependencies;
  if (!options.file.empty()) return options.file;
  if (options.replaces_output) return job.output;
  return with_suffix(invocation_.output.empty() ? file_name_of(job.input->text) : invocation_.output, ".d");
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
  auto compilation = std::make_unique<Compilation>(invocation_, *job.input, scheduler_, timeline_);
  job.result = compilation->run();
  if (invocation_.dependencies.is_wanted) {
    const bool output_is_target = invocation_.goal != Goal::Preprocess && !invocation_.output.empty();
    const std::string target = output_is_target ? invocation_.output : with_suffix(file_name_of(job.input->text), ".o");
    job.rules = dependency_rules(invocation_.dependencies, target, job.input->text, compilation->dependencies());
  }
  if (jobs_.size() == 1) only_compilation_ = std::move(compilation);
}

void Driver::write_outputs(const Job& job) {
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
    if (input.is_source()) {
      const std::string stem = input.text == "-" ? "stdin" : with_suffix(file_name_of(input.text), "");
      words.push_back(files_.write_temporary(stem, job->result.output()));
      path = std::max(path, (job++)->result.longest_path);
    } else {
      words.push_back(input.text);
    }
  }
  const std::vector<std::string> command = linker_command(invocation_, words);
  if (invocation_.is_verbose) print_message(spell_command(command) + '\n');
  if (invocation_.is_dry_run) return;
  const Timeline::Span span = timeline_.begin(Stage::Link, path);
  run_linker(command);
  timeline_.end(span, invocation_.output);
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
