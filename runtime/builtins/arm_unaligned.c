/* Loads and stores at any address. */
#include "helpers.h"

#ifdef __ARM_EABI__

typedef uint32_t __attribute__((aligned(1), may_alias)) Word;
typedef uint64_t __attribute__((aligned(1), may_alias)) DoubleWord;

uint32_t __aeabi_uread4(const Word *address) { return *address; }
uint64_t __aeabi_uread8(const DoubleWord *address) { return *address; }
uint32_t __aeabi_uwrite4(uint32_t value, Word *address) { return *address = value; }
uint64_t __aeabi_uwrite8(uint64_t value, DoubleWord *address) { return *address = value; }

#endif
