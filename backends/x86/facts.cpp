#include "backends/x86/facts.h"

namespace prism::x86 {

// __MMX__, __SSE__ and __SSE2__ are left out: programs take them to mean that the intrinsics' headers exist.
std::string predefined_macros(const TargetFacts& facts) {
  const std::string common = "__REGISTER_PREFIX__= __SIZEOF_FLOAT128__=16 ";
  if (facts.pointer_size == 8) return common + "__x86_64 __x86_64__ __amd64 __amd64__ __k8 __k8__ __code_model_small__";
  return common + "i386 __i386 __i386__ __i686 __i686__ __pentiumpro __pentiumpro__ _ILP32 __ILP32__ __code_model_32__";
}

}  // namespace prism::x86
