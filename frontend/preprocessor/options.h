// What the command line and the target tell the preprocessor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/prefix_mapping.h"

namespace prism::frontend {

/// A header that is part of the compiler's binary.
struct EmbeddedHeader {
  std::string_view name;
  std::string_view text;
};

struct IncludeDirectory {
  enum class Kind : uint8_t { Quoted, User, System, Embedded };
  Kind kind = Kind::User;
  std::string path;
};

/// One -D or -U.
struct MacroOption {
  bool undefines = false;
  std::string text;  ///< "NAME", "NAME=body" or "NAME(parameters)=body".
};

struct PreprocessorOptions {
  enum class Input : uint8_t { C, PreprocessedC, Assembly };
  enum class Output : uint8_t {
    Tokens,              ///< For the parser.
    Text,                ///< -E
    TextAndDefinitions,  ///< -E -dD
    Definitions,         ///< -E -dM
  };
  Input input = Input::C;
  Output output = Output::Tokens;
  bool line_markers = true;
  bool logs_macros = false;  ///< For -g3.

  /// In the order of search; the Quoted ones come first.
  std::vector<IncludeDirectory> directories;
  std::span<const EmbeddedHeader> embedded_headers;
  bool include_library_predefinitions = true;  ///< Whether <stdc-predef.h> is read if it exists.
  bool missing_headers_are_generated = false;  ///< -MG

  /// Words of the form NAME or NAME=VALUE. Names without a leading underscore exist only in the GNU dialects.
  std::string target_macros;
  bool predefine_target_macros = true;  ///< Off under -undef.
  std::string gnu_version = "12.2.0";
  std::vector<MacroOption> macros;
  std::vector<std::string> macro_files;     ///< -imacros
  std::vector<std::string> forced_headers;  ///< -include

  std::vector<PrefixMapping> prefix_mappings;  ///< For `__FILE__`.
  std::optional<int64_t> source_date_epoch;    ///< Stands in for the clock in `__DATE__` and `__TIME__`.
};

}  // namespace prism::frontend
