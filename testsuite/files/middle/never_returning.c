// That a function never returns is known within a cycle of calls too.
// RUN: prismcc -O2 -fno-inline -emit-ir %s -o -
void abort(void);
int check(int value);

void report(int code) {
  check(code);
  abort();
}

void fail(int code) { report(code + 1); }

__attribute__((weak)) void may_be_replaced(void) { abort(); }

// CHECK: function @check
// CHECK: call @fail{{.*}} noreturn
// CHECK: call @may_be_replaced
// CHECK-NOT: noreturn
// CHECK: return
int check(int value) {
  if (value < 0) fail(value);
  if (value == 7) may_be_replaced();
  return value;
}
