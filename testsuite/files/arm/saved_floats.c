// A saved double is also described as its two singles, where a caller may keep floats.
// TARGETS: arm
// RUN: prismcc -O2 -g -c %s -o t.o && %target-readelf --debug-dump=frames t.o
// CHECK: r264 at cfa-16
// CHECK-NEXT: r80 at cfa-16
// CHECK-NEXT: r81 at cfa-12
void call(void);
float kept(float x) { return call(), x; }
