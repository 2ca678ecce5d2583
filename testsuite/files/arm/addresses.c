// How each relocation model reaches variables, thread-local ones too, and what the object says of itself.
// TARGETS: arm
// RUN(PIC): prismcc -O2 -fPIC -c %s -o t.o && %target-readelf -rW t.o
// RUN(PIE): prismcc -O2 -c %s -o t.o && %target-readelf -rW t.o
// RUN(STATIC): prismcc -O2 -fno-pic -c %s -o t.o && %target-readelf -rW t.o
// RUN(A32): prismcc -O2 -fno-pic -marm -c %s -o t.o && %target-readelf -rW t.o
// RUN(TAGS): prismcc -c %s -o t.o && %target-readelf -A t.o
// TAGS: Tag_CPU_arch: v7
// TAGS: Tag_FP_arch: VFPv3-D16
// TAGS: Tag_ABI_VFP_args: VFP registers
extern int far;
static int near;
extern _Thread_local int far_thread;
static _Thread_local int near_thread;

// PIC: R_ARM_GOT_PREL {{.*}} far
// PIE: R_ARM_GOT_PREL {{.*}} far
// STATIC: R_ARM_THM_MOVW_ABS_NC {{.*}} far
// STATIC-NEXT: R_ARM_THM_MOVT_ABS {{.*}} far
// A32: R_ARM_MOVW_ABS_NC {{.*}} far
// A32-NEXT: R_ARM_MOVT_ABS {{.*}} far
int* a(void) { return &far; }

// PIC: R_ARM_REL32
// PIE: R_ARM_REL32
int* b(void) { return &near; }

// PIC: R_ARM_TLS_GD32 {{.*}} far_thread
// PIE: R_ARM_TLS_IE32 {{.*}} far_thread
int* c(void) { return &far_thread; }

// PIC: R_ARM_TLS_LDO32 {{.*}} near_thread
// PIE: R_ARM_TLS_LE32 {{.*}} near_thread
int* d(void) { return &near_thread; }
