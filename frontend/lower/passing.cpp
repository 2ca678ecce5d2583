#include "frontend/lower/passing.h"

#include <vector>

#include "frontend/sema/type_relations.h"

namespace prism::frontend {

const Type* travelling_type(const Type* type) { return is_transparent_union(type) ? type->tag->fields[0].type : type; }

const ir::Shape* PassingTable::shape_of(const Type* type) {
  type = type->plain;
  if (const auto known = shapes_.find(type); known != shapes_.end()) return known->second;
  ir::Shape* shape = arena_.make<ir::Shape>();
  shape->size = type->size();
  shape->alignment = type->alignment();
  if (type->is_simple() && !type->is_vector()) {
    shape->scalar = ir_type(type);
    shape->is_signed = type->is_signed();
  } else if (type->is_record()) {
    shape->kind = type->is(TypeKind::Union) ? ir::ShapeKind::Union : ir::ShapeKind::Struct;
    std::vector<ir::Shape::Member> members;
    for (const Field& field : type->tag->fields) {
      members.push_back({shape_of(field.type), field.offset * 8 + field.bit_offset, field.bit_width, field.alignment,
                         field.is_bit_field});
    }
    shape->members = arena_.copy(members.data(), members.size());
  } else {
    shape->kind = type->is_complex()  ? ir::ShapeKind::Complex
                  : type->is_vector() ? ir::ShapeKind::Vector
                                      : ir::ShapeKind::Array;
    shape->element = shape_of(type->element);
    shape->count = type->is_complex() ? 2 : type->length;
  }
  return shapes_[type] = shape;
}

ir::Passing PassingTable::passing_of(const Type* type, ir::PassingRole role) {
  if (type->is_void()) return {};
  if (!type->is_simple()) return classifier_.classify(*shape_of(type), role);
  const uint32_t alignment = type->plain->alignment();
  return {ir::ShapeKind::Scalar, ir_type(type), type->is_signed(), 0, alignment, alignment, type->size()};
}

}  // namespace prism::frontend
