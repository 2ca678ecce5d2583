// Counters that are widened, replaced by pointers or unrolled away, and values that are spilled or rematerialized.
void see(void);
int opaque(int value);

int table[6] = {3, -1, 4, -1, 5, -9};

static int dot(const int *left, const int *right, int count) {
  int sum = 0;
  for (int index = 0; index < count; index++) {
    int product = left[index] * right[count - 1 - index];
    sum += product;
    if (product < 0) see();
  }
  return sum;
}

static unsigned mix(unsigned seed) {
  unsigned a = seed, b = a * 3, c = b ^ 0x55, d = c + a, e = d >> 3, f = e - b, g = f | 9, h = g * d;
  for (unsigned char left = 3; left > 0; left--) {
    unsigned spare = a + h;
    a += opaque(b), b ^= c, c += d, d -= e, e += f, f ^= g, g += h, h = spare;
    see();
  }
  return a + b + c + d + e + f + g + h;
}

static int classify(int value) {
  int kind = 0;
  switch (value & 3) {
    case 0: kind = 10; break;
    case 1: kind = 20; break;
    default: kind = value > 0 ? value : -value;
  }
  int unused = kind * 2 + 1;
  if (kind == 10) see();
  if (kind != 10) see();
  (void)unused;
  return kind;
}

int main(void) {
  int total = dot(table, table, opaque(6));
  total += dot(table + 1, table, 2);
  for (int step = 5; step >= 0; step--) total += classify(table[step]);
  total += mix(opaque(total)) & 0xff;
  see();
  return total == 0;
}
