// Where SSA form would be quadratic in size, some variables stay in memory, and the program means the same.
// RUN: prismcc -O1 -DCASES -emit-ir %s -o - | grep -c 'store.*volatile'
// RUN: prismcc -O1 -DCASES -g %s -o cases && %run ./cases
// RUN: prismcc -O1 -DLABELS -emit-ir %s -o - | grep -c 'store.*volatile'
// RUN: prismcc -O1 -DLABELS -g %s -o labels && %run ./labels
// CHECK: {{[1-9]\d\d}}
// CHECK-NEXT: 3 -1 2.5 12345678901 -1
// CHECK-NEXT: {{[1-9]\d\d\d}}
// CHECK-NEXT: 3000 1766 1 0

int printf(const char *, ...);

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define FIFTY(X, n) TEN(X, n##0) TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4)
#define HUNDRED(X, n) FIFTY(X, n) TEN(X, n##5) TEN(X, n##6) TEN(X, n##7) TEN(X, n##8) TEN(X, n##9)
#define HALF(X, n) HUNDRED(X, n##0) HUNDRED(X, n##1) HUNDRED(X, n##2) HUNDRED(X, n##3) HUNDRED(X, n##4)
#define THOUSAND(X, n) HALF(X, n) HUNDRED(X, n##5) HUNDRED(X, n##6) HUNDRED(X, n##7) HUNDRED(X, n##8) HUNDRED(X, n##9)

#ifdef CASES
// Each of 500 variables would be an argument on each of 500 edges.
int fields[500];

__attribute__((noinline)) void decode(const int *key) {
#define DECLARE(n) int v##n = -1;
  HALF(DECLARE, 1)
  double real = 0;
  long long wide = 0;
  for (; *key; key += 2) {
    switch (*key) {
#define ASSIGN(n) case n: v##n = key[1]; break;
      HALF(ASSIGN, 1)
      case 1: real = key[1] / 2.0; break;
      case 2: wide = key[1] * 100LL + 1; break;
    }
  }
#define STORE(n) fields[n - 1000] = v##n;
  HALF(STORE, 1)
  printf("%d %d %g %lld %d\n", fields[499], fields[498], real, wide, fields[0]);
}

int main(void) { decode((const int[]){1499, 7, 1, 5, 2, 123456789, 1499, 3, 0}); }
#else
// The dominance frontier of each test would hold all the later labels.
__attribute__((noinline)) int undone(int failing) {
  int count = 0;
#define TRY(n) if (failing == n) goto undo##n;
  THOUSAND(TRY, 1) THOUSAND(TRY, 2) THOUSAND(TRY, 3)
  return count;
#define UNDO(n) undo##n: count++;
  THOUSAND(UNDO, 1) THOUSAND(UNDO, 2) THOUSAND(UNDO, 3)
  return count;
}

int main(void) { printf("%d %d %d %d\n", undone(1000), undone(2234), undone(3999), undone(5)); }
#endif
