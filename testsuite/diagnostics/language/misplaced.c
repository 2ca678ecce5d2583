// Words that are valid elsewhere, and operands that only look as if they were.
_Thread_local _Thread_local int twice;      // error: duplicate '_Thread_local'
_Complex _Complex double doubly;            // error: duplicate '_Complex'
struct never { _Noreturn int member; };     // error: expected member type
int size = sizeof(_Noreturn int);           // error: may not have '_Noreturn'
int alignment = _Alignof(int[]);            // error: incomplete type
int *loose = &(_Alignas(1) int){1};         // error: cannot reduce alignment
int named(void) __asm__("x") { return 0; }  // error: declaration before the definition
#pragma pack(0.5)                           // warning: malformed

void declares(int a[*], int (*b)[sizeof(int[*])]);
void takes_prototype(void callback(int a[*])) {}
void defines(int a[*]) {}                   // error: '[*]' not allowed
void old_style(a) int a[*]; {}              // error: '[*]' not allowed

typedef char bytes __attribute__((vector_size(16)));

void block(int n, char c, double real, bytes vector) {
  auto auto int local;                      // error: duplicate 'auto'
  __label__ late;                           // error: start of a block
late:
  n = sizeof(int[*]);                       // error: '[*]' not allowed
  register int kept[2];
  kept[0] = sizeof kept;
  int *pointer = kept;                      // error: address of register variable
  (double)__builtin_complex(real, real) = 1;  // error: lvalue required
  vector = (vector + c + 1) << n;
  vector += n;                              // error: involves truncation
  __asm__("" : "=r,m"(n) : "r"(n));         // error: number of alternatives
}
