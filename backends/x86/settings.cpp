#include "backends/x86/settings.h"

#include "backends/platform.h"

namespace prism::x86 {
namespace {

unsigned final_digit(std::string_view option) { return option.back() - '0'; }

}  // namespace

Settings read_settings(const TargetFacts& facts, const std::vector<std::string>& options) {
  const bool is_64_bit = facts.pointer_size == 8;
  Settings settings;
  settings.has_x87 = is_chosen(options, "-m80387 -mhard-float", "-mno-80387 -msoft-float -mgeneral-regs-only", true);

  // A processor starts with SSE switched off, and gcc's soft float for i686 knows of none.
  const std::optional<std::string_view> processor = last_of(options, "-march=*");
  const bool has_sse2 = processor ? !is_listed(processors_without_sse2, *processor) : is_64_bit || !facts.is_bare_metal;
  // As in gcc, these overrule -march wherever they stand.
  settings.has_sse2 = is_chosen(options, "-msse2", "-mno-sse -mno-sse2 -mfpmath=387 -mgeneral-regs-only",
                                has_sse2 && (is_64_bit || settings.has_x87));

  settings.has_red_zone = is_64_bit && is_chosen(options, "-mred-zone", "-mno-red-zone", true);
  settings.has_kernel_model = last_value(options, "-mcmodel=*") == "kernel";
  if (const auto boundary = last_of(options, "-mpreferred-stack-boundary=*"))
    settings.stack_alignment = 1U << final_digit(*boundary);
  if (const auto count = last_of(options, "-mregparm=*")) settings.register_parameters = final_digit(*count);
  return settings;
}

}  // namespace prism::x86
