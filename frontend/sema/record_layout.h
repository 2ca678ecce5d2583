#pragma once

#include "frontend/sema/type.h"

namespace prism::frontend {

/// What the source asks of a struct or union as a whole.
struct LayoutRequest {
  bool is_packed = false;
  uint32_t alignment = 0;     ///< From `aligned`.
  uint32_t pragma_pack = 0;   ///< The largest alignment of a member, or zero.
  uint32_t initial_pack = 0;  ///< The same for a zero-width bit-field, which only -fpack-struct=N limits.
};

/// Gives each field its place, and the tag its size and alignment. A size too large to count becomes UINT64_MAX.
void lay_out_record(const TargetFacts& target, const LayoutRequest& request, Tag& tag, std::span<Field> fields);

}  // namespace prism::frontend
