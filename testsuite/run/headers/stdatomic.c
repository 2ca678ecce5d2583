#include <assert.h>
#include <stdatomic.h>

int main(void) {
  atomic_int count;
  atomic_init(&count, 5);
  assert(atomic_fetch_add(&count, 2) == 5);
  assert(atomic_exchange(&count, atomic_load(&count) + 1) == 7);
  int expected = 0;
  assert(!atomic_compare_exchange_strong(&count, &expected, 1) && expected == 8);
  assert(atomic_compare_exchange_strong(&count, &expected, 1) && count == 1);

  atomic_flag flag = ATOMIC_FLAG_INIT;
  assert(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  atomic_thread_fence(memory_order_seq_cst);
  assert(!atomic_flag_test_and_set(&flag));
}
