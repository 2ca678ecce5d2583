// The relocation types of the AArch64 ELF ABI that the assembler uses.
#pragma once

#include "assembler/instruction_set.h"

namespace prism::aarch64 {

struct Reloc {
  enum : assembler::RelocationType {
    Data64 = 257,                  // R_AARCH64_ABS64
    Data32 = 258,                  // R_AARCH64_ABS32
    Data16 = 259,                  // R_AARCH64_ABS16
    Distance64 = 260,              // R_AARCH64_PREL64
    Distance32 = 261,              // R_AARCH64_PREL32
    Distance16 = 262,              // R_AARCH64_PREL16
    Literal = 273,                 // R_AARCH64_LD_PREL_LO19
    NearAddress = 274,             // R_AARCH64_ADR_PREL_LO21
    Page = 275,                    // R_AARCH64_ADR_PREL_PG_HI21
    UncheckedPage = 276,           // R_AARCH64_ADR_PREL_PG_HI21_NC
    AddLow = 277,                  // R_AARCH64_ADD_ABS_LO12_NC
    Access8Low = 278,              // R_AARCH64_LDST8_ABS_LO12_NC
    TestBranch = 279,              // R_AARCH64_TSTBR14
    ConditionalBranch = 280,       // R_AARCH64_CONDBR19
    Jump = 282,                    // R_AARCH64_JUMP26
    Call = 283,                    // R_AARCH64_CALL26
    Access16Low = 284,             // R_AARCH64_LDST16_ABS_LO12_NC
    Access32Low = 285,             // R_AARCH64_LDST32_ABS_LO12_NC
    Access64Low = 286,             // R_AARCH64_LDST64_ABS_LO12_NC
    Access128Low = 299,            // R_AARCH64_LDST128_ABS_LO12_NC
    GotLiteral = 309,              // R_AARCH64_GOT_LD_PREL19
    GotPage = 311,                 // R_AARCH64_ADR_GOT_PAGE
    GotLow = 312,                  // R_AARCH64_LD64_GOT_LO12_NC
    GotPageOffset = 313,           // R_AARCH64_LD64_GOTPAGE_LO15
    TlsGeneralNear = 512,          // R_AARCH64_TLSGD_ADR_PREL21
    TlsGeneralPage = 513,          // R_AARCH64_TLSGD_ADR_PAGE21
    TlsGeneralLow = 514,           // R_AARCH64_TLSGD_ADD_LO12_NC
    TlsModuleNear = 517,           // R_AARCH64_TLSLD_ADR_PREL21
    TlsModulePage = 518,           // R_AARCH64_TLSLD_ADR_PAGE21
    TlsModuleLow = 519,            // R_AARCH64_TLSLD_ADD_LO12_NC
    ModuleOffsetHigh = 528,        // R_AARCH64_TLSLD_ADD_DTPREL_HI12
    ModuleOffset = 529,            // R_AARCH64_TLSLD_ADD_DTPREL_LO12
    ModuleOffsetLow = 530,         // R_AARCH64_TLSLD_ADD_DTPREL_LO12_NC
    ModuleOffsetAccess8 = 531,     // R_AARCH64_TLSLD_LDST8_DTPREL_LO12
    ThreadOffsetGotPage = 541,     // R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21
    ThreadOffsetGotLow = 542,      // R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC
    ThreadOffsetGotLiteral = 543,  // R_AARCH64_TLSIE_LD_GOTTPREL_PREL19
    ThreadOffsetHigh = 549,        // R_AARCH64_TLSLE_ADD_TPREL_HI12
    ThreadOffset = 550,            // R_AARCH64_TLSLE_ADD_TPREL_LO12
    ThreadOffsetLow = 551,         // R_AARCH64_TLSLE_ADD_TPREL_LO12_NC
    ThreadOffsetAccess8 = 552,     // R_AARCH64_TLSLE_LDST8_TPREL_LO12
    TlsDescriptorLiteral = 560,    // R_AARCH64_TLSDESC_LD_PREL19
    TlsDescriptorNear = 561,       // R_AARCH64_TLSDESC_ADR_PREL21
    TlsDescriptorPage = 562,       // R_AARCH64_TLSDESC_ADR_PAGE21
    TlsDescriptorLoadLow = 563,    // R_AARCH64_TLSDESC_LD64_LO12
    TlsDescriptorAddLow = 564,     // R_AARCH64_TLSDESC_ADD_LO12
    TlsDescriptorLoad = 567,       // R_AARCH64_TLSDESC_LDR
    TlsDescriptorAdd = 568,        // R_AARCH64_TLSDESC_ADD
    TlsDescriptorCall = 569,       // R_AARCH64_TLSDESC_CALL
  };
};

}  // namespace prism::aarch64
