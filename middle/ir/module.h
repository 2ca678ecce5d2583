// A translation unit: its symbols, their data and functions, and its debug information.
//
// Only the parser thread adds or changes symbols. Until the end of the file, a worker reads no symbol: it has the
// facts that were copied when its function was handed over.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "middle/ir/debug_info.h"
#include "middle/ir/instruction.h"
#include "support/arena.h"
#include "support/source_location.h"
#include "support/stable_vector.h"
#include "support/target_facts.h"

namespace prism::ir {

class Function;

enum class Linkage : uint8_t {
  Private,  ///< A literal or a label: local, and with no name of its own in the object.
  Internal,
  External,
  Weak,
  Common,
  InlineOnly,  ///< The body may be inlined and is never emitted; the symbol is defined elsewhere.
};

enum class Visibility : uint8_t { Default, Internal, Hidden, Protected };

enum class RelocationModel : uint8_t { Static, Pie, Pic };

/// What `short_call` or `long_call` says of a function.
enum class CallRange : uint8_t { Usual, Short, Long };

/// The first value of an object. Bytes beyond `bytes` are zero, as are those under a reference.
struct Initializer {
  /// `symbol + addend`, less `subtracted` in a difference of labels.
  struct Reference {
    uint64_t offset = 0;
    SymbolId symbol;
    SymbolId subtracted;
    int64_t addend = 0;
    uint8_t size = 0;
  };

  std::vector<uint8_t> bytes;
  std::vector<Reference> references;  ///< By offset.
};

struct Symbol {
  enum class Kind : uint8_t { Object, Function, Label };

  std::string_view name;  ///< In the object file. Two symbols may share one through `asm("name")`.
  Kind kind = Kind::Object;
  Linkage linkage = Linkage::External;
  Visibility visibility = Visibility::Default;
  TlsModel tls_model = TlsModel::None;  ///< The most general model that it may need; None unless it is thread-local.
  bool is_defined = false;
  bool is_read_only = false;      ///< Const and not volatile.
  bool is_used = false;           ///< Kept even if nothing refers to it.
  bool is_retained = false;       ///< The linker keeps it even when it collects unused sections.
  bool is_indirect = false;       ///< `alias_of` is the resolver of an ifunc.
  bool is_always_inline = false;  ///< From the declaration on, so that at -O0 a caller knows to wait for the body.
  uint8_t string_unit = 0;        ///< The character size of a string literal that has no zero before its end.
  CallRange call_range = CallRange::Usual;
  uint32_t alignment = 1;
  uint64_t size = 0;
  SourceLocation location;
  std::string_view section;
  SymbolId alias_of;
  std::optional<uint16_t> constructor_priority, destructor_priority;  ///< 65535 where none is given.
  std::string_view call_error, call_warning;  ///< What to report if a call remains after optimization.
  Initializer initializer;

  bool is_local() const { return linkage <= Linkage::Internal; }
};

class Module {
 public:
  Module(const TargetFacts& target, RelocationModel relocation_model)
      : target(target), relocation_model(relocation_model) {}

  const TargetFacts& target;
  const RelocationModel relocation_model;
  StableVector<SymbolId, Symbol> symbols;
  DebugInfo debug;
  struct TopLevelAssembly {
    std::string text;
    SourceLocation location;
  };
  std::vector<TopLevelAssembly> assembly;
  /// What a global register variable keeps from all other use.
  struct GlobalRegister {
    std::string_view name;
    SourceLocation location;
  };
  std::vector<GlobalRegister> registers;
  Arena strings;  ///< For names that no identifier holds.

  /// What is known so far. Facts of a symbol that is only declared hold whatever the rest of the file says.
  SymbolFacts facts_of(SymbolId id) const;
  /// Whether the definition here is the one that runs, so that its body or its value may be relied on.
  bool has_final_definition(SymbolId id) const;
  /// After the end of the file: brings the function's copies of facts up to date.
  void refresh_facts(Function& function) const;
};

}  // namespace prism::ir
