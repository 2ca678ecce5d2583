#inclde <stdio.h>  // error: invalid preprocessing directive #inclde; did you mean 'include'?

struct point { int width; struct { int height; }; };
typedef int counter;
int compute(int);

int names(struct point *p, struct point q, int length) {
  countr a;            // error: unknown type name 'countr'; did you mean 'counter'?
  point *b;            // error: did you mean 'struct point'?
  unsinged c;          // error: did you mean 'unsigned'?
  size_t d;            // error: unknown type name 'size_t'  // note: declared in <stddef.h>
  copmute(lenght);     // warning: did you mean 'compute'?  // error: 'lenght' undeclared; did you mean 'length'?
  p->heigth = 1;       // error: no member named 'heigth'; did you mean 'height'?
  p.width = 1;         // error: did you mean '->'?
  q->width = 1;        // error: did you mean '.'?
  for (a b; a; ++a) {} // error: expected ';'
  goto finsh;          // error: did you mean 'finish'?
finish:
  return 0;
}

enum { one two, three };  // error: expected ',' or '}'
int later = two + three;
