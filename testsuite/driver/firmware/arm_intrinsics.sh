# TARGETS: arm
# <arm_acle.h> and the builtins of the floating-point status, run on a Cortex-A15.
TARGET=arm-none-eabi
cat > acle.c <<'END'
#include <arm_acle.h>
#define CHECK(condition) if (!(condition)) return __LINE__
int main(void) {
  __set_saturation_occurred(0);
  CHECK(__ssat(100, 8) == 100 && !__saturation_occurred());
  CHECK(__ssat(-300, 8) == -128 && __usat(300, 8) == 255 && __saturation_occurred());
  CHECK(__qadd(INT32_MAX, 1) == INT32_MAX && __qdbl(-4) == -8 && __smlabt(3, 5 << 16, 1) == 16);
  CHECK(__uadd8(0x01ff01ff, 0x01010101) == 0x02000200 && __sel(0x11111111, 0x22222222) == 0x22112211);
  CHECK(__uqsub16(0x00050001, 0x00020002) == 0x00030000 && __sxtb16(0x00800001) == (int32_t)0xff800001);
  CHECK(__smlald(0x00020003, 0x00040005, 0xffffffff) == 0x100000016 && __usad8(0x0105, 0x0301) == 6);
  __arm_mcr(15, 0, 42, 13, 0, 2);
  CHECK(__arm_mrc(15, 0, 13, 0, 2) == 42);
  __builtin_arm_set_fpscr(3 << 22);
  CHECK(__builtin_arm_get_fpscr() >> 22 == 3);
  return 0;
}
END
for options in '-O0 -marm' '-O2 -mthumb'; do
  prismcc -mcpu=cortex-a15 -mfloat-abi=hard $options -Wall -Werror --specs=rdimon.specs acle.c
  qemu-arm -cpu cortex-a15 a.out
done
for cpu in cortex-m0 cortex-m33 cortex-a53; do
  prismcc -mcpu=$cpu -std=c89 -fsyntax-only -include arm_acle.h -x c - </dev/null
done
