// FLAGS: -std=gnu89 -pedantic-errors
#include <stdbool.h>
#include <stdint.h>

#define SAY(...) 0                    // error: variadic macros
long long wide;                       // error: 'long long'
__extension__ long long excused;
int64_t from_a_header;
bool from_a_macro;
_Bool flag;                           // error: '_Bool' before C99
enum comma { last, };                 // error: comma at end
enum later *forward;                  // error: forward references
int empty[1] = {};                    // error: empty initializer braces
typedef int same;
typedef int same;                     // error: redefinition of typedef
enum { folded = (int)(1.0 + 1.0) };   // error: not an integer constant expression
enum { lazy = 1 ? 2 : 1 / 0 };

void statements(int n) {
  int pair[2] = {n, 0};               // error: not computable at load time
  (void)(void *)statements;           // error: function pointer and object pointer
  return (void)pair;                  // error: 'return' with expression
}
