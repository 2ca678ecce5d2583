/* Smooths a reading at each tick of the timer, and prints it. */
#include <stdio.h>

#include "board.h"

static void report(uint32_t tick, float level) {
  char line[40];
  snprintf(line, sizeof line, "tick %lu: level %d%%\n", tick, (int)(level * 100));
  board_print(line);
}

int main(void) {
  board_start();
  float level = 0;
  for (uint32_t tick = 1; tick <= 3; tick++) {
    while (ticks < tick) __asm__ volatile("wfi");
    level += (1 - level) / 2;
    report(tick, level);
  }
  return 0;
}
