// The format that .gnu.attributes and .ARM.attributes share.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "assembler/byte_writer.h"

namespace prism::assembler {

/// Wraps encoded attributes as one vendor's subsection, which holds one list for the whole file. Each length counts its
/// own header.
inline std::vector<uint8_t> wrap_attributes(std::string_view vendor, std::span<const uint8_t> attributes,
                                            ByteOrder order) {
  constexpr uint8_t format_version = 'A', whole_file = 1;
  const size_t list_size = sizeof whole_file + sizeof(uint32_t) + attributes.size();
  std::vector<uint8_t> bytes;
  ByteWriter out(bytes, order);
  out.u8(format_version);
  out.u32(sizeof(uint32_t) + vendor.size() + 1 + list_size);
  out.string(vendor);
  out.u8(whole_file);
  out.u32(list_size);
  out.bytes(attributes);
  return bytes;
}

}  // namespace prism::assembler
