// Builds the IR that cuts a value into the pieces of its placement, and that puts it together again.
#pragma once

#include <span>

#include "backends/codegen/abi/calling_convention.h"

namespace prism::codegen {

/// The type of the IR value that stands for a piece. A pointer stays a pointer.
ir::Type carried_type(const ir::Passing& passing, const Piece& piece);

ir::ValueId extract_piece(ir::Builder& builder, ir::ValueId scalar, const ir::Passing& passing, const Piece& piece);
/// `values` has one for each piece. Unless `is_extended`, a narrow integer's high bits are not trusted.
ir::ValueId assemble_scalar(ir::Builder& builder, const ir::Passing& passing, const Placement& placement,
                            std::span<const ir::ValueId> values, bool is_extended);

/// These touch no byte of the aggregate at `address` beyond those of the piece.
ir::ValueId load_piece(ir::Builder& builder, ir::ValueId address, uint32_t alignment, const Piece& piece);
void store_piece(ir::Builder& builder, ir::ValueId address, uint32_t alignment, const Piece& piece, ir::ValueId value);

/// How to reach the bytes that lie `offset` from an address with `alignment`.
inline ir::Access access_at(uint64_t alignment, uint64_t offset = 0) {
  return {static_cast<uint32_t>(alignment_at(alignment, offset))};
}

}  // namespace prism::codegen
