// What memory an instruction reads and writes, and whether two places may overlap. Two places are apart when
//  - they have one base and their offsets do not meet;
//  - they lie in different objects, or one lies in a slot whose address never escapes;
//  - or C's type rules say so.
#pragma once

#include <optional>

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// What a pointer was derived from.
struct Object {
  enum class Kind : uint8_t {
    Unknown,   ///< Anything whose address has escaped.
    Argument,  ///< The same, but none of this function's slots.
    Slot,
    Symbol,
    Anything,
  };
  Kind kind = Kind::Unknown;
  uint32_t index = 0;  ///< Of the slot or the symbol.

  bool operator==(const Object&) const = default;
};

/// `size` bytes at `offset` from `base`; from the start of the object if there is no base.
struct Place {
  static constexpr uint64_t unknown_size = UINT64_MAX;

  Object object;
  ValueId base;
  int64_t offset = 0;
  uint64_t size = unknown_size;
  AliasClass alias_class;

  /// All that a call may touch.
  bool is_everywhere() const { return object.kind == Object::Kind::Unknown && !base; }
  bool has_base_of(const Place& other) const {
    return base == other.base && object == other.object && !is_everywhere();
  }
  bool covers(const Place& other) const;
};

Place place_at(const Function& function, ValueId address, uint64_t size = Place::unknown_size);
/// Of a load or a store.
Place place_of(const Function& function, ValueId access);
std::optional<Place> place_read(const Function& function, ValueId value);
std::optional<Place> place_written(const Function& function, ValueId value);

bool is_volatile(const Instruction& instruction);
/// Whether the instruction must run even if nothing uses its result.
bool has_side_effects(const Function& function, ValueId value);
/// Whether it is a call whose result depends on its operands alone.
bool is_constant_call(const Function& function, ValueId value);
/// Whether it is pure, and may run where the program would not have run it.
bool is_speculable(const Function& function, ValueId value);

class Effects {
 public:
  /// Without the module, any two symbols may be names of one object.
  Effects(const Function& function, const Module* module);

  bool may_overlap(const Place& one, const Place& other) const;
  /// Whether anything but a load, a store or a copy sees the slot's address.
  bool escapes(SlotId slot) const { return escapes_[slot]; }
  /// Whether a load from there cannot fault.
  bool is_always_readable(const Place& place) const;

 private:
  void find_escapes();
  bool may_be_same(Object one, Object other) const;

  const Function& function_;
  const Module* module_;
  IdVector<SlotId, bool> escapes_;
};

}  // namespace prism::ir
