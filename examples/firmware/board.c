#include "board.h"

#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_DIVIDER REGISTER(0x40004010)
#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)

enum { clock_rate = 25000000, transmitter_on = 1, transmitter_full = 1, count_and_interrupt = 7 };

volatile uint32_t ticks;

void systick_handler(void) { ticks++; }

void board_start(void) {
  UART_DIVIDER = clock_rate / 115200;
  UART_CONTROL = transmitter_on;
  SYSTICK_RELOAD = clock_rate / 100 - 1;
  SYSTICK_CONTROL = count_and_interrupt;
}

void board_print(const char *text) {
  for (; *text; text++) {
    while (UART_STATE & transmitter_full) continue;
    UART_DATA = *text;
  }
}

/* Asks the debugger or the emulator to end the program: semihosting's SYS_EXIT_EXTENDED. */
void board_stop(int status) {
  const uint32_t reason[] = {0x20026, status};
  register uint32_t operation __asm__("r0") = 0x20;
  register const uint32_t *argument __asm__("r1") = reason;
  for (;;) __asm__ volatile("bkpt 0xab" : : "r"(operation), "r"(argument) : "memory");
}
