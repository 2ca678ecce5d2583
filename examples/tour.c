/* Shows what differs between targets, and then computes something that must not. */
#include <float.h>
#include <stdint.h>
#include <stdio.h>

struct point {
  double x, y;
};

static struct point square_and_add(struct point z, struct point c) {
  return (struct point){z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y};
}

/* How many steps the point takes to leave the circle that holds the Mandelbrot set. */
static int escape_time(struct point c, int limit) {
  struct point z = {0, 0};
  int steps = 0;
  for (; steps < limit && z.x * z.x + z.y * z.y <= 4; steps++) z = square_and_add(z, c);
  return steps;
}

int main(void) {
  const union {
    uint16_t number;
    uint8_t bytes[2];
  } one = {1};
  printf("%zu-bit %s-endian, %s char, %d-bit long double mantissa\n", 8 * sizeof(void *),
         one.bytes[0] ? "little" : "big", (char)-1 < 0 ? "signed" : "unsigned", LDBL_MANT_DIG);

  static const char shades[] = " .:-=+*#%@";
  for (int row = -2; row <= 2; row++) {
    for (int column = -48; column < 16; column++) {
      putchar(shades[escape_time((struct point){column / 24.0, row / 2.5}, 27) / 3]);
    }
    putchar('\n');
  }
}
