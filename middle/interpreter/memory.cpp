// Makes and ends objects. memory_access.cpp reads and writes them.
#include "middle/interpreter/memory.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace prism::interpreter {
namespace {

constexpr uint64_t stack_bytes = uint64_t{128} << 20;
constexpr uint64_t most_heap_bytes = uint64_t{3} << 29;
constexpr uint64_t most_static_bytes = uint64_t{5} << 28;
constexpr uint64_t block_overhead = 128;  ///< About what the host spends on a block of no size.
constexpr uint64_t code_bytes = uint64_t{64} << 20;
constexpr size_t remembered_blocks = 16384, remembered_variables = 128;

void free_storage(Object& object) {
  std::free(object.bytes);
  std::free(object.sources);
  object.bytes = object.defined = nullptr;
  object.sources = nullptr;
}

void describe(Object& object, Object::Kind kind, uint64_t base, uint64_t size, const Description& description) {
  object.kind = kind;
  object.state = Object::State::Alive;
  object.base = base;
  object.size = object.readable = object.writable = size;
  object.sources = nullptr;
  object.description = description;
}

void end_access(Object& object, Object::State state) {
  object.state = state;
  object.readable = object.writable = 0;
}

/// Of an object that is not on the stack, whose bytes and their masks lie end to end.
uint64_t capacity_of(const Object& object) { return object.defined - object.bytes; }

Pointer pointer_to(const Object& object) { return {object.base, 0, object.handle}; }

}  // namespace

Memory::Memory(const TargetFacts& target, bool is_optimized)
    : target_(target),
      is_optimized_(is_optimized),
      // On 32 bits a small program keeps clear of the usual addresses of devices. On 64, no address fits in an int.
      layout_(target.pointer_size == 4
                  ? Layout{0x0100'0000, 0x0100'0000 + code_bytes, 0x6000'0000, 0x6100'0000, 0xd000'0000, 0xdf00'0000}
                  : Layout{0x5500'0000'0000, 0x5500'0000'0000 + code_bytes, 0x5600'0000'0000, 0x5600'0000'0000,
                           0x7000'0000'0000, 0x7fff'0000'0000}),
      objects_(1),
      next_static_(layout_.statics),
      next_block_(layout_.heap),
      stack_bytes_(stack_bytes),
      stack_defined_(stack_bytes),
      stack_sources_(stack_bytes / target.pointer_size) {}

Memory::~Memory() {
  for (Object& object : objects_) {
    if (object.kind != Object::Kind::Stack) free_storage(object);
  }
}

Object& Memory::make_object(std::deque<uint32_t>& retired, size_t remembered) {
  if (retired.size() <= remembered) return objects_.emplace_back(Object{objects_.size()});
  Object& object = objects_[retired.front()];
  retired.pop_front();
  object.handle += Source{1} << 32;
  return object;
}

Pointer Memory::add_static(uint64_t size, uint64_t alignment, const Description& description) {
  const uint64_t base = align_up(next_static_, std::max(alignment, gap));
  const bool fits = size <= most_static_bytes && base + size - layout_.statics <= most_static_bytes;
  auto* const storage = static_cast<uint8_t*>(fits ? std::calloc(2 * size + 1, 1) : nullptr);
  if (!storage) throw Fault{"the program's data is too large", {{description.site, "this object does not fit"}}};
  std::memset(storage + size, UINT8_MAX, size);
  next_static_ = base + size + gap;
  Object& object = objects_.emplace_back(Object{objects_.size()});
  describe(object, Object::Kind::Static, base, size, description);
  object.bytes = storage;
  object.defined = storage + size;
  statics_.push_back(object_index(object.handle));
  return pointer_to(object);
}

Pointer Memory::add_missing(std::string_view name) {
  const Pointer pointer = add_static(0, 1, {name});
  objects_.back().kind = Object::Kind::Missing;
  return pointer;
}

/// Takes the next gap that is wide enough, so an address comes back only after all others were used. 0 if none is.
uint64_t Memory::find_heap_room(uint64_t size, uint64_t alignment) {
  for (const uint64_t start : {next_block_, layout_.heap}) {
    uint64_t base = align_up(start, alignment);
    for (auto next = heap_.lower_bound(start); next != heap_.end() && next->first < base + size + gap; ++next) {
      base = std::max(base, align_up(next->first + objects_[next->second].size + gap, alignment));
    }
    if (base + size > layout_.heap_end) continue;
    next_block_ = base + size + gap;
    return base;
  }
  return 0;
}

Pointer Memory::add_block(uint64_t size, uint64_t alignment, uint64_t capacity, Site site) {
  if (std::max(size, alignment) > most_heap_bytes || heap_bytes_ + size > most_heap_bytes) return {};
  const uint64_t base = find_heap_room(size, std::max(alignment, gap));
  auto* const storage = static_cast<uint8_t*>(base != 0 ? std::calloc(2 * capacity + 1, 1) : nullptr);
  if (!storage) return {};
  Object& object = make_object(retired_blocks_, remembered_blocks);
  describe(object, Object::Kind::Heap, base, size, {"", site, "a block on the heap"});
  object.bytes = storage;
  object.defined = storage + capacity;
  heap_.emplace_hint(heap_.end(), base, object_index(object.handle));
  heap_bytes_ += size + block_overhead;
  return pointer_to(object);
}

