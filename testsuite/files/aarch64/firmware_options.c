// TARGETS: aarch64
// RUN(INTEGER): prismcc -O2 -mgeneral-regs-only -S %s -o -
// INTEGER: copy:
// INTEGER-NOT: {{\b[qdv]\d+\b}}
// INTEGER: .size last
// RUN(FLOAT): ! prismcc -mgeneral-regs-only -DFLOAT -c %s -o float.o
// FLOAT: error: floating-point types cannot be used with '-mgeneral-regs-only'
// RUN(ALIGNED): prismcc -O2 -mstrict-align -S %s -o -
// ALIGNED: packed_value:
// ALIGNED-NOT: {{ldu?r\s}}
// ALIGNED: .size packed_value
// RUN(FIXED): prismcc -O2 -ffixed-x8 -ffixed-r9 -S %s -o -
// FIXED-NOT: {{\b[xw][89]\b}}
// FIXED: .size last
// RUN(ERRATUM): prismcc -O2 -mcpu=cortex-a53+nocrc -mfix-cortex-a53-835769 -S %s -o -
// ERRATUM: .cpu cortex-a53+nocrc
// ERRATUM: accumulate:
// ERRATUM: ldr
// ERRATUM-NEXT: nop
// ERRATUM-NEXT: madd
// RUN(UNKNOWN): ! prismcc -march=armv8-a+magic -c %s -o unknown.o
// UNKNOWN: unknown processor or extension
struct block {
  long words[6];
};
struct __attribute__((packed)) packet {
  char tag;
  int value;
};

void copy(struct block* to, const struct block* from) { *to = *from; }
int packed_value(const struct packet* packet) { return packet->value; }
int ones(unsigned long bits) { return __builtin_popcountl(bits); }
long accumulate(long sum, long factor, const long* other) { return sum + factor * *other; }
#ifdef FLOAT
int half(int whole) { return whole * 0.5; }
#endif

int last(int count, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, count);
  while (--count > 0) __builtin_va_arg(arguments, int);
  return __builtin_va_arg(arguments, int);
}
