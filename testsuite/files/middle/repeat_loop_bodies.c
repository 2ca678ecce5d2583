// A small loop that is known to run long does four iterations for each test. The original does the last few.
// RUN: prismcc -O2 -emit-ir %s -o - | grep -E 'function|load'

// CHECK: function @known
// CHECK-NEXT: load
// CHECK-NEXT: load
// CHECK-NEXT: load
// CHECK-NEXT: load
// CHECK-NEXT: load
// CHECK-NEXT: function @calls
// CHECK-NEXT: load
// CHECK-NOT: load
int known(const int* from) {
  int sum = 0;
  for (int i = 0; i < 1000; i++) sum += from[i];
  return sum;
}

void take(int);

void calls(const int* from) {
  for (int i = 0; i < 1000; i++) take(from[i]);
}
