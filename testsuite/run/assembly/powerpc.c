// TARGETS: powerpc powerpc64le
// PowerPC's constraints and modifiers, a clobber that the callee must save, and the time base.

static unsigned load_reversed(const unsigned *from) {
  unsigned value;
  __asm__("lwbrx %0, %y1" : "=r"(value) : "Z"(*from));
  return value;
}

__attribute__((noinline)) static void spoil_flags(int value) { __asm__ volatile("cmpwi cr2, %0, 0" : : "r"(value) : "cr2"); }

static unsigned kept_flags(void) {
  unsigned flags;
  __asm__ volatile("mfcr %0" : "=r"(flags));
  return flags & 0x00fff000;
}

int main(void) {
  unsigned words[2] = {0x11223344, 5};
  if (load_reversed(words) != 0x44332211) return 1;

  unsigned second, sum;
  __asm__("lwz%U1%X1 %0, %1" : "=r"(second) : "m"(words[1]));
  __asm__("add%I2 %0, %1, %2" : "=r"(sum) : "b"(second), "rI"(7));
  if (sum != 12) return 2;

  int later;
  __asm__("li %0, (2f - 1f) / 2 + later_%=\n1: nop\n nop\n2: .set later_%=, 30" : "=r"(later));
  if (later != 34) return 7;

  double magnitude;
  __asm__("fabs %0, %1" : "=d"(magnitude) : "f"(-2.5));
  if (magnitude != 2.5) return 3;

  const unsigned before = kept_flags();
  spoil_flags(1);
  if (kept_flags() != before) return 4;
  spoil_flags(-1);
  if (kept_flags() != before) return 5;

  const unsigned long long start = __builtin_ppc_get_timebase();
  (void)__builtin_ppc_mftb();
  return __builtin_ppc_get_timebase() < start ? 6 : 0;
}
