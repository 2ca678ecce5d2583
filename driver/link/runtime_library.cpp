#include "driver/link/runtime_library.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "driver/compilation.h"
#include "driver/error.h"
#include "driver/link/archive.h"
#include "driver/paths.h"
#include "runtime/embedded_files.h"

namespace prism::driver {
namespace {

constexpr std::string_view archive_name = "libgcc.a";

/// Each build of prismcc has a folder of its own, told by the size and the date of the binary.
std::string cache_of_this_build() {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  struct stat binary {};
  stat("/proc/self/exe", &binary);
  return concat(cache && *cache ? cache : concat(home ? home : "/nonexistent", "/.cache"), "/prismcc/", binary.st_size,
                '-', binary.st_mtim.tv_sec, '.', binary.st_mtim.tv_nsec);
}

bool make_writable_folder(const std::string& path) {
  std::error_code ignored;
  std::filesystem::create_directories(path, ignored);
  return access(path.c_str(), W_OK) == 0;
}

std::vector<std::string> command_line_of_runtime(const Invocation& invocation) {
  const bool is_bare_metal = invocation.target->is_bare_metal();
  std::vector<std::string> words = {
      "prismcc", "-c", "-w", "-ffreestanding", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections"};
  if (is_bare_metal) words.insert(words.end(), {"-Os", "-fstack-usage"});
  if (!is_bare_metal) words.emplace_back("-O2");
  if (!is_bare_metal || invocation.relocation_model != ir::RelocationModel::Static) words.emplace_back("-fPIC");
  words.insert(words.end(), invocation.abi_words.begin(), invocation.abi_words.end());
  return words;
}

std::string object_name(const frontend::EmbeddedHeader& source) { return with_suffix(source.name, ".o"); }

void build_runtime(const Invocation& link, const std::string& folder, Scheduler& scheduler, OutputFiles& files) {
  std::vector<frontend::EmbeddedHeader> sources(runtime::start_files().begin(), runtime::start_files().end());
  std::vector<frontend::EmbeddedHeader> headers(runtime::headers().begin(), runtime::headers().end());
  for (const frontend::EmbeddedHeader& file : runtime::builtins())
    (suffix_of(file.name) == ".h" ? headers : sources).push_back(file);
  Invocation invocation = parse_command_line(command_line_of_runtime(link));
  invocation.preprocessor.directories = {{frontend::IncludeDirectory::Kind::Embedded}};
  invocation.preprocessor.embedded_headers = headers;

  std::vector<CompilationResult> results(sources.size());
  Timeline timeline(false);
  scheduler.for_each(sources.size(), TaskGroup::heavy, [&](size_t index) {
    const auto& [name, text] = sources[index];
    const Input input{.kind = suffix_of(name) == ".S" ? Input::Kind::AssemblyToPreprocess : Input::Kind::C,
                      .text = concat("<prismcc>/", name),
                      .content = std::string(text)};
    results[index] = Compilation(invocation, input, scheduler, timeline).run();
  });

  std::vector<std::string> names;
  std::ranges::transform(sources, std::back_inserter(names), object_name);
  std::vector<ArchiveMember> members;
  for (size_t index = 0; index < sources.size(); ++index) {
    const CompilationResult& result = results[index];
    const bool is_start_file = index < runtime::start_files().size();
    // Options such as -mgeneral-regs-only rule out the helpers for floats, and then no code calls those.
    if (link.is_verbose || result.has_crashed || is_start_file) print_message(result.messages);
    if (is_start_file && !result.succeeded) fail("cannot compile ", names[index], " of the runtime");
    if (is_start_file) files.write(concat(folder, '/', names[index]), result.output());
    if (!is_start_file && result.succeeded) members.push_back({names[index], result.output()});
  }
  // The archive comes last, and so vouches for the rest. Links that run side by side write the same bytes.
  files.write(concat(folder, '/', archive_name), write_archive(members));
}

}  // namespace

bool is_runtime_file(const Invocation& invocation, std::string_view name) {
  // On Linux these two are the C library's.
  if (!invocation.target->is_bare_metal() && is_listed("crti.o crtn.o", name)) return false;
  return name == archive_name || std::ranges::count(runtime::start_files(), name, object_name) != 0;
}

std::string runtime_cache_folder(const Invocation& invocation) {
  std::string options;
  for (const std::string& word : command_line_of_runtime(invocation)) append(options, word, '\n');
  return concat(cache_of_this_build(), '/', invocation.target->triple, '-', std::hash<std::string>()(options));
}

std::string provide_runtime(const Invocation& invocation, Scheduler& scheduler, OutputFiles& files) {
  std::string folder = runtime_cache_folder(invocation);
  if (is_regular_file(concat(folder, '/', archive_name))) return folder;
  if (!make_writable_folder(folder)) {
    if (!invocation.queries.empty()) fail("cannot write the runtime to ", folder, "; set XDG_CACHE_HOME");
    folder = files.make_temporary_folder();
  }
  build_runtime(invocation, folder, scheduler, files);
  return folder;
}

std::string provide_headers(OutputFiles& files) {
  const std::string folder = cache_of_this_build() + "/include";
  for (const auto& [name, text] : runtime::headers()) {
    const std::string path = concat(folder, '/', name);
    if (is_regular_file(path)) continue;
    if (!make_writable_folder(folder)) fail("cannot write the headers to ", folder, "; set XDG_CACHE_HOME");
    files.write(path, text);
  }
  return folder;
}

}  // namespace prism::driver
