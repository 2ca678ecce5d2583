#include "frontend/sema/attributes.h"

#include <algorithm>
#include <array>

namespace prism::frontend {
namespace {

constexpr auto gnu_attributes = [] {
  auto table = std::to_array<AttributeDescription>({
#define ATTRIBUTE(kind, name, arguments) {name, AttributeKind::kind, AttributeArguments::arguments},
#define ADVISORY(name, arguments) {name, AttributeKind::Advisory, AttributeArguments::arguments},
#define REFUSED(name) {name, AttributeKind::Refused, AttributeArguments::Skipped},
#include "frontend/sema/attributes.def"
  });
  std::sort(table.begin(), table.end(), [](const auto& first, const auto& second) { return first.name < second.name; });
  return table;
}();

struct StandardAttribute {
  AttributeDescription description;
  long version;
};

constexpr StandardAttribute standard_attributes[] = {
    {{"deprecated", AttributeKind::Deprecated, AttributeArguments::OptionalString}, 201904},
    {{"fallthrough", AttributeKind::Fallthrough, AttributeArguments::None}, 201904},
    {{"maybe_unused", AttributeKind::Unused, AttributeArguments::None}, 201904},
    {{"nodiscard", AttributeKind::WarnUnusedResult, AttributeArguments::OptionalString}, 202003},
    {{"noreturn", AttributeKind::NoReturn, AttributeArguments::None}, 202202},
    {{"_Noreturn", AttributeKind::NoReturn, AttributeArguments::None}, 202202},
    {{"reproducible", AttributeKind::Advisory, AttributeArguments::None}, 202207},
    {{"unsequenced", AttributeKind::Advisory, AttributeArguments::None}, 202207},
};

const StandardAttribute* find_standard(std::string_view name) {
  for (const StandardAttribute& attribute : standard_attributes) {
    if (attribute.description.name == name) return &attribute;
  }
  return nullptr;
}

}  // namespace

std::string_view without_underscores(std::string_view name) {
  return name.size() > 4 && name.starts_with("__") && name.ends_with("__") ? name.substr(2, name.size() - 4) : name;
}

const AttributeDescription* find_gnu_attribute(std::string_view name, const TargetFacts& target) {
  static constexpr AttributeDescription refused{"", AttributeKind::Refused, AttributeArguments::Skipped};
  if (name == "isr") name = "interrupt";
  if ((name == "far" || name == "near") && target.has_extension(name))
    name = name == "far" ? "long_call" : "short_call";
  const auto* found =
      std::lower_bound(gnu_attributes.begin(), gnu_attributes.end(), name,
                       [](const auto& attribute, std::string_view key) { return attribute.name < key; });
  if (found == gnu_attributes.end() || found->name != name) return nullptr;

  using enum AttributeKind;
  switch (found->kind) {
    case Interrupt:
    case Target:
    case TargetClones:
    case Pcs: return target.has_extension(name) ? found : &refused;
    case LongCall:
    case ShortCall:
    case KeepInterruptsMasked:
    case UseDebugReturn:
    case UseShadowRegisters: return target.has_extension(name) ? found : nullptr;
    case Regparm:
    case Stdcall:
    case Fastcall:
    case Thiscall:
    case Cdecl: return target.has_extension("regparm") ? found : nullptr;
    default: return found;
  }
}

const AttributeDescription* find_standard_attribute(std::string_view name) {
  const StandardAttribute* found = find_standard(name);
  return found ? &found->description : nullptr;
}

long standard_attribute_version(std::string_view name) {
  const StandardAttribute* found = find_standard(name);
  return found ? found->version : 0;
}

const AttributeArgument* Attributes::find(AttributeKind kind) const {
  const AttributeArgument* argument = arguments_;
  while (argument && argument->kind != kind) argument = argument->next;
  return argument;
}

std::string_view Attributes::text(AttributeKind kind) const {
  const AttributeArgument* found = argument(kind);
  return found ? found->text : std::string_view();
}

uint32_t Attributes::largest_alignment() const {
  uint64_t largest = 0;
  for (const AttributeArgument* argument = arguments_; argument; argument = argument->next) {
    if (argument->kind == AttributeKind::Aligned) largest = std::max(largest, argument->number);
  }
  return static_cast<uint32_t>(largest);
}

void Attributes::add(Arena& arena, AttributeArgument argument) {
  add(argument.kind);
  argument.next = arguments_;
  arguments_ = arena.make<AttributeArgument>(argument);
}

void Attributes::add_all(Arena& arena, const Attributes& other) {
  if (empty()) {
    *this = other;
    return;
  }
  present_ |= other.present_;
  for (const AttributeArgument* argument = other.arguments_; argument; argument = argument->next) {
    if (other.has(argument->kind)) add(arena, *argument);
  }
}

}  // namespace prism::frontend
