// Callers that build their frame late, or take it down before they are done.
void see(void);
int opaque(int value);

int cache[4];

__attribute__((noinline)) int look_up(int key, int scale) {
  int index = key & 3, scaled = key * scale;
  if (cache[index] == 0) {
    cache[index] = opaque(key) | 1;
    see();
  }
  int found = cache[index] + scaled;
  cache[(index + 1) & 3] &= found * scale - key;
  return found ^ (scaled >> 2);
}

__attribute__((noinline)) int count_down(int depth, int kept) {
  if (depth == 0) return kept;
  int below = count_down(depth - 1, kept + depth);
  see();
  return below * depth + kept;
}

int main(void) {
  int total = 0;
  for (int key = 1; key < 7; key++) total += look_up(key, 3) + count_down(key & 3, total);
  see();
  return 0;
}
