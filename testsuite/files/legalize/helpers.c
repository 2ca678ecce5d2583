// A helper is called only where the halves cannot do the work, and the others leave no trace in the object.
// TARGETS: powerpc mips
// RUN: prismcc -O2 -c %s -o a.o && %target-nm -u a.o
// CHECK-NOT: __atomic
// CHECK: __divdi3
// CHECK-NEXT: __floatundidf
// CHECK-NOT: {{__muldi3|__udivdi3|memcpy}}
long long quotient(long long x, long long y) { return x / y; }
unsigned long long narrow_quotient(unsigned x, unsigned y) { return (unsigned long long)x / y; }
long long product(long long x, long long y) { return x * y; }
double converted(unsigned long long x) { return x; }
