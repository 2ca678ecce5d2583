struct point { int x; unsigned flag : 1; };
struct opaque;
void nothing(void);
int takes(int, char *);

void operands(struct point point, struct opaque *opaque, int *pointer, double real) {
  point + 1;           // error: invalid operands to binary +
  real % 2;            // error: invalid operands to binary %
  pointer * 2;         // error: invalid operands to binary *
  pointer - &real;     // error: invalid operands to binary -
  opaque + 1;          // error: incomplete type 'struct opaque'
  *real;               // error: invalid type argument of unary '*'
  &point.flag;         // error: cannot take address of bit-field 'flag'
  &(real + 1);         // error: lvalue required
  point.y;             // error: 'struct point' has no member named 'y'
  point->x;            // error: invalid type argument of '->'
  pointer[real];       // error: array subscript is not an integer
  (int *)real;         // error: cannot convert
  (struct point)1;     // error: conversion to non-scalar type
  real = nothing();    // error: void value not ignored
  point ? 1 : 2;       // error: where a scalar is required
  real ? point : 2;    // error: type mismatch in conditional expression
  missing + missing;   // error: 'missing' undeclared
  takes(1);            // error: too few arguments to function 'takes'
  takes(point, 0);     // error: incompatible type for argument 1 of 'takes'
  _Generic(real, int: 1);     // error: not compatible with any association
  __builtin_no_such_thing();  // error: is not supported
}
