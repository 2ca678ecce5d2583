#include "backends/mips/settings.h"

#include <charconv>

#include "backends/platform.h"

namespace prism::mips {
namespace {

using Words = std::vector<std::string>;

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

}  // namespace prism::mips
