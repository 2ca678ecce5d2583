// What statements leave for each other: macros, symbols and sections.
#include "inputs/family.h"

__asm__(".macro define_int name, value\n"
        "  .pushsection .data\n"
        "  .balign 4\n"
        "  .globl \\name\n"
        "  .hidden \\name\n"
        "\\name: .long \\value\n"
        "  .popsection\n"
        ".endm\n"
        "define_int at_file_scope, 11");

#define HIDDEN __attribute__((visibility("hidden")))
extern HIDDEN int at_file_scope, in_function, from_earlier_function;
extern HIDDEN const int __start_entries[], __stop_entries[];

void define_constant(void) { __asm__ volatile(".set earlier, %c0" ::"i"(sizeof(long) + 20)); }

void use_macro(void) {
  __asm__ volatile("define_int in_function, %n0" ::"i"(5));
  __asm__ volatile("define_int from_earlier_function, earlier + 1");
}

// Each copy has a label of its own, and an entry.
static inline __attribute__((always_inline)) void add_entry(void) {
  __asm__ volatile(".pushsection entries, \"a\"\n\t.balign 4\nentry%=: .long 2f - 1f + 7\n\t.popsection\n1: 2:" ::);
}

__attribute__((noipa)) static int with_local_labels(int value) {
  __asm__(JUMP_IF_ZERO("0", "1f") "\n\t" ADD("0", "0") "\n1:" : "+r"(value) : : "cc");
  __asm__(JUMP_IF_ZERO("0", "1f") "\n\t" ADD("0", "0") "\n1:" : "+r"(value) : : "cc");
  return value;
}

static int numbers[4] = {1, 2, 3, 4};
extern HIDDEN int* const third_number;

int main(void) {
  __asm__(".pushsection .data\n\t.balign 8\n\t.globl third_number\nthird_number: .dc.a %c0\n\t.popsection" ::"i"(&numbers[2]));
  add_entry();
  add_entry();
  CHECK(at_file_scope == 11 && in_function == -5 && from_earlier_function == sizeof(long) + 21);
  CHECK(__stop_entries - __start_entries == 2 && __start_entries[1] == 7);
  CHECK(with_local_labels(0) == 0 && with_local_labels(3) == 12);
  CHECK(*third_number == 3);
}
