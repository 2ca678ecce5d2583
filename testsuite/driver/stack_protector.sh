# TARGETS: all
# An overflow is caught before the function returns, and reaches no other variable.
cat > overflow.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
void __stack_chk_fail(void) { write(1, "caught\n", 7); _exit(0); }
__attribute__((noinline)) void fill(void *bytes, int count) { while (count--) ((volatile char *)bytes)[count] = 'x'; }
__attribute__((noinline)) int copy(int count) {
  volatile long before = 1;
  char buffer[16];
  volatile struct { long a, b, c, d; } after = {2};
  fill(buffer, count);
  if (before != 1 || after.a != 2) abort();
  return 0;
}
int main(int count, char **words) { return copy(atoi(words[1])) + (puts("intact") < 0); }
END
for level in -O0 -O2; do
  for mode in '-fstack-protector' '-fstack-protector-strong -fPIC' '-fstack-protector-all -fno-pie -no-pie'; do
    prismcc $level $mode overflow.c
    prints '^intact$' $RUN ./a.out 16
    prints '^caught$' $RUN ./a.out 32
  done
done

# is_guarded OPTION 'FUNCTION': whether the option protects the function.
is_guarded() {
  prismcc -O2 "$1" -c -xc - -o f.o <<<"void use(void *); $2"
  grep -q __stack_chk_fail f.o
}
buffer='void f(void) { struct { char name[8]; } s; use(&s); }'
numbers='void f(void) { int a[2]; use(a); }'
address='void f(void) { int x; use(&x); }'
plain='void f(void) { use(0); }'
is_guarded -fstack-protector "$buffer"
is_guarded -fstack-protector 'void f(int n) { use(__builtin_alloca(n)); }'
fails is_guarded -fstack-protector "$numbers"
fails is_guarded --param=ssp-buffer-size=4 "$buffer"
is_guarded -fstack-protector-strong "$numbers"
is_guarded -fstack-protector-strong "$address"
fails is_guarded -fstack-protector-strong "$plain"
is_guarded -fstack-protector-all "$plain"
fails is_guarded -fstack-protector-all "__attribute__((no_stack_protector)) $buffer"
fails is_guarded -fstack-protector-explicit "$buffer"
is_guarded -fstack-protector-explicit "__attribute__((stack_protect)) $plain"

# The guard is the one that gcc's code reads.
cat > guard.c <<'END'
long peek(long *);
long NAME(void) { long array[1]; return peek(array); }
END
prismcc -O1 -fstack-protector-strong -DNAME=ours -c guard.c -o ours.o
"$TARGET-gcc" -O1 -fstack-protector-strong -DNAME=theirs -c guard.c -o theirs.o
echo 'long peek(long *array) { return array[1]; }
long ours(void), theirs(void); int main(void) { return ours() != theirs() || ours() == 0; }' > compare.c
prismcc compare.c ours.o theirs.o
$RUN ./a.out
