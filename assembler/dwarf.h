// The numbers of DWARF that prismcc uses, without their DW_ prefixes.
#pragma once

#include <cstdint>
#include <string_view>

namespace prism::debug {

// clang-format off
enum class Tag : uint16_t {
  ArrayType = 0x01, EnumerationType = 0x04, FormalParameter = 0x05, LexicalBlock = 0x0b, Member = 0x0d,
  PointerType = 0x0f, CompileUnit = 0x11, StructureType = 0x13, SubroutineType = 0x15, Typedef = 0x16,
  UnionType = 0x17, UnspecifiedParameters = 0x18, InlinedSubroutine = 0x1d, SubrangeType = 0x21, BaseType = 0x24,
  ConstType = 0x26, Enumerator = 0x28, Subprogram = 0x2e, Variable = 0x34, VolatileType = 0x35, RestrictType = 0x37,
  AtomicType = 0x47, CallSite = 0x48, CallSiteParameter = 0x49, GnuCallSite = 0x4109,
  GnuCallSiteParameter = 0x410a,
};

enum class At : uint16_t {
  Location = 0x02, Name = 0x03, ByteSize = 0x0b, BitSize = 0x0d, StmtList = 0x10, LowPc = 0x11, HighPc = 0x12,
  Language = 0x13, CompDir = 0x1b, ConstValue = 0x1c, Inline = 0x20, Producer = 0x25, Prototyped = 0x27,
  AbstractOrigin = 0x31, Artificial = 0x34, Count = 0x37, DataMemberLocation = 0x38, DeclColumn = 0x39,
  DeclFile = 0x3a, DeclLine = 0x3b, Declaration = 0x3c, Encoding = 0x3e, External = 0x3f, FrameBase = 0x40,
  Type = 0x49, Ranges = 0x55, CallColumn = 0x57, CallFile = 0x58, CallLine = 0x59,
  Endianity = 0x65,
  DataBitOffset = 0x6b, LinkageName = 0x6e, Macros = 0x79, CallAllTailCalls = 0x7c, CallReturnPc = 0x7d, CallValue = 0x7e,
  CallOrigin = 0x7f, CallTailCall = 0x82, Noreturn = 0x87, GnuVector = 0x2107,
  GnuCallSiteValue = 0x2111, GnuTailCall = 0x2115, GnuAllTailCallSites = 0x2116, GnuMacros = 0x2119,
};

enum class Form : uint8_t {
  Addr = 0x01, Data2 = 0x05, String = 0x08, Sdata = 0x0d, Udata = 0x0f, Ref4 = 0x13, SecOffset = 0x17, Exprloc = 0x18,
  FlagPresent = 0x19,
};

enum class Encoding : uint8_t {
  Boolean = 0x02, ComplexFloat = 0x03, Float = 0x04, Signed = 0x05, SignedChar = 0x06, Unsigned = 0x07,
  UnsignedChar = 0x08, GnuComplexInteger = 0x80,
};

enum class Endianity : uint8_t { Big = 0x01, Little = 0x02 };

enum class Op : uint8_t {
  Addr = 0x03, Deref = 0x06, Const4u = 0x0c, Const8u = 0x0e, Constu = 0x10, Consts = 0x11, And = 0x1a, Div = 0x1b,
  Minus = 0x1c, Mul = 0x1e, Neg = 0x1f, Not = 0x20, Or = 0x21, Plus = 0x22, PlusUconst = 0x23, Shl = 0x24, Shr = 0x25,
  Shra = 0x26, Xor = 0x27, Eq = 0x29, Ge = 0x2a, Gt = 0x2b, Le = 0x2c, Lt = 0x2d, Ne = 0x2e, Lit0 = 0x30, Reg0 = 0x50,
  Breg0 = 0x70, Regx = 0x90, Fbreg = 0x91, Bregx = 0x92, Piece = 0x93, FormTlsAddress = 0x9b, CallFrameCfa = 0x9c,
  ImplicitValue = 0x9e, StackValue = 0x9f, EntryValue = 0xa3, GnuPushTlsAddress = 0xe0, GnuEntryValue = 0xf3,
};

/// The entries of location lists and of range lists.
enum class ListEntry : uint8_t {
  EndOfList = 0x00, OffsetPair = 0x04, RangeBaseAddress = 0x05, LocationBaseAddress = 0x06, RangeStartEnd = 0x06,
  RangeStartLength = 0x07,
};
// clang-format on

inline constexpr uint8_t unit_type_compile = 0x01;
inline constexpr uint8_t inlined = 1, declared_inlined = 3;  ///< DW_INL_*

/// What differs between the versions. Version 4 says with GNU's extensions what version 5 made standard.
struct Dialect {
  uint8_t version;
  uint8_t language;           ///< DW_LANG_*
  uint8_t lists_header_size;  ///< What stands before the first list of a section.
  std::string_view location_lists, range_lists;
  Tag call_site, call_site_parameter;
  At return_pc, call_origin, call_value, tail_call, all_tail_calls, macros;
  Op entry_value, tls_address;

  static const Dialect& of(unsigned version);
};

inline const Dialect& Dialect::of(unsigned version) {
  // clang-format off
  static constexpr Dialect four = {
      4, 0x0c, 0, ".debug_loc", ".debug_ranges", Tag::GnuCallSite, Tag::GnuCallSiteParameter,
      At::LowPc, At::AbstractOrigin, At::GnuCallSiteValue, At::GnuTailCall, At::GnuAllTailCallSites,
      At::GnuMacros,
      Op::GnuEntryValue, Op::GnuPushTlsAddress};
  static constexpr Dialect five = {
      5, 0x1d, 12, ".debug_loclists", ".debug_rnglists", Tag::CallSite, Tag::CallSiteParameter,
      At::CallReturnPc, At::CallOrigin, At::CallValue, At::CallTailCall, At::CallAllTailCalls, At::Macros,
      Op::EntryValue, Op::FormTlsAddress};
  // clang-format on
  return version == 4 ? four : five;
}

}  // namespace prism::debug
