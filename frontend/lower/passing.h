// Tells the target's calling convention about C types.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "frontend/sema/type.h"
#include "middle/ir/signature.h"
#include "support/arena.h"

namespace prism::frontend {

/// The IR type of a value of a simple type. Anything else is handled by address.
inline ir::Type ir_type(const Type* type) {
  if (type->is_integer()) return ir::integer_type(type->size());
  if (type->is_floating()) return ir::float_type(type->format);
  if (type->is_register_vector) return ir::Type::V128;
  return type->is_void() ? ir::Type::Void : ir::Type::Ptr;
}

inline bool is_handled_by_address(const Type* type) { return !type->is_simple() && !type->is_complex(); }

/// The type that an argument travels as: a transparent union's first member, or else its own.
const Type* travelling_type(const Type* type);

/// Copies what the attributes of a function's type say about its calls.
inline void choose_convention(ir::Signature& signature, const Type* function) {
  signature.float_passing = function->float_passing;
  signature.convention = function->convention;
  signature.register_parameters = function->register_parameters;
}

class PassingTable {
 public:
  explicit PassingTable(const ir::Classifier& classifier) : classifier_(classifier) {}

  ir::Passing passing_of(const Type* type, ir::PassingRole role);

 private:
  const ir::Shape* shape_of(const Type* type);

  const ir::Classifier& classifier_;
  Arena arena_;
  boost::unordered_flat_map<const Type*, const ir::Shape*> shapes_;
};

}  // namespace prism::frontend
