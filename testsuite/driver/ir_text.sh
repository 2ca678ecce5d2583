# IR text reads back as itself and still compiles to a working program; damaged text gets an error with its place.
cat > a.c <<'END'
#include <stdarg.h>
struct pair { short first : 5; double second; };
static const char *const names[] = {"one", "two\n\"\\"};
_Thread_local long double scale = 2.5L;
static int twice(int x) { int unused = x * 9; return x + x; }
__attribute__((noinline)) static struct pair make(int count, ...) {
  va_list list;
  va_start(list, count);
  struct pair pair = {count, va_arg(list, double)};
  va_end(list);
  return pair;
}
int main(int argc, char **argv) {
  static void *const targets[] = {&&wrong, &&next};
  char buffer[argc + 3];
  _Atomic int flag = 0;
  __asm__ volatile("" : "+r"(argc) : : "memory");
  goto *targets[argc];
next:
  switch (buffer[0] = twice(argc)) {
    case 1 ... 3: flag++; break;
    case 9: flag--;
  }
  return !(flag == 1 && make(argc, 0.1).second == 0.1 && scale * 2 == 5 && names[argc][4] == '"');
wrong:
  return 1;
}
END
for level in -O0 -O2; do
  prismcc $level -g -emit-ir a.c -o first.ir
  prismcc -O0 -g -emit-ir first.ir -o second.ir
  diff first.ir second.ir
  prismcc -O2 -g second.ir -o program
  $RUN ./program
done

# At -O0, printing again folds nothing.
printf 'prism-ir 1\nsymbol @f {kind=function defined}\nfunction @f() -> i32 {\nb0:\n%%x:i32 = add 1, 2\nreturn %%x\n}\n' > sum.ir
prints 'add 1, 2' prismcc -O0 -emit-ir sum.ir -o -

# The macros of -g3 reach the object with their lines and their headers.
printf '#undef INNER\n#define INNER 1\n' > inner.h
printf '\n#include "inner.h"\n' > outer.h
printf '#define KEPT(x) (x + 1)\n#include "outer.h"\n#include "inner.h"\n#undef KEPT\nint one = 1;\n' > macros.c
prismcc -g3 -emit-ir macros.c -o macros.ir
for input in macros.c macros.ir; do
  prismcc -g3 -c $input
  readelf --debug-dump=macro macros.o | sed 's/filenum: [0-9]*//' > $input.table
done
prints 'define.*lineno : 2 macro : INNER 1' cat macros.ir.table
diff macros.c.table macros.ir.table

# damaged PATTERN BODY: a function with that body is refused.
damaged() {
  printf 'prism-ir 1\nsymbol @f {kind=function defined}\nfunction @f(i32) -> i32 {\nb0(%%x:i32):\n%b\n}\n' "$2" > bad.ir
  refuses "bad.ir:$1" prismcc -c bad.ir
}
damaged "5:8: fatal error: 'y' is not defined" 'return %y'
damaged '5:1: fatal error: an operand has the wrong type' 'return 1:i64'
damaged "5:10: fatal error: unknown instruction 'plus'" '%y:i32 = plus %x, 1'
damaged '5:10: fatal error: a block must end with its only terminator' '%y:i32 = add %x, 1'
damaged "5:1: fatal error: the number of an edge's arguments is wrong" 'jump b1\nb1(%y:i32):\nreturn %y'
damaged '10:1: fatal error: .* does not dominate its use' 'branch %x, b1, b2\nb1:\n%y:i32 = not %x\njump b2\nb2:\nreturn %y'
damaged "5:15: fatal error: symbol '@g' is not declared" '%y:i32 = load @g'
damaged '5:8: fatal error: this number does not fit its type' 'return 4294967296'
damaged '5:13: fatal error: there is no variable 0' 'debug value 0 = %x'
damaged "5:21: fatal error: a parameter cannot be void" 'call @f, %x as (i32,void) -> void'
damaged '5:17: fatal error: these fields contradict' 'call @f, %x as (i32{size=7}) -> void'
damaged '5:17: fatal error: these fields contradict' 'call @f, @f as (ptr{kind=struct size=8 part_count=2}) -> void'
damaged '5:17: fatal error: these fields contradict' 'call @f, %x as (i32{part_count=3}) -> void'
damaged '5:17: fatal error: no object .* so large' 'call @f, @f as (ptr{kind=struct size=18446744073709551615}) -> void'
damaged "5:4: fatal error: the target has no type 'f64x2'" '%y:f64x2 = load @f'
damaged '5:1: fatal error: an operand has no type' 'asm %x {operands=[{constraint="r"}]}\nreturn 0'
damaged "5:1: fatal error: an operand's value does not" 'asm %x {operands=[{constraint="r" type=i64}]}\nreturn 0'
damaged "6:1: fatal error: the function does not list this block's label" 'indirect_jump @f, b1\nb1 {label=@f}:\nreturn 0'

# damaged_file PATTERN LINES: the same for the lines after the version.
damaged_file() {
  printf 'prism-ir 1\n%b\n' "$2" > bad.ir
  refuses "bad.ir:$1" prismcc -g -c bad.ir
}
damaged_file '2:8: fatal error: this symbol is an alias of itself' 'symbol @a {alias_of=@b}\nsymbol @b {alias_of=@a}'
damaged_file '2:8: fatal error: an indirect function needs a resolver' 'symbol @a {kind=function indirect}'
damaged_file '2:8: fatal error: no function lists this label' 'symbol @a {kind=label defined}'
damaged_file '2:8: fatal error: a symbol that is private .* must be defined' 'symbol @a {linkage=private}'
damaged_file '2:8: fatal error: a symbol that is private .* must be defined' 'symbol @a {kind=function name=""}'
damaged_file '3:12: fatal error: the target has no interrupt handlers' \
  'symbol @f {kind=function defined}\nfunction @f() -> void is {interrupt} {\nb0:\nreturn\n}'
damaged_file '3:1: fatal error: this type is its own base' 'type 0 {kind=const base=1}\ntype 1 {kind=typedef base=1}'
damaged_file '2:8: fatal error: the target is x86_64' 'target "mips-linux-gnu"'
echo 'prism-ir 99' > bad.ir
refuses 'bad.ir:1:10: fatal error: this compiler reads version 1' prismcc -c bad.ir

# Whichever line is lost, the rest compiles or is refused.
for line in $(seq 1 3 "$(wc -l < first.ir)"); do
  sed "${line}d" first.ir > bad.ir
  prismcc -c bad.ir 2> message || grep -q 'bad.ir:[0-9]*:[0-9]*: .*error: ' message || { cat message; false; }
done

# The file's own target is found behind comments of any length.
echo 'int x;' | prismcc --target=mips-linux-gnu -emit-ir -xc - -o mips.ir
{ seq -f '; comment %g' 10000; cat mips.ir; } > commented.ir
prints '^mips-linux-gnu$' "$PRISMCC" -dumpmachine commented.ir
