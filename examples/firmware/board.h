/* What the program needs of the board. */
#pragma once

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t*)(address))

extern volatile uint32_t ticks; /* Hundredths of a second. */

void board_start(void);
void board_print(const char* text);
_Noreturn void board_stop(int status);
void systick_handler(void);
