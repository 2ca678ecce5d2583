// What only the front end knows reaches the IR: overflow, alignment, alias classes, hints and lifetimes.
// RUN: prismcc -O2 -emit-ir %s -o -
struct __attribute__((packed)) packed { char tag; int items[2]; };
struct pair { int first, second; };
union either { int whole; float real; };
void use(int *);

// CHECK: function @signed_sum
// CHECK: add {{.*}} nsw
int signed_sum(int a) { return a + 1; }

// CHECK: function @wrapping_sum
// CHECK-NOT: nsw
__attribute__((optimize("wrapv"))) int wrapping_sum(int a) { return a + 1; }

// CHECK: function @misaligned
// CHECK-NOT: align
// CHECK: return
int misaligned(struct packed *p, long i) { return p->items[i]; }

// CHECK: function @in_struct
// CHECK: load {{.*}} align 4 alias
int in_struct(struct pair *p) { return p->second; }

// CHECK: function @in_union
// CHECK-NOT: alias
// CHECK: return
int in_union(union either *u) { return u->whole; }

// CHECK: function @hinted
// CHECK: branch {{.*}}likely
// CHECK: lifetime_start
// CHECK-NEXT: call @use
// CHECK-NEXT: lifetime_end
void hinted(int n) {
  if (__builtin_expect(n > 0, 0)) { int cell[2]; use(cell); }
}

// Rounding a float needs no double.
// CHECK: function @rounded
// CHECK: call @floorf
float rounded(float x) { return __builtin_floor(x); }
