// Inline assembly. clang has rewritten the text and the constraints into LLVM's notation, and here they go back to
// gcc's:
//
//     "add $0, ${1:k}", "=r,{ax},~{flags}"    =>    "add %[0], %k[1]" : "=r" : "a" : "cc"
#pragma once

#include <span>
#include <string_view>

#include "frontend/llvm/emitter.h"
#include "frontend/llvm/flow.h"

namespace prism::llvm {

struct AssemblyCall {
  std::string_view text, constraints;  ///< With their escapes.
  bool has_side_effects = false;
  const Prototype* prototype = nullptr;
  std::span<const Value> arguments;
};

/// Reads from after the word `asm` up to the arguments.
AssemblyCall read_assembly_text(Lexer& lexer);

/// With a `flow` it is a `callbr`, whose labels are read here.
Value add_assembly(Emitter& emitter, const AssemblyCall& call, Flow* flow);

}  // namespace prism::llvm
