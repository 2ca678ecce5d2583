// Functions that build their frame on some paths only, with values of each kind alive where it is built and taken down.
#define CHECK(condition) if (!(condition)) __builtin_abort()
#define KEEP __attribute__((noinline, noclone))

static volatile int calls, one = 1;

// Overwrites the scratch registers, and the stack below its caller.
KEEP int disturb(int value) {
  volatile int filler[64];
  volatile double real = 1;
  for (int i = 0; i < 64; i++) filler[i] = -1;
  calls++;
  return value + filler[7] + (int)(real * real);
}

KEEP int early_exit(int a, int b, int c) {
  if (a < 0) return b;
  return disturb(a) * b + disturb(c) * c;
}

// The rest is too long to be copied, so the frame is taken down on the way to it.
KEEP int rejoins(int *cells, int a, int b, int c) {
  int sum = a + b, product = b * c;
  if (__builtin_expect(cells[0] == 0, 0)) cells[0] = disturb(c);
  cells[1] = sum, cells[2] = product, cells[3] = a ^ c, cells[4] = cells[0] - b;
  return sum * product + (a << 3) - cells[4];
}

KEEP double reals(double x, float y, int slow) {
  double scaled = x * 3;
  if (slow) x += disturb(slow);
  return (scaled + x) * y - (x - y) * (scaled - 2) + x * x;
}

// The pointer outlives the last mention of the array.
KEEP int points_into_frame(const int *given, int slow) {
  int own[4];
  if (slow) {
    for (int i = 0; i < 4; i++) own[i] = disturb(i + slow);
    given = own;
  }
  return given[0] + given[one] * 3 + given[2 * one] * 5 + given[3 * one] * 7 + one * one;
}

KEEP int on_stack(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j) {
  if (a == 0) return i - j;
  return disturb(b + c + d + e + f + g) + h * i + j;
}

KEEP int many_ways(int kind, int value) {
  switch (kind) {
    case 0: return value;
    case 1: return disturb(value) + 1;
    case 2: return disturb(2 * value) + value;
    case 3: return early_exit(-1, value, 0);
    case 4: value += disturb(4); break;
    case 5: value -= 5; break;
  }
  return value * 3;
}

KEEP int after_loop(const int *cells, int count) {
  for (int i = 0; i < count; i++) {
    if (cells[i] < 0) return disturb(i) + count;
  }
  return -1;
}

KEEP int large_frame(int a, int b, int c, int d) {
  int sum = a + b, other = c - d, third = a * d;
  if (a > 5) {
    volatile char space[70000];
    space[a] = disturb(sum);
    return space[a] + other + third;
  }
  return sum + other + third;
}

static _Thread_local int own_count;
KEEP int thread_local_count(int step) { return step == 0 ? -1 : (own_count += step) + step; }

int main(void) {
  static const int fixed[] = {1, 2, 3, 4}, signs[] = {1, 2, -3};
  CHECK(early_exit(-1, 2, 3) == 2 && calls == 0 && early_exit(5, 2, 3) == 19);
  int cells[5] = {0};
  for (int round = 0; round < 2; round++) CHECK(rejoins(cells, 2, 3, 4) == 75 && cells[3] == 6 && calls == 3);
  CHECK(reals(2, 4, 0) == 44 && reals(2, 4, 1) == 49);
  CHECK(points_into_frame(fixed, 0) == 51 && points_into_frame(fixed, 2) == 67);
  CHECK(on_stack(0, 1, 2, 3, 4, 5, 6, 7, 8, 9) == -1 && on_stack(1, 1, 2, 3, 4, 5, 6, 7, 8, 9) == 86);
  static const int expected[] = {7, 8, 21, 7, 33, 6, 21};
  for (int kind = 0; kind < 7; kind++) CHECK(many_ways(kind, 7) == expected[kind]);
  CHECK(after_loop(fixed, 4) == -1 && after_loop(signs, 3) == 5);
  CHECK(large_frame(1, 2, 3, 4) == 6 && large_frame(6, 2, 3, 4) == 31);
  CHECK(thread_local_count(0) == -1 && thread_local_count(2) == 4 && thread_local_count(1) == 4);
}
