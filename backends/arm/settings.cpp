#include "backends/arm/settings.h"

#include "backends/platform.h"

namespace prism::arm {
namespace {

FloatAbi float_abi_of(const std::vector<std::string>& options) {
  const std::string_view option = last_of(options, "-mfloat-abi=* -msoft-float -mhard-float").value_or("");
  if (option == "-mfloat-abi=soft" || option == "-msoft-float") return FloatAbi::Soft;
  return option == "-mfloat-abi=softfp" ? FloatAbi::SoftFp : FloatAbi::Hard;
}

}  // namespace

Settings read_settings(const std::vector<std::string>& options) {
  Settings settings;
  Configuration& configuration = settings.configuration;
  Processor& processor = configuration.processor;
  const std::string error =
      processor.choose(last_value(options, "-march=*"), last_value(options, "-mcpu=*"), last_value(options, "-mfpu=*"));
  if (!error.empty()) throw PlatformError{error};
  configuration.mode = last_of(options, "-marm -mthumb") == "-marm" ? Mode::Arm : Mode::Thumb;
  configuration.float_abi = float_abi_of(options);
  configuration.implicit_it = find_implicit_it(last_value(options, "-mimplicit-it=*")).value_or(ImplicitIt::Arm);
  configuration.unified_inline_syntax = last_of(options, "-masm-syntax-unified").has_value();
  configuration.unaligned_access = is_chosen(options, "-munaligned-access", "-mno-unaligned-access", true);

  settings.has_long_calls = is_chosen(options, "-mlong-calls", "-mno-long-calls", false);
  settings.uses_movt = !last_of(options, "-mword-relocations -mno-movt");
  settings.uses_general_registers_only = last_of(options, "-mgeneral-regs-only").has_value();
  settings.has_thread_register = processor.has(Feature::classic | Feature::exclusive_small) && !settings.is_thumb1();
  if (const std::string_view access = last_value(options, "-mtp=*"); access == "soft" || access == "cp15") {
    settings.has_thread_register = access == "cp15";
  }
  return settings;
}

}  // namespace prism::arm
