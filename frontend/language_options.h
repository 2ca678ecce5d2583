// The options that decide what a C program means.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace prism::frontend {

enum class Standard : uint8_t { C89, C94, C99, C11, C17, C23 };

enum class SymbolVisibility : uint8_t { Default, Protected, Hidden, Internal };

/// What changes the basic types is not here: the driver puts -fshort-enums and its like into the TargetFacts.
struct LanguageOptions {
  Standard standard = Standard::C17;
  bool gnu_extensions = true;  ///< -std=gnuNN rather than -std=cNN.
  bool gnu89_inline = false;   ///< -fgnu89-inline, which C89 implies.
  bool trigraphs = false;
  bool gnu_keywords = true;  ///< -fasm
  bool microsoft_extensions = false;
  bool lax_vector_conversions = false;
  bool single_precision_constants = false;
  bool unsigned_bit_fields = false;
  bool packs_records = false;                  ///< -fpack-struct
  uint32_t initial_pack = 0;                   ///< -fpack-struct=N
  bool hosted = true;                          ///< Off under -ffreestanding.
  bool library_builtins = true;                ///< Whether `memcpy` and its like are known; off under -fno-builtin.
  std::vector<std::string> disabled_builtins;  ///< -fno-builtin-NAME
  bool signed_overflow_wraps = false;          ///< -fwrapv
  bool strict_aliasing = true;
  bool common_symbols = false;  ///< -fcommon
  bool keeps_inline_functions = false;
  bool keeps_static_functions = false;
  bool exceptions = false;  ///< Whether cleanups run during unwinding.
  bool math_errno = true;
  bool fast_math = false;
  bool contract_floats = true;  ///< Whether a * b + c may round once; -ffp-contract=.
  bool optimize = false;        ///< -O1 or higher.
  bool optimize_size = false;
  bool pauses_at_statements = false;  ///< -Og
  bool extends_liveness = false;      ///< -Og, or -fextend-variable-liveness.
  std::string tls_model;              ///< -ftls-model=, for variables without the attribute.
  bool debug_info = false;
  bool exposes_faults = false;  ///< For the interpreter: the IR shows all that C leaves undefined, used or not.
  SymbolVisibility visibility = SymbolVisibility::Default;  ///< -fvisibility=, for definitions.

  bool at_least(Standard other) const { return standard >= other; }
};

}  // namespace prism::frontend
