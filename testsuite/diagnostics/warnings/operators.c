// FLAGS: -Wall -Wextra
// TARGETS: x86_64 arm
#include <stdlib.h>
#include <string.h>

#define IS_SET(p) ((p) ? 1 : 0)
enum fruit { apple };
enum tool { hammer, saw };
int use(int);
extern int maybe(void) __attribute__((weak));

void precedence(int a, int b, int *p, int *q) {
  use(a & b == 1);      // warning: suggest parentheses around '==' in operand of '&'
  use(a << b + 1);      // warning: around '+' in operand of '<<'
  use(a | b & 1);       // warning: around '&' in operand of '|'
  use(a || b && 1);     // warning: around '&&' within '||'
  use(a < b < 9);       // warning: 'X<=Y<=Z'  // warning: with a boolean expression is always true
  use(!a == b);         // warning: logical not is only applied
  use(!a & 4);          // warning: around operand of '!'
  use(~(a < b));        // warning: '~' on a boolean expression
  use((a & b) == 1 || (a && b) || !a == !b || (p - q) << 1 || (__builtin_parity(a) | b));
}

void comparisons(int i, unsigned u, unsigned char byte, enum fruit f, enum tool t, const char *s) {
  use(i < u);           // warning: different signedness: 'int' and 'unsigned int'
  use(u >= 0);          // warning: '>= 0' is always true
  use(byte == -1);      // warning: always false due to limited range
  use(i == i);          // warning: self-comparison
  use(f == t);          // warning: comparison between 'enum fruit' and 'enum tool'
  use(s == "a");        // warning: comparison with string literal
  use(!use);            // warning: the address of 'use' will always evaluate as 'true'
  use(&i != NULL);      // warning: will never be NULL
  use(u < 5 || byte < u || (i & 7) < u || i == 5u || !maybe || IS_SET(&i));
  f = t;                // warning: converts between different enumerations
  switch (t) {          // warning: enumeration value 'saw' not handled
    case hammer:
    case 7: use(f);     // warning: case value '7' not in enumerated type
  }
  switch (byte) {
    case 256: break;    // warning: outside the range of 'unsigned char'
  }
}

void effects(int i, int *p) {
  int array[2];
  i = i++;                        // warning: operation on 'i' may be undefined
  p[i] = i++;                     // warning: operation on 'i'
  i = use(i++);
  *p++;                           // warning: value computed is not used
  i == 1;                         // warning: statement with no effect
  __atomic_add_fetch(p, 1, 0);
  use(0x7fff0000 << 4);           // warning: requires more bits
  use(sizeof p / sizeof p[0]);    // warning: does not compute the number of array elements
  memset(p, 0, sizeof p);         // warning: is the pointer 'p' itself
  memset(p, 8, 0);                // warning: transposed
  use(strlen(NULL));              // warning: argument 1 null where non-null expected
  free(array);                    // warning: unallocated object 'array'
}

void layout(int a, int b) {
  if (a)                // warning: this 'if' clause does not guard
    use(1);
    use(2);
  if (a)                // warning: ambiguous 'else'
    if (b) use(3);
    else use(4);
  if (a) use(5);
  else;                 // warning: empty body in an 'else'
}
