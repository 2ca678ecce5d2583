// The attributes of a symbol that decide how references to it are relocated.
#pragma once

#include <cstdint>

namespace prism::assembler {

// These have ELF's values.
enum class Binding : uint8_t { Local = 0, Global = 1, Weak = 2, Unique = 10 };
enum class SymbolType : uint8_t { None = 0, Object = 1, Function = 2, ThreadLocal = 6, IndirectFunction = 10 };
enum class Visibility : uint8_t { Default = 0, Internal = 1, Hidden = 2, Protected = 3 };

/// The default is a label that only its own object sees. An undefined symbol is not local.
struct SymbolFacts {
  Binding binding = Binding::Local;
  SymbolType type = SymbolType::None;
  Visibility visibility = Visibility::Default;
  uint8_t other = 0;    ///< The family's bits of st_other.
  bool is_odd = false;  ///< Whether its value has bit 0 set, as for a Thumb function.

  bool is_function() const { return type == SymbolType::Function || type == SymbolType::IndirectFunction; }
};

}  // namespace prism::assembler
