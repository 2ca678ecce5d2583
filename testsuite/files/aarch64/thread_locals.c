// Each TLS model finds the same variables, in a shared library and after the linker has shortened its sequence.
// TARGETS: aarch64
// RUN: prismcc -O2 -fPIC -shared -DLIBRARY %s -o libvalues.so && prismcc -O2 %s ./libvalues.so -o shared && %run ./shared
// RUN: prismcc -O2 -fPIC -c -DLIBRARY %s -o values.o && prismcc -O0 -static %s values.o -o static && %run ./static
// CHECK: 57 1041 8

#ifdef LIBRARY
_Thread_local long exported[2000] = {[1999] = 40};
static _Thread_local int hidden = 2;
// The arguments live through the calls of the descriptors.
long step(long a, long b, double c) { return ++exported[1999] + hidden++ + a * b + (long)c; }
#else
int printf(const char*, ...);
long step(long, long, double);
extern _Thread_local long exported[2000];
static _Thread_local char own[5000] = {[4999] = 7};
int main(void) {
  const long sum = step(3, 4, 2.5);
  printf("%ld %ld %d\n", sum, exported[1999] += 1000, ++own[4999]);
}
#endif
