#include "assembler/text/symbols.h"

#include <algorithm>
#include <array>
#include <bit>

#include "assembler/text/assembly.h"
#include "assembler/text/expression.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

NameId read_name(Assembly& assembly, Parser& parser) { return assembly.names.intern(parser.expect_name()); }

void require_undefined(const Name& name) {
  if (name.kind != Name::Kind::Undefined)
    throw StatementError{nullptr, concat("symbol '", name.text, "' is already defined")};
}

/// `.globl` does not undo `.weak`.
void bind(Assembly& assembly, Parser& parser, int argument) {
  const auto binding = static_cast<Binding>(argument);
  do {
    Name& name = assembly.names[read_name(assembly, parser)];
    if (binding != Binding::Global || name.facts.binding == Binding::Local) name.facts.binding = binding;
    name.is_stated = true;
  } while (parser.accept(',') && !parser.at_end());
}

void set_visibility(Assembly& assembly, Parser& parser, int visibility) {
  do {
    assembly.names[read_name(assembly, parser)].facts.visibility = static_cast<Visibility>(visibility);
  } while (parser.accept(','));
}

/// Whatever is not defined is external anyway.
void declare_external(Assembly& /*assembly*/, Parser& parser, int /*argument*/) { parser.take_rest(); }

struct TypeName {
  std::string_view word, constant;
  SymbolType type;
};

constexpr auto type_names = std::to_array<TypeName>({
    {"function", "STT_FUNC", SymbolType::Function},
    {"object", "STT_OBJECT", SymbolType::Object},
    {"common", "STT_COMMON", SymbolType::Object},
    {"gnu_unique_object", "", SymbolType::Object},
    {"notype", "STT_NOTYPE", SymbolType::None},
    {"tls_object", "STT_TLS", SymbolType::ThreadLocal},
    {"gnu_indirect_function", "STT_GNU_IFUNC", SymbolType::IndirectFunction},
});

void set_type(Assembly& assembly, Parser& parser, int /*argument*/) {
  Name& name = assembly.names[read_name(assembly, parser)];
  parser.accept(',');
  if (!parser.accept('@') && !parser.accept('%')) parser.accept('#');
  const Parser start = parser;
  const std::string_view word = parser.expect_name();
  const auto* found = std::ranges::find_if(
      type_names, [&](const TypeName& type) { return type.word == word || type.constant == word; });
  if (found == type_names.end()) start.fail(concat("unknown symbol type '", word, "'"));
  if (name.facts.type != SymbolType::IndirectFunction || found->type != SymbolType::Function)
    name.facts.type = found->type;
  if (word != "gnu_unique_object") return;
  name.facts.binding = Binding::Unique;
  name.is_stated = true;
}

void set_size(Assembly& assembly, Parser& parser, int /*argument*/) {
  const NameId id = read_name(assembly, parser);
  parser.expect(',');
  assembly.symbols.sizes.push_back({id, expect_value(assembly, parser), assembly.source.place()});
}

enum Equation : uint8_t { Variable, Constant, Equivalent };

void equate(Assembly& assembly, Parser& parser, int equation) {
  const std::string_view name = parser.expect_name();
  parser.expect(',');
  if (equation == Equivalent) return define_equivalent(assembly, name, parser);
  if (equation == Constant) require_undefined(assembly.names[assembly.names.intern(name)]);
  assembly.assign(name, parser);
}

void define_in_zeros(Assembly& assembly, NameId id, uint64_t size, uint64_t alignment) {
  Section section = Section::zeros();
  section.subsection = 1;
  assembly.push_section(section);
  assembly.chunk().align(alignment);
  assembly.define_label(id);
  assembly.chunk().add_zeros(size);
  assembly.pop_section();
}

