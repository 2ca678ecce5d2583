// Everything that a command line asks for.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "assembler/text/options.h"
#include "backends/codegen/options.h"
#include "driver/targets.h"
#include "frontend/language_options.h"
#include "frontend/preprocessor/options.h"
#include "middle/ir/module.h"
#include "middle/passes/options.h"
#include "support/diagnostics.h"

namespace prism::driver {

/// How far to go. Of several, the earliest wins.
enum class Goal : uint8_t { Preprocess, CheckSyntax, Interpret, EmitIr, Compile, Link };

/// An input file, or a word for the linker, which must keep its place among the files.
struct Input {
  enum class Kind : uint8_t { C, PreprocessedC, Ir, LlvmIr, Assembly, AssemblyToPreprocess, LinkerFile, LinkerWord };
  Kind kind = Kind::C;
  std::string text;
  bool is_header = false;              ///< It is to be precompiled.
  std::optional<std::string> content;  ///< If it is not to be read from the file.

  bool is_source() const { return kind < Kind::LinkerFile; }
};

/// A question such as --version, which is answered instead of compiling.
struct Query {
  enum class Kind : uint8_t {
    Help,
    Version,
    Machine,
    MajorVersion,
    FullVersion,
    Targets,
    SearchDirectories,
    Program,
    File,
    Sysroot,
    Multiarch,
    OsDirectory,
    MultilibDirectory,
    AssemblerVersion,
    Manual,
    Completions,
  };
  Kind kind = Kind::Help;
  std::string operand;
};

struct DependencyOptions {
  bool is_wanted = false;
  bool replaces_output = false;  ///< -M rather than -MD.
  bool lists_system_headers = true;
  bool adds_phony_targets = false;
  std::string file;
  std::vector<std::string> targets;  ///< As they are to be written.
};

struct SearchOptions {
  std::vector<std::string> quoted, user, system, last;  ///< -iquote, -I, -isystem, -idirafter
  std::vector<std::string> libraries, prefixes;         ///< -L, -B
  std::string sysroot;
  bool uses_standard_headers = true;
  bool wants_nano = false, wants_picolibc = false;  ///< --specs=
  std::optional<bool> wants_libgcc;                 ///< --rtlib=
};

struct LinkOptions {
  bool is_shared = false;
  bool is_static = false;
  bool is_relocatable = false;
  std::optional<bool> is_pie;  ///< By default it is, unless it is static.
  bool uses_start_files = true;
  bool uses_default_libraries = true;
  bool uses_c_library = true;
  bool uses_static_libgcc = false;
  bool uses_threads = false;
  std::string flavor;          ///< -fuse-ld=
  std::string system_library;  ///< What gives a bare-metal C library its system calls: nosys, rdimon, or --oslib=.
  std::string start_variant;   ///< --crt0=
  bool reports_stack = false;
};

/// Files that a compilation leaves beside its output.
struct SideOutputs {
  bool stack_usage = false;
  bool temporaries = false;  ///< -save-temps
  bool in_working_directory = false;
  std::string listing;  ///< The path for the assembly text of -Wa,-a.
};

struct InterpreterOptions {
  std::vector<std::string> arguments;  ///< What follows `--`.
  bool traces_volatile = false;
  bool counts_instructions = false;
  bool checks_passes = false;
};

struct Invocation {
  std::vector<std::string> words;  ///< The command as it was given.
  Goal goal = Goal::Link;
  std::vector<Input> inputs;
  std::string output;
  std::vector<Query> queries;
  bool is_verbose = false;
  bool is_dry_run = false;

  const Target* target = nullptr;
  TargetFacts facts;  ///< The target's, as the options change them.
  Platform platform;
  ir::RelocationModel relocation_model = ir::RelocationModel::Pie;

  DiagnosticOptions diagnostics;
  frontend::LanguageOptions language;
  frontend::PreprocessorOptions preprocessor;
  ir::PipelineOptions pipeline;
  codegen::Options code;
  DependencyOptions dependencies;
  SearchOptions search;
  LinkOptions link;
  SideOutputs side_outputs;
  InterpreterOptions interpreter;
  assembler::TextOptions assembly;  ///< What -Wa, says.
  /// The options on which code must agree with its runtime, the target among them.
  std::vector<std::string> abi_words;

  unsigned threads = 0;  ///< 0 for as many as there are cores to use.
  bool reports_time = false;
  std::optional<std::string> trace_file;  ///< Empty for one named after the output.
};

/// `words` include the program's name. Throws an Error for what it cannot accept.
Invocation parse_command_line(std::span<const std::string> words);

}  // namespace prism::driver
