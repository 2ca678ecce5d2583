// What the conventions ask of a C type that gcc passes as if it were another.
#pragma once

#include "middle/ir/signature.h"

namespace prism::codegen {

/// The one member or element that fills a struct or an array, through all levels; or else the shape itself.
inline const ir::Shape& sole_content(const ir::Shape& shape) {
  if (shape.kind == ir::ShapeKind::Array && shape.count == 1) return sole_content(*shape.element);
  if (shape.kind != ir::ShapeKind::Struct) return shape;
  for (const ir::Shape::Member& member : shape.members) {
    if (!member.is_bit_field && member.shape->size == shape.size) return sole_content(*member.shape);
  }
  return shape;
}

constexpr bool is_record(ir::ShapeKind kind) { return kind == ir::ShapeKind::Struct || kind == ir::ShapeKind::Union; }

}  // namespace prism::codegen
