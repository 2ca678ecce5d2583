#include "backends/x86/facts.h"

#include "backends/platform.h"

namespace prism::x86 {
namespace {

// __MMX__, __SSE__ and __SSE2__ are left out: programs take them to mean that the intrinsics' headers exist.
std::string predefined_macros(const TargetFacts& facts) {
  const std::string common = "__REGISTER_PREFIX__= __SIZEOF_FLOAT128__=16 ";
  if (facts.pointer_size == 8) return common + "__x86_64 __x86_64__ __amd64 __amd64__ __k8 __k8__ __code_model_small__";
  return common + "i386 __i386 __i386__ __i686 __i686__ __pentiumpro __pentiumpro__ _ILP32 __ILP32__ __code_model_32__";
}

}  // namespace

void configure(Platform& platform) {
  if (platform.facts.pointer_size == 8) {
    platform.accept_only(
        "-m64 -march=x86-64 -march=native -mmmx -msse -msse2 -mfpmath=sse -mcmodel=small -mno-avx* -mno-red-zone");
    platform.linker_options = "-m elf_x86_64";
  } else {
    platform.accept_only(
        "-m32 -march=pentium4 -march=i686 -march=native -mmmx -msse -msse2 -mno-sse -mno-sse2 -mfpmath=387 "
        "-mfpmath=sse -mno-avx*");
    platform.linker_options = "-m elf_i386";
  }
  platform.macros = predefined_macros(platform.facts);
}

}  // namespace prism::x86
