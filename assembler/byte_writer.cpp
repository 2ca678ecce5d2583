#include "assembler/byte_writer.h"

#include <bit>

#include "support/bits.h"

namespace prism::assembler {

void ByteWriter::integer(uint64_t value, unsigned width) {
  if (order_ == ByteOrder::Big) value = __builtin_bswap64(value) >> (64 - 8 * width);
  for (; width > 0; --width, value >>= 8) u8(static_cast<uint8_t>(value));
}

void ByteWriter::long_uleb128(uint64_t value) {
  for (; value >= 0x80; value >>= 7) u8(static_cast<uint8_t>(value | 0x80));
  u8(static_cast<uint8_t>(value));
}

void ByteWriter::sleb128(int64_t value) {
  for (; !fits_signed(value, 7); value >>= 7) u8(static_cast<uint8_t>(value | 0x80));
  u8(value & 0x7f);
}

void ByteWriter::string(std::string_view text) {
  bytes_->insert(bytes_->end(), text.begin(), text.end());
  u8(0);
}

unsigned uleb128_size(uint64_t value) { return (std::bit_width(value | 1) + 6) / 7; }

}  // namespace prism::assembler
