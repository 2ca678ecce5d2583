#include "middle/interpreter/program.h"

#include <algorithm>
#include <charconv>

namespace prism::interpreter {
namespace {

using ir::Linkage;
using Kind = ir::Symbol::Kind;

int strength_of(Linkage linkage) { return linkage == Linkage::Weak ? 0 : linkage == Linkage::Common ? 1 : 2; }

Description describe(const ir::Symbol& symbol, Site site) {
  if (symbol.linkage == Linkage::Private) return {"", {}, symbol.string_unit != 0 ? "a string literal" : "a literal"};
  // A static variable of a function has a number after its name.
  return {symbol.name.substr(0, symbol.is_local() ? symbol.name.find_last_of('.') : symbol.name.size()), site};
}

/// The number that ends a section's name, as in `.init_array.00101`; without one, the last priority.
uint16_t priority_in(std::string_view section) {
  uint16_t priority = UINT16_MAX;
  const std::string_view digits = section.substr(section.rfind('.') + 1);
  std::from_chars(digits.data(), digits.data() + digits.size(), priority);
  return priority;
}

}  // namespace

/// A function that nothing needs has lost its body.
bool Program::is_defined(Definition definition) const {
  const ir::Symbol& symbol = definition.symbol();
  if (symbol.alias_of || symbol.kind == Kind::Label) return true;
  if (symbol.linkage == Linkage::InlineOnly) return false;
  return symbol.kind == Kind::Function ? bodies_[index_of(*definition.unit)][definition.id] != nullptr
                                       : symbol.is_defined;
}

void Program::choose(Definition definition) {
  const ir::Symbol& symbol = definition.symbol();
  if (symbol.is_local()) {
    if (symbol.linkage == Linkage::Internal && !symbol.alias_of)
      locals_[index_of(*definition.unit)][symbol.name] = definition;
    return;
  }
  const auto [entry, is_first] = globals_.try_emplace(symbol.name, definition);
  if (is_first) return;
  const ir::Symbol& other = entry->second.symbol();
  if (symbol.linkage == Linkage::External && other.linkage == Linkage::External) {
    throw Fault{concat("multiple definition of '", symbol.name, "'"),
                {{definition.site(), "it is defined here"}, {entry->second.site(), "and first here"}}};
  }
  const bool is_larger =
      symbol.linkage == Linkage::Common && other.linkage == Linkage::Common && symbol.size > other.size;
  if (strength_of(symbol.linkage) > strength_of(other.linkage) || is_larger) entry->second = definition;
}

/// The definition that a symbol stands for; the symbol itself if there is none.
Program::Definition Program::chosen_for(Definition reference) const {
  const ir::Symbol& symbol = reference.symbol();
  if (symbol.is_local() && is_defined(reference)) return reference;
  // Through asm("name"), a declaration may name what is static in its file.
  const auto& locals = locals_[index_of(*reference.unit)];
  if (const auto local = locals.find(symbol.name); local != locals.end() && !is_defined(reference))
    return local->second;
  const auto global = globals_.find(symbol.name);
  return global == globals_.end() ? reference : global->second;
}

Pointer Program::add_callee(Callee callee) {
  callees_.push_back(std::move(callee));
  return {memory_.code_address(callees_.size() - 1)};
}

Pointer Program::define(Definition definition) {
  const ir::Symbol& symbol = definition.symbol();
  if (symbol.is_indirect)
    return add_callee(
        {.kind = Callee::Kind::Indirect, .name = symbol.name, .unit = definition.unit, .resolver = symbol.alias_of});
  if (symbol.kind == Kind::Label) return add_callee({Callee::Kind::Label, symbol.name});
  if (symbol.kind == Kind::Object)
    return memory_.add_static(symbol.size, symbol.alignment, describe(symbol, definition.site()));
  return add_callee(
      {Callee::Kind::Function, symbol.name, definition.unit, bodies_[index_of(*definition.unit)][definition.id]});
}

Pointer Program::find_outside(Definition reference) {
  const ir::Symbol& symbol = reference.symbol();
  if (const auto known = outside_.find(symbol.name); known != outside_.end()) return known->second;
  if (const std::optional<Pointer> object = library_.find_object(symbol.name)) return outside_[symbol.name] = *object;
  if (const LibraryFunction function = library_.find_function(symbol.name); function.run)
    return outside_[symbol.name] =
               add_callee({.kind = Callee::Kind::Library, .name = symbol.name, .library = function});
  // An inline definition stands in for the external one, until inlining has done away with the calls.
  if (symbol.kind == Kind::Function && bodies_[index_of(*reference.unit)][reference.id]) return define(reference);
  if (symbol.linkage == Linkage::Weak) return {};
  return outside_[symbol.name] = symbol.kind == Kind::Object ? memory_.add_missing(symbol.name)
                                                             : add_callee({Callee::Kind::Missing, symbol.name});
}

Pointer Program::resolve(Definition reference) {
  constexpr unsigned longest_chain = 1000;
  for (unsigned length = 0; length < longest_chain; ++length) {
    const Definition chosen = chosen_for(reference);
    if (!is_defined(chosen)) return find_outside(chosen);
    const ir::Symbol& symbol = chosen.symbol();
    if (!symbol.alias_of || symbol.is_indirect) {
      Pointer& address = addresses_[index_of(*chosen.unit)][chosen.id];
      if (address.bits == 0) address = define(chosen);
      return address;
    }
    reference = {chosen.unit, symbol.alias_of};
  }
  fail("'", reference.symbol().name, "' is an alias of itself");
}

void Program::initialize(Definition object) {
  const ir::Symbol& symbol = object.symbol();
  const Pointer address = address_of(*object.unit, object.id);
  const std::vector<uint8_t>& bytes = symbol.initializer.bytes;
  memory_.write_bytes(address, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  for (const ir::Initializer::Reference& reference : symbol.initializer.references) {
    Pointer value = address_of(*object.unit, reference.symbol) + reference.addend;
    if (reference.subtracted) value = {value.bits - address_of(*object.unit, reference.subtracted).bits};
    memory_.store_integer(address + reference.offset, reference.size, value);
  }
  if (symbol.is_read_only) memory_.make_read_only(address);
}

void Program::link() {
  const auto for_each_symbol = [&](auto visit) {
    for (const Unit& unit : units_) {
      for (SymbolId id : unit.module->symbols.ids()) visit(Definition{&unit, id});
    }
  };
  locals_.resize(units_.size());
  for (const Unit& unit : units_) {
    addresses_.emplace_back(unit.module->symbols.size());
    bodies_.emplace_back(unit.module->symbols.size());
    for (const ir::Function* function : unit.functions) bodies_.back()[function->symbol] = function;
  }
  for_each_symbol([&](Definition each) {
    if (is_defined(each)) choose(each);
  });
  for_each_symbol([&](Definition each) { addresses_[index_of(*each.unit)][each.id] = resolve(each); });
  for_each_symbol([&](Definition each) {
    const ir::Symbol& symbol = each.symbol();
    if (symbol.kind == Kind::Object && !symbol.alias_of && is_defined(each) && chosen_for(each) == each)
      initialize(each);
  });
}

Pointer Program::address_of(std::string_view name) const {
  const auto found = globals_.find(name);
  return found == globals_.end() ? Pointer() : address_of(*found->second.unit, found->second.id);
}

Shape Program::shape_of(const ir::Signature& signature) {
  std::string key;
  const auto add = [&](const ir::Passing& passing) {
    append(key, name_of(passing.scalar), passing.is_aggregate() ? concat(passing.size) : "", ' ');
  };
  add(signature.result);
  for (const ir::Passing& passing : signature.parameters) add(passing);
  return shapes_.try_emplace(std::move(key), variadic_call + 1 + shapes_.size()).first->second;
}

/// Those that have the attribute, and those whose addresses the program itself puts in the section.
std::vector<Pointer> Program::functions_by(std::optional<uint16_t> ir::Symbol::*priority,
                                           std::string_view section) const {
  std::vector<std::pair<uint16_t, Pointer>> found;
  for (const Unit& unit : units_) {
    for (const ir::Function* function : unit.functions) {
      const std::optional<uint16_t>& own = unit.module->symbols[function->symbol].*priority;
      if (own) found.emplace_back(*own, address_of(unit, function->symbol));
    }
    for (SymbolId id : unit.module->symbols.ids()) {
      const ir::Symbol& array = unit.module->symbols[id];
      if (!array.section.starts_with(section)) continue;
      for (const ir::Initializer::Reference& entry : array.initializer.references)
        found.emplace_back(priority_in(array.section), address_of(unit, entry.symbol));
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<uint16_t, Pointer>::first);
  std::vector<Pointer> functions;
  for (const auto& [own, address] : found) functions.push_back(address);
  return functions;
}

}  // namespace prism::interpreter
