# Each kind of fault stops the interpreter, with its place and the calls that led there.
# TARGETS: x86_64 mips

# stops MESSAGE BODY: `main` has that body, in which `n` is 1 and an `@` stands before the place of the fault.
stops() {
  local before=${2%@*}
  printf '#include "helpers.h"\nint main(int n, char **v) {\n%s\n}\n' "${2/@/}" > a.c
  refuses "^a.c:3:$((${#before} + 1)): error: $1" prismcc -w --interpret a.c
}
cat > helpers.h <<'END'
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static jmp_buf place;
static int *dangling(void) { int local = 1, *address = &local; return address; }
static void mark(void) { setjmp(place); }
END

stops "access out of bounds: read of 4 bytes at offset 16 of 'a', which has 16 bytes" 'int a[4] = {0}; return a@[n + 3];'
stops "access out of bounds: write of 1 byte at offset -1 of a block on the heap" 'char *p = malloc(4); p[-n] @= 0;'
stops "access out of bounds: .* of 'a'" 'static char a[4], b[4]; a[&b[0] - a] @= 1;'
stops "access out of bounds: write of 5 bytes at offset 0 of 'a'" 'char a[4]; @strcpy(a, v[n] ? "" : "four");'
stops "access out of bounds: read of 1 byte at offset 2 of 'a'" 'char a[2] = "ab"; @puts(a);'
stops "access out of bounds: .* the list of unnamed arguments" '@printf("%d %d", 1);'
stops "write of 1 byte in a string literal, which is read-only" 'char *p = "text"; *p @= 0;'
stops "use after free: read of 4 bytes" 'int *p = calloc(1, 4); free(p); return @*p;'
stops "use after free" 'int *p = calloc(1, 4); realloc(p, 8); return @*p;'
stops "double free" 'int *p = malloc(4); free(p); @free(p);'
stops "invalid free: 'n' is not on the heap" '@free(&n);'
stops "use after return: read of 4 bytes in 'local'" 'return @*dangling();'
stops "use after return: 'longjmp' into a function that has returned" 'mark(); @longjmp(place, 1);'
stops "use after scope: read of 4 bytes in 'x'" 'int *p; { int x = 1; p = &x; } return @*p;'
stops "use after scope: .* an array on the stack" 'int *p; { int x[n]; p = x; } return @*p;'
stops "null access: read of 4 bytes at 0x0" 'int *p = 0; return @*p;'
stops "null access: call through a null pointer" 'int (*f)() = 0; return @f();'
stops "branch on an uninitialized value" 'int x; if (@x) return 2;'
stops "branch on an uninitialized value" 'struct { int a : 1, b : 1; } s; s.a = 0; if (s@.b) return 2;'
stops "access through an uninitialized value" 'int *p; *p @= 1;'
stops "'printf' is given an uninitialized value" 'int x; @printf("%d", x);'
stops "division by zero" 'return 7 @% (n - 1);'
stops "signed overflow: 2147483647 \+ 1 does not fit in 32 bits" 'return INT_MAX @+ n;'
stops "signed overflow: 2147483647 \+ 1" 'return INT_MAX @+ 1;'
stops "signed overflow: -2147483648 / -1" 'return INT_MIN @/ -n;'
stops "signed overflow: 9223372036854775807 \* 2" 'return LLONG_MAX @* (n + 1);'
stops "signed overflow: 5 << 30" 'return 5 @<< (n + 29);'
stops "shift of 32 bits by 32" 'if (1U @<< (n + 31)) return 2;'
stops "overflow: a floating number does not fit in a signed integer of 32 bits" 'if (@(int)(n * 1e10)) return 2;'
stops "the program reached a point that it declares unreachable" '@__builtin_unreachable();'
stops "call of 'fork', which is not defined" '@fork();'
stops "'missing' is not defined" 'extern int missing; return @missing;'
stops 'inline assembly cannot be interpreted: asm\("nop"\)' '@asm("nop");'
stops "stack overflow: calls are nested" 'return @main(n, v);'
stops "stack overflow: variables take more than" 'char big[1 << 20]; @main(n, (char **)big);'
stops "stack overflow: calls through the library" 'int a[2] = {0}; @qsort(a, 2, 4, main);'

# What is defined is let be.
cat > a.c <<'END'
int main(int n, char **v) {
  struct { int a : 1, b : 1; } s, t;
  s.a = 0;
  t = s;
  return t.a || n << 31 > 0 || -n << 4 != -16 || (int)(2147483647U + n) > 0;
}
END
for level in -O0 -O2; do prismcc -w $level --interpret a.c; done
echo 'int main(int n, char **v) { return 2147483647 + n > 0; }' > a.c
prismcc -fwrapv --interpret a.c

# A backtrace has the inlined calls too, and the notes tell of the object.
cat > a.c <<'END'
#include <stdlib.h>
static int get(int *p) { return *p; }
__attribute__((noinline)) int twice(int *p) { return 2 * get(p); }
int main(void) {
  int *volatile p = calloc(1, 4);
  free(p);
  return twice(p) + 1;
}
END
cat > expected <<'END'
a.c:2:33: error: use after free: read of 4 bytes in a block on the heap
    #0 get at a.c:2:33
    #1 twice at a.c:3:58
    #2 main at a.c:7:10
a.c:6:3: note: it was freed here
a.c:5:21: note: it was allocated here
END
for level in -O0 -O2; do fails prismcc $level --interpret a.c 2>&1 | diff expected -; done

# In optimized code an overflow is a fault once its result is used.
printf 'int main(int n, char **v) {\n  int sum = 2147483647 + n;\n  return sum / 3;\n}\n' > a.c
refuses '^a.c:2:24: error: signed overflow' prismcc -O2 --interpret a.c
