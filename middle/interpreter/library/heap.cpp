// `malloc` and its kin.
#include <cerrno>

#include "middle/interpreter/library/call.h"
#include "middle/interpreter/machine.h"

namespace prism::interpreter {
namespace {

/// The product of the two arguments from `first` on; more than any block has, if it overflows.
uint64_t array_size(Call& call, size_t first) {
  return static_cast<uint64_t>(std::min<Uint128>(Uint128{call.size(first)} * call.size(first + 1), INT64_MAX));
}

Value allocate_zeros(Call& call) {
  const uint64_t size = array_size(call, 0);
  const Pointer block = call.allocate(size);
  if (block.bits != 0) call.memory.fill(block, 0, size);
  return block;
}

Value release(Call& call) {
  if (call.pointer(0).bits != 0) call.memory.free(call.pointer(0), call.machine.site());
  return {};
}

Value reallocate(Call& call, uint64_t size) {
  if (call.pointer(0).bits == 0) return call.allocate(size);
  if (size == 0) return release(call);
  const Pointer block = call.memory.reallocate(call.pointer(0), size, call.machine.site());
  return block.bits != 0 ? block : call.failure(ENOMEM, {});
}

Value allocate_aligned(Call& call) {
  return std::has_single_bit(call.size(0)) ? call.allocate(call.size(1), call.size(0)) : call.failure(EINVAL, {});
}

Value allocate_aligned_into(Call& call) {
  if (!std::has_single_bit(call.size(1)) || call.size(1) < call.word_size()) return EINVAL;
  const Pointer block = call.allocate(call.size(2), call.size(1));
  if (block.bits == 0) return ENOMEM;
  call.memory.store_pointer(call.pointer(0), block);
  return 0;
}

constexpr LibraryEntry entries[] = {
    {"malloc", [](Call& call) -> Value { return call.allocate(call.size(0)); }},
    {"calloc", allocate_zeros},
    {"realloc", [](Call& call) { return reallocate(call, call.size(1)); }},
    {"reallocarray", [](Call& call) { return reallocate(call, array_size(call, 1)); }},
    {"aligned_alloc memalign", allocate_aligned},
    {"posix_memalign", allocate_aligned_into},
    {"free", release},
    {"malloc_usable_size",
     [](Call& call) -> Value { return call.pointer(0).bits != 0 ? call.memory.allocated_size(call.pointer(0)) : 0; }},
};

}  // namespace

std::span<const LibraryEntry> heap_functions() { return entries; }

}  // namespace prism::interpreter
