/* Makes instructions that were written to memory safe to run. */
#include "helpers.h"

void __clear_cache(void* first, void* last) {
  const uintptr_t begin = (uintptr_t)first, end = (uintptr_t)last;
#if defined __aarch64__
  uint64_t caches;
  __asm__("mrs %0, ctr_el0" : "=r"(caches));
  const uintptr_t data_line = 4 << (caches >> 16 & 15), code_line = 4 << (caches & 15);
  for (uintptr_t at = begin & -data_line; at < end; at += data_line)
    __asm__ volatile("dc cvau, %0" : : "r"(at) : "memory");
  __asm__ volatile("dsb ish" : : : "memory");
  for (uintptr_t at = begin & -code_line; at < end; at += code_line)
    __asm__ volatile("ic ivau, %0" : : "r"(at) : "memory");
  __asm__ volatile("dsb ish\n\tisb" : : : "memory");
#elif defined __powerpc__
  enum { shortest_line = 16 };
  for (uintptr_t at = begin & -shortest_line; at < end; at += shortest_line)
    __asm__ volatile("dcbst 0, %0\n\tsync\n\ticbi 0, %0" : : "r"(at) : "memory");
  __asm__ volatile("sync\n\tisync" : : : "memory");
#elif defined __arm__ && defined __linux__
  long syscall(long number, ...);
  enum { cacheflush = 0xf0002 };
  syscall(cacheflush, begin, end, 0);
#elif defined __mips__ && defined __linux__
  int _flush_cache(void* address, int size, int caches);
  enum { both_caches = 3 };
  _flush_cache(first, end - begin, both_caches);
#else
  /* x86 keeps its caches coherent. On other bare machines they are the board's business, as they are with libgcc. */
  (void)begin, (void)end;
#endif
}
