#include "backends/powerpc/settings.h"

#include "assembler/powerpc/instructions.h"
#include "backends/platform.h"

namespace prism::powerpc {

Settings read_settings(const TargetFacts& facts, const std::vector<std::string>& options) {
  const bool is_64_bit = facts.pointer_size == 8;
  const std::string_view option = last_of(options, "-mcpu=*").value_or(is_64_bit ? "-mcpu=power8" : "-mcpu=powerpc");
  Settings settings{option.substr(option.find('=') + 1)};
  settings.processor = find_processor(settings.cpu);
  if (!settings.processor) throw PlatformError{concat("unknown processor in '", option, "'")};
  settings.features = settings.processor->features;
  if (is_64_bit && (settings.features & Feature::power8) == 0) {
    throw PlatformError{concat("'", option, "' is older than POWER8, which ", facts.triple, " needs")};
  }
  if (is_chosen(options, "-maltivec", "-mno-altivec", false)) settings.features |= Feature::altivec;
  settings.has_soft_float = is_chosen(options, "-msoft-float", "-mhard-float", (settings.features & Feature::fpu) == 0);
  if (!settings.has_soft_float) settings.features |= Feature::fpu;
  settings.needs_alignment =
      is_chosen(options, "-mstrict-align", "-mno-strict-align", settings.processor->needs_alignment);
  settings.returns_small_structs =
      is_chosen(options, "-msvr4-struct-return", "-maix-struct-return", facts.is_bare_metal);
  settings.has_short_long_double = is_chosen(options, "-mlong-double-64", "-mlong-double-128", facts.is_bare_metal);
  settings.lacks_light_barrier = (settings.features & Feature::spe) != 0;
  return settings;
}

}  // namespace prism::powerpc
