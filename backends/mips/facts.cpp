#include "backends/mips/facts.h"

#include "backends/mips/settings.h"
#include "backends/platform.h"

namespace prism::mips {
namespace {

constexpr std::string_view options_with_effect =
    "-mabicalls -mno-abicalls -mplt -mno-plt -mshared -mno-shared -mhard-float -msoft-float -mfp64 -modd-spreg "
    "-mno-odd-spreg -mnan=2008 -mnan=legacy -G* -mgpopt -mno-gpopt -mlong-calls -mno-long-calls -msym32 -mno-sym32 "
    "-mcheck-zero-division -mno-check-zero-division";
/// These ask for what is so in any case, or allow what is never done.
constexpr std::string_view options_without_effect =
    "-mdouble-float -mbranch-likely -mno-branch-likely -mllsc -mno-mips16 -mno-micromips -mno-interlink-* -mmadd4 "
    "-mno-madd4 -mlxc1-sxc1 -mno-lxc1-sxc1 -mexplicit-relocs -mno-dsp -mno-dspr2 -mno-mt -mno-msa -mno-mips3d "
    "-mno-mdmx -mno-smartmips -mdivide-traps -mno-xgot -mno-fix-* -mno-memcpy -msynci -mno-synci -mlocal-sdata "
    "-mextern-sdata -mno-embedded-data -mrelax-pic-calls -mabs=legacy -mstrict-align -mno-unaligned-access";

std::string architecture_macros(const Architecture& architecture) {
  std::string upper(architecture.name);
  for (char& letter : upper) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  std::string macros = concat(" __mips=", int{architecture.level}, " __mips_isa_rev=", int{architecture.release},
                              " _MIPS_ISA=_MIPS_ISA_MIPS", int{architecture.level});
  for (std::string_view role : {" _MIPS_ARCH", " _MIPS_TUNE"})
    append(macros, role, "=\"", architecture.name, "\"", role, "_", upper);
  return macros;
}

std::string predefined_macros(const Configuration& chosen) {
  std::string macros = "mips _mips __mips__ _MIPS_SZINT=32 __REGISTER_PREFIX__=$";
  macros += architecture_macros(chosen.architecture);
  macros += chosen.byte_order == ByteOrder::Big ? " MIPSEB _MIPSEB __MIPSEB __MIPSEB__"
                                                : " MIPSEL _MIPSEL __MIPSEL __MIPSEL__ __mips_no_madd4";
  macros += chosen.is_n64 ? " __mips64 R4000 _R4000 __R4000 __R4000__ _ABI64=3 _MIPS_SIM=_ABI64 _MIPS_SZLONG=64"
                            " _MIPS_SZPTR=64"
                          : " R3000 _R3000 __R3000 __R3000__ _ABIO32=1 _MIPS_SIM=_ABIO32 _MIPS_SZLONG=32"
                            " _MIPS_SZPTR=32 __mips_no_lxc1_sxc1";
  append(macros, chosen.is_soft_float ? " __mips_soft_float" : " __mips_hard_float",
         " __mips_fpr=", static_cast<int>(chosen.float_registers),
         " _MIPS_FPSET=", chosen.float_registers == FloatRegisters::Wide ? 32 : 16,
         " _MIPS_SPFPSET=", chosen.has_odd_singles ? 32 : 16);
  if (chosen.has_nan2008) macros += " __mips_nan2008";
  if (chosen.linking != Linking::Absolute) macros += " __mips_abicalls";
  return macros;
}

/// A handler cannot find the global offset table, as nobody puts its address in t9.
std::string_view extensions_of(const Configuration& chosen) {
  if (chosen.is_n64 || !chosen.has_release2() || chosen.is_position_independent())
    return "long_call short_call far near";
  return "long_call short_call far near interrupt keep_interrupts_masked use_debug_exception_return "
         "use_shadow_register_set";
}

}  // namespace

void configure(Platform& platform) {
  TargetFacts& facts = platform.facts;
  const std::string_view abi_options =
      facts.pointer_size == 8 ? "-EL -mabi=64 -mgp64 -mlong64" : "-EB -EL -mabi=32 -mgp32 -mlong32 -mfp32 -mfpxx";
  platform.accept_only(
      concat(abi_options, " ", architecture_options, " ", options_with_effect, " ", options_without_effect));
  const Settings chosen = read_settings(facts, platform.options, platform.is_position_independent);

  facts.small_data_limit = chosen.small_data_limit;
  facts.quiet_nan_bit_is_clear = !chosen.has_nan2008;
  facts.has_float_environment = !chosen.is_soft_float;
  facts.extensions = extensions_of(chosen);
  facts.interrupt_kinds = "eic vector=sw0 vector=sw1 vector=hw0 vector=hw1 vector=hw2 vector=hw3 vector=hw4 vector=hw5";
  facts.memory_constraints = "R ZC";

  platform.macros = predefined_macros(chosen) + " LANGUAGE_? _LANGUAGE_? __LANGUAGE_? __LANGUAGE_?__";
  platform.linker_options = chosen.is_n64           ? "-EL -m elf64ltsmip"
                            : facts.is_big_endian() ? "-EB -m elf32btsmip"
                                                    : "-EL -m elf32ltsmip";
  // The linker places the common symbols.
  if (chosen.small_data_limit != 0) append(platform.linker_options, " -G ", chosen.small_data_limit);
  platform.has_gnu_hash = false;
  platform.has_unwind_tables = false;
}

}  // namespace prism::mips
