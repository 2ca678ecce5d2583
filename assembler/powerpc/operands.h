// The operand kinds that are particular to PowerPC.
#pragma once

#include <optional>

#include "assembler/operand_kinds.h"
#include "assembler/powerpc/instructions.h"
#include "assembler/powerpc/relocations.h"

namespace prism::powerpc {

struct PlainlyPrinted {
  static void print(assembler::Printer& printer, const assembler::Operand& operand) { printer.operand(operand); }
};

/// A signed 16-bit number, or a relocation operator that gives one.
struct LowHalf : PlainlyPrinted {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    if (operand.is_immediate()) return assembler::Signed{16}.encode(operand);
    if (operand.is_difference()) return encode_reference(operand, {{Modifier::lo, Reloc::DistanceLow}});
    return encode_reference(operand, {{Modifier::lo, Reloc::Low},
                                      {Modifier::toc_lo, Reloc::TocLow},
                                      {Modifier::got, Reloc::Got},
                                      {Modifier::tprel_lo, Reloc::TlsThreadOffsetLow},
                                      {Modifier::got_tprel, Reloc::TlsGotOffset},
                                      {Modifier::got_tlsgd, Reloc::TlsDescriptor},
                                      {Modifier::got_tlsgd_lo, Reloc::TlsDescriptorLow}});
  }
};

/// Likewise, but a multiple of 4.
struct AlignedLowHalf : PlainlyPrinted {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    if (operand.is_immediate()) return assembler::Signed{14, 2}.encode(operand);
    return encode_reference(
        operand, {{Modifier::got_lo, Reloc::GotLowAligned}, {Modifier::got_tprel_lo, Reloc::TlsGotOffsetLowAligned}});
  }
};

/// The operand of `addis`.
struct HighHalf : PlainlyPrinted {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    if (operand.is_immediate()) return assembler::Signed{16}.encode(operand);
    if (operand.is_difference()) return encode_reference(operand, {{Modifier::ha, Reloc::DistanceHigh}});
    return encode_reference(operand, {{Modifier::ha, Reloc::High},
                                      {Modifier::toc_ha, Reloc::TocHigh},
                                      {Modifier::got_ha, Reloc::GotHigh},
                                      {Modifier::tprel_ha, Reloc::TlsThreadOffsetHigh},
                                      {Modifier::got_tprel_ha, Reloc::TlsGotOffsetHigh},
                                      {Modifier::got_tlsgd_ha, Reloc::TlsDescriptorHigh}});
  }
};

/// Fills no field, and tells the linker which thread-local variable an instruction is for.
struct TlsMarker : PlainlyPrinted {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return encode_reference(operand, {{Modifier::tls, Reloc::TlsAdd}, {Modifier::tlsgd, Reloc::TlsCall}});
  }
};

struct Callee : PlainlyPrinted {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    return encode_reference(operand, {{0, Reloc::Call}, {Modifier::plt, Reloc::CallByTable}});
  }
};

}  // namespace prism::powerpc
