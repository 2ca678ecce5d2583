#include "backends/powerpc/facts.h"

#include "backends/platform.h"

namespace prism::powerpc {
namespace {

// __ALTIVEC__, __VSX__ and __FLOAT128__ are left out: they announce headers and types that prismcc does not have.
std::string predefined_macros(const TargetFacts& facts) {
  std::string macros =
      "__powerpc__ __PPC__ _ARCH_PPC __HAVE_BSWAP__ __REGISTER_PREFIX__="
      " __LONGDOUBLE128 __LONG_DOUBLE_128__ __LONG_DOUBLE_IBM128__";
  macros += facts.is_big_endian() ? " _BIG_ENDIAN __BIG_ENDIAN__" : " _LITTLE_ENDIAN __LITTLE_ENDIAN__";
  if (facts.pointer_size == 4) return macros + " PPC __PPC powerpc __powerpc _CALL_SYSV";
  return macros +
         " __powerpc64__ __PPC64__ _CALL_ELF=2 _CALL_LINUX __CMODEL_MEDIUM__ __STRUCT_PARM_ALIGN__=16 _ARCH_PPC64"
         " _ARCH_PPCGR _ARCH_PPCSQ _ARCH_PWR4 _ARCH_PWR5 _ARCH_PWR5X _ARCH_PWR6 _ARCH_PWR7 _ARCH_PWR8";
}

}  // namespace

void configure(Platform& platform) {
  if (platform.facts.pointer_size == 8) {
    platform.accept_only("-m64 -mcpu=power8 -mabi=elfv2 -mcmodel=medium -mlittle-endian -mhard-float");
    platform.linker_options = "-m elf64lppc";
  } else {
    platform.accept_only("-m32 -mcpu=powerpc -msecure-plt -mbig-endian -mhard-float");
    platform.linker_options =
        platform.facts.is_bare_metal ? "-m elf32ppc" : "--secure-plt -m elf32ppclinux";
  }
  platform.macros = predefined_macros(platform.facts);
}

}  // namespace prism::powerpc