void common(Assembly& assembly, Parser& parser, int is_local) {
  constexpr int64_t largest_size = int64_t{1} << 48;
  const NameId id = read_name(assembly, parser);
  parser.expect(',');
  const uint64_t size = parser.expect_constant(0, largest_size);
  uint64_t alignment =
      is_local != 0 ? std::min<uint64_t>(std::bit_floor(size), 8) : std::min<uint64_t>(std::bit_ceil(size), 16);
  if (parser.accept(',')) alignment = parser.expect_constant(0, 1 << limits::assembly_alignment_power);
  alignment = std::max<uint64_t>(alignment, 1);
  if (!std::has_single_bit(alignment)) parser.fail("the alignment is not a power of two");

  Name& name = assembly.names[id];
  if (name.kind == Name::Kind::Common) return;
  require_undefined(name);
  name.facts.type = SymbolType::Object;
  assembly.symbols.details[id].size = size;
  if (is_local != 0 || (name.is_stated && name.facts.binding == Binding::Local))
    return define_in_zeros(assembly, id, size, alignment);
  name.kind = Name::Kind::Common;
  name.facts.binding = Binding::Global;
  assembly.symbols.details[id].common_alignment = alignment;
}

void weak_reference(Assembly& assembly, Parser& parser, int /*argument*/) {
  const NameId alias = read_name(assembly, parser);
  parser.expect(',');
  require_undefined(assembly.names[alias]);
  assembly.symbols.details[alias].weak_target = read_name(assembly, parser);
}

void version(Assembly& assembly, Parser& parser, int /*argument*/) {
  const NameId id = read_name(assembly, parser);
  parser.expect(',');
  const std::string_view rest = parser.rest();
  const std::string_view versioned =
      rest.starts_with('"') ? parser.expect_name() : rest.substr(0, rest.find_first_of(", \t"));
  if (versioned.find('@') == std::string_view::npos) parser.fail("expected a name with '@' and a version");
  if (!rest.starts_with('"')) parser.move_to(versioned.data() + versioned.size());
  bool removes_name = versioned.find("@@@") != std::string_view::npos;
  if (parser.accept(',')) {
    if (parser.accept_word("hidden")) {
      assembly.names[id].facts.visibility = Visibility::Hidden;
    } else if (parser.accept_word("remove") || parser.accept_word("local")) {
      removes_name = true;
    }
  }
  assembly.symbols.versions.push_back({id, versioned, removes_name});
}

constexpr Directive::Scope object_scope = Directive::Scope::Object;

constexpr auto directives = std::to_array<Directive>({
    {".globl", bind, static_cast<int>(Binding::Global), object_scope},
    {".global", bind, static_cast<int>(Binding::Global), object_scope},
    {".weak", bind, static_cast<int>(Binding::Weak), object_scope},
    {".local", bind, static_cast<int>(Binding::Local), object_scope},
    {".hidden", set_visibility, static_cast<int>(Visibility::Hidden), object_scope},
    {".internal", set_visibility, static_cast<int>(Visibility::Internal), object_scope},
    {".protected", set_visibility, static_cast<int>(Visibility::Protected), object_scope},
    {".extern", declare_external},
    {".type", set_type, 0, object_scope},
    {".size", set_size, 0, object_scope},
    {".set", equate, Variable, object_scope},
    {".equ", equate, Variable, object_scope},
    {".equiv", equate, Constant, object_scope},
    {".eqv", equate, Equivalent, object_scope},
    {".comm", common, 0, object_scope},
    {".common", common, 0, object_scope},
    {".lcomm", common, 1, object_scope},
    {".weakref", weak_reference, 0, object_scope},
    {".symver", version, 0, object_scope},
});

/// The name that an alias is written to stand for, if it has no addend.
NameId direct_target(const Names& names, const Name& alias) {
  const Value& value = names.value_of(alias);
  return value.addend == 0 && !value.minus ? value.plus : NameId();
}

/// An undefined name may be that of a section, and stands for its start.
void place_section_name(Assembly& assembly, NameId id) {
  Name& name = assembly.names[id];
  if (!name.text.starts_with('.') || name.is_stated) return;
  const auto found = assembly.sections.pieces.find({std::string(name.text), 0});
  if (found == assembly.sections.pieces.end()) return;
  assembly.chunk().equate(name.label, assembly.sections.starts[found->second], 0);
  name.kind = Name::Kind::Label;
  name.text = {};
}