Pointer Memory::allocate(uint64_t size, uint64_t alignment, Site site) {
  return add_block(size, alignment, size, site);
}

/// A block that grows in small steps hands its storage on, and is copied only when that is full.
Pointer Memory::reallocate(Pointer block, uint64_t size, Site site) {
  const uint64_t old_size = block_at(block).size;
  const bool has_room = size >= old_size && size <= capacity_of(block_at(block));
  const Pointer moved = add_block(size, 1, has_room ? 0 : size + size / 4, site);
  if (moved.bits == 0) return {};
  if (has_room) {
    Object &from = block_at(block), &to = block_at(moved);
    std::swap(from.bytes, to.bytes);
    std::swap(from.defined, to.defined);
    std::swap(from.sources, to.sources);
  } else {
    copy(moved, block, std::min(size, old_size));
  }
  free(block, site);
  return moved;
}

void Memory::free(Pointer block, Site site) {
  Object& object = block_at(block);
  free_storage(object);
  end_access(object, Object::State::Freed);
  object.freed = site;
  heap_.erase(object.base);
  heap_bytes_ -= object.size + block_overhead;
  retired_blocks_.push_back(object_index(object.handle));
}

Pointer Memory::push(uint64_t size, uint64_t alignment, const Description& description) {
  const uint64_t lowest = layout_.stack_end - stack_bytes;
  const uint64_t top = stack_.empty() ? layout_.stack_end : objects_[stack_.back()].base;
  const uint64_t base = (top - gap - size) & -std::max(alignment, gap);
  if (size > stack_bytes || base < lowest) {
    fail("stack overflow: variables take more than ", stack_bytes >> 20, " MiB; the recursion may be endless");
  }
  Object& object = make_object(retired_variables_, remembered_variables);
  describe(object, Object::Kind::Stack, base, size, description);
  object.bytes = stack_bytes_.data() + (base - lowest);
  object.defined = stack_defined_.data() + (base - lowest);
  std::memset(object.defined, 0, size);
  stack_.push_back(object_index(object.handle));
  return pointer_to(object);
}

void Memory::pop_to(size_t depth, Object::State state) {
  for (; stack_.size() > depth; stack_.pop_back()) {
    end_access(objects_[stack_.back()], state);
    objects_[stack_.back()].bytes = nullptr;
    retired_variables_.push_back(stack_.back());
  }
}

void Memory::start_lifetime(Pointer variable) {
  Object& object = objects_[object_index(variable.source)];
  if (object.handle != variable.source || !object.bytes) return;
  object.state = Object::State::Alive;
  object.readable = object.writable = object.size;
  object.sources = nullptr;
  std::memset(object.defined, 0, object.size);
}

void Memory::end_lifetime(Pointer variable) {
  Object& object = objects_[object_index(variable.source)];
  if (object.handle == variable.source && object.bytes) end_access(object, Object::State::OutOfScope);
}

Source* Memory::sources_of(Object& object) {
  if (object.sources) return object.sources;
  if (object.kind == Object::Kind::Stack) {
    object.sources = stack_sources_.data() + (object.bytes - stack_bytes_.data()) / target_.pointer_size;
    std::fill_n(object.sources, object.size / target_.pointer_size + 1, 0);
  } else {
    object.sources = static_cast<Source*>(std::calloc(capacity_of(object) / target_.pointer_size + 1, sizeof(Source)));
    if (!object.sources) throw std::bad_alloc();
  }
  return object.sources;
}

/// The object that holds the address or ends at it; 0 if none does.
uint32_t Memory::index_at(uint64_t address) const {
  const auto is_above = [&](uint32_t index) { return objects_[index].base > address; };
  uint32_t index = 0;
  if (address < layout_.statics_end) {
    const auto next = std::ranges::partition_point(statics_, std::not_fn(is_above));
    if (next != statics_.begin()) index = *std::prev(next);
  } else if (address < layout_.heap_end) {
    const auto next = heap_.upper_bound(address);
    if (next != heap_.begin()) index = std::prev(next)->second;
  } else if (const auto found = std::ranges::partition_point(stack_, is_above); found != stack_.end()) {
    index = *found;
  }
  return address - objects_[index].base <= objects_[index].size ? index : 0;
}

const Object* Memory::find(Pointer pointer) const {
  if (const uint32_t index = object_index(pointer.source))
    return objects_[index].handle == pointer.source ? &objects_[index] : nullptr;
  const uint32_t index = index_at(pointer.bits);
  return index != 0 ? &objects_[index] : nullptr;
}

}  // namespace prism::interpreter
