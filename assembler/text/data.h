// Data and padding, and those parts of them whose values or sizes are known only after layout.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "assembler/text/names.h"

namespace prism::assembler {

/// A field that holds zeros so far.
struct LateValue {
  Value value;
  LabelId label;
  PlaceId place = 0;
  uint8_t size = 0;
};

struct LateRelocation {
  Value position, target;
  RelocationName relocation;
  PlaceId place = 0;
};

struct LateSize {
  enum class Kind : uint8_t { Unsigned128, Signed128, Repeat, Origin };
  Value value;
  Gap gap;
  LabelId label;
  PlaceId place = 0;
  Kind kind = Kind::Repeat;
  uint8_t unit = 1;  ///< The size of the pattern.
  uint32_t size = 0;
  uint64_t pattern = 0;
};

struct LateData {
  std::vector<LateValue> values;
  std::vector<LateSize> sizes;
  std::vector<LateRelocation> relocations;
};

/// Throws a StatementError unless the current section can take so many more bytes.
void check_room(Assembly& assembly, uint64_t size);
/// Likewise unless the magnitude of a number fits, so that `~0x80` is a byte as in GNU as.
void check_fit(int64_t value, unsigned size);
void store_pattern(std::span<uint8_t> bytes, uint64_t pattern, unsigned unit, ByteOrder order);
/// `.org`, and an assignment to `.`
void move_to_origin(Assembly& assembly, const Value& origin, uint8_t fill);

/// Gives each gap the size that the last measurement asks for. Returns whether any changed.
bool resize_gaps(Assembly& assembly);
/// After layout: stores the values, or makes fixups of them.
void fill_in_late_data(Assembly& assembly);

}  // namespace prism::assembler
