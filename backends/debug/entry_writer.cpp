#include "backends/debug/entry_writer.h"

namespace prism::debug {

using assembler::ByteWriter;
using assembler::Operand;
using assembler::Section;

EntryWriter::EntryWriter(const assembler::Machine& machine, unsigned version, uint32_t shared_ids)
    : chunk_(machine), order_(machine.byte_order), version_(version), shared_ids_(shared_ids) {}

void EntryWriter::add_unit_header() {
  const uint8_t address_size = chunk_.machine().address_size;
  ByteWriter header(bytes_, order_);
  header.u32(0);  // The length.
  header.u16(version_);
  if (version_ >= 5) {
    header.u8(unit_type_compile);
    header.u8(address_size);
  }
  add_field(Operand::label(section_start(".debug_abbrev")), 4, header.size());
  header.u32(0);
  if (version_ < 5) header.u8(address_size);
}

EntryWriter& EntryWriter::begin(Tag tag, EntryId id) {
  if (std::exchange(awaits_child_, false)) finish_entry(true);
  entries_.push_back({.offset = static_cast<uint32_t>(bytes_.size()), .id = id});
  bytes_.push_back(0);
  shape_size_ = 0;
  add_to_shape(static_cast<unsigned>(tag));
  children_flag_at_ = shape_size_;
  add_to_shape(0);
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
  fields_.push_back({.target = target, .offset = static_cast<uint32_t>(offset), .data = {size}});
}

void EntryWriter::finish_entry(bool has_children) {
  shape_[children_flag_at_] = static_cast<char>(has_children);
  const std::string_view shape(shape_.data(), shape_size_);
  auto known = shape_numbers_.find(shape);
  if (known == shape_numbers_.end()) {
    shapes_.push_back({shape_bytes_.copy(shape)});
    known = shape_numbers_.emplace(shapes_.back().bytes, shapes_.size() - 1).first;
  }
  entries_.back().shape = known->second;
  ++shapes_[known->second].entry_count;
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

uint32_t& EntryWriter::place_of(EntryId id, std::span<uint32_t> shared_places) {
  return id.index < shared_ids_ ? shared_places[id.index] : own_places_[id.index - shared_ids_];
}

/// A code of several bytes moves all that follows it.
void EntryWriter::insert_codes(std::span<uint32_t> shared_places) {
  own_places_.resize(own_ids_);
  std::vector<uint8_t> widened;
  ByteWriter out(widened, order_);
  auto field = fields_.begin();
  auto link = links_.begin();
  uint32_t copied = 0, shift = 0;
  const auto move_until = [&](uint32_t end) {
    out.bytes({bytes_.data() + copied, bytes_.data() + end});
    for (; field != fields_.end() && field->offset < end; ++field) field->offset += shift;
    for (; link != links_.end() && link->offset < end; ++link) link->offset += shift;
  };
  for (const Entry& entry : entries_) {
    if (entry.id) place_of(entry.id, shared_places) = start_ + entry.offset + shift;
    const uint32_t code = shapes_[entry.shape].code;
    if (assembler::uleb128_size(code) == 1) {
      bytes_[entry.offset] = code;
      continue;
    }
    move_until(entry.offset);
    out.uleb128(code);
    copied = entry.offset + 1;
    shift = out.size() - copied;
  }
  if (shift == 0) return;
  move_until(bytes_.size());
  bytes_ = std::move(widened);
}

void EntryWriter::fill_chunk(std::span<uint32_t> shared_places) {
  for (const Link& link : links_) {
    const uint32_t place = place_of(link.entry, shared_places);
    PRISM_CHECK(place != 0);
    assembler::store_integer(&bytes_[link.offset], place, 4, order_);
  }
  const assembler::PieceId id = chunk_.open(Section::debug(".debug_info"));
  chunk_.pieces()[id].bytes = std::move(bytes_);
  chunk_.pieces()[id].fixups = std::move(fields_);
  chunk_.layout();
}

void EntryWriter::join(std::span<EntryWriter* const> parts, assembler::Object& object,
                       const assembler::ParallelFor& parallel_for) {
  assembler::Chunk abbreviations(object.machine());
  abbreviations.open(Section::debug(".debug_abbrev"));
  ByteWriter table = abbreviations.data();
  decltype(shape_numbers_) codes;
  uint32_t size = 0;
  for (EntryWriter* part : parts) {
    part->start_ = std::exchange(size, size + part->bytes_.size());
    for (Shape& shape : part->shapes_) {
      const auto [known, is_new] = codes.emplace(shape.bytes, codes.size() + 1);
      shape.code = known->second;
      size += shape.entry_count * (assembler::uleb128_size(shape.code) - 1);
      if (!is_new) continue;
      table.uleb128(shape.code);
      table.string(shape.bytes);  // Two zeros end the attributes.
      table.u8(0);
    }
  }
  table.u8(0);

  EntryWriter& first = *parts.front();
  assembler::store_integer(first.bytes_.data(), size - 4, 4, first.order_);
  std::vector<uint32_t> shared_places(first.shared_ids_);
  parallel_for(parts.size(), [&](size_t index) { parts[index]->insert_codes(shared_places); });
  parallel_for(parts.size(), [&](size_t index) { parts[index]->fill_chunk(shared_places); });
  for (EntryWriter* part : parts) object.append(std::move(part->chunk_));
  object.append(std::move(abbreviations));
}

}  // namespace prism::debug
