// The sections in which an object tells the linker, the loader and the debugger what it needs of the processor.
#include "assembler/byte_writer.h"
#include "assembler/mips/machine.h"
#include "assembler/object.h"

namespace prism::mips {
namespace {

using assembler::ByteWriter;
using assembler::Chunk;
using assembler::RegisterSet;
using assembler::SectionFlag;

constexpr uint32_t register_info_section_type = 0x70000006;
constexpr uint32_t options_section_type = 0x7000000d;
constexpr uint32_t abi_flags_section_type = 0x7000002a;
constexpr uint32_t section_flag_no_strip = 0x08000000;

uint32_t mask_of(RegisterSet registers, unsigned first) {
  uint32_t mask = 0;
  for (unsigned id : registers& RegisterSet::range(first, first + 31)) mask |= 1U << (id - first);
  return mask;
}

/// Which registers the code names. The linker fills in the value of `gp`, which comes last.
void add_register_info(Chunk& chunk, const Configuration& configuration, RegisterSet registers) {
  if (configuration.is_n64) {
    chunk.open({".MIPS.options", options_section_type, SectionFlag::Allocate | section_flag_no_strip, 1});
    chunk.align(8);
    chunk.data().u8(1);     // ODK_REGINFO,
    chunk.data().u8(40);    // of this size,
    chunk.data().zeros(6);  // for the whole file.
  } else {
    chunk.open({".reginfo", register_info_section_type, SectionFlag::Allocate, 24});
    chunk.align(4);
  }
  ByteWriter info = chunk.data();
  info.u32(mask_of(registers, Reg::zero));
  info.zeros(configuration.is_n64 ? 8 : 4);  // Padding, and the first coprocessor.
  info.u32(mask_of(registers, Reg::f0));
  info.zeros(8 + chunk.machine().address_size);
}

void add_abi_flags(Chunk& chunk, const Configuration& configuration) {
  enum RegisterSize : uint8_t { None, Narrow, Wide };
  chunk.open({".MIPS.abiflags", abi_flags_section_type, SectionFlag::Allocate, 24});
  chunk.align(8);
  ByteWriter flags = chunk.data();
  flags.u16(0);  // The version.
  flags.u8(configuration.architecture.level);
  flags.u8(configuration.architecture.release);
  flags.u8(configuration.is_n64 ? Wide : Narrow);
  flags.u8(configuration.is_soft_float ? None : configuration.float_registers == FloatRegisters::Wide ? Wide : Narrow);
  flags.u8(None);  // Of the second coprocessor.
  flags.u8(configuration.float_abi());
  flags.zeros(8);  // No extensions.
  flags.u32(configuration.has_odd_singles ? 1 : 0);
  flags.u32(0);
}

}  // namespace

void Machine::add_sections(assembler::Object& object) const {
  RegisterSet registers;
  for (const Chunk& each : object.chunks()) registers |= each.named_registers;

  Chunk chunk(*this);
  add_register_info(chunk, configuration, registers);
  add_abi_flags(chunk, configuration);
  // gdb takes the ABI from the name of this empty section.
  chunk.open({configuration.is_n64 ? ".mdebug.abi64" : ".mdebug.abi32"});
  object.append(std::move(chunk));
}

}  // namespace prism::mips
