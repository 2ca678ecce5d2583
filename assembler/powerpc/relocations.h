// The relocation types of the PowerPC ELF ABIs that the assembler names. Both sizes number them alike, but for two.
#pragma once

#include "assembler/instruction_set.h"

namespace prism::powerpc {

struct Reloc {
  enum : assembler::RelocationType {
    Data32 = 1,               // R_PPC_ADDR32
    AbsoluteCall = 2,         // R_PPC_ADDR24
    Data16 = 3,               // R_PPC_ADDR16, and then _LO, _HI and _HA
    AbsoluteBranch = 7,       // R_PPC_ADDR14
    Call = 10,                // R_PPC_REL24
    NearBranch = 11,          // R_PPC_REL14
    Got = 14,                 // R_PPC_GOT16, likewise
    CallByTable = 18,         // R_PPC_PLTREL24
    LocalCall = 23,           // R_PPC_LOCAL24PC
    Distance32 = 26,          // R_PPC_REL32
    Plt = 29,                 // R_PPC_PLT16_LO
    SmallData = 32,           // R_PPC_SDAREL16
    Data64 = 38,              // R_PPC64_ADDR64
    Higher = 39,              // R_PPC64_ADDR16_HIGHER, and then _HIGHERA, _HIGHEST and _HIGHESTA
    Distance64 = 44,          // R_PPC64_REL64
    Toc = 47,                 // R_PPC64_TOC16
    TocBase = 51,             // R_PPC64_TOC
    AlignedData16 = 56,       // R_PPC64_ADDR16_DS, and then _LO_DS
    AlignedGot = 58,          // R_PPC64_GOT16_DS
    AlignedPltLow = 60,       // R_PPC64_PLT16_LO_DS
    AlignedToc = 63,          // R_PPC64_TOC16_DS
    TlsAdd = 67,              // R_PPC_TLS
    TlsModule = 68,           // R_PPC_DTPMOD32, R_PPC64_DTPMOD64
    TlsThreadHalf = 69,       // R_PPC_TPREL16
    TlsThreadOffset = 73,     // R_PPC_TPREL32, R_PPC64_TPREL64
    TlsModuleHalf = 74,       // R_PPC_DTPREL16
    TlsModuleOffset = 78,     // R_PPC_DTPREL32, R_PPC64_DTPREL64
    TlsGot = 79,              // R_PPC_GOT_TLSGD16, and then _TLSLD16, _TPREL16 and _DTPREL16
    TlsCall32 = 95,           // R_PPC_TLSGD, and then _TLSLD
    AlignedThreadHalf = 95,   // R_PPC64_TPREL16_DS
    AlignedModuleHalf = 101,  // R_PPC64_DTPREL16_DS
    TlsCall64 = 107,          // R_PPC64_TLSGD, and then _TLSLD
    AnySmallData = 109,       // R_PPC_EMB_SDA21
    High = 110,               // R_PPC64_ADDR16_HIGH, and then _HIGHA
    Distance16 = 249,         // R_PPC_REL16

    /// Until it is written, the type of a relocation that fills the low half of an instruction has this bit.
    InLowHalf = 1 << 8,

    LikelyBranch = assembler::first_private_relocation,
    UnlikelyBranch,
    TlsCall,
    TlsModuleCall,
  };
};

/// The relocation for 16 bits of a reference, or 0. In an aligned field, the low two bits belong to the instruction.
assembler::RelocationType half_relocation(assembler::ModifierId modifier, bool is_difference, bool is_aligned);

}  // namespace prism::powerpc
