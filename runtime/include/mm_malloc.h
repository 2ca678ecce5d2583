/* Aligned memory, for <xmmintrin.h>. */
#ifndef _MM_MALLOC_H_INCLUDED
#define _MM_MALLOC_H_INCLUDED

#include <stdlib.h>

/* <stdlib.h> declares it only for POSIX programs. */
extern int posix_memalign(void **, size_t, size_t);

static __inline void *_mm_malloc(size_t __size, size_t __alignment) {
  void *__memory;
  if (__alignment == 0 || (__alignment & (__alignment - 1)) != 0) return NULL;
  if (__alignment < sizeof __memory) __alignment = sizeof __memory;
  return posix_memalign(&__memory, __alignment, __size) == 0 ? __memory : NULL;
}

static __inline void _mm_free(void *__memory) { free(__memory); }

#endif
