// Attributes as they were written, and the table of those that are known.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/arena.h"
#include "support/bits.h"
#include "support/source_location.h"
#include "support/target_facts.h"

namespace prism::frontend {

enum class AttributeKind : uint8_t {
#define ATTRIBUTE(kind, name, arguments) kind,
#include "frontend/sema/attributes.def"
  // What `optimize` may ask for that changes the meaning of a function.
  WrapsOnOverflow,
  NoStrictAliasing,
  NoContraction,
  Advisory,
  Refused,
};

/// Those that are `Skipped` may be missing; those that are `Required` may not, and are skipped too.
enum class AttributeArguments : uint8_t {
  None,
  Skipped,
  Required,
  Integer,
  OptionalInteger,
  String,
  OptionalString,
  Word
};

struct AttributeDescription {
  std::string_view name;
  AttributeKind kind;
  AttributeArguments arguments;
};

/// `__packed__` becomes `packed`.
std::string_view without_underscores(std::string_view name);

/// These take a name without underscores, and give null for one that is unknown.
const AttributeDescription* find_gnu_attribute(std::string_view name, const TargetFacts& target);
const AttributeDescription* find_standard_attribute(std::string_view name);

/// The value of `__has_c_attribute` for a name without a scope.
long standard_attribute_version(std::string_view name);

struct AttributeArgument {
  AttributeKind kind;
  SourceLocation location;
  uint64_t number = 0;
  std::string_view text;
  const AttributeArgument* next = nullptr;
};

/// A set of attributes. Copies share their arguments, so each declarator can start from those of the specifiers.
class Attributes {
 public:
  bool empty() const { return present_ == 0; }
  bool has(AttributeKind kind) const { return present_ & bit(kind); }
  /// The argument given last, or null.
  const AttributeArgument* argument(AttributeKind kind) const { return has(kind) ? find(kind) : nullptr; }
  std::string_view text(AttributeKind kind) const;
  /// The largest that `aligned` asks for, or zero.
  uint32_t alignment() const { return has(AttributeKind::Aligned) ? largest_alignment() : 0; }

  void add(AttributeKind kind) { present_ |= bit(kind); }
  void add(Arena& arena, AttributeArgument argument);
  void add_all(Arena& arena, const Attributes& other);
  void remove(AttributeKind kind) { present_ &= ~bit(kind); }

 private:
  static Uint128 bit(AttributeKind kind) { return Uint128{1} << static_cast<unsigned>(kind); }
  const AttributeArgument* find(AttributeKind kind) const;
  uint32_t largest_alignment() const;

  Uint128 present_ = 0;
  const AttributeArgument* arguments_ = nullptr;
};

}  // namespace prism::frontend
