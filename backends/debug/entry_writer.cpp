#include "backends/debug/entry_writer.h"

namespace prism::debug {

using assembler::ByteWriter;
using assembler::Operand;
using assembler::Section;

EntryWriter::EntryWriter(const assembler::Machine& machine, unsigned version)
    : chunk_(machine), order_(machine.byte_order), version_(version) {
  ByteWriter header(bytes_, order_);
  header.u32(0);  // The length.
  header.u16(version);
  if (version >= 5) {
    header.u8(unit_type_compile);
    header.u8(machine.address_size);
  }
  add_field(Operand::label(section_start(".debug_abbrev")), 4, header.size());
  header.u32(0);
  if (version < 5) header.u8(machine.address_size);
}

EntryWriter& EntryWriter::begin(Tag tag, EntryId id) {
  if (std::exchange(awaits_child_, false)) finish_entry(true);
  if (id) offsets_[id] = bytes_.size();
  shape_size_ = 0;
  add_to_shape(static_cast<unsigned>(tag));
  children_flag_at_ = shape_size_;
  add_to_shape(0);
  code_at_ = bytes_.size();
  bytes_.push_back(0);
  first_field_ = fields_.size();
  first_link_ = links_.size();
  return *this;
}

/// In LEB128.
void EntryWriter::add_to_shape(unsigned number) {
  for (; number >= 0x80; number >>= 7) shape_[shape_size_++] = static_cast<char>(number | 0x80);
  shape_[shape_size_++] = static_cast<char>(number);
}

ByteWriter EntryWriter::add(At attribute, Form form) {
  add_to_shape(static_cast<unsigned>(attribute));
  add_to_shape(static_cast<unsigned>(form));
  return {bytes_, order_};
}

void EntryWriter::add_field(const Operand& target, uint8_t size, size_t offset) {
  fields_.push_back({static_cast<uint32_t>(offset), size, target});
}

void EntryWriter::finish_entry(bool has_children) {
  shape_[children_flag_at_] = static_cast<char>(has_children);
  const std::string_view shape(shape_.data(), shape_size_);
  auto code = codes_.find(shape);
  if (code == codes_.end()) {
    code = codes_.emplace(shapes_.copy(shape), codes_.size() + 1).first;
    ByteWriter table(abbreviations_, order_);
    table.uleb128(code->second);
    abbreviations_.insert(abbreviations_.end(), shape.begin(), shape.end());
    table.u16(0);
  }
  write_code(code->second);
}

/// In LEB128. `begin` has left one byte for it, which is nearly always enough.
void EntryWriter::write_code(uint32_t code) {
  for (; code >= 0x80; code >>= 7) {
    bytes_.insert(bytes_.begin() + static_cast<ptrdiff_t>(code_at_++), static_cast<uint8_t>(code | 0x80));
    for (size_t index = first_field_; index < fields_.size(); ++index) ++fields_[index].offset;
    for (size_t index = first_link_; index < links_.size(); ++index) ++links_[index].offset;
  }
  bytes_[code_at_] = static_cast<uint8_t>(code);
}

EntryWriter& EntryWriter::string(At attribute, std::string_view text) {
  if (!text.empty()) add(attribute, Form::String).string(text);
  return *this;
}

EntryWriter& EntryWriter::flag(At attribute, bool is_set) {
  if (is_set) add(attribute, Form::FlagPresent);
  return *this;
}

EntryWriter& EntryWriter::reference(At attribute, EntryId entry) {
  if (!entry) return *this;
  links_.push_back({static_cast<uint32_t>(bytes_.size()), entry});
  add(attribute, Form::Ref4).u32(0);
  return *this;
}

EntryWriter& EntryWriter::number(At attribute, uint64_t value) {
  add(attribute, Form::Udata).uleb128(value);
  return *this;
}

EntryWriter& EntryWriter::signed_number(At attribute, int64_t value) {
  add(attribute, Form::Sdata).sleb128(value);
  return *this;
}

EntryWriter& EntryWriter::address(At attribute, SymbolId symbol, int64_t offset) {
  if (symbol) add_field(Operand::symbol(symbol, offset), chunk_.machine().address_size, bytes_.size());
  add(attribute, Form::Addr).integer(symbol ? 0 : offset, chunk_.machine().address_size);
  return *this;
}

EntryWriter& EntryWriter::section_offset(At attribute, assembler::LabelId start, uint64_t offset) {
  add_field(Operand::label(start, static_cast<int64_t>(offset)), 4, bytes_.size());
  add(attribute, Form::SecOffset).u32(0);
  return *this;
}

EntryWriter& EntryWriter::expression(At attribute, std::span<const uint8_t> bytes, const Operand& reference,
                                     size_t reference_at) {
  ByteWriter out = add(attribute, Form::Exprloc);
  out.uleb128(bytes.size());
  if (!reference.is_none()) add_field(reference, chunk_.machine().address_size, out.size() + reference_at);
  for (const uint8_t byte : bytes) out.u8(byte);
  return *this;
}

assembler::Chunk EntryWriter::finish() {
  ByteWriter out(bytes_, order_);
  out.patch(0, out.size() - 4, 4);
  for (const Link& link : links_) {
    PRISM_CHECK(offsets_[link.entry] != 0);
    out.patch(link.offset, offsets_[link.entry], 4);
  }

  const assembler::PieceId piece = chunk_.open(Section::debug(".debug_info"));
  const assembler::LabelId start = chunk_.here();
  chunk_.pieces()[piece].bytes = std::move(bytes_);
  chunk_.pieces()[piece].fixups.reserve(fields_.size());
  for (const Field& field : fields_) chunk_.set_value(start, field.offset, field.target, field.size);

  chunk_.open(Section::debug(".debug_abbrev"));
  chunk_.add_bytes(abbreviations_);
  chunk_.add_integer(0, 1);
  return std::move(chunk_);
}

}  // namespace prism::debug
