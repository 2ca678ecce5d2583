# What --interpret takes and gives: files, arguments, streams, the status, and its options.
cat > main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
int common __attribute__((common)), add(int);
static int own = 1;
__attribute__((weak)) const char *name(void) { return "weak"; }
static void last(void) { puts("exit"); }
static void listed(void) { puts("listed"); }
__attribute__((section(".init_array.00150"), used)) static void (*const entry)(void) = listed;
__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((destructor)) static void end(void) { puts("end"); }
int main(int argc, char **argv) {
  int number;
  atexit(last);
  if (scanf("%d", &number) != 1) abort();
  printf("%s %d %s|%s|%s\n", name(), argc, argv[1], argv[2], argv[3]);
  common = own;
  return add(number);
}
END
cat > other.c <<'END'
int common __attribute__((common)), puts(const char *);
static int own = 20;
const char *name(void) { return "strong"; }
__attribute__((constructor(101))) static void first(void) { puts("first"); }
int add(int number) { return number + own + common; }
END
printf '%s\n' first listed second 'strong 4 -c|a b|@x' exit end 'status 42' > expected
prismcc -O2 -emit-ir other.c -o other.ir
for level in -O0 -O2; do
  for other in other.c other.ir; do
    { prismcc $level --interpret main.c $other -lm -- -c 'a b' @x <<< 21 || echo "status $?"; } | diff expected -
  done
done
only_files main.c other.c other.ir expected
{ prismcc --interpret main.c other.c < main.c 2>&1 || echo "status $?"; } | prints '^status 134' cat

refuses "multiple definition of 'name'" prismcc --interpret main.c other.c other.ir
refuses "does not define the function 'main'" prismcc --interpret other.c
refuses "arguments follow '--'" prismcc --interpret main.c word
refuses "is for a program that runs under --interpret" prismcc main.c -- word

# The layout is the target's, which an IR file names itself.
cat > layout.c <<'END'
int printf(const char *, ...);
int main(void) {
  union { int word; char bytes[4]; } order = {1};
  printf("%d %d %d %d\n", order.bytes[0], (int)sizeof(long), (int)sizeof(struct { char c; double d; }), (char)-1 < 0);
}
END
prints '^1 8 16 1$' prismcc --interpret layout.c
prints '^1 4 12 1$' prismcc --target=i686-linux-gnu --interpret layout.c
prints '^0 4 16 0$' prismcc --target=powerpc-none-eabi --interpret layout.c
prismcc --target=mips-none-elf -emit-ir layout.c -o layout.ir
prints '^0 4 16 1$' "$PRISMCC" --interpret layout.ir

# The macros of each library's headers find the data that they read.
cat > macros.c <<'END'
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  strtol("99999999999999999999", NULL, 10);
  assert(errno == ERANGE);
  for (int c; (c = getc(stdin)) != EOF;) putc(isdigit(c) ? '#' : toupper(c), stdout);
  assert(feof(stdin) && !ferror(stdin));
}
END
for options in -D_FORTIFY_SOURCE=2 --target=x86_64-linux-musl --target=arm-none-eabi \
  '--target=arm-none-eabi -specs=picolibc.specs'; do
  prints '^R#-D#$' prismcc -O2 $options --interpret macros.c <<< r2-d2
done

# Under the trace, a plain address is a device.
cat > device.c <<'END'
volatile short flags[2];
int main(void) {
  *(volatile unsigned *)0x40020000 = 0x11223344;
  flags[1] = *(volatile unsigned char *)0x40020000;
  return 0;
}
END
cat > expected <<'END'
device.c:3:36: volatile store of 4 bytes at 0x40020000: 0x11223344
device.c:4:14: volatile load of 1 byte at 0x40020000: 0x11
device.c:4:12: volatile store of 2 bytes at flags+2: 0x0011
END
for level in -O0 -O2; do prismcc --target=mips-none-elf $level --trace-volatile device.c 2>&1 | diff expected -; done
refuses 'device.c:3:36: error: .* where no object lies' prismcc --interpret device.c

cat > count.ir <<'END'
prism-ir 1
symbol @main {kind=function defined}
function @main() -> i32 {
b0:
  jump b1(10)
b1(%left:i32):
  %next:i32 = sub %left, 1
  branch %next, b1(%next), b2
b2:
  return 0
}
END
prints '^prismcc: 22 instructions executed$' prismcc --count-instructions count.ir
sed -i 's/sub %left, 1/udiv 1, 0/' count.ir
refuses '^count.ir:7:15: error: division by zero' prismcc --interpret count.ir

# A program that breaks the rules of aliasing stands in for a faulty pass.
cat > alias.c <<'END'
int printf(const char *, ...);
__attribute__((noinline)) int mix(int *whole, float *real) { *whole = 1; *real = 0; return *whole; }
int main(void) {
  int word;
  printf("before\n%d\n", mix(&word, (float *)&word));
}
END
refuses "^alias.c:2:31: error: the pass 'simplify' on 'mix' changes what the program does: .* output differs in line 2" \
  prismcc -O2 --check-passes alias.c
prints '^0$' prismcc -O2 -fno-strict-aliasing --check-passes alias.c
