// The program's memory: separate objects at addresses of the target's width, holding bytes in the target's order.
//
// A pointer carries the handle of the object that it was derived from, and may reach no other, however far it is
// moved. A pointer that was made from an integer has no handle, and reaches whichever living object lies at its
// address; objects never touch, so one that runs off the end is still caught. Beside each byte lies a mask of its
// defined bits, and beside each word the Source of what was stored there:
//
//     struct { char c; int *p; } s;  s.c = 1;  s.p = &x;        on a 32-bit target
//
//     bytes     01 00 00 00 | address of x
//     defined   ff 00 00 00 | ff ff ff ff
//     sources   0           | handle of x
#pragma once

#include <cstdlib>
#include <deque>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "middle/interpreter/fault.h"
#include "middle/interpreter/value.h"
#include "support/target_facts.h"

namespace prism::interpreter {

/// An array of zeros that takes the host's memory only as it is touched.
template <class Element>
class LazyArray {
 public:
  explicit LazyArray(size_t count) : elements_(static_cast<Element*>(std::calloc(count, sizeof(Element))), std::free) {
    if (!elements_) throw std::bad_alloc();
  }
  Element* data() const { return elements_.get(); }

 private:
  std::unique_ptr<Element, void (*)(void*)> elements_;
};

/// How a message speaks of an object.
struct Description {
  std::string_view name;  ///< Empty if it has none.
  Site site;              ///< Of its declaration or allocation.
  std::string_view role;  ///< Said instead of a name, as in "a string literal".
};

struct Object {
  enum class Kind : uint8_t { Static, Stack, Heap, Missing };
  enum class State : uint8_t { Alive, OutOfScope, Returned, Freed };

  Source handle = 0;
  uint64_t base = 0;
  uint64_t readable = 0, writable = 0;  ///< The size, or 0 while that access is a fault.
  uint8_t* bytes = nullptr;
  uint8_t* defined = nullptr;
  Source* sources = nullptr;  ///< None until one is stored.

  uint64_t size = 0;
  Kind kind = Kind::Static;
  State state = State::Alive;
  Description description;
  Site freed;
};

class Memory;

/// The bytes from a pointer on. Each is checked as it is read, so that a search may stop short of a fault.
class ByteReader {
 public:
  uint8_t operator[](uint64_t index) const {
    if (index >= size_ || defined_[index] != UINT8_MAX) fail_at(index);
    return bytes_[index];
  }
  /// Up to a null character, or `limit` bytes.
  std::string_view string(uint64_t limit = UINT64_MAX) const;
  /// Of bytes that were read.
  std::string_view text(uint64_t count) const { return {reinterpret_cast<const char*>(bytes_), count}; }

 private:
  friend class Memory;
  [[noreturn]] void fail_at(uint64_t index) const;

  Memory* memory_ = nullptr;
  Pointer start_;
  const uint8_t *bytes_ = nullptr, *defined_ = nullptr;
  uint64_t size_ = 0;
};

/// Every access throws a Fault where it is not allowed.
class Memory {
 public:
  /// With `is_optimized`, an access may begin the lifetime of a variable, as it does for the passes.
  Memory(const TargetFacts& target, bool is_optimized);
  Memory(const Memory&) = delete;
  ~Memory();

  // Functions and labels have addresses, but are no objects.

  uint64_t code_address(size_t number) const { return layout_.code + number * gap; }
  uint64_t code_number(uint64_t address) const { return std::rotr(address - layout_.code, std::countr_zero(gap)); }

  // Making and ending objects. Static ones are zero; the others are undefined.

  Pointer add_static(uint64_t size, uint64_t alignment, const Description& description);
  void make_read_only(Pointer object) { objects_[object_index(object.source)].writable = 0; }
  /// For a symbol that nothing defines.
  Pointer add_missing(std::string_view name);

  /// Null if there is no room.
  Pointer allocate(uint64_t size, uint64_t alignment, Site site);
  /// The block always gets another address and identity, so that a pointer to the old one is caught.
  Pointer reallocate(Pointer block, uint64_t size, Site site);
  /// Of what `allocate` gave and is not yet freed.
  uint64_t allocated_size(Pointer block) { return block_at(block).size; }
  void free(Pointer block, Site site);

  Pointer push(uint64_t size, uint64_t alignment, const Description& description);
  size_t stack_depth() const { return stack_.size(); }
  void pop_to(size_t depth, Object::State state = Object::State::Returned);
  void start_lifetime(Pointer variable);
  void end_lifetime(Pointer variable);

  // Accesses.

  Value load_integer(Pointer address, unsigned size);
  void store_integer(Pointer address, unsigned size, const Value& value);
  Value load(Pointer address, ir::Type type);
  void store(Pointer address, ir::Type type, const Value& value);
  Pointer load_pointer(Pointer address) { return load(address, ir::Type::Ptr).cell(); }
  void store_pointer(Pointer address, Pointer pointer) { store(address, ir::Type::Ptr, pointer); }
  /// The two may overlap.
  void copy(Pointer to, Pointer from, uint64_t size);
  void fill(Pointer to, const Value& byte, uint64_t size);
  /// Whether they are defined or not.
  std::string_view read_bytes(Pointer from, uint64_t size);
  void write_bytes(Pointer to, std::string_view bytes);
  ByteReader reader(Pointer from);

  // Questions.

  /// By the index in a handle. Making an object may move them.
  const Object* objects() const { return objects_.data(); }
  /// What a pointer may reach, alive or not. None if nothing is known of it any more.
  const Object* find(Pointer pointer) const;
  /// What is wrong with an access.
  Fault explain(Pointer address, uint64_t size, bool writes) const;

 private:
  /// No two objects are nearer, and each is aligned to this.
  static constexpr uint64_t gap = 16;

  struct Layout {
    uint64_t code, statics, statics_end, heap, heap_end, stack_end;
  };
  struct Place {
    Object& object;
    uint64_t offset;
  };

  Object& make_object(std::deque<uint32_t>& retired, size_t remembered);
  uint32_t index_at(uint64_t address) const;
  uint64_t find_heap_room(uint64_t size, uint64_t alignment);
  Pointer add_block(uint64_t size, uint64_t alignment, uint64_t capacity, Site site);
  Object& block_at(Pointer pointer);
  Place locate(Pointer address, uint64_t size, bool writes);
  Source* sources_of(Object& object);
  void forget_sources(const Place& place, uint64_t size) const;
  Value load_in_order(Pointer address, unsigned size, ByteOrder order);
  void store_in_order(Pointer address, unsigned size, const Value& value, ByteOrder order);

  const TargetFacts& target_;
  const bool is_optimized_;
  const Layout layout_;
  std::vector<Object> objects_;

  std::vector<uint32_t> statics_;  ///< By address.
  uint64_t next_static_;

  std::map<uint64_t, uint32_t> heap_;  ///< The living blocks.
  uint64_t next_block_;
  uint64_t heap_bytes_ = 0;

  std::vector<uint32_t> stack_;  ///< By falling address.
  LazyArray<uint8_t> stack_bytes_, stack_defined_;
  LazyArray<Source> stack_sources_;

  /// The records of dead objects, oldest first. They are kept for a while, so that a message can describe them.
  std::deque<uint32_t> retired_blocks_, retired_variables_;
};

}  // namespace prism::interpreter
