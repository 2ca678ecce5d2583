# TARGETS: arm
# arm-linux-gnueabi: ARMv5TE with no floating-point unit, no exclusive access and no thread register.
TARGET=arm-linux-gnueabi
cat > threads.c <<'END'
#include <stdatomic.h>
static _Thread_local int own = 5;
static _Atomic signed char small = -3;
static atomic_int word;
int main(void) {
  signed char expected = -3;
  if (!atomic_compare_exchange_strong(&small, &expected, -4) || atomic_fetch_sub(&small, 1) != -4) return 1;
  if (atomic_compare_exchange_strong(&small, &expected, 0) || expected != -5) return 2;
  word = own;
  return atomic_exchange(&word, 7) != 5 || (word |= 8) != 15;
}
END
for program in threads.c "$TESTSUITE"/run/{arm/soft_float,legalize/bit_operations,legalize/conversions}.c; do
  prismcc -O2 "$program" -lm
  qemu-arm -cpu arm926 -L /usr/arm-linux-gnueabi a.out
done
