// FLAGS: -std=gnu89 -w
// Old-style definitions, implicit int and implicit declarations.

double average(count, first, second) char count; float first, second; { return (first + second) / count; }

int narrow(short);
narrow(value) short value; { return value; }

static twice(value) { return 2 * value; }

last(length, items) int items[length]; { return items[length - 1]; }

main() {
  static items[] = {4, 5, 6};
  if (average(258, 1.0f, 2.0) != 1.5 || narrow(65535) != -1 || twice(4) != 8) abort();
  if (last(3, items) != 6 || later() != 3 || strlen(strchr("abc", 'b')) != 2) abort();
  return 0;
}

later() { return 3; }
