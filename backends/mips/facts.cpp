#include "backends/mips/facts.h"

#include "backends/platform.h"

namespace prism::mips {
namespace {

std::string predefined_macros(const TargetFacts& facts) {
  std::string macros =
      "mips _mips __mips__ __mips_isa_rev=2 __mips_abicalls __mips_hard_float _MIPS_SZINT=32 __REGISTER_PREFIX__=$"
      " LANGUAGE_C _LANGUAGE_C __LANGUAGE_C __LANGUAGE_C__";
  macros += facts.is_big_endian() ? " MIPSEB _MIPSEB __MIPSEB __MIPSEB__"
                                  : " MIPSEL _MIPSEL __MIPSEL __MIPSEL__ __mips_no_madd4";
  if (facts.pointer_size == 4) {
    return macros +
           " __mips=32 R3000 _R3000 __R3000 __R3000__ _ABIO32=1 _MIPS_SIM=_ABIO32 _MIPS_SZLONG=32 _MIPS_SZPTR=32"
           " _MIPS_ISA=_MIPS_ISA_MIPS32 _MIPS_ARCH=\"mips32r2\" _MIPS_ARCH_MIPS32R2 _MIPS_TUNE=\"mips32r2\""
           " _MIPS_TUNE_MIPS32R2 __mips_fpr=0 _MIPS_FPSET=16 _MIPS_SPFPSET=16 __mips_no_lxc1_sxc1";
  }
  return macros +
         " __mips=64 __mips64 R4000 _R4000 __R4000 __R4000__ _ABI64=3 _MIPS_SIM=_ABI64 _MIPS_SZLONG=64 _MIPS_SZPTR=64"
         " _MIPS_ISA=_MIPS_ISA_MIPS64 _MIPS_ARCH=\"mips64r2\" _MIPS_ARCH_MIPS64R2 _MIPS_TUNE=\"mips64r2\""
         " _MIPS_TUNE_MIPS64R2 __mips_fpr=64 _MIPS_FPSET=32 _MIPS_SPFPSET=32";
}

}  // namespace

void configure(Platform& platform) {
  const TargetFacts& facts = platform.facts;
  if (facts.pointer_size == 8) {
    platform.accept_only("-EL -mips64r2 -march=mips64r2 -mabi=64 -mabicalls -mfp64 -mhard-float");
    platform.linker_options = "-EL -m elf64ltsmip";
  } else {
    platform.accept_only("-EB -EL -mips32r2 -march=mips32r2 -mabi=32 -mabicalls -mfpxx -mhard-float");
    platform.linker_options = facts.is_big_endian() ? "-EB -m elf32btsmip" : "-EL -m elf32ltsmip";
  }
  platform.macros = predefined_macros(facts);
  platform.has_gnu_hash = false;
  platform.has_unwind_tables = false;
}

}  // namespace prism::mips
