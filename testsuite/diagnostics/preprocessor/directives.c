// FLAGS: -E -Wundef
#bogus            // error: invalid preprocessing directive
#else             // error: #else without #if
#if               // error: expected a value
#elif 1 1         // error: missing binary operator
#endif label      // warning: extra tokens
#if 1.5           // error: floating constant
#elif 1 % 0       // error: division by zero
#elif (UNKNOWN    // error: expected ')'  // warning: 'UNKNOWN' is not defined
#else
#else             // error: #else after #else
#endif
#include stdio.h  // error: expected "FILENAME" or <FILENAME>
#line 0x10        // error: not a valid line number
#warning careful  // warning: #warning careful
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wundef"
#if UNKNOWN
#endif
#pragma GCC diagnostic pop
#error stop       // error: #error stop
#if UNKNOWN       // error: unterminated conditional  // warning: 'UNKNOWN' is not defined
