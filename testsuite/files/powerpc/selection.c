// TARGETS: powerpc64le
// RUN: prismcc -O2 -c %s -o a.o && %target-objdump -d --no-show-raw-insn a.o

// CHECK: <field>:
// CHECK-NEXT: rlwinm r3,r3,27,26,31
// CHECK-NEXT: blr
unsigned field(unsigned x) { return x >> 5 & 63; }

// CHECK: <indexed>:
// CHECK-NEXT: sldi
// CHECK-NEXT: lwax r3,r3,
// CHECK-NEXT: blr
long indexed(int *array, long index) { return array[index]; }

// CHECK: <larger>:
// CHECK-NEXT: cmpd r3,r4
// CHECK-NEXT: isel
long larger(long x, long y) { return x > y ? x : y; }

// CHECK: <swapped>:
// CHECK-NEXT: ldbrx r3,0,r3
unsigned long swapped(unsigned long *p) { return __builtin_bswap64(*p); }

// CHECK: <wide_sum>:
// CHECK: addc
// CHECK-NEXT: adde
__int128 wide_sum(__int128 x, __int128 y) { return x + y; }

// CHECK: <count>:
// CHECK: hwsync
// CHECK-NEXT: ldarx
// CHECK: stdcx.
// CHECK-NEXT: bne
// CHECK-NEXT: lwsync
long count(long *p, long n) { return __atomic_fetch_add(p, n, __ATOMIC_SEQ_CST); }
