#include "backends/aarch64/settings.h"

#include "assembler/aarch64/instructions.h"
#include "backends/platform.h"

namespace prism::aarch64 {
namespace {

Processor known(const std::optional<Processor>& processor, std::string_view option) {
  if (!processor) throw PlatformError{concat("unknown processor or extension in '", option, "'")};
  return *processor;
}

}  // namespace

Settings read_settings(std::span<const std::string> options) {
  Settings settings;
  bool has_architecture = false;
  for (const std::string_view option : options) {
    const std::string_view value = option.substr(option.find('=') + 1);
    const bool is_on = !option.starts_with("-mno-");
    if (option.starts_with("-march=")) {
      settings.processor = known(find_architecture(value), option);
      has_architecture = true;
    } else if (option.starts_with("-mcpu=") || option.starts_with("-mtune=")) {
      const Processor cpu = known(find_cpu(value), option);
      if (option.starts_with("-mcpu=") && !has_architecture) settings.processor = cpu;
    } else if (option == "-mgeneral-regs-only") {
      settings.uses_floats = false;
    } else if (option.ends_with("-strict-align") || option == "-mstrict-align") {
      settings.is_strictly_aligned = is_on;
    } else if (option.ends_with("-835769")) {
      settings.fixes_erratum_835769 = is_on;
    } else if (option.ends_with("-843419")) {
      settings.fixes_erratum_843419 = is_on;
    }
  }
  settings.uses_floats &= (settings.processor.features & Feature::fp) != 0;
  settings.uses_vectors = settings.uses_floats && (settings.processor.features & Feature::simd) != 0;
  return settings;
}

}  // namespace prism::aarch64
