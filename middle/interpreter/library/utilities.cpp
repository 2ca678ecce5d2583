// Sorting, searching, random numbers and integer arithmetic from <stdlib.h>, and libatomic.
#include <numeric>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

using ir::Type;

// Sorting and searching.

int compare(Call& call, Pointer function, Pointer left, Pointer right, Pointer context = {}) {
  const Value order =
      call.machine.call_back(function, {{left, Type::Ptr}, {right, Type::Ptr}, {context, Type::Ptr}}, Type::I32);
  return static_cast<int>(call.checked(order).bits);
}

/// A merge sort that asks the questions of glibc's, in their order, so equal elements end where they would there.
class Sorter {
 public:
  Sorter(Call& call, Pointer context)
      : call_(call), size_(call.size(2)), function_(call.pointer(3)), context_(context) {}

  void run() {
    const uint64_t count = call_.size(1);
    if (count < 2 || size_ == 0) return;
    const auto bytes = static_cast<uint64_t>(std::min<Uint128>(Uint128{count} * size_, INT64_MAX));
    call_.memory.read_bytes(call_.pointer(0), bytes);
    merged_ = call_.memory.allocate(bytes, 1, {});
    if (merged_.bits == 0) fail("'qsort' finds no room on the heap");
    sort(call_.pointer(0), count);
    call_.memory.free(merged_, {});
  }

 private:
  void sort(Pointer start, uint64_t count) {
    if (count < 2) return;
    const Pointer middle = start + count / 2 * size_, end = start + count * size_;
    sort(start, count / 2);
    sort(middle, count - count / 2);
    Pointer left = start, right = middle;
    uint64_t done = 0;
    for (; left.bits < middle.bits && right.bits < end.bits; done += size_) {
      Pointer& first = compare(call_, function_, left, right, context_) <= 0 ? left : right;
      call_.memory.copy(merged_ + done, first, size_);
      first.bits += size_;
    }
    call_.memory.copy(merged_ + done, left, middle.bits - left.bits);
    call_.memory.copy(start, merged_, right.bits - start.bits);
  }

  Call& call_;
  uint64_t size_;
  Pointer function_, context_, merged_;
};

Value search(Call& call) {
  for (uint64_t low = 0, high = call.size(2); low < high;) {
    const uint64_t middle = std::midpoint(low, high);
    const Pointer element = call.pointer(1) + middle * call.size(3);
    const int order = compare(call, call.pointer(4), call.pointer(0), element);
    if (order == 0) return element;
    order < 0 ? high = middle : low = middle + 1;
  }
  return {};
}

// Random numbers.

Value seed(Call& call, unsigned number) {
  Library::Random& random = call.library.random;
  initstate_r(number, reinterpret_cast<char*>(random.table), sizeof random.table, &random.additive);
  random.linear = number - (call.library.options.library == LibraryKind::Musl);
  random.is_seeded = true;
  return {};
}

Value next_random(Call& call) {
  Library::Random& random = call.library.random;
  if (!random.is_seeded) seed(call, 1);
  const LibraryKind library = call.library.options.library;
  if (library == LibraryKind::Glibc) {
    int32_t number = 0;
    random_r(&random.additive, &number);
    return number;
  }
  random.linear = random.linear * 6364136223846793005U + 1;
  return random.linear >> (library == LibraryKind::Musl ? 33 : 32) & INT32_MAX;
}

Value next_random_from(Call& call) {
  auto state = static_cast<unsigned>(call.load_signed(call.pointer(0), sizeof(int32_t)));
  const int number = rand_r(&state);
  call.memory.store_integer(call.pointer(0), sizeof(int32_t), state);
  return number;
}

Value seed_48(Call& call) {
  const auto number = static_cast<uint32_t>(call.integer(0));
  std::ranges::copy(std::initializer_list<uint32_t>{0x330e, number & UINT16_MAX, number >> 16},
                    call.library.random.words);
  return {};
}

// Arithmetic.

