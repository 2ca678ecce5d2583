#pragma once

#include "middle/ir/builder.h"

namespace prism::x86 {

/// The `Legality::custom` of vector operations. It turns them into SSE2's intrinsics, and keeps only extracting and
/// inserting for the selector.
ir::ValueId legalize_vector(ir::Builder& builder, ir::ValueId value);

}  // namespace prism::x86
