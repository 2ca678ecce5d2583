/* From reset to main. */
#include <string.h>

#include "board.h"

#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)

extern char data_image[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];
int main(void);

void reset_handler(void) {
  COPROCESSOR_ACCESS |= 0xf << 20; /* The FPU is off at reset. */
  __asm__ volatile("dsb; isb" : : : "memory");
  memcpy(data_start, data_image, data_end - data_start);
  memset(bss_start, 0, bss_end - bss_start);
  board_stop(main());
}

static void fault_handler(void) {
  board_print("fault\n");
  board_stop(1);
}

__attribute__((section(".vectors"), used)) static const struct {
  void *stack;
  void (*handlers[15])(void);
} vectors = {stack_top, {reset_handler, fault_handler, fault_handler, [14] = systick_handler}};
