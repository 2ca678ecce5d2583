# DWARF of each version and level is valid, changes no code, and serves the usual tools.
source=$TESTSUITE/debugger/variables.c
for triple in $("$PRISMCC" --print-targets | grep -- -linux-gnu | cut -d' ' -f1); do
  for level in -O0 -Og -O2; do
    "$PRISMCC" --target="$triple" $level -c "$source" -o plain.o
    llvm-objdump-19 -sr -j .text -j .data -j .rodata plain.o | tail -n +3 > plain.txt
    for debug in -g -gdwarf-4; do
      "$PRISMCC" --target="$triple" $level $debug -c "$source" -o described.o
      llvm-objdump-19 -sr -j .text -j .data -j .rodata described.o | tail -n +3 | cmp - plain.txt
    done
  done
done

for debug in -g -gdwarf-4 -g1 -g3; do
  prismcc -O2 $debug "$source" "$TESTSUITE/debugger/inputs/see.c" -o program
  llvm-dwarfdump-19 --verify program > report
  fails grep -E '^(error|warning)' report
  prints 'variables.c:17$' addr2line -e program "$(nm program | sed -n 's/ T crowded$//p')"
done

# -g3 has macros, and -g1 no variables.
printf '#include <limits.h>\n#define AREA(w, h) ((w) * (h))\nint main(void) { return 0; }\n' > macros.c
prismcc -g3 macros.c -o program
prints '= 48$' gdb-multiarch -nx -batch -ex 'list main' -ex 'print AREA(6, CHAR_BIT)' program
prismcc -g1 -c "$source" -o lines.o
llvm-dwarfdump-19 lines.o > entries
prints '"crowded"' cat entries
fails grep DW_TAG_variable entries

prismcc -g -ffile-prefix-map="$TESTSUITE"=/elsewhere -c "$source" -o mapped.o
prints '"/elsewhere/debugger/variables.c"' llvm-dwarfdump-19 mapped.o
fails grep -q "$TESTSUITE" mapped.o

# A thread-local variable, and a parameter that only the caller still has.
cat > entry.c <<'END'
_Thread_local int counter = 31;
void see(void);
int opaque(int value);
__attribute__((noinline)) int callee(int lost) { opaque(lost); see(); return 1; }
int main(void) { return callee(opaque(0) ? 1 : 2) + callee(77) - 2 + counter - 31; }
END
prismcc -O2 -g entry.c "$TESTSUITE/debugger/inputs/see.c" -o program
gdb-multiarch -nx -batch -ex 'break see' -ex run -ex continue -ex backtrace -ex 'print counter' program > shown 2>&1
prints 'callee \(lost=(lost@entry=)?77\)' cat shown
prints '= 31$' cat shown
