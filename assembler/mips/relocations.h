// The relocation types of the MIPS ELF ABI that the assembler uses.
#pragma once

#include "assembler/instruction_set.h"

namespace prism::mips {

struct Reloc {
  enum : assembler::RelocationType {
    Data16 = 1,                // R_MIPS_16
    Data32 = 2,                // R_MIPS_32
    Jump = 4,                  // R_MIPS_26
    High = 5,                  // R_MIPS_HI16
    Low = 6,                   // R_MIPS_LO16
    GpRelative = 7,            // R_MIPS_GPREL16
    Got = 9,                   // R_MIPS_GOT16
    Branch = 10,               // R_MIPS_PC16
    Call = 11,                 // R_MIPS_CALL16
    GpRelative32 = 12,         // R_MIPS_GPREL32
    Data64 = 18,               // R_MIPS_64
    GotEntry = 19,             // R_MIPS_GOT_DISP
    GotPage = 20,              // R_MIPS_GOT_PAGE
    GotOffset = 21,            // R_MIPS_GOT_OFST
    GotHigh = 22,              // R_MIPS_GOT_HI16
    GotLow = 23,               // R_MIPS_GOT_LO16
    Subtract = 24,             // R_MIPS_SUB
    Higher = 28,               // R_MIPS_HIGHER
    Highest = 29,              // R_MIPS_HIGHEST
    CallHigh = 30,             // R_MIPS_CALL_HI16
    CallLow = 31,              // R_MIPS_CALL_LO16
    CallHint = 37,             // R_MIPS_JALR
    TlsModuleOffset32 = 39,    // R_MIPS_TLS_DTPREL32
    TlsModuleOffset64 = 41,    // R_MIPS_TLS_DTPREL64
    TlsGlobalDynamic = 42,     // R_MIPS_TLS_GD
    TlsLocalDynamic = 43,      // R_MIPS_TLS_LDM
    TlsModuleOffsetHigh = 44,  // R_MIPS_TLS_DTPREL_HI16
    TlsModuleOffsetLow = 45,   // R_MIPS_TLS_DTPREL_LO16
    TlsGotThreadOffset = 46,   // R_MIPS_TLS_GOTTPREL
    TlsThreadOffset32 = 47,    // R_MIPS_TLS_TPREL32
    TlsThreadOffset64 = 48,    // R_MIPS_TLS_TPREL64
    TlsThreadOffsetHigh = 49,  // R_MIPS_TLS_TPREL_HI16
    TlsThreadOffsetLow = 50,   // R_MIPS_TLS_TPREL_LO16
    Distance32 = 248,          // R_MIPS_PC32

    // n64 applies up to three in a row. The first two give the halves of the distance from a function to its `gp`.
    ToGpHigh = GpRelative | Subtract << 8 | High << 16,
    ToGpLow = GpRelative | Subtract << 8 | Low << 16,
    GpRelative64 = GpRelative32 | Data64 << 8,

    // The distance between two labels, in an instruction: one of its halves, or the whole of it.
    DistanceHigh = assembler::first_private_relocation,
    DistanceLow,
    DistanceSigned,
    DistanceUnsigned,
  };
};

}  // namespace prism::mips
