// Which ELF relocation fills a field of an instruction or of data, on x86-64 and on i686.
#pragma once

#include <cstdint>

#include "assembler/machine.h"

namespace prism::x86 {

/// How the processor reads a field.
enum class Field : uint8_t {
  Absolute,
  SignExtended,  ///< From 32 bits to 64.
  Relative,      ///< Added to an address in the code.
};

/// Gives 0 if there is none.
assembler::RelocationType choose_relocation(bool is_64_bit, unsigned size, Field field, assembler::ModifierId modifier);

/// The variant of a load from the global offset table that lets the linker rewrite the instruction; else `type`.
assembler::RelocationType relaxable_variant(bool is_64_bit, assembler::RelocationType type, bool has_rex);

/// In bytes.
unsigned field_size(bool is_64_bit, assembler::RelocationType type);

assembler::RelocationInfo describe_relocation(bool is_64_bit, assembler::RelocationType type);

}  // namespace prism::x86
