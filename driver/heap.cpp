// The process's `operator new`. A compilation is short, and all its memory is fresh, so the first touch of each small
// page costs more than all of malloc's bookkeeping. This heap asks for huge pages, and keeps almost no books.
//
// Sizes are rounded up to classes, each with a list of its free blocks. A new block is cut from the end of a region.
// Blocks are never joined, but a larger free one becomes the next region before any fresh memory does.
//
//     up to 32 KiB    the thread's own pool, with no lock; its regions are blocks of the shared pool
//     up to 2 MiB     the shared pool, whose regions come from the kernel
//     larger          a mapping of its own, whose pages move into later mappings once it is free
//
// `operator new` takes no context, so this is the one file with variables that belong to the process or to a thread.
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <span>

#include "support/bits.h"

namespace prism::driver {
namespace {

using Memory = std::span<std::byte>;

/// Sizes here count the header, and are multiples of this.
constexpr size_t granule = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr size_t huge_page = size_t{2} << 20;
constexpr size_t largest_own_block = size_t{32} << 10;
constexpr size_t largest_shared_block = huge_page;
constexpr size_t smallest_region = 1024;
constexpr size_t own_region_size = size_t{128} << 10;
constexpr size_t shared_region_size = 2 * huge_page;

/// Up to `even_classes` granules, each size is a class. From there on, each doubling has four.
constexpr size_t even_classes = 32;
constexpr size_t classes_per_doubling = 4;

/// The smallest class whose blocks have `size` bytes.
constexpr size_t class_of(size_t size) {
  const size_t granules = (size + granule - 1) / granule;
  if (granules <= even_classes) return granules;
  const size_t doublings = std::bit_width((granules - 1) / even_classes) - 1;
  const size_t step = even_classes / classes_per_doubling << doublings;
  return even_classes + (doublings - 1) * classes_per_doubling + (granules - 1) / step + 1;
}

constexpr size_t size_of(size_t size_class) {
  if (size_class <= even_classes) return size_class * granule;
  const size_t doublings = (size_class - even_classes) / classes_per_doubling;
  const size_t steps = classes_per_doubling + (size_class - even_classes) % classes_per_doubling;
  return steps * (even_classes / classes_per_doubling << doublings) * granule;
}

constexpr size_t last_own_class = class_of(largest_own_block);
constexpr size_t last_shared_class = class_of(largest_shared_block);
constexpr size_t first_spare_class = class_of(smallest_region);
static_assert(size_of(last_own_class) == largest_own_block && size_of(last_shared_class) == largest_shared_block);
static_assert(class_of(512) == 32 && size_of(class_of(513)) == 640 && size_of(class_of(1025)) == 1280);

struct Block {
  size_t size_class;  ///< Or the size in bytes, for a block with its own mapping.
  Block* next_free;   ///< While the block is in use, its contents start here.
};

constexpr size_t header_size = offsetof(Block, next_free);
/// How far past a multiple of the granule each block starts, so that its contents are aligned.
constexpr size_t skew = granule - header_size;

Block* block_at(void* start, size_t size_class) { return new (start) Block{size_class, nullptr}; }
Memory memory_of(Block* block) { return {reinterpret_cast<std::byte*>(block), size_of(block->size_class)}; }

/// Huge pages of freed mappings. Moving one to another address costs far less than the kernel's clearing a new one, and
/// in a huge function every pass frees such arrays and asks for others.
class IdlePages {
 public:
  /// Keeps what it has room for, and gives the rest back to the kernel.
  void add(Memory pages) {
    const std::lock_guard lock(mutex_);
    const size_t kept = std::min(pages.size(), (pages_.size() - count_) * huge_page);
    munmap(pages.data() + kept, pages.size() - kept);
    // The first are the likeliest to have been touched, and so go on top.
    for (size_t end = kept; end > 0; end -= huge_page) pages_[count_++] = &pages[end - huge_page];
  }

  void move_into(Memory fresh) {
    const std::lock_guard lock(mutex_);
    for (size_t offset = 0; offset < fresh.size() && count_ > 0; offset += huge_page) {
      if (mremap(pages_[--count_], huge_page, huge_page, MREMAP_MAYMOVE | MREMAP_FIXED, &fresh[offset]) == MAP_FAILED)
        throw std::bad_alloc();
    }
  }

 private:
  std::mutex mutex_;
  std::array<std::byte*, 64> pages_{};
  size_t count_ = 0;
};

constinit IdlePages idle_pages;

/// `size` is a multiple of the huge page. Mapping one more leaves room to start on such a page.
std::byte* map_pages(size_t size) {
  void* const mapping = mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const size_t ahead = -reinterpret_cast<uintptr_t>(mapping) % huge_page;
  std::byte* const start = static_cast<std::byte*>(mapping) + ahead;
  munmap(mapping, ahead);
  munmap(start + size, huge_page - ahead);
  madvise(start, size, MADV_HUGEPAGE);
  idle_pages.move_into({start, size});
  return start;
}

class Pool {
 public:
  /// Gives null if no block of the class is free.
  Block* reuse(size_t size_class) {
    Block* const block = free_[size_class];
    if (block) free_[size_class] = block->next_free;
    return block;
  }

