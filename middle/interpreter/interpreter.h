// Runs a program's IR with the target's sizes and byte order, and stops it where it does what C leaves undefined.
// docs/interpreter.md tells what is caught, and how.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace prism {
class SourceManager;
}

namespace prism::ir {
class Function;
class Module;
}  // namespace prism::ir

namespace prism::interpreter {

/// One input file.
struct Unit {
  const ir::Module* module = nullptr;
  const SourceManager* sources = nullptr;
  std::vector<const ir::Function*> functions;
  /// No instruction runs unless the source says so. Otherwise an optimizer may have computed a value ahead of the
  /// test that guards it, and only the use of a faulty value is a fault.
  bool is_as_written = false;
  bool overflow_wraps = false;  ///< -fwrapv, which also defines the one division that overflows.
};

/// Whose headers the program was compiled with. Their macros reach into the library's data.
enum class LibraryKind : uint8_t { Glibc, Musl, Newlib, Picolibc };

/// The headers' numbers for errors and for the flags of `open`.
enum class Numbering : uint8_t { Linux, LinuxOnMips, Newlib };

struct Options {
  std::vector<std::string> arguments;  ///< The program's name first.
  LibraryKind library = LibraryKind::Glibc;
  Numbering numbering = Numbering::Linux;
  bool traces_volatile = false;  ///< To `errors`.
  bool counts_instructions = false;
  uint64_t instruction_limit = UINT64_MAX;  ///< Where they are counted.

  // The standard streams. The input is asked for when the program first reads it.
  std::function<std::FILE*()> input = [] { return stdin; };
  std::FILE* output = stdout;
  std::FILE* errors = stderr;
};

struct Outcome {
  int status = 0;
  std::string fault;  ///< Why the program was stopped, with the place and a backtrace. Empty if it ended by itself.
  uint64_t instructions = 0;
};

/// Links the units, of which there is at least one, and runs `main`.
Outcome interpret(std::span<const Unit> units, const Options& options);

}  // namespace prism::interpreter
