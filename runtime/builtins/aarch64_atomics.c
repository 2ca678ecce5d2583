/* The atomic operations that gcc calls under -moutline-atomics, as Debian's C library does. The strongest order
   serves for all four. */
#include "helpers.h"

#ifdef __aarch64__

#define ORDERS(name) \
  ALIAS(name##_relax, name##_acq_rel); \
  ALIAS(name##_acq, name##_acq_rel);   \
  ALIAS(name##_rel, name##_acq_rel)

#define UPDATE(name, Type, builtin, operand)                                                             \
  Type name##_acq_rel(Type value, Type *address) { return builtin(address, operand, __ATOMIC_SEQ_CST); } \
  ORDERS(name)

#define OPERATIONS(size, Type)                                                                          \
  UPDATE(__aarch64_swp##size, Type, __atomic_exchange_n, value);                                        \
  UPDATE(__aarch64_ldadd##size, Type, __atomic_fetch_add, value);                                       \
  UPDATE(__aarch64_ldclr##size, Type, __atomic_fetch_and, (Type)~value);                                \
  UPDATE(__aarch64_ldeor##size, Type, __atomic_fetch_xor, value);                                       \
  UPDATE(__aarch64_ldset##size, Type, __atomic_fetch_or, value);                                        \
  Type __aarch64_cas##size##_acq_rel(Type expected, Type desired, Type *address) {                      \
    return __sync_val_compare_and_swap(address, expected, desired);                                     \
  }                                                                                                     \
  ORDERS(__aarch64_cas##size)

OPERATIONS(1, uint8_t);
OPERATIONS(2, uint16_t);
OPERATIONS(4, uint32_t);
OPERATIONS(8, uint64_t);

#endif
