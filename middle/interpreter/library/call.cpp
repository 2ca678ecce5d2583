#include "middle/interpreter/library/call.h"

#include <cerrno>

#include "middle/interpreter/machine.h"

namespace prism::interpreter {

Value Call::checked(const Value& value) const {
  if (value.undefined != 0) fail_on_undefined(value.source, concat('\'', name, "' is given"));
  return value;
}

const Argument& Call::argument(size_t index) const {
  if (index >= arguments.size()) fail("too few arguments in a call of '", name, "'");
  checked(arguments[index].value);
  return arguments[index];
}

Pointer Call::pointer(size_t index) const {
  const Argument& given = argument(index);
  return reinterpret(given.value, given.type, ir::Type::Ptr, target).cell();
}

int64_t Call::number(size_t index) const {
  const Argument& given = argument(index);
  return static_cast<int64_t>(reinterpret(given.value, given.type, ir::Type::I64, target).bits);
}

ArgumentCursor Call::unnamed(size_t first) const {
  return ArgumentCursor::pack(memory, target, arguments.subspan(std::min(first, arguments.size())));
}

int64_t Call::load_signed(Pointer address, unsigned size) const {
  return sign_extend(static_cast<uint64_t>(checked(memory.load_integer(address, size)).bits), 8 * size);
}

void Call::store_string(Pointer address, std::string_view text) const {
  memory.write_bytes(address, concat(text, '\0'));
}

Pointer Call::allocate(uint64_t size, uint64_t alignment) const {
  const Pointer block = memory.allocate(size, alignment, machine.site());
  if (block.bits == 0) library.set_errno(ENOMEM);
  return block;
}

Pointer Call::allocate_string(std::string_view text) const {
  const Pointer block = allocate(text.size() + 1);
  if (block.bits != 0) store_string(block, text);
  return block;
}

Value Call::pair(const Value& first, const Value& second, unsigned size) const {
  if (result_address) {
    memory.store_integer(*result_address, size, first);
    memory.store_integer(*result_address + size, size, second);
    return {};
  }
  const Uint128 low = (target.is_big_endian() ? second : first).bits,
                high = (target.is_big_endian() ? first : second).bits;
  return (low & mask_of_bytes(size)) | (size < sizeof high ? high << 8 * size : 0);
}

Value Call::failure(int error, const Value& result) const {
  library.set_errno(error);
  return result;
}

}  // namespace prism::interpreter