void place_alias(Assembly& assembly, NameId id) {
  Names& names = assembly.names;
  const std::optional<Value> value = names.resolve({0, id});
  if (!value || !value->plus || value->minus || value->modifier != 0) return;
  const Name& target = names[value->plus];
  if (target.kind != Name::Kind::Label || assembly.chunk().label(target.label).anchor != Label::Anchor::Piece) return;
  Name& alias = names[id];
  assembly.chunk().equate(alias.label, target.label, value->addend);
  alias.kind = Name::Kind::Label;
  alias.is_referenced = true;
  if (value->addend != 0 || target.text.empty()) return;
  if (alias.facts.type == SymbolType::None || target.facts.type == SymbolType::IndirectFunction)
    alias.facts.type = target.facts.type;
  alias.facts.other = target.facts.other;
  alias.facts.is_odd |= target.facts.is_odd;
  assembly.symbols.sizes.push_back({id, {0, value->plus}, 0});
}

/// Whether a name is in the file even if nothing refers to it.
bool is_listed(const Assembly& assembly, const Name& name) {
  if (name.text.empty() || name.kind == Name::Kind::Compiler || name.kind == Name::Kind::View) return false;
  if (name.facts.binding != Binding::Local) return true;
  if (assembly.setting != Assembly::Setting::File)
    return name.kind != Name::Kind::Undefined || name.facts.visibility != Visibility::Default;
  return name.kind != Name::Kind::Undefined &&
         (assembly.options.keeps_temporary_labels || !assembly.is_temporary(name.text));
}

Symbol describe(Assembly& assembly, NameId id, Object& object) {
  const Name name = assembly.names[id];
  Symbol symbol{name.text, name.facts.binding, name.facts.type, name.facts.visibility};
  symbol.stated_odd = name.facts.is_odd && name.facts.is_function();
  symbol.is_stated = name.is_stated;
  symbol.is_listed = assembly.options.keeps_temporary_labels && !name.text.empty();
  symbol.is_unlisted = assembly.is_temporary(name.text);
  if (const auto found = assembly.symbols.details.find(id); found != assembly.symbols.details.end()) {
    const Symbols::Details& details = found->second;
    symbol.stated_size = details.size;
    symbol.common_alignment = details.common_alignment;
    symbol.common_size = details.size.value_or(0);
    if (details.weak_target) symbol.alias_of = symbol_for(assembly, details.weak_target, object);
  }
  if (name.kind != Name::Kind::Equated) return symbol;
  const std::optional<Value> value = assembly.names.resolve({0, id});
  if (value && value->is_constant()) {
    symbol.absolute_value = fold_modifier(assembly.dialect(), *value);
  } else if (assembly.setting != Assembly::Setting::File && direct_target(assembly.names, name)) {
    symbol.alias_of = symbol_for(assembly, direct_target(assembly.names, name), object);
    symbol.is_stated = true;
  } else if (name.facts.binding != Binding::Local && !(value && value->plus && !value->minus)) {
    throw StatementError{nullptr, concat("the value of '", name.text, "' is neither a constant nor an address")};
  } else {
    symbol.is_stated = false;  // It stands for an undefined symbol, which references name instead.
  }
  return symbol;
}

/// `@@@` is `@@` for a symbol that is defined, and else `@`.
void add_version(Assembly& assembly, const Symbols::Version& version, Object& object) {
  std::string name(version.versioned_name);
  const bool is_undefined =
      assembly.setting == Assembly::Setting::File && assembly.names[version.name].kind == Name::Kind::Undefined;
  if (const size_t signs = name.find("@@@"); signs != std::string::npos) name.erase(signs, is_undefined ? 2 : 1);
  Symbol symbol{.name = assembly.source.keep(name), .alias_of = symbol_for(assembly, version.name, object)};
  symbol.is_version = true;
  symbol.replaces_target = version.removes_name;
  object.add_symbol(symbol);
}

}  // namespace

std::span<const Directive> symbol_directives() { return directives; }

SymbolFacts& Assembly::facts(std::string_view name) {
  needs_object = true;
  return names[names.intern(name)].facts;
}

