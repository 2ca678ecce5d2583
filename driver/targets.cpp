#include "driver/targets.h"

#include "backends/aarch64/facts.h"
#include "backends/aarch64/target.h"
#include "backends/arm/facts.h"
#include "backends/arm/target.h"
#include "backends/mips/facts.h"
#include "backends/mips/target.h"
#include "backends/powerpc/facts.h"
#include "backends/powerpc/target.h"
#include "backends/x86/facts.h"
#include "backends/x86/target.h"
#include "driver/configuration.h"
#include "driver/words.h"

namespace prism::driver {
namespace {

template <std::string (*macros)(const TargetFacts&)>
std::string by_facts(const TargetFacts& facts, std::span<const std::string>) {
  return macros(facts);
}

std::string arm_macros(const TargetFacts&, std::span<const std::string> machine_options) {
  return arm::predefined_macros(arm::selects_thumb(machine_options));
}

constexpr Target targets[] = {
    {
        .facts = x86::x86_64_facts,
        .make_backend = x86::make_target,
        .macros = by_facts<x86::predefined_macros>,
        .processors = "amd64",
        .machine_options =
            "-m64 -march=x86-64 -march=native -mmmx -msse -msse2 -mfpmath=sse -mcmodel=small -mno-avx* -mno-red-zone",
        .linker_options = "-m elf_x86_64 --hash-style=gnu",
        .loader = "/lib64/ld-linux-x86-64.so.2",
        .debian_architecture = "amd64",
    },
    {
        .facts = x86::i686_facts,
        .make_backend = x86::make_target,
        .macros = by_facts<x86::predefined_macros>,
        .processors = "i386 i486 i586",
        .machine_options = "-m32 -march=pentium4 -march=i686 -mmmx -msse -msse2 -mno-sse -mno-sse2 -mfpmath=387 "
                           "-mfpmath=sse -mno-avx*",
        .linker_options = "-m elf_i386 --hash-style=gnu",
        .loader = "/lib/ld-linux.so.2",
        .debian_architecture = "i386",
        .multiarch = "i386-linux-gnu",
    },
    {
        .facts = aarch64::aarch64_facts,
        .make_backend = aarch64::make_target,
        .macros = by_facts<aarch64::predefined_macros>,
        .processors = "arm64",
        .machine_options = "-march=armv8-a -mabi=lp64 -mlittle-endian -mcmodel=small -mno-outline-atomics",
        .linker_options = "-X -EL -m aarch64linux --fix-cortex-a53-843419 --hash-style=gnu",
        .loader = "/lib/ld-linux-aarch64.so.1",
        .debian_architecture = "arm64",
    },
    {
        .facts = arm::armhf_facts,
        .make_backend = arm::make_target,
        .macros = arm_macros,
        .processors = "armv7 armv7a armv7l thumbv7",
        .machine_options =
            "-mthumb -marm -march=armv7-a -march=armv7-a+fp -mfloat-abi=hard -mfpu=vfpv3-d16 -mlittle-endian "
            "-mabi=aapcs-linux -mthumb-interwork -munaligned-access",
        .linker_options = "-X -m armelf_linux_eabi --hash-style=gnu",
        .loader = "/lib/ld-linux-armhf.so.3",
        .debian_architecture = "armhf",
        .has_unwind_tables = false,
    },
    {
        .facts = powerpc::powerpc64le_facts,
        .make_backend = powerpc::make_target,
        .macros = by_facts<powerpc::predefined_macros>,
        .processors = "ppc64le",
        .machine_options = "-m64 -mcpu=power8 -mabi=elfv2 -mcmodel=medium -mlittle-endian -mhard-float",
        .linker_options = "-m elf64lppc --hash-style=gnu",
        .loader = "/lib64/ld64.so.2",
        .debian_architecture = "ppc64el",
    },
    {
        .facts = powerpc::powerpc_facts,
        .make_backend = powerpc::make_target,
        .macros = by_facts<powerpc::predefined_macros>,
        .processors = "ppc",
        .machine_options = "-m32 -mcpu=powerpc -msecure-plt -mbig-endian -mhard-float",
        .linker_options = "--secure-plt -m elf32ppclinux --hash-style=gnu",
        .loader = "/lib/ld.so.1",
        .debian_architecture = "powerpc",
    },
    {
        .facts = mips::mips_facts,
        .make_backend = mips::make_target,
        .macros = by_facts<mips::predefined_macros>,
        .machine_options = "-mips32r2 -march=mips32r2 -mabi=32 -mabicalls -mfpxx -mhard-float",
        .linker_options = "-EB -m elf32btsmip",
        .loader = "/lib/ld.so.1",
        .debian_architecture = "mips",
        .has_unwind_tables = false,
    },
    {
        .facts = mips::mipsel_facts,
        .make_backend = mips::make_target,
        .macros = by_facts<mips::predefined_macros>,
        .machine_options = "-mips32r2 -march=mips32r2 -mabi=32 -mabicalls -mfpxx -mhard-float",
        .linker_options = "-EL -m elf32ltsmip",
        .loader = "/lib/ld.so.1",
        .debian_architecture = "mipsel",
        .has_unwind_tables = false,
    },
    {
        .facts = mips::mips64el_facts,
        .make_backend = mips::make_target,
        .macros = by_facts<mips::predefined_macros>,
        .machine_options = "-mips64r2 -march=mips64r2 -mabi=64 -mabicalls -mfp64 -mhard-float",
        .linker_options = "-EL -m elf64ltsmip",
        .loader = "/lib64/ld.so.1",
        .debian_architecture = "mips64el",
        .has_unwind_tables = false,
    },
};

bool has_processor(const Target& target, std::string_view name) {
  return name == split(target.triple(), '-').front() || is_listed(target.processors, name);
}

}  // namespace

std::span<const Target> all_targets() { return targets; }

const Target* find_target(std::string_view triple) {
  std::vector<std::string_view> parts = split(triple, '-');
  if (parts.size() == 4) parts.erase(parts.begin() + 1);  // The vendor makes no difference.
  if (parts.size() != 3) return nullptr;
  for (const Target& target : targets) {
    const std::vector<std::string_view> known = split(target.triple(), '-');
    if (has_processor(target, parts[0]) && parts[1] == known[1] && parts[2] == known[2]) return &target;
  }
  return nullptr;
}

const Target* host_target() {
  for (const Target& target : targets) {
    if (has_processor(target, host_processor)) return &target;
  }
  return nullptr;
}

}  // namespace prism::driver
