/* Type-generic mathematics. Each macro picks a function by the common type of its generic arguments. */
#ifndef _TGMATH_H
#define _TGMATH_H

#include <complex.h>
#include <math.h>

/* A zero of the argument's type, where an integer counts as a double. */
#define __tg_zero(x) _Generic((x) + 0ULL, unsigned long long: 0.0, default: (__typeof__((x) + 0))0)

#define __tg_real(name, zero) _Generic(zero, float: name##f, long double: name##l, default: name)
#define __tg_either(real, imaginary, zero)                                                                    \
  _Generic(zero, float: real##f, long double: real##l, float _Complex: imaginary##f, double _Complex: imaginary, \
           long double _Complex: imaginary##l, default: real)

#undef acos
#define acos(x) __tg_either(acos, cacos, __tg_zero(x))(x)
#undef asin
#define asin(x) __tg_either(asin, casin, __tg_zero(x))(x)
#undef atan
#define atan(x) __tg_either(atan, catan, __tg_zero(x))(x)
#undef acosh
#define acosh(x) __tg_either(acosh, cacosh, __tg_zero(x))(x)
#undef asinh
#define asinh(x) __tg_either(asinh, casinh, __tg_zero(x))(x)
#undef atanh
#define atanh(x) __tg_either(atanh, catanh, __tg_zero(x))(x)
#undef cos
#define cos(x) __tg_either(cos, ccos, __tg_zero(x))(x)
#undef sin
#define sin(x) __tg_either(sin, csin, __tg_zero(x))(x)
#undef tan
#define tan(x) __tg_either(tan, ctan, __tg_zero(x))(x)
#undef cosh
#define cosh(x) __tg_either(cosh, ccosh, __tg_zero(x))(x)
#undef sinh
#define sinh(x) __tg_either(sinh, csinh, __tg_zero(x))(x)
#undef tanh
#define tanh(x) __tg_either(tanh, ctanh, __tg_zero(x))(x)
#undef exp
#define exp(x) __tg_either(exp, cexp, __tg_zero(x))(x)
#undef log
#define log(x) __tg_either(log, clog, __tg_zero(x))(x)
#undef sqrt
#define sqrt(x) __tg_either(sqrt, csqrt, __tg_zero(x))(x)
#undef fabs
#define fabs(x) __tg_either(fabs, cabs, __tg_zero(x))(x)
#undef pow
#define pow(x, y) __tg_either(pow, cpow, __tg_zero(x) + __tg_zero(y))(x, y)

#undef carg
#define carg(x) __tg_either(carg, carg, __tg_zero(x))(x)
#undef cimag
#define cimag(x) __tg_either(cimag, cimag, __tg_zero(x))(x)
#undef conj
#define conj(x) __tg_either(conj, conj, __tg_zero(x))(x)
#undef cproj
#define cproj(x) __tg_either(cproj, cproj, __tg_zero(x))(x)
#undef creal
#define creal(x) __tg_either(creal, creal, __tg_zero(x))(x)

#undef cbrt
#define cbrt(x) __tg_real(cbrt, __tg_zero(x))(x)
#undef ceil
#define ceil(x) __tg_real(ceil, __tg_zero(x))(x)
#undef erf
#define erf(x) __tg_real(erf, __tg_zero(x))(x)
#undef erfc
#define erfc(x) __tg_real(erfc, __tg_zero(x))(x)
#undef exp2
#define exp2(x) __tg_real(exp2, __tg_zero(x))(x)
#undef expm1
#define expm1(x) __tg_real(expm1, __tg_zero(x))(x)
#undef floor
#define floor(x) __tg_real(floor, __tg_zero(x))(x)
#undef ilogb
#define ilogb(x) __tg_real(ilogb, __tg_zero(x))(x)
#undef lgamma
#define lgamma(x) __tg_real(lgamma, __tg_zero(x))(x)
#undef llrint
#define llrint(x) __tg_real(llrint, __tg_zero(x))(x)
#undef llround
#define llround(x) __tg_real(llround, __tg_zero(x))(x)
#undef log10
#define log10(x) __tg_real(log10, __tg_zero(x))(x)
#undef log1p
#define log1p(x) __tg_real(log1p, __tg_zero(x))(x)
#undef log2
#define log2(x) __tg_real(log2, __tg_zero(x))(x)
#undef logb
#define logb(x) __tg_real(logb, __tg_zero(x))(x)
#undef lrint
#define lrint(x) __tg_real(lrint, __tg_zero(x))(x)
#undef lround
#define lround(x) __tg_real(lround, __tg_zero(x))(x)
#undef nearbyint
#define nearbyint(x) __tg_real(nearbyint, __tg_zero(x))(x)
#undef rint
#define rint(x) __tg_real(rint, __tg_zero(x))(x)
#undef round
#define round(x) __tg_real(round, __tg_zero(x))(x)
#undef tgamma
#define tgamma(x) __tg_real(tgamma, __tg_zero(x))(x)
#undef trunc
#define trunc(x) __tg_real(trunc, __tg_zero(x))(x)

#undef atan2
#define atan2(x, y) __tg_real(atan2, __tg_zero(x) + __tg_zero(y))(x, y)
#undef copysign
#define copysign(x, y) __tg_real(copysign, __tg_zero(x) + __tg_zero(y))(x, y)
#undef fdim
#define fdim(x, y) __tg_real(fdim, __tg_zero(x) + __tg_zero(y))(x, y)
#undef fmax
#define fmax(x, y) __tg_real(fmax, __tg_zero(x) + __tg_zero(y))(x, y)
#undef fmin
#define fmin(x, y) __tg_real(fmin, __tg_zero(x) + __tg_zero(y))(x, y)
#undef fmod
#define fmod(x, y) __tg_real(fmod, __tg_zero(x) + __tg_zero(y))(x, y)
#undef hypot
#define hypot(x, y) __tg_real(hypot, __tg_zero(x) + __tg_zero(y))(x, y)
#undef nextafter
#define nextafter(x, y) __tg_real(nextafter, __tg_zero(x) + __tg_zero(y))(x, y)
#undef remainder
#define remainder(x, y) __tg_real(remainder, __tg_zero(x) + __tg_zero(y))(x, y)

#undef frexp
#define frexp(x, other) __tg_real(frexp, __tg_zero(x))(x, other)
#undef ldexp
#define ldexp(x, other) __tg_real(ldexp, __tg_zero(x))(x, other)
#undef nexttoward
#define nexttoward(x, other) __tg_real(nexttoward, __tg_zero(x))(x, other)
#undef scalbn
#define scalbn(x, other) __tg_real(scalbn, __tg_zero(x))(x, other)
#undef scalbln
#define scalbln(x, other) __tg_real(scalbln, __tg_zero(x))(x, other)

#undef remquo
#define remquo(x, y, quotient) __tg_real(remquo, __tg_zero(x) + __tg_zero(y))(x, y, quotient)
#undef fma
#define fma(x, y, z) __tg_real(fma, __tg_zero(x) + __tg_zero(y) + __tg_zero(z))(x, y, z)

#endif
