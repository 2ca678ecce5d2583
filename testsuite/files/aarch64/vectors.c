// GNU vectors of 16 bytes are computed in NEON's registers.
// TARGETS: aarch64
// RUN: prismcc -O2 -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o
// RUN(STRICT): prismcc -O2 -mstrict-align -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o

typedef int Words __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef Words Unaligned __attribute__((aligned(8)));
void work(void);

// CHECK: <accumulate>:
// CHECK-NEXT: mla v0.4s, v1.4s, v2.4s
// CHECK-NEXT: ret
Words accumulate(Words sum, Words a, Words b) { return sum + a * b; }

// CHECK: <larger>:
// CHECK-NEXT: cmgt [[mask:v\d+]].4s, v0.4s, v1.4s
// CHECK-NEXT: bsl [[mask]].16b, v0.16b, v1.16b
Words larger(Words a, Words b) { return (a & (a > b)) | (b & ~(a > b)); }

// CHECK: <high_nibbles>:
// CHECK-NEXT: ushr v0.16b, v0.16b, #4
Bytes high_nibbles(Bytes bytes) { return bytes >> 4; }

// CHECK: <interleave>:
// CHECK-NEXT: zip2 v0.4s, v1.4s, v0.4s
Floats interleave(Floats a, Floats b) { return __builtin_shufflevector(a, b, 6, 2, 7, 3); }

// A homogeneous aggregate stays out of memory.
// CHECK: <crosswise>:
// CHECK-NEXT: fmul v0.4s, v0.4s, v1.4s
// CHECK-NEXT: ret
struct Pair { Floats first, second; };
Floats crosswise(struct Pair pair) { return pair.first * pair.second; }

// A callee keeps only the low halves of v8 to v15.
// CHECK: <across_call>:
// CHECK: str q0, [sp
// CHECK: bl
// CHECK: ldr q0, [sp
Words across_call(Words kept) { return work(), kept; }

// STRICT: <load>:
// STRICT-NOT: ldr q
// STRICT: ret
Words load(Unaligned* from) { return *from; }
