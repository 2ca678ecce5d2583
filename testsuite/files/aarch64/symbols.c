// How code reaches data, by where that may lie.
// TARGETS: aarch64
// RUN: prismcc -O2 -c %s -o pie.o && %target-readelf -rW pie.o
// RUN(PIC): prismcc -O2 -fPIC -c %s -o pic.o && %target-readelf -rW pic.o

int here = 1;
extern int elsewhere;
_Thread_local int thread_here;
extern _Thread_local int thread_elsewhere;

// CHECK: R_AARCH64_ADR_PREL_PG_HI21
// CHECK-NEXT: R_AARCH64_ADD_ABS_LO12_NC
// PIC: R_AARCH64_ADR_GOT_PAGE {{.*}} here
int* first(void) { return &here; }

// CHECK-NEXT: R_AARCH64_ADR_GOT_PAGE {{.*}} elsewhere + 0
// CHECK-NEXT: R_AARCH64_LD64_GOT_LO12_NC
int* second(void) { return &elsewhere + 3; }

// CHECK-NEXT: R_AARCH64_TLSLE_ADD_TPREL_HI12
// CHECK-NEXT: R_AARCH64_TLSLE_ADD_TPREL_LO12_NC
// PIC: R_AARCH64_TLSDESC_ADR_PAGE21 {{.*}} thread_here
// PIC-NEXT: R_AARCH64_TLSDESC_LD64_LO12
// PIC-NEXT: R_AARCH64_TLSDESC_ADD_LO12
// PIC-NEXT: R_AARCH64_TLSDESC_CALL
int* third(void) { return &thread_here; }

// CHECK-NEXT: R_AARCH64_TLSIE_ADR_GOTTPREL_PAGE21
// CHECK-NEXT: R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC
int* fourth(void) { return &thread_elsewhere; }
