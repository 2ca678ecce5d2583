// A handler gets what the processor pushed, on a stack of any alignment, and leaves every register as it was.
// TARGETS: x86_64 i686
// FLAGS: -mgeneral-regs-only -mno-red-zone
struct frame {
  unsigned long next_instruction, code_segment, flags;
};

static volatile unsigned long seen_code, seen_segment, misalignment;

static __attribute__((noinline)) void note(struct frame *frame, unsigned long code) {
  _Alignas(16) volatile char aligned;
  volatile unsigned long address = (unsigned long)&aligned;
  misalignment |= address % 16;
  seen_segment = frame->code_segment;
  seen_code += code;
  __asm__ volatile("xor %%eax, %%eax; xor %%ecx, %%ecx; xor %%edx, %%edx" : : : "eax", "ecx", "edx");
}

__attribute__((interrupt)) static void plain(struct frame *frame) { note(frame, 1); }
__attribute__((interrupt)) static void with_code(struct frame *frame, unsigned long code) { note(frame, code); }

#ifdef __x86_64__
#define ENTER "mov %%rsp, %%r8; and $-16, %%rsp; mov %%ss, %%r9; push %%r9; push %%r8; pushf; mov %%cs, %%r9; push %%r9;"
#define CLOBBERS "r8", "r9",
#else
#define ENTER "pushf; push $0; mov %%cs, (%%esp);"
#define CLOBBERS
#endif
#define RAISE(handler, code)                                      \
  __asm__ volatile(ENTER "call 1f; jmp 2f; 1:" code "jmp *%3; 2:" \
                   : "+a"(a), "+c"(c), "+d"(d)                    \
                   : "S"(handler)                                 \
                   : CLOBBERS "memory")

int main(void) {
  unsigned long a = 1, c = 2, d = 3, segment;
  __asm__("mov %%cs, %0" : "=r"(segment));
  RAISE(plain, "");
  RAISE(with_code, "push $40;");
  return a != 1 || c != 2 || d != 3 || seen_code != 41 || seen_segment != segment || misalignment != 0;
}
