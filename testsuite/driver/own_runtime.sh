# TARGETS: all
# With prismcc's own runtime, a C library and a linker are all that a program needs.
cat > part.c <<'END'
#include <stdio.h>
#include <stdlib.h>
static void farewell(void) { puts("bye"); }
long long divide(long long x, long long y) { atexit(farewell); return x / y; }
END
cat > main.c <<'END'
#include <stdio.h>
long long divide(long long, long long);
volatile long double three = 3;
int main(void) { printf("%lld %.3Lf ", divide(1LL << 40, 1000), 1 / three); }
END
for mode in '' -no-pie -static; do
  prismcc --rtlib=prismcc $mode -v main.c part.c 2> log
  fails grep -q /gcc log
  prints '^1099511627 0.333 bye$' $RUN ./a.out
done
prismcc --rtlib=prismcc -fPIC -shared part.c -o libpart.so
prismcc --rtlib=prismcc main.c ./libpart.so
prints '^1099511627 0.333 bye$' $RUN ./a.out
prints 'T __muldc3' "$TARGET-nm" "$(prismcc --rtlib=prismcc -print-libgcc-file-name)"
