// The relocation types of the MIPS ELF ABI that the assembler uses.
#pragma once

#include "assembler/instruction_set.h"

namespace prism::mips {

struct Reloc {
  enum : assembler::RelocationType {
    Data32 = 2,                // R_MIPS_32
    Jump = 4,                  // R_MIPS_26
    High = 5,                  // R_MIPS_HI16
    Low = 6,                   // R_MIPS_LO16
    GpRelative = 7,            // R_MIPS_GPREL16
    Got = 9,                   // R_MIPS_GOT16
    Branch = 10,               // R_MIPS_PC16
    Call = 11,                 // R_MIPS_CALL16
    Data64 = 18,               // R_MIPS_64
    GotEntry = 19,             // R_MIPS_GOT_DISP
    GotPage = 20,              // R_MIPS_GOT_PAGE
    GotOffset = 21,            // R_MIPS_GOT_OFST
    Subtract = 24,             // R_MIPS_SUB
    CallHint = 37,             // R_MIPS_JALR
    TlsModuleOffset32 = 39,    // R_MIPS_TLS_DTPREL32
    TlsModuleOffset64 = 41,    // R_MIPS_TLS_DTPREL64
    TlsGlobalDynamic = 42,     // R_MIPS_TLS_GD
    TlsGotThreadOffset = 46,   // R_MIPS_TLS_GOTTPREL
    TlsThreadOffsetHigh = 49,  // R_MIPS_TLS_TPREL_HI16
    TlsThreadOffsetLow = 50,   // R_MIPS_TLS_TPREL_LO16
    Distance32 = 248,          // R_MIPS_PC32

    // n64 applies up to three in a row. These give the halves of the distance from a function to its GOT pointer.
    ToGpHigh = GpRelative | Subtract << 8 | High << 16,
    ToGpLow = GpRelative | Subtract << 8 | Low << 16,

    FarBranch =
        assembler::first_private_relocation,  ///< The halves of a distance, in a `lui` and the next instruction.
  };
};

}  // namespace prism::mips
