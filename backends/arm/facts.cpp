#include "backends/arm/facts.h"

#include "assembler/arm/machine.h"
#include "backends/arm/macros.h"
#include "backends/arm/settings.h"
#include "backends/platform.h"
#include "support/intrinsics.h"

namespace prism::arm {
namespace {

constexpr std::string_view known_options =
    "-march=* -mcpu=* -mfpu=* -mthumb -marm -mfloat-abi=soft -mfloat-abi=softfp -mfloat-abi=hard -msoft-float "
    "-mhard-float -mgeneral-regs-only -munaligned-access -mno-unaligned-access -mlong-calls -mno-long-calls "
    "-mword-relocations -mno-movt -mabi=aapcs -mabi=aapcs-linux -mtp=auto -mtp=soft -mtp=cp15 -mimplicit-it=never "
    "-mimplicit-it=arm -mimplicit-it=thumb -mimplicit-it=always -masm-syntax-unified "
    // These ask for what is done anyway.
    "-mlittle-endian -mthumb-interwork -mno-thumb-interwork -mno-apcs-frame -msched-prolog -mno-sched-prolog "
    "-mfix-cortex-m3-ldrd -mno-fix-cortex-m3-ldrd -mno-restrict-it -mbranch-protection=none -mno-fdpic "
    "-mno-pure-code -mno-single-pic-base -mpic-data-is-text-relative -mno-poke-function-name "
    // These only tune, as the first two do in Thumb code.
    "-mapcs -mapcs-frame -mslow-flash-data -mno-slow-flash-data -mvectorize-with-neon-*";

constexpr Intrinsic float_status_intrinsics[] = {
    {"u", "get_fpscr", true, Row::read_float_status},
    {"vu", "set_fpscr", true, Row::write_float_status},
};
constexpr IntrinsicTable float_status_table{"__builtin_arm_", float_status_intrinsics};

/// The architecture that the triple names, as "thumbv7em" does, or else that of Debian's gcc for it.
std::string default_architecture(const Platform& platform, bool is_hard_float) {
  std::string_view version = platform.processor;
  version.remove_prefix(std::min(version.find('v'), version.size()));
  if (version.ends_with('l')) version.remove_suffix(1);
  if (version == "v7" || (version.empty() && is_hard_float)) return "armv7-a";
  if (version.empty()) return platform.facts.is_bare_metal ? "armv4t" : "armv5te";
  return concat("arm", version);
}

/// Adds the options that the triple stands for, so that the back end needs only the options.
void add_defaults(Platform& platform) {
  std::vector<std::string>& options = platform.options;
  const bool is_hard_float = platform.environment.ends_with("hf");
  if (!last_of(options, "-march=* -mcpu=*"))
    options.push_back("-march=" + default_architecture(platform, is_hard_float));
  options.emplace(options.begin(), is_hard_float ? "-mfloat-abi=hard" : "-mfloat-abi=soft");

  Processor processor = read_settings(options).processor();
  const bool prefers_thumb = platform.processor.starts_with("thumb") || !processor.has(Feature::arm) ||
                             (is_hard_float && !platform.facts.is_bare_metal && processor.has(Feature::thumb2));
  options.emplace(options.begin(), prefers_thumb ? "-mthumb" : "-marm");
  if (is_hard_float && !processor.has(Feature::vfp) && !last_of(options, "-mfpu=*") && processor.extend("fp").empty()) {
    options.push_back(concat("-mfpu=", processor.fpu_name()));
  }
}

void check(const Settings& settings, const std::vector<std::string>& options) {
  const Processor& processor = settings.processor();
  const std::string_view architecture = processor.architecture->name;
  const bool is_hard_float = settings.configuration.float_abi == FloatAbi::Hard;
  const auto require = [](bool holds, const auto&... message) {
    if (!holds) throw PlatformError{concat(message...)};
  };
  require(settings.is_thumb() || processor.has(Feature::arm), "'-marm': ", architecture, " has only Thumb code");
  require(!settings.is_thumb() || processor.has(Feature::v6), "'-mthumb' is not supported for ", architecture,
          "; choose a later processor with '-mcpu=', or use '-marm'");
  require(!is_hard_float || processor.has(Feature::vfp), "'-mfloat-abi=hard': ", architecture,
          " has no floating-point unit here; choose one with '-mfpu=', or use '-mfloat-abi=soft'");
  require(!is_hard_float || !settings.is_thumb1(), "'-mfloat-abi=hard': the Thumb code of ", architecture,
          " cannot reach a floating-point unit");
  require(!settings.has_thread_register || !settings.is_thumb1(), "'-mtp=cp15' needs '-marm' or Thumb-2");
  require(settings.is_thumb() || !is_chosen(options, "-mapcs -mapcs-frame", "-mno-apcs-frame", false),
          "option '-mapcs-frame' is not supported with '-marm'");
}

/// The folder within thumb/ or arm/, without the name of the float ABI.
std::string library_variant(const Settings& settings) {
  const Processor& processor = settings.processor();
  const Architecture& architecture = *processor.architecture;
  const bool has_fpu = settings.has_fpu(), has_doubles = processor.has(Feature::double_precision);
  const bool has_simd = has_fpu && processor.has(Feature::neon);
  if (architecture.profile == 'M') {
    if (settings.is_thumb1()) return architecture.version == 6 ? "thumb/v6-m" : "thumb/v8-m.base";
    const char* name = architecture.version == 8                ? "thumb/v8-m.main"
                       : processor.has(Feature::dsp) || has_fpu ? "thumb/v7e-m"
                                                                : "thumb/v7-m";
    return concat(name, !has_fpu ? "" : has_doubles ? "+dp" : "+fp");
  }
  if (architecture.version < 7) return has_fpu ? "arm/v5te" : "thumb";
  if (has_fpu && !has_doubles) return "thumb/v7-r+fp.sp";
  if (architecture.profile != 'A') return has_fpu ? "thumb/v7+fp" : "thumb/v7";
  if (architecture.version == 8 && (has_simd || !has_fpu)) return has_simd ? "thumb/v8-a+simd" : "thumb/v8-a";
  if (has_simd && architecture.name == "armv7ve" && processor.has(Feature::vfp4)) return "thumb/v7ve+simd";
  return has_simd ? "thumb/v7-a+simd" : has_fpu ? "thumb/v7-a+fp" : "thumb/v7-a";
}

/// The names are those of arm-none-eabi-gcc, by which newlib and picolibc are laid out.
std::string multilib_of(const Settings& settings) {
  if (!settings.has_fpu() && !settings.is_thumb() && !settings.processor().has(Feature::v7)) return ".";
  const bool is_hard_float = settings.configuration.float_abi == FloatAbi::Hard;
  const bool needs_fpu =
      settings.has_fpu() && !(settings.is_thumb1() && settings.processor().has(Feature::microcontroller));
  return concat(library_variant(settings), !needs_fpu ? "/nofp" : is_hard_float ? "/hard" : "/softfp");
}

void describe(const Settings& settings, TargetFacts& facts) {
  const FeatureSet features = features_in_mode(settings.processor(), settings.configuration.mode);
  facts.largest_atomic_size = features & Feature::exclusive_pair ? 8 : features & Feature::exclusive ? 4 : 0;
  facts.has_float_environment = settings.has_fpu() && settings.processor().has(Feature::double_precision);
  if (settings.has_fpu() && !settings.is_thumb1()) facts.intrinsics = &float_status_table;
  facts.interrupt_kinds = "IRQ irq FIQ fiq SWI swi ABORT abort UNDEF undef";
  facts.memory_constraints = "Q Uv Uy Uq Ut Un Um Us";
  if (settings.is_thumb1()) {
    // The other profiles return from an exception with an instruction that such code lacks.
    const bool has_handlers = features & Feature::microcontroller;
    facts.extensions =
        has_handlers ? "arm_acle.h long_call short_call pcs interrupt" : "arm_acle.h long_call short_call pcs";
  } else if (settings.has_fpu() && !settings.uses_general_registers_only) {
    facts.extensions = "arm_acle.h long_call short_call pcs interrupt aapcs-vfp";
  } else {
    facts.extensions = "arm_acle.h long_call short_call pcs interrupt";
  }
}

}  // namespace

void configure(Platform& platform) {
  platform.accept_only(known_options);
  add_defaults(platform);
  const Settings settings = read_settings(platform.options);
  check(settings, platform.options);

  TargetFacts& facts = platform.facts;
  describe(settings, facts);
  const std::optional<std::string_view> abi = last_of(platform.options, "-mabi=*");
  facts.short_enums = platform.short_enums.value_or(abi ? abi == "-mabi=aapcs" : facts.is_bare_metal);
  platform.macros = predefined_macros(settings, facts);
  platform.multilib = multilib_of(settings);
  platform.linker_options = facts.is_bare_metal ? "-X -m armelf" : "-X -m armelf_linux_eabi";
  platform.has_unwind_tables = false;
}

}  // namespace prism::arm
