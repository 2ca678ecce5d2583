// Reading and writing objects in memory.
#pragma once

#include "frontend/lower/emitter.h"

namespace prism::frontend {

struct Local;

/// Where an object is.
struct Place {
  const Type* type = nullptr;
  ValueId address;  ///< For a bit-field, of its struct, as is the alignment.
  uint32_t alignment = 1;
  bool is_volatile = false;
  bool is_atomic = false;
  /// Whether its type says nothing about what else may reach it, as inside a union.
  bool aliases_anything = true;
  uint32_t member = 0;  ///< For the alias class.
  const Field* bit_field = nullptr;
  const Local* variable = nullptr;  ///< Set instead of the address for a variable that is kept in SSA form.
  std::string_view register_name;   ///< Likewise for a global register variable.

  ir::Access access() const;
};

/// Makes a slot that knows whether it holds arrays, and gives its address.
ValueId add_slot_for(Emitter& emitter, const Type* type, uint32_t alignment);
/// The place of a new slot.
Place temporary(Emitter& emitter, const Type* type);
/// The same, after storing a value there.
Place copy_to_slot(Emitter& emitter, Value value, const Type* type);
/// The place of a value that is handled by address.
inline Place place_at(ValueId address, const Type* type) { return {type, address, type->plain->alignment()}; }
/// The place of an object of the program, which is accessed as its qualifiers say.
inline Place object_at(ValueId address, const Type* type, uint32_t alignment, bool aliases_anything) {
  return {type, address, alignment, type->is_volatile(), type->is_atomic(), aliases_anything};
}
/// A part of an object.
Place part_of(Emitter& emitter, const Place& whole, uint64_t offset, const Type* type);
Place member_of(Emitter& emitter, const Place& record, const Field& field, const Type* type);

/// These ignore `is_atomic`. An aggregate is copied only if it is volatile or misaligned.
Value load_from(Emitter& emitter, const Place& place);
void store_to(Emitter& emitter, const Place& place, Value value);
void copy_bytes(Emitter& emitter, const Place& to, const Place& from, uint64_t size);
void clear_bytes(Emitter& emitter, const Place& place, ValueId size);

}  // namespace prism::frontend
