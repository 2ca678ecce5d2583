// A local that no offset from the stack pointer spans is allocated on entry.
// TARGETS: x86_64 aarch64 powerpc64le mips64el
// RUN: prismcc -O2 -c -print-after=legalize %s
// CHECK: stack_allocate
void fill(char *large, char *small);

void huge(void) {
  char large[1L << 36], small[16];
  fill(large, small);
}
