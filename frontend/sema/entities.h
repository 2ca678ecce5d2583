// What an ordinary identifier can name: variables, functions, typedefs and enumerators.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "frontend/preprocessor/identifier.h"
#include "frontend/sema/attributes.h"
#include "frontend/sema/type.h"
#include "support/id.h"

namespace prism::frontend {

struct Expr;
struct FunctionBody;
struct Global;
struct BuiltinDescription;

enum class EntityKind : uint8_t { Local, Global, Typedef, Enumerator };

struct Entity {
  EntityKind kind = EntityKind::Typedef;
  bool is_used = false;
  bool is_constexpr = false;
  SourceLocation location;
  Identifier* name = nullptr;
  const Type* type = nullptr;
  Attributes attributes;
  /// The value of an enumerator, or of a constant object of a real type.
  const Expr* constant = nullptr;
  bool says_signed = false;  ///< As the `Specifiers` of a typedef did.
};

/// An automatic variable, a parameter, or an unnamed temporary.
struct Local : Entity {
  uint32_t index = 0;  ///< Among the locals of its function.
  uint32_t alignment = 1;
  uint32_t read_count = 0;  ///< Uses that are not the target of a plain assignment.
  bool is_parameter = false;
  bool is_register = false;
  bool is_address_taken = false;
  bool was_array = false;             ///< A parameter that was written as an array.
  const Type* passed_type = nullptr;  ///< Of a parameter: differs from `type` in an old-style definition.
  std::string_view register_name;     ///< From `asm("...")`.
};

/// The number of elements of a variable-length array, which is computed once where the type is declared.
struct ArrayBound {
  Local length;
};

/// A place in a function that control can jump to: a named label, a case, or where `break` and `continue` go.
struct Label {
  Identifier* name = nullptr;
  SourceLocation location;  ///< Of its definition, or else of its first use.
  uint32_t index = 0;       ///< Among the labels of its function.
  bool is_defined = false;
  bool is_used = false;
  const struct Obligation* obligations = nullptr;
  /// Stands for the label's address, once that is taken; `reference` is its place among the function's references.
  Global* address = nullptr;
  uint32_t reference = 0;
};

/// Bytes of static data that the linker fills in with `target + addend`, less `subtracted` if there is one.
struct DataRelocation {
  uint64_t offset = 0;
  uint8_t size = 0;
  Global* target = nullptr;
  Global* subtracted = nullptr;
  int64_t addend = 0;
};

/// The initial value of an object: zeros follow the bytes. The relocations are in order.
struct StaticData {
  std::vector<uint8_t> bytes;
  std::vector<DataRelocation> relocations;
};

enum class Linkage : uint8_t { None, Internal, External };
enum class GlobalKind : uint8_t { Object, Function, String, Literal, Label };

/// Something with a symbol. Later declarations change it, so lowering reads only copies of its facts.
struct Global : Entity {
  GlobalKind global_kind = GlobalKind::Object;
  Linkage linkage = Linkage::None;
  const BuiltinDescription* builtin = nullptr;
  bool is_defined = false;
  bool is_tentative = false;
  bool is_thread_local = false;
  bool is_register = false;  ///< It has no symbol: it lives in the register that `assembler_name` names.
  bool is_implicit = false;  ///< Declared by a call, or only by the compiler.
  bool is_inline = false;
  /// Whether the declarations so far make an inline definition an external one, by C99's rule and by GNU C's.
  bool is_external_in_c99 = false;
  bool is_external_in_gnu = false;
  uint32_t requested_alignment = 0;
  uint64_t flexible_size = 0;  ///< Where an initializer for a flexible array member ends.
  std::string_view assembler_name;
  StaticData data;
  /// The parameters of an old-style definition, promoted, for comparing with prototypes.
  const Type* old_style_type = nullptr;
  Global* alias_of = nullptr;  ///< Or the resolver of an ifunc; known at the end of the file.
  Global* owner = nullptr;     ///< The function of a static local or of a label.

  /// A function's body, until it is handed over.
  std::shared_ptr<const FunctionBody> body;
  SymbolId symbol;

  bool is_function() const { return global_kind == GlobalKind::Function; }
  /// Whether its body may be inlined, while the function itself is defined in another unit.
  bool is_inline_only() const {
    return is_inline && linkage == Linkage::External &&
           !(attributes.has(AttributeKind::GnuInline) ? is_external_in_gnu : is_external_in_c99);
  }
  std::string_view symbol_name() const { return assembler_name.empty() ? name->name : assembler_name; }
  bool may_be_null() const { return attributes.has(AttributeKind::Weak) || attributes.has(AttributeKind::WeakRef); }
};

}  // namespace prism::frontend
