# Names and paths stay text wherever they are written: they never become a directive, a rule, a field or an option.
odd=$'a"\\b\n#error\r\t$(c);\xff'
mkdir "$odd"
printf '#include <stdio.h>\nint main(void) { int unused; fputs(__FILE__, stdout); }\n' > "$odd/m.c"

# Preprocessed text, assembly and IR lead to the same program.
prismcc -E "$odd/m.c" -o m.i
prismcc -g -S "$odd/m.c" -o m.s
prismcc -g -emit-ir "$odd/m.c" -o m.ir
gcc -Wa,--fatal-warnings -c m.s -o gnu.o
for input in "$odd/m.c" m.i m.s m.ir gnu.o; do
  prismcc -g "$input" -o "$odd/program"
  cmp <("$odd/program") <(printf %s "$odd/m.c")
done
echo 'int broken __asm__("a\n.error") = 1;' > name.c
refuses 'cannot spell the name "a\\n.error"' prismcc -S name.c
echo 'int value __attribute__((section("a\"\n.error"))) = 1;' > section.c
prismcc -S section.c
gcc -Wa,--fatal-warnings -c section.s
touch "$odd/h.h"
refuses 'cannot precompile' prismcc "$odd/h.h"

# Each round of a repetition restates the name of its file.
printf '.irp n, 1, 2\n.byte \\n\n.endr\n' | tee $'r\n.err;.s' > $'r\n.err;.S'
for input in r?.err*; do
  prismcc -c "$input" -o r.o
  prints ' 0102 ' objdump -sj .text r.o
done

# JSON.
prismcc -Wall -fdiagnostics-format=json -ftime-trace=trace.json -c "$odd/m.c" 2> messages.json
python3 - "$odd/m.c" <<'END'
import json, os, sys
path = os.fsencode(sys.argv[1]).decode(errors="replace")
assert json.load(open("messages.json", encoding="utf-8"))[0]["locations"][0]["caret"]["file"] == path
assert path in [event["args"]["detail"] for event in json.load(open("trace.json", encoding="utf-8"))["traceEvents"]]
END

# make sees each header as one prerequisite, or there is no rule.
echo 'int x;' > d.c
printf 'CC = kept\ninclude d.d\nd.o:\n\t@echo remade $(CC)\n' > Makefile
for header in 'a b' 'a#b' '${error a}' 'a:b' 'a\ b' 'CC=b'; do
  touch -d yesterday "$header" d.c
  prismcc -MMD -MP -include "$header" -c d.c
  make -q d.o
  touch -d tomorrow "$header"
  prints '^remade kept$' make d.o
done
rm d.d d.o
for header in 'a;b' $'a\nb' 'a\'; do
  touch "$header"
  refuses 'a rule for make cannot name' prismcc -MMD -include "$header" -c d.c
  [[ ! -e d.d && ! -e d.o ]]
done

# The linker.
echo --no-such-option > options
mkdir ./-folder
TMPDIR=-folder prismcc m.i -o@options
./@options
echo 'int main(void) { return 0; }' > main.c
prints ' -o a.out ' prismcc -### -L '' main.c
fails prints ' -L ' prismcc -### -L '' main.c
refuses "missing argument to '-l'" prismcc -l '' main.c
echo 'from_script = 1;' > text
prismcc -r -T text main.c -o whole.o
prints from_script nm whole.o
printf -- '-o a\0b' > words
refuses 'null character' prismcc @words main.c
