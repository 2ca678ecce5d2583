#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/prefix_mapping.h"

namespace prism::codegen {

/// Which functions get a guard in their frame.
enum class StackProtector : uint8_t { None, Explicit, Buffers, Strong, All };

/// What the command line asks of a back end.
struct Options {
  bool optimize = false;
  bool optimize_size = false;
  bool keeps_slots = false;  ///< At -O0 and -Og, what lives in memory stays there, even if no code touches it.
  bool verify = false;
  bool keep_frame_pointer = false;
  bool function_sections = false;
  bool data_sections = false;
  bool unwind_tables = true;  ///< .eh_frame. Without it, -g gives .debug_frame.
  bool uses_jump_tables = true;
  bool zeros_in_bss = true;
  bool records_stack_usage = false;  ///< -fstack-usage
  StackProtector stack_protector = StackProtector::None;
  uint8_t stack_buffer_size = 8;  ///< From this size on, an array of characters is a buffer.
  uint8_t debug_level = 0;        ///< 1 gives lines and functions, 2 variables and types too, and 3 macros as well.
  uint8_t dwarf_version = 5;
  uint8_t register_limit = 0;  ///< For testing the allocator: how many registers of each class it may use; 0 for all.
  bool writes_text = false;    ///< -S
  std::vector<std::string> fixed_registers;  ///< -ffixed-
  std::string print_after, stop_after;       ///< Names of passes.
  std::string producer, compilation_directory;
  std::vector<PrefixMapping> debug_prefix_mappings;  ///< For the file names in debug information.
  std::vector<std::string> machine_options;          ///< `Platform::options`, as the family's `configure` left them.

  bool optimizes_speed() const { return !keeps_slots && !optimize_size; }
};

}  // namespace prism::codegen
