// Interned identifiers. Whatever a name currently means is stored on it, so that nothing is looked up twice.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/language_options.h"
#include "frontend/preprocessor/token_kind.h"
#include "support/arena.h"

namespace prism::frontend {

struct Macro;
struct Binding;

/// There is one for each spelling, and it never moves. Other threads than the parser's may read only `name`.
struct Identifier {
  std::string_view name;  ///< In UTF-8.
  Macro* macro = nullptr;
  TokenKind kind = TokenKind::Identifier;  ///< Or the keyword that it is.
  uint8_t directive = 0;                   ///< The preprocessing directive that it names.
  uint16_t parameter = 0;                  ///< While a macro is being defined: its place among the parameters, from 1.

  // These belong to the parser.
  uint16_t builtin = 0;
  Binding* ordinary = nullptr;
  Binding* tag = nullptr;
  Binding* label = nullptr;
};

inline void append_text(std::string& out, const Identifier* identifier) { out += identifier->name; }

class IdentifierTable {
 public:
  /// Starts with the keywords of the dialect.
  explicit IdentifierTable(const LanguageOptions& language);

  Identifier* intern(std::string_view name);

 private:
  struct Slot {
    uint32_t hash = 0;
    Identifier* identifier = nullptr;
  };
  Identifier* add(Slot& slot, uint32_t hash, std::string_view name);

  Arena arena_;
  std::vector<Slot> slots_;
  size_t count_ = 0;
};

}  // namespace prism::frontend
