#include "driver/link/linker.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "driver/error.h"
#include "driver/link/runtime_library.h"
#include "driver/paths.h"
#include "support/words.h"

namespace prism::driver {
namespace {

/// What the commands for Linux and for bare metal share: their order, and finding files.
class CommandBuilder {
 public:
  CommandBuilder(const Invocation& invocation, const Toolchain& toolchain, const std::string& runtime)
      : invocation_(invocation),
        target_(*invocation.target),
        options_(invocation.link),
        toolchain_(toolchain),
        runtime_(runtime) {}
  virtual ~CommandBuilder() = default;

  std::vector<std::string> build(std::span<const std::string> inputs) {
    const std::optional<std::string> linker = toolchain_.find_linker();
    if (!linker) fail(toolchain_.explain_missing_linker());
    add(*linker);
    if (!invocation_.search.sysroot.empty()) add("--sysroot=" + invocation_.search.sysroot);
    add_words(invocation_.platform.linker_options);
    // The linker's own directories hold glibc.
    if (target_.is_bare_metal() || target_.uses_musl()) add("-nostdlib");
    options_.is_relocatable ? add("-r") : add_mode();
    add("-o");
    add(invocation_.output.empty() ? "a.out" : as_argument(invocation_.output));

    const bool has_start_files = options_.uses_start_files && !options_.is_relocatable;
    if (has_start_files) add_first_files();
    for (const std::string& directory : invocation_.search.libraries) {
      // Alone, -L would take the next word.
      if (!directory.empty()) add("-L" + directory);
    }
    if (!runtime_.empty()) add("-L" + runtime_);
    for (const std::string& directory : toolchain_.library_directories()) add("-L" + directory);
    add_inputs(inputs);
    if (options_.uses_default_libraries && !options_.is_relocatable) add_libraries();
    if (has_start_files) add_last_files();
    return std::move(command_);
  }

 protected:
  virtual void add_mode() = 0;
  virtual void add_first_files() = 0;
  virtual void add_inputs(std::span<const std::string> inputs) {
    command_.insert(command_.end(), inputs.begin(), inputs.end());
  }
  virtual void add_libraries() = 0;
  virtual void add_last_files() = 0;

  void add(std::string_view word) { command_.emplace_back(word); }
  void add_words(std::string_view words) {
    for (const std::string_view word : split(words, ' ')) add(word);
  }

  void add_file(std::string_view name) {
    if (!runtime_.empty() && is_runtime_file(invocation_, name)) return add(as_argument(concat(runtime_, '/', name)));
    const std::optional<std::string> path = toolchain_.find_library_file(name);
    if (!path) fail(toolchain_.explain_missing_library(name));
    add(as_argument(*path));
  }

  const Invocation& invocation_;
  const Target& target_;
  const LinkOptions& options_;
  const Toolchain& toolchain_;
  const std::string& runtime_;

 private:
  std::vector<std::string> command_;
};

class LinuxCommand final : public CommandBuilder {
 public:
  using CommandBuilder::CommandBuilder;

 private:
  bool is_pie() const { return !options_.is_shared && options_.is_pie.value_or(!options_.is_static); }
  bool is_position_independent() const { return is_pie() || options_.is_shared; }

  void add_mode() override {
    add_words("--build-id --as-needed");
    if (invocation_.platform.has_gnu_hash) add("--hash-style=gnu");
    if (!options_.is_static || is_pie() || target_.uses_musl()) add("--eh-frame-hdr");
    if (options_.is_shared) add("-shared");
    if (is_pie()) add("-pie");
    if (options_.is_static) {
      add_words(is_pie() ? "-static --no-dynamic-linker -z text" : "-static");
    } else if (!options_.is_shared) {
      add_words(concat("-dynamic-linker ", target_.loader));
    }
  }

  void add_first_files() override {
    if (!options_.is_shared) add_file(!is_pie() ? "crt1.o" : options_.is_static ? "rcrt1.o" : "Scrt1.o");
    add_file("crti.o");
    add_file(is_position_independent()                ? "crtbeginS.o"
             : options_.is_static && runtime_.empty() ? "crtbeginT.o"
                                                      : "crtbegin.o");
  }

