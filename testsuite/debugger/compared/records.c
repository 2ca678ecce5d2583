// Structs in pieces, wide integers, floats, and arguments that arrive on the stack.
void see(void);
int opaque(int value);

struct span {
  short first, last;
  long long weight;
  double scale;
};

static struct span widen(struct span span, int amount) {
  span.first -= amount;
  see();
  span.last += amount;
  span.weight *= 0x100000003;
  see();
  span.scale /= 4;
  return span;
}

__attribute__((noinline)) static long long many(int a, signed char b, int c, long long d, short e, double f, int g,
                                                unsigned char h, int i, long long j, float k) {
  see();
  a += c * g;
  j -= d;
  i = opaque(i + b);
  see();
  k *= 2;
  e ^= h;
  see();
  return a + j + i + e + (long long)(f * k);
}

int main(void) {
  struct span span = {opaque(10), opaque(20), opaque(-7), opaque(3)};
  for (int round = 0; round < opaque(3); round++) {
    int lengths[round + 2];
    lengths[0] = lengths[round + 1] = span.last - span.first;
    span = widen(span, lengths[0]);
    see();
  }
  long long total = many(opaque(1), opaque(-2), 3, span.weight, -5, span.scale, 7, 200, 9, -10, opaque(11));
  see();
  return total == 0;
}
