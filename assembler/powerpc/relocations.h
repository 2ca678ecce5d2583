// The relocation types of the PowerPC ELF ABIs that the assembler uses. Both sizes number them alike, but for one.
#pragma once

#include "assembler/instruction_set.h"

namespace prism::powerpc {

struct Reloc {
  enum : assembler::RelocationType {
    Data32 = 1,                   // R_PPC_ADDR32
    Low = 4,                      // R_PPC_ADDR16_LO
    High = 6,                     // R_PPC_ADDR16_HA
    Call = 10,                    // R_PPC_REL24
    Got = 14,                     // R_PPC_GOT16
    GotHigh = 17,                 // R_PPC_GOT16_HA
    CallByTable = 18,             // R_PPC_PLTREL24
    Distance32 = 26,              // R_PPC_REL32
    Data64 = 38,                  // R_PPC64_ADDR64
    Distance64 = 44,              // R_PPC64_REL64
    TocLow = 48,                  // R_PPC64_TOC16_LO
    TocHigh = 50,                 // R_PPC64_TOC16_HA
    GotLowAligned = 59,           // R_PPC64_GOT16_LO_DS
    TlsAdd = 67,                  // R_PPC_TLS
    TlsThreadOffsetLow = 70,      // R_PPC_TPREL16_LO
    TlsThreadOffsetHigh = 72,     // R_PPC_TPREL16_HA
    TlsModuleOffset = 78,         // R_PPC_DTPREL32, R_PPC64_DTPREL64
    TlsDescriptor = 79,           // R_PPC_GOT_TLSGD16
    TlsDescriptorLow = 80,        // R_PPC_GOT_TLSGD16_LO
    TlsDescriptorHigh = 82,       // R_PPC_GOT_TLSGD16_HA
    TlsGotOffset = 87,            // R_PPC_GOT_TPREL16
    TlsGotOffsetLowAligned = 88,  // R_PPC64_GOT_TPREL16_LO_DS
    TlsGotOffsetHigh = 90,        // R_PPC_GOT_TPREL16_HA
    TlsCall32 = 95,               // R_PPC_TLSGD
    TlsCall = 107,                // R_PPC64_TLSGD
    DistanceLow = 250,            // R_PPC_REL16_LO
    DistanceHigh = 252,           // R_PPC_REL16_HA

    NearBranch = assembler::first_private_relocation,
    FarBranch,
  };
};

}  // namespace prism::powerpc
