// Links the units: gives each symbol an address, and each object its first value.
//
// A name goes to its strong definition, or else a common or a weak one, or else to the library. One that is defined
// nowhere is an error only when it is used, so that a firmware's logic runs without the drivers that it never calls.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "middle/interpreter/library/library.h"
#include "middle/interpreter/routine.h"
#include "middle/ir/module.h"

namespace prism::interpreter {

/// What lies at an address of code.
struct Callee {
  enum class Kind : uint8_t { Function, Library, Indirect, Label, Missing };

  Kind kind = Kind::Missing;
  std::string_view name;
  const Unit* unit = nullptr;
  const ir::Function* function = nullptr;
  std::unique_ptr<Routine> routine;  ///< Once it was called.
  LibraryFunction library;
  SymbolId resolver;  ///< Of an indirect function.
};

class Program {
 public:
  Program(std::span<const Unit> units, Memory& memory, Library& library, const Options& options)
      : units_(units), memory_(memory), library_(library), options_(options) {}

  void link();

  Pointer address_of(const Unit& unit, SymbolId symbol) const { return addresses_[&unit - units_.data()][symbol]; }
  /// Null if the program does not define it.
  Pointer address_of(std::string_view name) const;
  /// None if no code lies there.
  Callee* callee_at(uint64_t address) {
    const uint64_t number = memory_.code_number(address);
    return number < callees_.size() ? &callees_[number] : nullptr;
  }
  const Routine& routine_of(Callee& function) {
    if (!function.routine)
      function.routine = std::make_unique<Routine>(decode(*function.unit, *function.function, *this, options_));
    return *function.routine;
  }
  Shape shape_of(const ir::Signature& signature);

  /// Each list is by rising priority.
  std::vector<Pointer> constructors() const { return functions_by(&ir::Symbol::constructor_priority, ".init_array"); }
  std::vector<Pointer> destructors() const { return functions_by(&ir::Symbol::destructor_priority, ".fini_array"); }

 private:
  struct Definition {
    const Unit* unit = nullptr;
    SymbolId id;

    const ir::Symbol& symbol() const { return unit->module->symbols[id]; }
    Site site() const { return {unit->sources, symbol().location}; }
    bool operator==(const Definition&) const = default;
  };

  size_t index_of(const Unit& unit) const { return &unit - units_.data(); }
  bool is_defined(Definition definition) const;
  void choose(Definition definition);
  Definition chosen_for(Definition reference) const;
  Pointer add_callee(Callee callee);
  Pointer define(Definition definition);
  Pointer find_outside(Definition reference);
  Pointer resolve(Definition reference);
  void initialize(Definition object);
  std::vector<Pointer> functions_by(std::optional<uint16_t> ir::Symbol::*priority, std::string_view section) const;

  std::span<const Unit> units_;
  Memory& memory_;
  Library& library_;
  const Options& options_;
  std::vector<IdVector<SymbolId, const ir::Function*>> bodies_;
  std::vector<IdVector<SymbolId, Pointer>> addresses_;
  std::unordered_map<std::string_view, Definition> globals_;
  std::vector<std::unordered_map<std::string_view, Definition>> locals_;
  std::unordered_map<std::string_view, Pointer> outside_;  ///< The names that no unit defines.
  std::vector<Callee> callees_;
  std::unordered_map<std::string, Shape> shapes_;
};

}  // namespace prism::interpreter
