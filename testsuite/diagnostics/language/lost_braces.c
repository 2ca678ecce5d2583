// One slip gives one message.
static int first(int n) {
  if (n) {
    return 1;
  return 2;
}

static int second(int n) {  // error: expected '}' before the definition of 'second'
  return first(n);
}

static int broken(int a int b) {  // error: expected ')'
  return a;
}

int third(int n) {
  if (n)
    second(n);
  }
  if (n > 1) n = 2;  // error: expected identifier
  while (n) --n;
  return n;
}

int fourth(void) { return second(1) + broken(1, 2) + missing; }  // error: 'missing' undeclared