  void add_libraries() override {
    if (options_.uses_threads) add("-lpthread");
    const std::string_view libc = options_.uses_c_library ? " -lc " : " ";
    const bool has_static_libgcc = options_.is_static || options_.uses_static_libgcc || target_.uses_musl();
    if (has_static_libgcc) {
      if (!runtime_.empty() && options_.is_static && !target_.uses_musl()) add_file("no_unwinder.o");
      return add_words(concat("--start-group -lgcc", runtime_.empty() ? " -lgcc_eh" : "", libc, "--end-group"));
    }
    // Only the shared libgcc has an unwinder to add to prismcc's own runtime, and it may be there without gcc.
    const std::string_view shared = runtime_.empty()                                ? "-lgcc_s "
                                    : toolchain_.find_library_file("libgcc_s.so.1") ? "-l:libgcc_s.so.1 "
                                                                                    : "";
    const std::string libgcc = concat("-lgcc --push-state --as-needed ", shared, "--pop-state");
    add_words(concat(libgcc, libc, libgcc));
  }

  void add_last_files() override {
    add_file(is_position_independent() && runtime_.empty() ? "crtendS.o" : "crtend.o");
    add_file("crtn.o");
  }
};

/// Does what gcc does under the specs files of newlib and picolibc.
class BareMetalCommand final : public CommandBuilder {
 public:
  using CommandBuilder::CommandBuilder;

 private:
  bool uses_picolibc() const { return toolchain_.bare_metal_library() && toolchain_.bare_metal_library()->is_picolibc; }
  bool needs_c_library() const { return options_.uses_default_libraries && options_.uses_c_library; }

  /// The option that names a library, or its variant in newlib-nano.
  std::string in_variant(std::string_view option) const {
    return concat(option, invocation_.search.wants_nano && is_listed("-lc -lg -lrdimon", option) ? "_nano" : "");
  }

  void add_mode() override {
    // Without this, GNU ld warns that the library's objects do not say whether they need an executable stack.
    add_words("-z noexecstack");
    if (options_.is_shared) add("-shared");
    if (options_.is_pie.value_or(false)) add("-pie");
    if (options_.is_static) add("-Bstatic");
  }

  void add_first_files() override {
    if (uses_picolibc())
      return add_file(options_.start_variant.empty() ? "crt0.o" : concat("crt0-", options_.start_variant, ".o"));
    add_file("crti.o");
    add_file("crtbegin.o");
    add_file(options_.system_library == "rdimon" ? "rdimon-crt0.o" : "crt0.o");
  }

  void add_inputs(std::span<const std::string> inputs) override {
    for (const std::string& input : inputs) add(in_variant(input));
    // The script comes last, since it reads symbols such as __flash that --defsym may set.
    if (uses_picolibc() && (invocation_.search.wants_picolibc || needs_c_library()) && !options_.is_relocatable)
      add_picolibc_options(inputs);
  }

  void add_picolibc_options(std::span<const std::string> inputs) {
    if (std::ranges::count(inputs, "--no-gc-sections") == 0) add("--gc-sections");
    add(concat("-L", toolchain_.bare_metal_library()->root, "/lib"));
    constexpr std::pair<std::string_view, char> variants[] = {{"FLOAT", 'f'}, {"DOUBLE", 'd'}, {"INTEGER", 'i'}};
    for (const auto& [name, letter] : variants) {
      if (std::ranges::count(invocation_.preprocessor.macros, concat("PICOLIBC_", name, "_PRINTF_SCANF"),
                             &frontend::MacroOption::text) == 0)
        continue;
      add_words(concat("--defsym=vfprintf=__", letter, "_vfprintf --defsym=vfscanf=__", letter, "_vfscanf"));
    }
    const auto names_script = [](const std::string& word) {
      return is_listed("-T* --script*", word) && !is_listed("-Ttext* -Tdata* -Tbss*", word);
    };
    if (std::ranges::none_of(inputs, names_script)) add("-Tpicolibc.ld");
  }

  void add_libraries() override {
    add_words("--start-group -lgcc");
    if (options_.uses_c_library) {
      const std::string file = concat("lib", in_variant("-lc").substr(2), ".a");
      const auto holds_file = [&](const std::string& directory) {
        return is_regular_file(concat(directory, '/', file));
      };
      if (!toolchain_.find_library_file(file) && std::ranges::none_of(invocation_.search.libraries, holds_file))
        fail(toolchain_.explain_missing_library(file));
      add(in_variant("-lc"));
    }
    if (!options_.system_library.empty()) add(in_variant("-l" + options_.system_library));
    add("--end-group");
  }

  void add_last_files() override {
    if (uses_picolibc()) return;
    add_file("crtend.o");
    add_file("crtn.o");
  }
};

}  // namespace

std::vector<std::string> linker_command(const Invocation& invocation, const Toolchain& toolchain,
                                        const std::string& runtime, std::span<const std::string> inputs) {
  return invocation.target->is_bare_metal() ? BareMetalCommand(invocation, toolchain, runtime).build(inputs)
                                            : LinuxCommand(invocation, toolchain, runtime).build(inputs);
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