Value absolute(Call& call, unsigned size) {
  const int64_t number = call.number(0);
  if (number == sign_extend(uint64_t{1} << (8 * size - 1), 8 * size))
    fail("signed overflow: -(", number, ") does not fit in ", 8 * size, " bits");
  return number < 0 ? -number : number;
}

Value divide(Call& call, unsigned size) {
  const Int128 dividend = call.number(0), divisor = call.number(1);
  if (divisor == 0) fail("division by zero");
  if (dividend / divisor > low_mask(8 * size - 1))
    fail("signed overflow: ", call.number(0), " / -1 does not fit in ", 8 * size, " bits");
  return call.pair(dividend / divisor, dividend % divisor, size);
}

Value network_order(Call& call, unsigned size) {
  const auto number = static_cast<uint32_t>(call.integer(0));
  return call.target.is_big_endian() ? zero_extend(number, 8 * size) : __builtin_bswap32(number) >> (32 - 8 * size);
}

// libatomic, for objects that no instruction handles. The size comes first.

Value copy_atomically(Call& call, size_t to, size_t from) {
  call.memory.copy(call.pointer(to), call.pointer(from), call.size(0));
  return {};
}

Value exchange_atomically(Call& call) {
  const Pointer old = call.memory.push(call.size(0), 1, {});
  call.memory.copy(old, call.pointer(1), call.size(0));
  copy_atomically(call, 1, 2);
  call.memory.copy(call.pointer(3), old, call.size(0));
  return {};
}

Value compare_and_exchange(Call& call) {
  const bool is_expected =
      call.memory.read_bytes(call.pointer(1), call.size(0)) == call.memory.read_bytes(call.pointer(2), call.size(0));
  is_expected ? copy_atomically(call, 1, 3) : copy_atomically(call, 2, 1);
  return is_expected;
}

constexpr LibraryEntry entries[] = {
    {"qsort",
     [](Call& call) -> Value {
       Sorter(call, {}).run();
       return {};
     }},
    {"qsort_r",
     [](Call& call) -> Value {
       Sorter(call, call.pointer(4)).run();
       return {};
     }},
    {"bsearch", search},

    {"srand srandom", [](Call& call) { return seed(call, call.integer(0)); }},
    {"rand random", next_random},
    {"rand_r", next_random_from},
    {"srand48", seed_48},
    {"drand48", [](Call& call) -> Value { return std::bit_cast<uint64_t>(erand48(call.library.random.words)); }},
    {"lrand48", [](Call& call) -> Value { return nrand48(call.library.random.words); }},
    {"mrand48", [](Call& call) -> Value { return jrand48(call.library.random.words); }},

    {"abs", [](Call& call) { return absolute(call, 4); }},
    {"labs", [](Call& call) { return absolute(call, call.word_size()); }},
    {"llabs imaxabs", [](Call& call) { return absolute(call, 8); }},
    {"div", [](Call& call) { return divide(call, 4); }},
    {"ldiv", [](Call& call) { return divide(call, call.word_size()); }},
    {"lldiv imaxdiv", [](Call& call) { return divide(call, 8); }},
    {"ffs ffsl ffsll", [](Call& call) -> Value { return __builtin_ffsll(call.number(0)); }},
    {"htons ntohs", [](Call& call) { return network_order(call, 2); }},
    {"htonl ntohl", [](Call& call) { return network_order(call, 4); }},

    {"__atomic_load", [](Call& call) { return copy_atomically(call, 2, 1); }},
    {"__atomic_store", [](Call& call) { return copy_atomically(call, 1, 2); }},
    {"__atomic_exchange", exchange_atomically},
    {"__atomic_compare_exchange", compare_and_exchange},
    {"__atomic_is_lock_free",
     [](Call& call) -> Value {
       const uint64_t size = call.size(0);
       return std::has_single_bit(size) && size <= call.target.largest_atomic_size && call.pointer(1).bits % size == 0;
     }},
};

}  // namespace

std::span<const LibraryEntry> utility_functions() { return entries; }

}  // namespace prism::interpreter
