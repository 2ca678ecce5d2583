#include "backends/x86/facts.h"

#include "backends/platform.h"
#include "backends/x86/intrinsics.h"
#include "backends/x86/settings.h"

namespace prism::x86 {
namespace {

// Code for the first x86-64 or the Pentium 4 runs on all of these, and no macro promises more of them.
constexpr std::string_view processors_64 =
    "-march=x86-64 -march=x86-64-v2 -march=x86-64-v3 -march=x86-64-v4 -march=native -march=nocona -march=core2 "
    "-march=nehalem -march=corei7 -march=westmere -march=sandybridge -march=corei7-avx -march=ivybridge "
    "-march=core-avx-i -march=haswell -march=core-avx2 -march=broadwell -march=skylake -march=skylake-avx512 "
    "-march=cannonlake -march=icelake-client -march=rocketlake -march=icelake-server -march=cascadelake "
    "-march=tigerlake -march=cooperlake -march=sapphirerapids -march=alderlake -march=bonnell -march=atom "
    "-march=silvermont -march=slm -march=goldmont -march=goldmont-plus -march=tremont -march=knl -march=knm "
    "-march=eden-x2 -march=eden-x4 -march=nano -march=nano-1000 -march=nano-2000 -march=nano-3000 -march=nano-x2 "
    "-march=nano-x4 -march=k8 -march=k8-sse3 -march=opteron -march=opteron-sse3 -march=athlon64 -march=athlon64-sse3 "
    "-march=athlon-fx -march=amdfam10 -march=barcelona -march=bdver1 -march=bdver2 -march=bdver3 -march=bdver4 "
    "-march=znver1 -march=znver2 -march=znver3 -march=btver1 -march=btver2";
constexpr std::string_view processors_32 =
    "-march=pentium4 -march=pentium4m -march=pentium-m -march=prescott -march=c7 -march=esther";

constexpr std::string_view common_options =
    "-mmmx -msse -msse2 -mfpmath=sse -m80387 -mhard-float -mno-80387 -msoft-float -mgeneral-regs-only -mred-zone "
    "-mno-red-zone -mno-mmx -mno-3dnow -mno-sse* -mno-ssse3 -mno-avx* -mno-fma -mno-bmi* -mno-popcnt -mno-lzcnt "
    "-mno-aes -mno-pclmul -masm=att -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer -mskip-rax-setup "
    "-maccumulate-outgoing-args -mieee-fp -mno-stackrealign -mno-fp-ret-in-387 -mpreferred-stack-boundary=3 "
    "-mpreferred-stack-boundary=4 -mno-ms-bitfields -mtls-dialect=gnu -minline-all-stringops";
constexpr std::string_view options_64 = "-m64 -mabi=sysv -mcmodel=small -mcmodel=kernel";
constexpr std::string_view options_32 =
    "-m32 -mfpmath=387 -mpreferred-stack-boundary=2 -mregparm=0 -mregparm=1 -mregparm=2 -mregparm=3";

// __MMX__ is left out: programs take it to mean that all of <mmintrin.h> exists.
std::string predefined_macros(const TargetFacts& facts, const Settings& settings) {
  std::string macros = "__REGISTER_PREFIX__= __SIZEOF_FLOAT128__=16 __GCC_ASM_FLAG_OUTPUTS__ ";
  if (settings.has_sse2) macros += "__SSE__ __SSE2__ __SSE_MATH__ __SSE2_MATH__ __FXSR__ ";
  if (!settings.has_x87) macros += "_SOFT_FLOAT ";
  if (facts.pointer_size == 4)
    return macros +
           "i386 __i386 __i386__ __i686 __i686__ __pentiumpro __pentiumpro__ _ILP32 __ILP32__ __code_model_32__";
  return macros + "__x86_64 __x86_64__ __amd64 __amd64__ __k8 __k8__ " +
         (settings.has_kernel_model ? "__code_model_kernel__" : "__code_model_small__");
}

/// A handler saves only the general registers, and gcc too refuses one where others are in use.
std::string_view extensions_of(bool is_64_bit, bool has_only_general_registers) {
  std::string_view words = "interrupt cpuid.h emmintrin.h mm_malloc.h xmmintrin.h target target_clones regparm";
  if (!has_only_general_registers) words.remove_prefix(std::size("interrupt"));
  if (is_64_bit) words.remove_suffix(std::size("regparm"));
  return words;
}

}  // namespace

void configure(Platform& platform) {
  TargetFacts& facts = platform.facts;
  const bool is_64_bit = facts.pointer_size == 8;
  const std::string own_options =
      is_64_bit ? std::string(options_64) : concat(options_32, ' ', processors_32, ' ', processors_without_sse2);
  platform.accept_only(concat(own_options, ' ', common_options, ' ', processors_64));
  const Settings settings = read_settings(facts, platform.options);
  if (settings.has_kernel_model && platform.is_position_independent)
    throw PlatformError{"'-mcmodel=kernel' needs code that is not position-independent; add '-fno-pie'"};
  if (settings.has_x87 && !is_64_bit && last_of(platform.options, "-mno-fp-ret-in-387"))
    platform.reject("-mno-fp-ret-in-387");

  const bool has_only_general_registers = !settings.has_sse2 && !settings.has_x87;
  facts.has_vector_registers = settings.has_sse2;
  facts.has_excess_precision = !settings.has_sse2 && settings.has_x87;
  facts.has_long_double = settings.has_x87;
  facts.has_float_arguments = settings.has_sse2 || !is_64_bit;
  facts.has_float_environment = !has_only_general_registers;
  facts.register_parameters = settings.register_parameters;
  facts.intrinsics = intrinsics_for(settings.has_sse2, is_64_bit);
  facts.extensions = extensions_of(is_64_bit, has_only_general_registers);
  platform.linker_options = is_64_bit ? "-m elf_x86_64" : "-m elf_i386";
  platform.macros = predefined_macros(facts, settings);
}

}  // namespace prism::x86
