// Writes constants into the bytes of a static object, as the target lays them out, and reads them back.
#pragma once

#include <map>
#include <optional>

#include "frontend/sema/constants.h"

namespace prism::frontend {

/// A later write replaces an earlier one, as designators may ask.
class StaticDataWriter {
 public:
  explicit StaticDataWriter(const TargetFacts& target) : target_(target) {}

  /// For a bit-field, `offset` is that of its first byte.
  void write(uint64_t offset, const Type* type, const Field* bit_field, const Constant& constant);
  void write_bytes(uint64_t offset, std::string_view bytes);
  /// Copies from another object.
  void copy(uint64_t offset, const StaticData& source, uint64_t source_offset, uint64_t size);
  /// Copies within this one.
  void repeat(uint64_t offset, uint64_t source_offset, uint64_t size, const Field* bit_field);
  void clear(uint64_t offset, uint64_t size);

  StaticData finish();

 private:
  uint8_t* bytes_at(uint64_t offset, uint64_t size);
  void write_real(uint64_t offset, const Type* type, ByteOrder order, Uint128 bits);
  void write_bit_field(uint64_t offset, const Field& field, Uint128 bits);

  const TargetFacts& target_;
  StaticData data_;
  std::map<uint64_t, DataRelocation> relocations_;
};

/// Gives nothing for part of an address.
std::optional<Constant> read_constant(const TargetFacts& target, const StaticData& data, uint64_t offset,
                                      const Type* type, const Field* bit_field);

}  // namespace prism::frontend
