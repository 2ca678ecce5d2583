// FLAGS: -E
#define                  // error: expected a macro name
#define defined          // error: cannot be used as a macro name
#define A(x, x)          // error: duplicate macro parameter
#define B(x              // error: expected ',' or ')'
#define C(..., x)        // error: expected ')' after '...'
#define D(x) #y          // error: '#' is not followed by a macro parameter
#define E ## x           // error: '##' cannot appear at either end
#define F(...) __VA_OPT__(x ##)  // error: '##' cannot appear at either end
#define G(...) __VA_OPT__(x      // error: unterminated __VA_OPT__
#define H(x) x + 1
#define H(x)   x   + /**/ 1
#define H(x) x+1         // warning: 'H' redefined  // note@-1: previous definition
#undef __LINE__          // warning: built-in macro
H(1, 2)                  // error: takes 1 argument, but is given 2
#define JOIN(a, b) a##b
JOIN(+, -)               // error: does not give a valid preprocessing token
JOIN(/, *)               // error: does not give a valid preprocessing token
#pragma GCC poison gets
gets                     // error: poisoned
H(1                      // error: unterminated argument list
