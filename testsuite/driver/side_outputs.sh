# What a compilation leaves beside its output, and what build systems ask on the side.
echo '#define SIX 6
int main(void) { volatile char room[100]; return room[0] = SIX - 6; }' > main.c
mkdir out
prismcc -save-temps -fstack-usage -Wa,-a,-ad,-alms=out/main.lst -c main.c -o out/first.o
(cd out && only_files first.o first.i first.s first.su main.lst)
prints '= 6 - 6' cat out/first.i
prints '^main:' cat out/first.s
cmp out/first.s out/main.lst
prints '^main.c:2:5:main	1[0-4][0-9]	static$' cat out/first.su
prismcc -save-temps main.c -o out/program
ls out/program-main.{i,s,o} > /dev/null

# A precompiled header serves where the header itself is not in the path.
echo 'enum { seven = 7 };' > common.h
prismcc common.h -o out/other.h.gch
prismcc -fsyntax-only -Iout -include other.h -xc - <<<'int x = seven;'
echo 'int broken' > common.h
refuses 'common.h:1' prismcc common.h

prismcc -fsyntax-only -nostdinc -isystem "$(prismcc -print-file-name=include)" -xc - <<<'#include <stdarg.h>'
: > empty.s
prints '^GNU assembler .* 2\.40$' prismcc -Wa,--version -c empty.s
refuses "'--nonsense' for the assembler" prismcc -Wa,--nonsense -c empty.s
refuses 'custom.specs is not supported' prismcc --specs=custom.specs -c main.c
prismcc -specs=/usr/share/dpkg/no-pie-link.specs main.c
prints 'EXEC' readelf -h a.out
prismcc -Ofast -Oz -flto -march=native main.c
./a.out
