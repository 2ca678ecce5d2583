#include "assembler/mips/configuration.h"

#include "assembler/mips/instructions.h"
#include "support/words.h"

namespace prism::mips {
namespace {

struct Generation {
  uint8_t level, release;
  uint32_t elf_flags;
  std::string_view names;
};

constexpr Generation generations[] = {
    {32, 2, 0x70000000,
     "mips32r2 m4k m14k m14kc m14ke m14kec 4kec 4kem 4kep 4ksd 24kc 24kf 24kf2_1 24kf1_1 24kfx 24kx 24kec 24kef "
     "24kef2_1 24kef1_1 24kefx 24kex 34kc 34kf 34kf2_1 34kf1_1 34kfx 34kx 34kn 74kc 74kf 74kf2_1 74kf1_1 74kf3_2 74kfx "
     "74kx 1004kc 1004kf 1004kf2_1 1004kf1_1 interaptiv"},
    {64, 2, 0x80000000, "mips64r2"},
    {32, 1, 0x50000000, "mips32 4kc 4km 4kp 4ksc"},
    {64, 1, 0x60000000, "mips64 5kc 5kf 20kc"},
    {32, 3, 0x70000000, "mips32r3"},
    {32, 5, 0x70000000, "mips32r5 p5600 m5100 m5101"},
    {64, 3, 0x80000000, "mips64r3"},
    {64, 5, 0x80000000, "mips64r5"},
    {1, 0, 0x00000000, "mips1 r2000 r3000"},
    {2, 0, 0x10000000, "mips2 r6000"},
    {3, 0, 0x20000000, "mips3 r4000 r4400 r4600"},
    {4, 0, 0x30000000, "mips4 r5000 r8000 r10000"},
    {5, 0, 0x40000000, "mips5"},
};

struct ElfFlag {
  enum : uint32_t {
    PositionIndependent = 0x2,
    CallsPositionIndependent = 0x4,
    NarrowOnWide = 0x100,  ///< 32-bit code for a 64-bit processor.
    WideFloats = 0x200,
    Nan2008 = 0x400,
    O32 = 0x1000,
  };
};

}  // namespace

std::optional<Architecture> find_architecture(std::string_view name) {
  for (const Generation& generation : generations) {
    for (std::string_view known : split(generation.names, ' ')) {
      if (known == name) return Architecture{known, generation.level, generation.release};
    }
  }
  return std::nullopt;
}

assembler::FeatureSet Configuration::features() const {
  assembler::FeatureSet set = 0;
  if (!is_soft_float) set |= Feature::fpu;
  if (architecture.is_64_bit()) set |= Feature::mips64 | Feature::long_fpu;
  if (has_release2()) set |= Feature::release2 | Feature::long_fpu;
  return set;
}

uint8_t Configuration::float_abi() const {
  enum : uint8_t { Double = 1, Soft = 3, Either = 5, Wide = 6, WideAndEven = 7 };
  if (is_soft_float) return Soft;
  if (is_n64 || float_registers == FloatRegisters::Narrow) return Double;
  if (float_registers == FloatRegisters::Either) return Either;
  return has_odd_singles ? Wide : WideAndEven;
}

uint32_t Configuration::elf_flags() const {
  uint32_t flags = 0;
  for (const Generation& generation : generations) {
    if (generation.level == architecture.level && generation.release == architecture.release)
      flags = generation.elf_flags;
  }
  if (linking == Linking::PositionIndependent) flags |= ElfFlag::PositionIndependent;
  if (linking != Linking::Absolute) flags |= ElfFlag::CallsPositionIndependent;
  if (has_nan2008) flags |= ElfFlag::Nan2008;
  if (is_n64) return flags;
  if (architecture.is_64_bit()) flags |= ElfFlag::NarrowOnWide;
  if (!is_soft_float && float_registers == FloatRegisters::Wide) flags |= ElfFlag::WideFloats;
  return flags | ElfFlag::O32;
}

}  // namespace prism::mips
