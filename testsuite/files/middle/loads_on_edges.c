// A load at a join moves to the one way there that does not have its value.
// RUN: prismcc -O2 -emit-ir %s -o -
void refill(int* count);

// CHECK: function @take
// CHECK: load
// CHECK: call @refill
// CHECK-NEXT: load
// CHECK-NOT: load
// CHECK: return
int take(int* count) {
  if (*count == 0) refill(count);
  return *count - 1;
}

// The load stays behind what may make it safe.
// CHECK: function @after_volatile
// CHECK: call @refill
// CHECK-NOT: load
// CHECK: volatile
// CHECK: load
int after_volatile(int* count, volatile float* device) {
  if (*count == 0) refill(count);
  *device = 1;
  return *count;
}