void Assembly::assign(std::string_view name, Parser& expression) {
  if (name == ".") return move_to_origin(*this, expect_value(*this, expression), 0);
  needs_object = true;
  if (Parser probe = expression; probe.peek() == '%' || probe.peek() == '$') {
    if (const std::optional<RegisterId> reg = probe.reg(no_class); reg && probe.at_end()) {
      const bool has_name = Parser(expression).named_register(no_class).has_value();
      const std::string_view text = expression.take_rest();
      return alias_register(name, has_name ? text : machine_->instructions.register_spelling(*reg));
    }
  }
  const Value value = expect_value(*this, expression);
  const NameId old = names.find(name);
  if (old && (names[old].kind == Name::Kind::Label || names[old].kind == Name::Kind::Common))
    require_undefined(names[old]);
  if (old && names[old].kind == Name::Kind::Equated && symbols.pinned.contains(name)) {
    const std::optional<Value> change = names.resolve(names.apply(Operator::Subtract, value, {0, old}));
    if (!change || !change->is_constant() || change->addend != 0)
      throw StatementError{nullptr, concat("changing '", name, "' after an '.eqv' has used it is not supported")};
  }
  // A chain of variables that count up from a label must not grow.
  const bool is_anonymous = value.plus && names[value.plus].text.empty();
  const NameId id = names.assign(name, is_anonymous ? names.resolve(value).value_or(value) : value);
  if (!value.is_constant()) names.resolve({0, id});  // It refuses a name that is defined through itself.
}

void define_equivalent(Assembly& assembly, std::string_view name, Parser& expression) {
  require_undefined(assembly.names[assembly.names.intern(name)]);
  for (Parser words = expression; !words.at_end();) {
    const std::string_view word = words.name();
    if (word == "." || word == "$")
      throw StatementError{word.data(), concat("'", word, "' is not supported in an '.eqv'")};
    if (!word.empty()) {
      assembly.symbols.pinned.emplace(word);
    } else if (words.word().empty()) {
      words.accept(words.peek());
    }
  }
  assembly.assign(name, expression);
}

void Assembly::end_symbol(std::string_view name) {
  facts(name);
  const NameId id = names.find(name);
  symbols.sizes.push_back({id, {0, here(), id}, source.place()});
}

void place_aliases(Assembly& assembly) {
  for (NameId id : assembly.names.active()) {
    if (assembly.names[id].kind == Name::Kind::Undefined && assembly.setting == Assembly::Setting::File)
      place_section_name(assembly, id);
  }
  for (NameId id : assembly.names.active()) {
    if (assembly.names[id].kind != Name::Kind::Equated) continue;
    try {
      place_alias(assembly, id);
    } catch (const StatementError&) {
      continue;  // It is reported where the name is used.
    }
  }
}

/// An entry with no place gives an alias the size of its target, unless it has its own.
void settle_symbol_sizes(Assembly& assembly) {
  std::map<NameId, Symbols::Details>& details = assembly.symbols.details;
  for (const Symbols::LateSize& late : std::exchange(assembly.symbols.sizes, {})) {
    if (late.place == 0) {
      if (details.contains(late.value.plus) && !details[late.name].size)
        details[late.name].size = details[late.value.plus].size;
      continue;
    }
    assembly.at_place(late.place, [&] {
      const std::optional<Value> value = assembly.names.resolve(late.value);
      if (!value || !value->is_constant())
        throw StatementError{nullptr, concat("the size of '", assembly.names[late.name].text, "' is not a constant")};
      details[late.name].size = value->addend;
    });
  }
}

SymbolId symbol_for(Assembly& assembly, NameId id, Object& object) {
  Name& name = assembly.names[id];
  if (!name.symbol) name.symbol = object.add_symbol({name.text});
  return name.symbol;
}

bool wants_symbol(const Assembly& assembly, const Name& name) { return name.symbol || is_listed(assembly, name); }

void declare_symbols(Assembly& assembly, Object& object) {
  for (const Symbols::Version& version : assembly.symbols.versions) add_version(assembly, version, object);
  for (NameId id : assembly.names.ids()) {
    if (assembly.names[id].kind == Name::Kind::Compiler || !wants_symbol(assembly, assembly.names[id])) continue;
    const SymbolId symbol = symbol_for(assembly, id, object);
    assembly.at_place(0, [&] { object.declare(symbol, describe(assembly, id, object)); });
  }
  for (const GnuAttribute& attribute : assembly.attributes) object.set_attribute(attribute);
}

}  // namespace prism::assembler
