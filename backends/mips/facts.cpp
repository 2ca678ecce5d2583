#include "backends/mips/facts.h"

#include <charconv>

#include "backends/platform.h"

namespace prism::mips {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view architecture_options = "-march=* -mips1 -mips2 -mips3 -mips4 -mips32* -mips64*";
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

/// Whether the last of two opposite options is `on`.
bool is_chosen(const Words& options, std::string_view on, std::string_view off, bool by_default) {
  const std::optional<std::string_view> last = last_of(options, concat(on, " ", off));
  return last ? *last == on : by_default;
}

Architecture choose_architecture(const Words& options, bool is_n64) {
  std::string_view name = last_of(options, architecture_options).value_or("-march=from-abi");
  name.remove_prefix(name.starts_with("-march=") ? 7 : 1);
  if (name == "from-abi") name = is_n64 ? "mips64r2" : "mips32r2";
  const std::optional<Architecture> found = find_architecture(name);
  if (!found || found->release == 0)
    throw PlatformError{concat("'", name, "' is not supported: only releases 1 to 5 of MIPS32 and MIPS64 are")};
  if (is_n64 && !found->is_64_bit()) throw PlatformError{concat("'", name, "' cannot run the n64 ABI")};
  return *found;
}

void choose_floats(Configuration& chosen, const Words& options) {
  chosen.is_soft_float = is_chosen(options, "-msoft-float", "-mhard-float", false);
  const bool can_be_either = chosen.has_release2() && !chosen.is_soft_float;
  const std::string_view usual = chosen.is_n64 ? "-mfp64" : can_be_either ? "-mfpxx" : "-mfp32";
  const std::string_view width = last_of(options, "-mfp32 -mfpxx -mfp64").value_or(usual);
  if (width != usual && !chosen.has_release2() && !chosen.is_soft_float)
    throw PlatformError{concat("'", width, "' needs the second release of the architecture")};
  chosen.float_registers = width == "-mfp32"   ? FloatRegisters::Narrow
                           : width == "-mfp64" ? FloatRegisters::Wide
                                               : FloatRegisters::Either;
  chosen.has_odd_singles = is_chosen(options, "-modd-spreg", "-mno-odd-spreg", width != "-mfpxx");
  chosen.has_nan2008 = is_chosen(options, "-mnan=2008", "-mnan=legacy", false);
}

uint32_t read_small_data_limit(const Words& options) {
  const std::string_view digits = last_of(options, "-G*").value_or("-G0").substr(2);
  uint32_t limit = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), limit);
  if (error != std::errc() || end != digits.end()) throw PlatformError{"the argument of '-G' must be a size"};
  return limit;
}

void choose_linking(Configuration& chosen, const Words& options, bool is_bare_metal, bool is_position_independent) {
  chosen.has_short_symbols = !chosen.is_n64 || is_chosen(options, "-msym32", "-mno-sym32", false);
  chosen.is_shared = is_position_independent || is_chosen(options, "-mshared", "-mno-shared", false);
  chosen.small_data_limit = read_small_data_limit(options);
  if (!is_chosen(options, "-mabicalls", "-mno-abicalls", !is_bare_metal || is_position_independent)) {
    if (is_position_independent) throw PlatformError{"position-independent code needs '-mabicalls': add '-fno-pic'"};
    chosen.linking = chosen.text_linking = Linking::Absolute;
    return;
  }
  if (chosen.small_data_limit != 0) throw PlatformError{"small data ('-G') needs '-mno-abicalls'"};
  if (chosen.is_shared) return;
  // An address of 64 bits is quicker to load from the global offset table than to put together.
  if (chosen.has_short_symbols && is_chosen(options, "-mplt", "-mno-plt", true)) chosen.linking = Linking::Executable;
  if (is_chosen(options, "-mplt", "-mno-plt", chosen.is_n64)) chosen.text_linking = Linking::Executable;
}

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

Settings read_settings(const TargetFacts& facts, const Words& options, bool is_position_independent) {
  Settings chosen;
  chosen.byte_order = facts.byte_order;
  chosen.is_n64 = facts.pointer_size == 8;
  chosen.architecture = choose_architecture(options, chosen.is_n64);
  choose_floats(chosen, options);
  choose_linking(chosen, options, facts.is_bare_metal, is_position_independent);
  chosen.has_long_calls = is_chosen(options, "-mlong-calls", "-mno-long-calls", false);
  chosen.checks_division = is_chosen(options, "-mcheck-zero-division", "-mno-check-zero-division", true);
  chosen.addresses_small_data = is_chosen(options, "-mgpopt", "-mno-gpopt", true);
  return chosen;
}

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
