/* The `__sync` functions for ARM processors without exclusive loads, on the routines that Linux maps into every
   process at fixed addresses. A byte or a halfword is changed as a part of its word. */
#include "helpers.h"

#if defined __ARM_EABI__ && defined __linux__

/* Gives zero if it stored. */
#define kernel_compare_and_swap ((int (*)(uint32_t expected, uint32_t desired, volatile uint32_t *word))0xffff0fc0)
#define kernel_barrier ((void (*)(void))0xffff0fa0)

static int try_swap(uintptr_t address, unsigned size, uint32_t expected, uint32_t desired) {
  volatile uint32_t *word = (volatile uint32_t *)(address & ~3u);
  const unsigned shift = 8 * (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4 - size - address % 4 : address % 4);
  const uint32_t others = *word & ~(0xffffffffu >> (32 - 8 * size) << shift);
  return kernel_compare_and_swap(others | expected << shift, others | desired << shift, word) == 0;
}

#define UPDATE(name, size, Type, formula, result)                           \
  Type name##_##size(volatile Type *address, Type value) {                  \
    for (;;) {                                                              \
      const Type old = *address, new = formula;                             \
      if (try_swap((uintptr_t)address, size, old, new)) return result;      \
    }                                                                       \
  }

#define OPERATION(name, size, Type, formula)                \
  UPDATE(__sync_fetch_and_##name, size, Type, formula, old) \
  UPDATE(__sync_##name##_and_fetch, size, Type, formula, new)

#define OPERATIONS(size, Type)                                                                   \
  OPERATION(add, size, Type, old + value)                                                        \
  OPERATION(sub, size, Type, old - value)                                                        \
  OPERATION(and, size, Type, old & value)                                                        \
  OPERATION(or, size, Type, old | value)                                                         \
  OPERATION(xor, size, Type, old ^ value)                                                        \
  OPERATION(nand, size, Type, ~(old & value))                                                    \
  UPDATE(__sync_lock_test_and_set, size, Type, value, old)                                       \
  Type __sync_val_compare_and_swap_##size(volatile Type *address, Type expected, Type desired) { \
    for (;;) {                                                                                   \
      const Type old = *address;                                                                 \
      if (try_swap((uintptr_t)address, size, old, old == expected ? desired : old)) return old;  \
    }                                                                                            \
  }                                                                                              \
  _Bool __sync_bool_compare_and_swap_##size(volatile Type *address, Type expected, Type desired) { \
    return __sync_val_compare_and_swap_##size(address, expected, desired) == expected;           \
  }                                                                                              \
  void __sync_lock_release_##size(volatile Type *address) {                                      \
    kernel_barrier();                                                                            \
    *address = 0;                                                                                \
  }

OPERATIONS(1, uint8_t)
OPERATIONS(2, uint16_t)
OPERATIONS(4, uint32_t)

void __sync_synchronize(void) { kernel_barrier(); }

#endif
