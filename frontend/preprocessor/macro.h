// Macro definitions.
//
// A body is stored ready for substitution. The operators # and ## are gone, having become flags of their operands:
//
//     #define F(a, b) #a x ## b      Parameter 0 (Stringified), x (PastesWithNext), Parameter 1
//
// A Parameter token's `length` is the parameter's index. An OptionalStart token stands for a whole `__VA_OPT__(...)`,
// and its `length` counts the tokens of the inside, which follow it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/token.h"

namespace prism::frontend {

enum class MacroKind : uint8_t {
  Object,
  Function,
  Poisoned,  ///< No macro, but a name that #pragma GCC poison forbids.
  // The preprocessor computes these.
  File,
  FileName,
  BaseFile,
  Line,
  Counter,
  IncludeLevel,
  Date,
  Time,
  Timestamp,
  Pragma,
  HasInclude,
  HasIncludeNext,
  HasEmbed,
  HasAttribute,
  HasStandardAttribute,
  HasBuiltin,
};

struct Macro {
  MacroKind kind = MacroKind::Object;
  bool is_variadic = false;   ///< Then the last parameter takes the remaining arguments.
  bool is_verbatim = true;    ///< The body holds neither parameters nor pastes.
  bool is_expanding = false;  ///< Its expansion is being rescanned, so its name must not be replaced.
  SourceLocation location;
  std::span<const Identifier* const> parameters;
  std::span<const Token> body;

  bool is_computed() const { return kind > MacroKind::Poisoned; }
};

inline bool is_defined(const Identifier& name) { return name.macro && name.macro->kind != MacroKind::Poisoned; }

/// Whether defining one after the other is allowed.
bool are_equivalent(const Macro& first, const Macro& second);

/// The #define line, without its end.
std::string spell_definition(const Identifier& name, const Macro& macro);

/// Reads what follows the name in a #define.
class MacroReader {
 public:
  explicit MacroReader(Environment& environment);

  /// Gives null after an error.
  Macro* read(Lexer& lexer, SourceLocation location, bool is_in_system_header);

 private:
  bool read_parameters(Lexer& lexer);
  bool add_parameter(Identifier* name, SourceLocation location);
  bool read_body(Lexer& lexer, Token first, bool is_optional);
  bool read_operand(Lexer& lexer, Token token, bool is_optional);
  bool fail(SourceLocation location, std::string_view message);

  Environment& environment_;
  Identifier* variadic_name_;
  Identifier* optional_name_;
  Macro macro_;
  uint8_t origin_flags_ = 0;
  std::vector<Identifier*> parameters_;
  std::vector<Token> body_;
};

}  // namespace prism::frontend
