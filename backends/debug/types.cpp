#include "backends/debug/types.h"

#include "backends/debug/lines.h"

namespace prism::debug {
namespace {

using Kind = ir::DebugType::Kind;

bool is_basic(Kind kind) { return kind <= Kind::ComplexInteger; }
/// Whether it is made from its base alone.
bool is_derived(Kind kind) { return kind >= Kind::Pointer && kind <= Kind::Array; }

Tag tag_of(Kind kind) {
  switch (kind) {
    case Kind::Pointer: return Tag::PointerType;
    case Kind::Const: return Tag::ConstType;
    case Kind::Volatile: return Tag::VolatileType;
    case Kind::Restrict: return Tag::RestrictType;
    case Kind::Atomic: return Tag::AtomicType;
    case Kind::Typedef: return Tag::Typedef;
    case Kind::Array:
    case Kind::Vector: return Tag::ArrayType;
    case Kind::Struct: return Tag::StructureType;
    case Kind::Union: return Tag::UnionType;
    case Kind::Enum: return Tag::EnumerationType;
    case Kind::Function: return Tag::SubroutineType;
    default: return Tag::BaseType;
  }
}

Encoding encoding_of(Kind kind) {
  switch (kind) {
    case Kind::Boolean: return Encoding::Boolean;
    case Kind::SignedChar: return Encoding::SignedChar;
    case Kind::UnsignedChar: return Encoding::UnsignedChar;
    case Kind::Unsigned: return Encoding::Unsigned;
    case Kind::Float: return Encoding::Float;
    case Kind::ComplexFloat: return Encoding::ComplexFloat;
    case Kind::ComplexInteger: return Encoding::GnuComplexInteger;
    default: return Encoding::Signed;
  }
}

}  // namespace

EntryId TypeEntries::refer_to(ir::DebugTypeId type) {
  if (!type) return {};
  if (!is_referred_to_[type]) {
    is_referred_to_[type] = true;
    pending_.push_back(type);
  }
  return EntryId(type.index);
}

void TypeEntries::adopt_pending(const TypeEntries& other) {
  for (ir::DebugTypeId type : other.pending_) refer_to(type);
}

void TypeEntries::write_pending() {
  for (size_t index = 0; index < pending_.size(); ++index) {  // NOLINT(modernize-loop-convert): the list grows.
    const ir::DebugTypeId id = pending_[index];
    write(debug_.types[id], EntryId(id.index), refer_to(debug_.types[id].base), {});
  }
  pending_.clear();
}

bool TypeEntries::is_variably_modified(ir::DebugTypeId type) const {
  for (; type && is_derived(debug_.types[type].kind); type = debug_.types[type].base) {
    if (debug_.types[type].count_variable) return true;
  }
  return false;
}

EntryId TypeEntries::write_with_bounds(ir::DebugTypeId type, const std::function<EntryId(ir::VariableId)>& entry_of) {
  if (!is_variably_modified(type)) return refer_to(type);
  const ir::DebugType& described = debug_.types[type];
  const EntryId base = write_with_bounds(described.base, entry_of), entry = writer_.new_entry();
  write(described, entry, base, described.count_variable ? entry_of(described.count_variable) : EntryId());
  return entry;
}

void TypeEntries::add_location(SourceLocation location, At file, At line, At column) {
  if (!location) return;
  const SourcePosition position = cursor_.position(location);
  writer_.number(file, file_number(position.file, options_))
      .number(line, position.line)
      .number(column, position.column);
}

void TypeEntries::write(const ir::DebugType& type, EntryId entry, EntryId base, EntryId count) {
  writer_.begin(tag_of(type.kind), entry).string(At::Name, type.name);
  add_location(type.location);
  switch (type.kind) {
    case Kind::Array:
    case Kind::Vector: return write_array(type, base, count);
    case Kind::Struct:
    case Kind::Union:
    case Kind::Enum: return write_tagged(type, base);
    case Kind::Function: return write_function(type, base);
    default: break;
  }
  if (is_basic(type.kind)) {
    writer_.number(At::ByteSize, type.size).number(At::Encoding, static_cast<uint8_t>(encoding_of(type.kind)));
    const Endianity other = writer_.order() == ByteOrder::Big ? Endianity::Little : Endianity::Big;
    if (type.is_reversed) writer_.number(At::Endianity, static_cast<uint8_t>(other));
  } else {
    writer_.reference(At::Type, base);
    if (type.kind == Kind::Pointer && type.size != 0) writer_.number(At::ByteSize, type.size);
  }
  writer_.end();
}

void TypeEntries::write_array(const ir::DebugType& type, EntryId base, EntryId count) {
  writer_.reference(At::Type, base).flag(At::GnuVector, type.kind == Kind::Vector).end_with_children();
  writer_.begin(Tag::SubrangeType).reference(At::Count, count);
  if (type.is_complete && !type.count_variable) writer_.number(At::Count, type.count);
  writer_.end();
  writer_.end_children();
}

void TypeEntries::write_tagged(const ir::DebugType& type, EntryId base) {
  if (!type.is_complete) return writer_.flag(At::Declaration).end();
  writer_.number(At::ByteSize, type.size).reference(At::Type, base);
  if (type.members.empty()) return writer_.end();

  writer_.end_with_children();
  const bool is_unsigned = type.base && debug_.types[type.base].kind == Kind::Unsigned;
  for (const ir::DebugType::Member& member : type.members) {
    writer_.begin(type.kind == Kind::Enum ? Tag::Enumerator : Tag::Member).string(At::Name, member.name);
    if (type.kind == Kind::Enum) {
      is_unsigned ? writer_.number(At::ConstValue, member.value) : writer_.signed_number(At::ConstValue, member.value);
    } else if (member.bit_width != 0) {
      writer_.reference(At::Type, refer_to(member.type)).number(At::BitSize, member.bit_width);
      writer_.number(At::DataBitOffset, member.bit_offset);
    } else {
      writer_.reference(At::Type, refer_to(member.type)).number(At::DataMemberLocation, member.bit_offset / 8);
    }
    writer_.end();
  }
  writer_.end_children();
}

void TypeEntries::write_function(const ir::DebugType& type, EntryId result) {
  writer_.flag(At::Prototyped, type.has_prototype).reference(At::Type, result);
  const bool is_open = type.is_variadic || !type.has_prototype;
  if (type.members.empty() && !is_open) return writer_.end();

  writer_.end_with_children();
  for (const ir::DebugType::Member& parameter : type.members) {
    writer_.begin(Tag::FormalParameter).reference(At::Type, refer_to(parameter.type)).end();
  }
  if (is_open) writer_.begin(Tag::UnspecifiedParameters).end();
  writer_.end_children();
}

}  // namespace prism::debug
