// Reads and writes objects, and says what is wrong with an access that is not allowed.
#include <algorithm>
#include <cstring>

#include "middle/interpreter/memory.h"

namespace prism::interpreter {
namespace {

/// No system maps the lowest addresses, so a member or an element of a null pointer lies here too.
constexpr uint64_t null_bytes = 65536;

std::string name_of(const Object& object) {
  const Description& description = object.description;
  if (!description.name.empty()) return concat('\'', description.name, '\'');
  return std::string(description.role.empty() ? "an unnamed object" : description.role);
}

Fault fault_about(const Object& object, std::string message) {
  Fault fault{std::move(message)};
  if (object.state == Object::State::Freed) fault.notes.push_back({object.freed, "it was freed here"});
  fault.notes.push_back(
      {object.description.site, object.kind == Object::Kind::Heap ? "it was allocated here" : "it is declared here"});
  return fault;
}

/// A double-double has its larger part first in memory, and lowest in a value.
Value swap_halves(const Value& value) {
  return {value.bits << 64 | value.bits >> 64, value.undefined << 64 | value.undefined >> 64, value.source};
}

}  // namespace

Fault Memory::explain(Pointer address, uint64_t size, bool writes) const {
  const std::string access = concat(writes ? "write" : "read", " of ", count_of_bytes(size));
  const Object* object = find(address);
  if (!object) {
    const std::string located = concat(access, " at ", Hexadecimal{address.bits});
    const bool was_object = object_index(address.source) != 0;
    if (was_object)
      return {concat(address.bits < layout_.heap_end ? "use after free: " : "use after return: ", located)};
    if (address.bits < null_bytes) return {concat("null access: ", located)};
    return {concat("access out of bounds: ", located, ", where no object lies")};
  }
  const std::string name = name_of(*object);
  if (object->kind == Object::Kind::Missing)
    return {concat(name, " is not defined, neither by the program nor by the interpreter's library")};
  if (object->state != Object::State::Alive) {
    constexpr std::string_view by_state[] = {"", "use after scope: ", "use after return: ", "use after free: "};
    return fault_about(*object, concat(by_state[static_cast<size_t>(object->state)], access, " in ", name));
  }
  const uint64_t offset = address.bits - object->base;
  if (offset <= object->size && size <= object->size - offset)
    return fault_about(*object, concat(access, " in ", name, ", which is read-only"));
  return fault_about(
      *object, concat("access out of bounds: ", access, " at offset ", sign_extend(offset, 8 * target_.pointer_size),
                      " of ", name, ", which has ", count_of_bytes(object->size)));
}

Object& Memory::block_at(Pointer pointer) {
  const Object* object = find(pointer);
  if (!object) {
    const bool was_block = object_index(pointer.source) != 0 && pointer.bits < layout_.heap_end;
    fail(was_block ? "double free: " : "invalid free: ", "no block lies at ", Hexadecimal{pointer.bits});
  }
  if (object->kind != Object::Kind::Heap)
    throw fault_about(*object, concat("invalid free: ", name_of(*object), " is not on the heap"));
  if (object->state == Object::State::Freed) throw fault_about(*object, "double free: the block is already freed");
  if (object->base != pointer.bits) throw fault_about(*object, "invalid free: this is not the start of the block");
  return objects_[object_index(object->handle)];
}

Memory::Place Memory::locate(Pointer address, uint64_t size, bool writes) {
  require_defined(address, "access through");
  if (const Object* found = find(address)) {
    Object& object = objects_[object_index(found->handle)];
    if (object.state == Object::State::OutOfScope && is_optimized_) start_lifetime({object.base, 0, object.handle});
    const uint64_t offset = address.bits - object.base, limit = writes ? object.writable : object.readable;
    if (offset < limit && size <= limit - offset) return {object, offset};
  }
  throw explain(address, size, writes);
}

void Memory::forget_sources(const Place& place, uint64_t size) const {
  if (!place.object.sources) return;
  const unsigned word = target_.pointer_size;
  std::fill(place.object.sources + place.offset / word, place.object.sources + (place.offset + size - 1) / word + 1, 0);
}

Value Memory::load_in_order(Pointer address, unsigned size, ByteOrder order) {
  const auto [object, offset] = locate(address, size, false);
  Value value;
  for (unsigned index = 0; index < size; ++index) {
    const uint64_t at = offset + (order == ByteOrder::Big ? index : size - 1 - index);
    value.bits = value.bits << 8 | object.bytes[at];
    value.undefined = value.undefined << 8 | static_cast<uint8_t>(~object.defined[at]);
  }
  const unsigned word = target_.pointer_size;
  const Source source = object.sources ? object.sources[offset / word] : 0;
  if (is_suspended_fault(source) ? value.undefined != 0 : size == word && offset % word == 0) value.source = source;
  return value;
}

void Memory::store_in_order(Pointer address, unsigned size, const Value& value, ByteOrder order) {
  const Place place = locate(address, size, true);
  for (unsigned index = 0; index < size; ++index) {
    const uint64_t at = place.offset + (order == ByteOrder::Big ? size - 1 - index : index);
    place.object.bytes[at] = static_cast<uint8_t>(value.bits >> 8 * index);
    place.object.defined[at] = static_cast<uint8_t>(~value.undefined >> 8 * index);
  }
  forget_sources(place, size);
  const unsigned word = target_.pointer_size;
  const bool keeps_source = is_suspended_fault(value.source)
                                ? (value.undefined & mask_of_bytes(size)) != 0
                                : value.source != 0 && size == word && place.offset % word == 0;
  if (keeps_source) sources_of(place.object)[place.offset / word] = value.source;
}

Value Memory::load_integer(Pointer address, unsigned size) { return load_in_order(address, size, target_.byte_order); }

void Memory::store_integer(Pointer address, unsigned size, const Value& value) {
  store_in_order(address, size, value, target_.byte_order);
}

Value Memory::load(Pointer address, ir::Type type) {
  const Value value = load_in_order(address, size_of(type, target_.pointer_size),
                                    type == ir::Type::V128 ? ByteOrder::Little : target_.byte_order);
  return type == ir::Type::DoubleDouble && target_.is_big_endian() ? swap_halves(value) : value;
}

void Memory::store(Pointer address, ir::Type type, const Value& value) {
  store_in_order(address, size_of(type, target_.pointer_size),
                 type == ir::Type::DoubleDouble && target_.is_big_endian() ? swap_halves(value) : value,
                 type == ir::Type::V128 ? ByteOrder::Little : target_.byte_order);
}

void Memory::copy(Pointer to, Pointer from, uint64_t size) {
  if (size == 0) return;
  const Place source = locate(from, size, false), target = locate(to, size, true);
  std::memmove(target.object.bytes + target.offset, source.object.bytes + source.offset, size);
  std::memmove(target.object.defined + target.offset, source.object.defined + source.offset, size);
  const unsigned word = target_.pointer_size;
  if (!source.object.sources || source.offset % word != target.offset % word) return forget_sources(target, size);
  // Whole words keep their sources, and those that are copied in part lose them.
  const uint64_t head = std::min(-target.offset % word, size), count = (size - head) / word;
  const uint64_t tail = size - head - count * word;
  std::memmove(sources_of(target.object) + (target.offset + head) / word,
               source.object.sources + (source.offset + head) / word, count * sizeof(Source));
  if (head != 0) forget_sources(target, head);
  if (tail != 0) forget_sources({target.object, target.offset + size - tail}, tail);
}

void Memory::fill(Pointer to, const Value& byte, uint64_t size) {
  if (size == 0) return;
  const Place place = locate(to, size, true);
  std::memset(place.object.bytes + place.offset, static_cast<uint8_t>(byte.bits), size);
  std::memset(place.object.defined + place.offset, static_cast<uint8_t>(~byte.undefined), size);
  forget_sources(place, size);
}

std::string_view Memory::read_bytes(Pointer from, uint64_t size) {
  if (size == 0) return "";
  const auto [object, offset] = locate(from, size, false);
  return {reinterpret_cast<const char*>(object.bytes + offset), size};
}

void Memory::write_bytes(Pointer to, std::string_view bytes) {
  if (bytes.empty()) return;
  const Place place = locate(to, bytes.size(), true);
  std::memmove(place.object.bytes + place.offset, bytes.data(), bytes.size());
  std::memset(place.object.defined + place.offset, UINT8_MAX, bytes.size());
  forget_sources(place, bytes.size());
}

ByteReader Memory::reader(Pointer from) {
  ByteReader reader;
  reader.memory_ = this;
  reader.start_ = from;
  const Object* object = from.undefined == 0 ? find(from) : nullptr;
  if (object && from.bits - object->base < object->readable) {
    const uint64_t offset = from.bits - object->base;
    reader.start_.source = object->handle;
    reader.bytes_ = object->bytes + offset;
    reader.defined_ = object->defined + offset;
    reader.size_ = object->readable - offset;
  }
  return reader;
}

void ByteReader::fail_at(uint64_t index) const {
  require_defined(start_, "access through");
  if (index >= size_) throw memory_->explain(start_ + index, 1, false);
  fail_on_undefined(memory_->load_integer(start_ + index, 1).source, "the library's use of");
}

std::string_view ByteReader::string(uint64_t limit) const {
  uint64_t length = 0;
  while (length < limit && (*this)[length] != 0) ++length;
  return length == 0 ? "" : text(length);
}

}  // namespace prism::interpreter
