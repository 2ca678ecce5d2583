// A counter that only ends its loop gives way to what is cheapest on the machine.
// RUN: prismcc -O2 -emit-ir %s -o -
// RUN(MIPS): prismcc --target=mips-linux-gnu -O2 -emit-ir %s -o -

// CHECK: function @fill
// CHECK: [[left:%\d+]]:i64 = add %{{\d+}}, -1:i64
// CHECK-NEXT: cmp ne [[left]], 0:i64
// MIPS: function @fill
// MIPS: [[next:%\d+]]:ptr = ptr_add %{{\d+}}, 4
// MIPS-NEXT: cmp ne [[next]], %
void fill(int* to, int count) {
  for (int i = 0; i < count; i++) *to++ = 7;
}

// The end of so long an array may be an address within it.
// MIPS: function @find
// MIPS: [[next:%\d+]]:i32 = add %{{\d+}}, 1
// MIPS: cmp ne [[next]], %1
int* find(int* from, unsigned count) {
  for (unsigned i = 0; i < count; i++, from++) {
    if (*from == 7) return from;
  }
  return 0;
}

// Nothing says that the counter starts below its limit.
// CHECK: function @unguarded
// CHECK: cmp lt
void unguarded(int* to, int i, int count) {
  do *to++ = 7;
  while (++i < count);
}
