// The processor, the ABI and the kind of linking that a file is made for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "assembler/instruction_set.h"
#include "support/target_facts.h"

namespace prism::mips {

/// An architecture, or a processor that implements one.
struct Architecture {
  std::string_view name;
  uint8_t level;    ///< 32 or 64; or 1 to 5 for MIPS I to V, which only `.set` may name.
  uint8_t release;  ///< 0 before MIPS32.

  bool is_64_bit() const { return level == 64 || (level >= 3 && level <= 5); }
};

std::optional<Architecture> find_architecture(std::string_view name);

/// The width of the FPU's registers, as `__mips_fpr` has it.
enum class FloatRegisters : uint8_t { Either = 0, Narrow = 32, Wide = 64 };

enum class Linking : uint8_t {
  Absolute,             ///< -mno-abicalls: all addresses are constants, and `gp` points at small data.
  Executable,           ///< Addresses are constants, and shared libraries are reached through a PLT and copies.
  PositionIndependent,  ///< Addresses come from the global offset table.
};

struct Configuration {
  ByteOrder byte_order = ByteOrder::Big;
  bool is_n64 = false;
  Architecture architecture{"mips32r2", 32, 2};
  bool is_soft_float = false;
  FloatRegisters float_registers = FloatRegisters::Either;
  bool has_odd_singles = false;  ///< Whether a float register with an odd number may hold a single.
  bool has_nan2008 = false;
  Linking linking = Linking::PositionIndependent;
  /// For a file of assembly text. gcc's stays position-independent unless -mplt is given, and its authors rely on that.
  Linking text_linking = Linking::PositionIndependent;
  bool is_shared = true;          ///< False if the code is for an executable, where the address in `gp` is a constant.
  bool has_short_symbols = true;  ///< Whether the address of any symbol has 32 bits.
  uint32_t small_data_limit = 0;

  bool is_position_independent() const { return linking == Linking::PositionIndependent; }
  bool has_release2() const { return architecture.release >= 2; }
  assembler::FeatureSet features() const;
  /// The value of Tag_GNU_MIPS_ABI_FP.
  uint8_t float_abi() const;
  /// e_flags, without the mark that `.set noreorder` leaves.
  uint32_t elf_flags() const;
};

}  // namespace prism::mips
