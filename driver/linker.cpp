#include "driver/linker.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "driver/error.h"
#include "driver/paths.h"
#include "driver/toolchain.h"
#include "support/words.h"

namespace prism::driver {
namespace {

class CommandBuilder {
 public:
  explicit CommandBuilder(const Invocation& invocation)
      : invocation_(invocation),
        target_(*invocation.target),
        options_(invocation.link),
        toolchain_(target_, invocation.search),
        is_pie_(!options_.is_shared && options_.is_pie.value_or(!options_.is_static)) {}

  std::vector<std::string> build(std::span<const std::string> inputs) {
    const bool has_start_files = options_.uses_start_files && !options_.is_relocatable;
    add_linker();
    add_mode();
    command_.insert(command_.end(), {"-o", invocation_.output.empty() ? "a.out" : invocation_.output});
    if (has_start_files) add_first_files();
    for (const std::string& directory : invocation_.search.libraries) command_.push_back("-L" + directory);
    for (const std::string& directory : toolchain_.library_directories()) command_.push_back("-L" + directory);
    command_.insert(command_.end(), inputs.begin(), inputs.end());
    if (options_.uses_default_libraries && !options_.is_relocatable) add_libraries();
    if (has_start_files) {
      add_file(is_position_independent() ? "crtendS.o" : "crtend.o");
      add_file("crtn.o");
    }
    return std::move(command_);
  }

 private:
  bool is_position_independent() const { return is_pie_ || options_.is_shared; }

  void add_words(std::string_view words) {
    for (const std::string_view word : split(words, ' ')) command_.emplace_back(word);
  }

  void add_linker() {
    const std::optional<std::string> linker = toolchain_.find_linker(options_.flavor);
    if (!linker && !options_.flavor.empty()) fail("cannot find the linker ld.", options_.flavor);
    if (!linker) {
      fail("cannot find ", target_.triple, "-ld or ld.lld; on Debian, install ", toolchain_.linker_package());
    }
    command_.push_back(*linker);
    if (!invocation_.search.sysroot.empty()) command_.push_back("--sysroot=" + invocation_.search.sysroot);
    add_words(invocation_.platform.linker_options);
  }

  void add_mode() {
    if (options_.is_relocatable) return add_words("-r");
    add_words("--build-id --as-needed");
    if (invocation_.platform.has_gnu_hash) add_words("--hash-style=gnu");
    if (!options_.is_static || is_pie_) add_words("--eh-frame-hdr");
    if (options_.is_shared) add_words("-shared");
    if (is_pie_) add_words("-pie");
    if (options_.is_static) {
      add_words(is_pie_ ? "-static --no-dynamic-linker -z text" : "-static");
    } else if (!options_.is_shared) {
      command_.insert(command_.end(), {"-dynamic-linker", std::string(target_.loader)});
    }
  }

  void add_file(std::string_view name) {
    if (const std::optional<std::string> path = toolchain_.find_library_file(name)) return command_.push_back(*path);
    std::string places;
    for (const std::string& directory : toolchain_.library_directories()) append(places, ' ', directory);
    fail("cannot find ", name, " for ", target_.triple, places.empty() ? "" : " in", places, "; on Debian, install ",
         toolchain_.library_packages());
  }

  void add_first_files() {
    if (!options_.is_shared) add_file(!is_pie_ ? "crt1.o" : options_.is_static ? "rcrt1.o" : "Scrt1.o");
    add_file("crti.o");
    add_file(is_position_independent() ? "crtbeginS.o" : options_.is_static ? "crtbeginT.o" : "crtbegin.o");
  }

  void add_libraries() {
    if (options_.uses_threads) add_words("-lpthread");
    if (options_.is_static || options_.uses_static_libgcc)
      return add_words("--start-group -lgcc -lgcc_eh -lc --end-group");
    constexpr std::string_view libgcc = "-lgcc --push-state --as-needed -lgcc_s --pop-state";
    add_words(concat(libgcc, " -lc ", libgcc));
  }

  const Invocation& invocation_;
  const Target& target_;
  const LinkOptions& options_;
  const Toolchain toolchain_;
  const bool is_pie_;
  std::vector<std::string> command_;
};

}  // namespace

std::vector<std::string> linker_command(const Invocation& invocation, std::span<const std::string> inputs) {
  return CommandBuilder(invocation).build(inputs);
}

void run_linker(const std::vector<std::string>& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  // The linker must not inherit the signals that this process blocks.
  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t process = 0;
  const int error = posix_spawn(&process, words[0], nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);

  int status = 0;
  if (error != 0 || waitpid(process, &status, 0) < 0)
    fail("cannot run ", command[0], ": ", std::strerror(error ? error : errno));
  if (WIFSIGNALED(status)) fail(file_name_of(command[0]), " was stopped by signal ", WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) fail(file_name_of(command[0]), " returned exit status ", WEXITSTATUS(status));
}

std::string spell_command(std::span<const std::string> command) {
  constexpr std::string_view special = " \t\n\"'\\$`&|;<>()*?[]{}#~!";
  std::string line;
  for (const std::string& word : command) {
    const bool is_plain = !word.empty() && word.find_first_of(special) == std::string::npos;
    line += is_plain ? " " : " '";
    for (const char character : word) line += character == '\'' ? "'\\''" : std::string(1, character);
    if (!is_plain) line += '\'';
  }
  return line;
}

}  // namespace prism::driver
