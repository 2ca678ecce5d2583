// Every atomic operation at every width: its result, and that it leaves the neighbours alone.
#include <stdint.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : abort())
#define UPDATE(operation, expected)                                            \
  cells[1] = x;                                                                \
  CHECK(__atomic_##operation(&cells[1], y, __ATOMIC_SEQ_CST) == x);            \
  CHECK(__atomic_load_n(&cells[1], __ATOMIC_ACQUIRE) == (typeof(x))(expected));

#define TEST(type)                                                                            \
  __attribute__((noinline)) static void test_##type(type x, type y) {                         \
    _Alignas(8) type cells[3] = {11, 0, 22};                                                  \
    UPDATE(exchange_n, y) UPDATE(fetch_add, 0u + x + y) UPDATE(fetch_sub, 0u + x - y)         \
    UPDATE(fetch_and, x & y) UPDATE(fetch_or, x | y) UPDATE(fetch_xor, x ^ y)                 \
    UPDATE(fetch_nand, ~(x & y))                                                              \
    __atomic_store_n(&cells[1], x, __ATOMIC_SEQ_CST);                                         \
    type seen = x ^ (type)1 << (8 * sizeof x - 2);                                            \
    CHECK(!__atomic_compare_exchange_n(&cells[1], &seen, y, 0, __ATOMIC_SEQ_CST, 0));         \
    CHECK(seen == x && cells[1] == x);                                                        \
    CHECK(__atomic_compare_exchange_n(&cells[1], &seen, y, 0, __ATOMIC_SEQ_CST, 0));          \
    CHECK(cells[0] == 11 && cells[1] == y && cells[2] == 22);                                 \
  }
TEST(int8_t)
TEST(int16_t)
TEST(uint32_t)
#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2
TEST(uint64_t)
#endif

int main(void) {
  test_int8_t(-100, 77);
  test_int16_t(-30000, -12345);
  test_uint32_t(0xfedcba98, 0x87654321);
#if __GCC_ATOMIC_LLONG_LOCK_FREE == 2
  test_uint64_t(0xfedcba98f6543210, 0x8765432199999999);
#endif
}
