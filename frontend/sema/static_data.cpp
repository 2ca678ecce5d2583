#include "frontend/sema/static_data.h"

#include <array>

#include "frontend/sema/fold.h"

namespace prism::frontend {
namespace {

uint8_t byte_at(const StaticData& data, uint64_t offset) { return offset < data.bytes.size() ? data.bytes[offset] : 0; }

/// Where bit number `bit` of a bit-field's value lies: the byte, counted from the field's first, and the mask.
std::pair<unsigned, uint8_t> locate_bit(const TargetFacts& target, const Field& field, unsigned bit) {
  const bool is_big = field.type->byte_order(target) == ByteOrder::Big;
  const unsigned position = field.bit_offset + (is_big ? field.bit_width - 1 - bit : bit);
  return {position / 8, is_big ? 0x80 >> position % 8 : 1 << position % 8};
}

Uint128 read_bit_field(const TargetFacts& target, const StaticData& data, uint64_t offset, const Field& field) {
  Uint128 bits = 0;
  for (unsigned bit = 0; bit < field.bit_width; ++bit) {
    const auto [byte, mask] = locate_bit(target, field, bit);
    if (byte_at(data, offset + byte) & mask) bits |= Uint128{1} << bit;
  }
  const unsigned unused = 128 - field.bit_width;
  return field.type->is_signed() ? static_cast<Int128>(bits << unused) >> unused : bits;
}

Uint128 read_real(const StaticData& data, uint64_t offset, const Type* type, ByteOrder order) {
  std::array<uint8_t, 16> bytes{};
  const uint64_t size = type->size();
  for (unsigned index = 0; index < size; ++index) bytes[index] = byte_at(data, offset + index);
  if (type->is_floating()) return ExactFloat::load(type->format, bytes.data(), order).bits;
  Uint128 bits = 0;
  for (unsigned index = 0; index < size; ++index)
    bits = bits << 8 | bytes[order == ByteOrder::Big ? index : size - 1 - index];
  return wrap_integer(bits, type);
}

std::span<const DataRelocation> relocations_within(const StaticData& data, uint64_t offset, uint64_t size) {
  const auto& all = data.relocations;
  const auto first = std::partition_point(all.begin(), all.end(),
                                          [&](const auto& entry) { return entry.offset + entry.size <= offset; });
  return {first,
          std::partition_point(first, all.end(), [&](const auto& entry) { return entry.offset < offset + size; })};
}

}  // namespace

uint8_t* StaticDataWriter::bytes_at(uint64_t offset, uint64_t size) {
  if (data_.bytes.size() < offset + size) data_.bytes.resize(offset + size);
  return data_.bytes.data() + offset;
}

void StaticDataWriter::clear(uint64_t offset, uint64_t size) {
  if (offset < data_.bytes.size())
    std::fill_n(data_.bytes.data() + offset, std::min(size, data_.bytes.size() - offset), 0);
  if (!relocations_.empty() && offset <= relocations_.rbegin()->first) {
    relocations_.erase(relocations_.lower_bound(offset), relocations_.lower_bound(offset + size));
  }
}

void StaticDataWriter::write_real(uint64_t offset, const Type* type, ByteOrder order, Uint128 bits) {
  if (bits == 0) return;
  const uint64_t size = type->size();
  uint8_t* bytes = bytes_at(offset, size);
  if (type->is_floating()) return ExactFloat{type->format, bits}.store(bytes, order);
  for (unsigned index = 0; index < size; ++index, bits >>= 8) {
    bytes[order == ByteOrder::Big ? size - 1 - index : index] = static_cast<uint8_t>(bits);
  }
}

void StaticDataWriter::write_bit_field(uint64_t offset, const Field& field, Uint128 bits) {
  uint8_t* bytes = bytes_at(offset, (field.bit_offset + field.bit_width + 7) / 8);
  for (unsigned bit = 0; bit < field.bit_width; ++bit) {
    const auto [byte, mask] = locate_bit(target_, field, bit);
    bytes[byte] = bits >> bit & 1 ? bytes[byte] | mask : bytes[byte] & ~mask;
  }
}

void StaticDataWriter::write(uint64_t offset, const Type* type, const Field* bit_field, const Constant& constant) {
  if (bit_field) return write_bit_field(offset, *bit_field, constant.bits);
  clear(offset, type->size());
  const ByteOrder order = type->byte_order(target_);
  if (constant.base) {
    const int64_t addend = sign_extend(static_cast<uint64_t>(constant.bits), target_.pointer_size * 8);
    const auto size = static_cast<uint8_t>(type->size());
    relocations_.emplace_hint(relocations_.end(), offset,
                              DataRelocation{offset, size, constant.base, constant.subtracted, addend});
  } else if (type->is_complex()) {
    write_real(offset, type->element, order, constant.bits);
    write_real(offset + type->element->size(), type->element, order, constant.imaginary);
  } else {
    write_real(offset, type, order, constant.bits);
  }
}

void StaticDataWriter::write_bytes(uint64_t offset, std::string_view bytes) {
  clear(offset, bytes.size());
  bytes = bytes.substr(0, bytes.find_last_not_of('\0') + 1);
  if (!bytes.empty()) std::copy(bytes.begin(), bytes.end(), bytes_at(offset, bytes.size()));
}

void StaticDataWriter::copy(uint64_t offset, const StaticData& source, uint64_t source_offset, uint64_t size) {
  clear(offset, size);
  const std::string_view bytes(reinterpret_cast<const char*>(source.bytes.data()), source.bytes.size());
  if (source_offset < bytes.size()) write_bytes(offset, bytes.substr(source_offset, size));
  for (DataRelocation relocation : relocations_within(source, source_offset, size)) {
    relocation.offset += offset - source_offset;
    relocations_[relocation.offset] = relocation;
  }
}

void StaticDataWriter::repeat(uint64_t offset, uint64_t source_offset, uint64_t size, const Field* bit_field) {
  if (bit_field) return write_bit_field(offset, *bit_field, read_bit_field(target_, data_, source_offset, *bit_field));
  clear(offset, size);
  if (source_offset < data_.bytes.size()) {
    const uint64_t stored = std::min(size, data_.bytes.size() - source_offset);
    uint8_t* destination = bytes_at(offset, stored);
    std::copy_n(data_.bytes.data() + source_offset, stored, destination);
  }
  for (auto entry = relocations_.lower_bound(source_offset);
       entry != relocations_.end() && entry->first < source_offset + size; ++entry) {
    DataRelocation relocation = entry->second;
    relocation.offset += offset - source_offset;
    relocations_[relocation.offset] = relocation;
  }
}

StaticData StaticDataWriter::finish() {
  while (!data_.bytes.empty() && data_.bytes.back() == 0) data_.bytes.pop_back();
  data_.relocations.reserve(relocations_.size());
  for (const auto& [offset, relocation] : relocations_) data_.relocations.push_back(relocation);
  return std::move(data_);
}

std::optional<Constant> read_constant(const TargetFacts& target, const StaticData& data, uint64_t offset,
                                      const Type* type, const Field* bit_field) {
  if (bit_field) return Constant{read_bit_field(target, data, offset, *bit_field)};
  if (const auto relocations = relocations_within(data, offset, type->size()); !relocations.empty()) {
    const DataRelocation& relocation = relocations.front();
    if (relocation.offset != offset || relocation.size != type->size() || (!type->is_pointer() && !type->is_integer()))
      return std::nullopt;
    return Constant{wrap_integer(relocation.addend, type), 0, relocation.target, relocation.subtracted};
  }
  const ByteOrder order = type->byte_order(target);
  if (!type->is_complex()) return Constant{read_real(data, offset, type, order)};
  return Constant{read_real(data, offset, type->element, order),
                  read_real(data, offset + type->element->size(), type->element, order)};
}

}  // namespace prism::frontend
