#include "backends/powerpc/facts.h"

#include <array>

#include "assembler/powerpc/instructions.h"
#include "backends/platform.h"
#include "backends/powerpc/intrinsics.h"
#include "backends/powerpc/settings.h"

namespace prism::powerpc {
namespace {

// The first ones of each list choose something. The others allow what compiled code does without, or forbid it.
constexpr std::string_view common_options =
    "-mcpu=* -mhard-float -mlong-double-64 -mlong-double-128 -mstrict-align -mno-strict-align -maltivec"
    " -mstring -mno-string -mmultiple -mno-multiple -mupdate -misel -mregnames -mno-regnames -mbit-align -mfused-madd "
    "-mno-fused-madd";
constexpr std::string_view options_32 =
    "-m32 -mbig -mbig-endian -msoft-float -msvr4-struct-return -maix-struct-return"
    " -mno-altivec -mno-vsx -mno-spe -mspe=no -mabi=no-spe -mabi=no-altivec -mno-isel -msecure-plt -mcall-sysv "
    "-mcall-linux -mcall-eabi"
    " -meabi -mno-eabi -msdata=none -mno-sdata -G0 -mno-relocatable -mno-longcall -mno-prototype -mno-powerpc64";
constexpr std::string_view options_64 =
    "-m64 -mlittle -mlittle-endian -mabi=elfv2 -mabi=ibmlongdouble -mabi=altivec -mcmodel=medium -mvsx -mpowerpc64 "
    "-mno-pcrel -mno-prefixed";

struct FeatureMacros {
  assembler::FeatureSet feature;
  std::string_view macros;
};

// __ALTIVEC__, __VSX__ and __FLOAT128__ are left out: they announce headers and types that prismcc does not have.
constexpr auto feature_macros = std::to_array<FeatureMacros>({
    {Feature::graphics, "_ARCH_PPCGR"},
    {Feature::fsqrt, "_ARCH_PPCSQ"},
    {Feature::power4, "_ARCH_PWR4"},
    {Feature::power5, "_ARCH_PWR5"},
    {Feature::power6, "_ARCH_PWR5X _ARCH_PWR6"},
    {Feature::power7, "_ARCH_PWR7"},
    {Feature::power8, "_ARCH_PWR8"},
    {Feature::power9, "_ARCH_PWR9"},
});

std::string predefined_macros(const TargetFacts& facts, const Settings& settings) {
  std::string macros = "__powerpc__ __PPC__ _ARCH_PPC __HAVE_BSWAP__ __REGISTER_PREFIX__=";
  if (!settings.has_short_long_double) macros += " __LONGDOUBLE128 __LONG_DOUBLE_128__ __LONG_DOUBLE_IBM128__";
  macros += facts.is_big_endian() ? " _BIG_ENDIAN __BIG_ENDIAN__" : " _LITTLE_ENDIAN __LITTLE_ENDIAN__";
  if (settings.has_soft_float) macros += " _SOFT_FLOAT _SOFT_DOUBLE __NO_FPRS__";
  // The default processor is none in particular, and has features only so that text may use them.
  for (const FeatureMacros& entry : feature_macros) {
    if ((settings.features & entry.feature) != 0 && settings.cpu != "powerpc") append(macros, " ", entry.macros);
  }
  if (settings.lacks_light_barrier) macros += " __NO_LWSYNC__";
  if (facts.pointer_size == 4)
    return macros + " PPC __PPC powerpc __powerpc _CALL_SYSV" + (facts.is_bare_metal ? " __embedded__" : "");
  return macros +
         " __powerpc64__ __PPC64__ _CALL_ELF=2 _CALL_LINUX __CMODEL_MEDIUM__ __STRUCT_PARM_ALIGN__=16 _ARCH_PPC64";
}

}  // namespace

void configure(Platform& platform) {
  TargetFacts& facts = platform.facts;
  const bool is_64_bit = facts.pointer_size == 8;
  platform.accept_only(concat(common_options, " ", is_64_bit ? options_64 : options_32));
  if (platform.environment == "musl") platform.options.emplace(platform.options.begin(), "-mlong-double-64");
  const Settings settings = read_settings(facts, platform.options);
  if (settings.has_short_long_double) {
    facts.long_double_format = FloatFormat::Double;
    facts.long_double_size = facts.long_double_alignment = 8;
  }
  facts.has_float_environment &= !settings.has_soft_float;
  facts.intrinsics = is_64_bit ? &intrinsic_table_64 : &intrinsic_table_32;
  facts.memory_constraints = "Q Y Z es";
  platform.linker_options = is_64_bit             ? "-m elf64lppc"
                            : facts.is_bare_metal ? "-m elf32ppc"
                                                  : "--secure-plt -m elf32ppclinux";
  platform.multilib = settings.has_soft_float ? "nof" : ".";
  platform.macros = predefined_macros(facts, settings);
}

}  // namespace prism::powerpc
