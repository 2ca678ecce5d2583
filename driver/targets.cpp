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

namespace prism::driver {
namespace {

// Tag_ABI_VFP_args, in objects that have a Tag_ABI_FP_number_model; Tag_GNU_Power_ABI_FP; Tag_GNU_MIPS_ABI_FP.
constexpr FloatAbiAttribute arm_floats{".ARM.attributes",           0b110000, 28, 3, 0b10, 0b1, 23, "-mfloat-abi=hard",
                                       "-mfloat-abi=soft or softfp"};
constexpr FloatAbiAttribute powerpc_floats{".gnu.attributes", 0xaaaaaaaa,    4, 3, 0b1010, 0b100, 0,
                                           "-mhard-float",    "-msoft-float"};
constexpr FloatAbiAttribute mips_floats{".gnu.attributes", 0xaaaaaaaa,    4, 7, 0b11110110, 0b1000, 0,
                                        "-mhard-float",    "-msoft-float"};

constexpr Family x86_family{x86::configure, x86::make_target};
constexpr Family aarch64_family{aarch64::configure, aarch64::make_target};
constexpr Family arm_family{arm::configure, arm::make_target, &arm_floats};
constexpr Family powerpc_family{powerpc::configure, powerpc::make_target, &powerpc_floats};
constexpr Family mips_family{mips::configure, mips::make_target, &mips_floats};

constexpr Architecture amd64{x86_family, &x86::x86_64_facts, "x86_64 amd64", "-m32", "i686"};
constexpr Architecture i686{x86_family, &x86::i686_facts, "i686 i386 i486 i586", "-m64", "x86_64"};
constexpr Architecture arm64{aarch64_family, &aarch64::aarch64_facts, "aarch64 arm64", "", ""};
constexpr Architecture arm32{arm_family, &arm::armhf_facts, "arm armv* thumb thumbv*", "", ""};
constexpr Architecture ppc64le{powerpc_family, &powerpc::powerpc64le_facts, "powerpc64le ppc64le", "", ""};
constexpr Architecture ppc32{powerpc_family, &powerpc::powerpc_facts, "powerpc ppc", "", ""};
constexpr Architecture mips32{mips_family, &mips::mips_facts, "mips", "-EL", "mipsel"};
constexpr Architecture mips32el{mips_family, &mips::mipsel_facts, "mipsel", "-EB", "mips"};
constexpr Architecture mips64el{mips_family, &mips::mips64el_facts, "mips64el", "", ""};

// clang-format off
constexpr Target targets[] = {
    {"x86_64-linux-gnu",        &amd64,    "gnu",        "/lib64/ld-linux-x86-64.so.2", "amd64"},
    {"i686-linux-gnu",          &i686,     "gnu",        "/lib/ld-linux.so.2",          "i386"},
    {"aarch64-linux-gnu",       &arm64,    "gnu",        "/lib/ld-linux-aarch64.so.1",  "arm64"},
    {"arm-linux-gnueabihf",     &arm32,    "gnueabihf",  "/lib/ld-linux-armhf.so.3",    "armhf"},
    {"arm-linux-gnueabi",       &arm32,    "gnueabi",    "/lib/ld-linux.so.3",          "armel"},
    {"powerpc64le-linux-gnu",   &ppc64le,  "gnu",        "/lib64/ld64.so.2",            "ppc64el"},
    {"powerpc-linux-gnu",       &ppc32,    "gnu",        "/lib/ld.so.1",                "powerpc"},
    {"mips-linux-gnu",          &mips32,   "gnu",        "/lib/ld.so.1",                "mips"},
    {"mipsel-linux-gnu",        &mips32el, "gnu",        "/lib/ld.so.1",                "mipsel"},
    {"mips64el-linux-gnuabi64", &mips64el, "gnuabi64",   "/lib64/ld.so.1",              "mips64el"},

    {"x86_64-linux-musl",       &amd64,    "musl",       "/lib/ld-musl-x86_64.so.1",    "amd64", "x86_64-linux-gnu"},
    {"i686-linux-musl",         &i686,     "musl",       "/lib/ld-musl-i386.so.1",      "i386",  "i686-linux-gnu"},
    {"aarch64-linux-musl",      &arm64,    "musl",       "/lib/ld-musl-aarch64.so.1",   "arm64", "aarch64-linux-gnu"},
    {"arm-linux-musleabihf",    &arm32,    "musleabihf", "/lib/ld-musl-armhf.so.1",     "armhf", "arm-linux-gnueabihf"},
    {"arm-linux-musleabi",      &arm32,    "musleabi",   "/lib/ld-musl-arm.so.1",       "armel", "arm-linux-gnueabi"},
    {"powerpc64le-linux-musl",  &ppc64le,  "musl",       "/lib/ld-musl-powerpc64le.so.1", "ppc64el", "powerpc64le-linux-gnu"},
    {"powerpc-linux-musl",      &ppc32,    "musl",       "/lib/ld-musl-powerpc.so.1",   "powerpc", "powerpc-linux-gnu"},
    {"mips64el-linux-musl",     &mips64el, "musl muslabi64", "/lib/ld-musl-mips64el.so.1", "mips64el", "mips64el-linux-gnuabi64"},
    {"mips-linux-musl",         &mips32,   "musl",       "/lib/ld-musl-mips.so.1",      "mips",  "mips-linux-gnu"},
    {"mipsel-linux-musl",       &mips32el, "musl",       "/lib/ld-musl-mipsel.so.1",    "mipsel", "mipsel-linux-gnu"},

    {"arm-none-eabi",           &arm32,    "eabi eabihf", "", "", "arm-none-eabi", "picolibc-arm-none-eabi",
     "libnewlib-arm-none-eabi"},
    {"aarch64-none-elf",        &arm64,    "elf",         "", "", "aarch64-linux-gnu", "picolibc-aarch64-linux-gnu"},
    {"powerpc-none-eabi",       &ppc32,    "eabi elf",    "", "", "powerpc-linux-gnu"},
    {"mips-none-elf",           &mips32,   "elf",         "", "", "mips-linux-gnu"},
    {"mipsel-none-elf",         &mips32el, "elf",         "", "", "mipsel-linux-gnu"},
    {"i686-none-elf",           &i686,     "elf",         "", "", "i686-linux-gnu"},
    {"x86_64-none-elf",         &amd64,    "elf",         "", "", "x86_64-linux-gnu"},
};
// clang-format on

}  // namespace

TargetFacts Target::facts() const {
  TargetFacts facts = *architecture->facts;
  facts.triple = triple;
  facts.is_bare_metal = is_bare_metal();
  return facts;
}

std::string Target::multiarch() const {
  return triple.starts_with("i686-") ? concat("i386", triple.substr(triple.find('-'))) : std::string(triple);
}

std::span<const Target> all_targets() { return targets; }

const Target* find_target(std::string_view triple) {
  // PROCESSOR[-VENDOR][-SYSTEM]-ENVIRONMENT, where the vendor makes no difference.
  const std::vector<std::string_view> parts = split(triple, '-');
  if (parts.size() < 2 || parts.size() > 4) return nullptr;
  const std::string_view system = parts[parts.size() - 2];
  const bool is_bare_metal = system != "linux";
  if (is_bare_metal && parts.size() == 4 && !is_listed("none unknown", system)) return nullptr;
  for (const Target& target : targets) {
    if (is_listed(target.architecture->names, parts.front()) && target.is_bare_metal() == is_bare_metal &&
        is_listed(target.environments, parts.back())) {
      return &target;
    }
  }
  return nullptr;
}

const Target* sibling_of(const Target& target) {
  return find_target(concat(target.architecture->sibling, target.triple.substr(target.triple.find('-'))));
}

const Target* host_target() {
  for (const Target& target : targets) {
    if (is_listed(target.architecture->names, host_processor)) return &target;
  }
  return nullptr;
}

}  // namespace prism::driver
