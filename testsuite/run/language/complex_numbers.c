// Complex arithmetic, at run time and in constants.
#include <assert.h>

static const double _Complex folded = (1 + 2.0i) * (3 - 1.0i) / 2;

__attribute__((noinline)) static float _Complex rotate(float _Complex z) { return z * 1.0fi; }

int main(void) {
  volatile double two = 2, infinity = __builtin_inf();
  double _Complex z = __builtin_complex(1.0, two);
  assert(z * (3 - 1.0i) / 2 == folded && __real__ folded == 2.5);
  assert(z / z == 1 && ~z == 1 - 2.0i && -z + z == 0 && (int)z == 1 && !!z);
  assert(rotate(z) == -2 + 1.0i);
  __imag__ z += 1;
  z *= two;
  assert(z++ == 2 + 6.0i && z == 3 + 6.0i);

  // A real factor has no imaginary part that could meet the infinity, and a product with an infinity is infinite.
  assert(__imag__(__builtin_complex(infinity, 1.0) * two) == 2);
  assert(__builtin_isinf(__real__(__builtin_complex(infinity, __builtin_nan("")) * z)));

  int _Complex whole = 7 + 4i;
  long double _Complex wide = whole;
  assert(whole * whole == 33 + 56i && whole * whole / whole == whole && wide * wide == 33 + 56i);
  return 0;
}
