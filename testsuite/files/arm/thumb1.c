// The short sequences of Cortex-M0.
// TARGETS: arm
// RUN: prismcc -Os -fno-pic -mcpu=cortex-m0 -mfloat-abi=soft -c %s -o t.o && %target-objdump -dr --no-show-raw-insn t.o
void fill(int *);

// CHECK: <is_zero>:
// CHECK-NEXT: negs
// CHECK-NEXT: adcs
int is_zero(int x) { return x == 0; }

// CHECK: <shifted_byte>:
// CHECK-NEXT: movs r0, #3
// CHECK-NEXT: lsls r0, r0, #20
int shifted_byte(void) { return 3 << 20; }

// A register in the list makes room for the local.
// CHECK: <small_frame>:
// CHECK-NEXT: push {r3, lr}
// CHECK-NOT: sub sp
// CHECK: pop {r3, pc}
int small_frame(void) {
  int local;
  fill(&local);
  return local;
}

// An atomic word is read in place, although there is no instruction to update one.
// CHECK: <acquire>:
// CHECK-NEXT: ldr r0, [r0, #0]
// CHECK-NEXT: dmb
int acquire(int *address) { return __atomic_load_n(address, __ATOMIC_ACQUIRE); }

// CHECK: <unaligned>:
// CHECK-NOT: ldrh
// CHECK: ldrb
// CHECK: ldrb
// CHECK: bx lr
struct __attribute__((packed)) Packed {
  unsigned short member;
};
int unaligned(struct Packed *packed) { return packed->member; }

// CHECK: <thread_local_variable>:
// CHECK: R_ARM_THM_CALL __aeabi_read_tp
__thread int own;
int thread_local_variable(void) { return own; }