  void release(Block* block) {
    block->next_free = free_[block->size_class];
    free_[block->size_class] = block;
  }

  /// Gives null if the pool needs a new region. A free block serves as one first, as fresh memory is what costs.
  Block* take(size_t size_class) {
    if (Block* const block = reuse(size_class)) return block;
    const size_t size = size_of(size_class);
    if (region_.size() < size) {
      const Memory spare = take_spare(std::max(size_class, first_spare_class));
      if (spare.empty()) return nullptr;
      start_region(spare);
    }
    Block* const block = block_at(region_.data(), size_class);
    region_ = region_.subspan(size);
    return block;
  }

  /// The smallest free block of at least this class, if there is any.
  Memory take_spare(size_t size_class) {
    for (; size_class < free_.size(); ++size_class) {
      if (Block* const block = reuse(size_class)) return memory_of(block);
    }
    return {};
  }

  /// What is left of the old region becomes a free block.
  void start_region(Memory region) {
    if (!region_.empty()) release(block_at(region_.data(), class_of(region_.size() + 1) - 1));
    region_ = region;
  }

 private:
  std::array<Block*, last_shared_class + 1> free_{};
  Memory region_;
};

constinit thread_local Pool own_pool;
constinit Pool shared_pool;
constinit std::mutex shared_mutex;

Block* take_shared(size_t size_class) {
  const std::lock_guard lock(shared_mutex);
  if (Block* const block = shared_pool.take(size_class)) return block;
  shared_pool.start_region({map_pages(shared_region_size) + skew, shared_region_size - granule});
  return shared_pool.take(size_class);
}

Memory take_own_region() {
  std::unique_lock lock(shared_mutex);
  if (const Memory spare = shared_pool.take_spare(last_own_class); !spare.empty()) return spare;
  lock.unlock();
  return memory_of(take_shared(class_of(own_region_size)));
}

[[gnu::noinline]] Block* take_new(size_t content_size) {
  if (content_size > PTRDIFF_MAX) throw std::bad_alloc();
  const size_t size = content_size + header_size;
  if (size > largest_shared_block) {
    const size_t mapped = align_up(size + skew, huge_page);
    return block_at(map_pages(mapped) + skew, mapped);
  }
  const size_t size_class = class_of(size);
  if (size_class > last_own_class) return take_shared(size_class);
  if (Block* const block = own_pool.take(size_class)) return block;
  own_pool.start_region(take_own_region());
  return own_pool.take(size_class);
}

[[gnu::noinline]] void release_large(Block* block) {
  if (block->size_class > last_shared_class) {
    idle_pages.add({reinterpret_cast<std::byte*>(block) - skew, block->size_class});
    return;
  }
  const std::lock_guard lock(shared_mutex);
  shared_pool.release(block);
}

void* allocate(size_t size) {
  Block* const block = size <= largest_own_block - header_size ? own_pool.reuse(class_of(size + header_size)) : nullptr;
  return &(block ? block : take_new(size))->next_free;
}

void release(void* contents) {
  if (!contents) return;
  auto* const block = reinterpret_cast<Block*>(static_cast<std::byte*>(contents) - header_size);
  block->size_class <= last_own_class ? own_pool.release(block) : release_large(block);
}

/// The standard library's arenas state their alignment, although it is seldom more than the usual one.
void* allocate_aligned(size_t size, size_t alignment) {
  if (alignment <= granule) return allocate(size);
  void* const memory = std::aligned_alloc(alignment, align_up(size, alignment));
  if (!memory) throw std::bad_alloc();
  return memory;
}

void release_aligned(void* contents, size_t alignment) {
  alignment <= granule ? release(contents) : std::free(contents);
}

}  // namespace
}  // namespace prism::driver

// The library's other forms, for arrays and without exceptions, call these.

void* operator new(size_t size) { return prism::driver::allocate(size); }
void operator delete(void* contents) noexcept { prism::driver::release(contents); }
void operator delete(void* contents, size_t /*size*/) noexcept { prism::driver::release(contents); }

void* operator new(size_t size, std::align_val_t alignment) {
  return prism::driver::allocate_aligned(size, static_cast<size_t>(alignment));
}
void operator delete(void* contents, std::align_val_t alignment) noexcept {
  prism::driver::release_aligned(contents, static_cast<size_t>(alignment));
}
void operator delete(void* contents, size_t /*size*/, std::align_val_t alignment) noexcept {
  prism::driver::release_aligned(contents, static_cast<size_t>(alignment));
}
