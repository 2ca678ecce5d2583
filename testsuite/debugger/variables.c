// Variables in registers, in spill slots, on the caller's stack, in pieces and in inlined calls.
void see(void);
int opaque(int value);

enum colour { red, green = -4 };
struct point { int x, y; };
struct flags { unsigned low : 3; int middle : 7; unsigned char high; };
static const char *title = "title";
struct flags options = {5, -9, 200};

static inline __attribute__((always_inline)) int twice(int half) {
  int whole = half * 2;
  see();  // whole == 2 * half; half == 21
  return whole + half;
}

__attribute__((noinline)) int crowded(int seed) {
  int a = opaque(seed + 1), b = opaque(seed + 2), c = opaque(seed + 3), d = opaque(seed + 4), e = opaque(seed + 5);
  int f = opaque(seed + 6), g = opaque(seed + 7), h = opaque(seed + 8), i = opaque(seed + 9), j = opaque(seed + 10);
  for (int round = 0; round < opaque(3); round++) {
    see();  // a == 101 + round; e == 105 + 2 * round; j == 110 - round; b + c + d + f + g + h + i == 739
    a++, e += 2, j--;
  }
  return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i ^ j;
}

__attribute__((noinline)) long long stacked(int a, int b, int c, int d, int e, int f, int g, int h, signed char small,
                                            long long wide, double real, struct point point) {
  see();  // a == 1; h == 8; small == -3; (double)wide == 5e9; real == 1.5; point.x * 1.0 == 7; point.y < -7.5
  return a + b + c + d + e + f + g + h + small + wide + (long long)real + point.x * point.y;
}

__attribute__((noinline)) int scoped(int length) {
  static int calls = 4;
  _Alignas(64) int line[2] = {6, 7};
  int cells[length];
  for (int index = 0; index < length; index++) cells[index] = index * index;
  {
    enum colour length = opaque(green);
    see();  // length == green; calls == 4; sizeof cells == 5 * sizeof(int); cells[4] == 16; line[1] == 7
    calls += length;
  }
  return cells[opaque(2)] + line[opaque(0)] + calls + length;
}

// Saves the floating-point registers that its caller has values in.
__attribute__((noinline)) int total_of(int seed) {
  const double a = opaque(seed) * 1.5, b = opaque(seed) * 2.5, c = opaque(seed) * 3.5, d = opaque(seed) * 4.5;
  see();
  return (int)(a * b + c * d);
}

__attribute__((noinline)) int scaled(void) {
  struct { float low, high; } range = {opaque(3) * 0.5f, opaque(9) * 0.25f};
  const float single = opaque(5) * 0.125f;
  const double precise = opaque(7) * 0.5;
  total_of(opaque(1));  // range.low == 1.5; range.high == 2.25; single == 0.625; precise == 3.5
  return (int)(range.low * range.high + single + precise);
}

int main(void) {
  int base = opaque(21);
  float ratio = 0.25f;
  int total = twice(base);  // base == 21; ratio == 0.25; title[1] == 'i'; options.middle == -9; options.high == 200
  int before = total;
  total += crowded(opaque(100));  // before == 63; total == 63
  total += (int)stacked(1, 2, 3, 4, 5, 6, 7, 8, -3, 5000000000, 1.5, (struct point){7, -8});
  total += scoped(opaque(5));  // base == 21
  opaque(scaled() + total + before + base + (int)ratio + *title);
  return 0;
}
