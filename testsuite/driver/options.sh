# Options are implemented, harmless or refused; none is swallowed.
echo 'int x;' > a.c
refuses "unrecognized command-line option '-fwrap'; did you mean '-fwrapv'" prismcc -E -fwrap a.c
refuses "unrecognized command-line option '-Wnonsense'" prismcc -E -Wnonsense a.c
refuses "unrecognized command-line option '-std=c42'" prismcc -E -std=c42 a.c
refuses "'-fsanitize=address' is not supported" prismcc -E -fsanitize=address a.c
refuses "'-mthumb' is not supported for x86_64" prismcc -E -mthumb a.c
refuses "missing argument to '-o'" prismcc -E a.c -o
refuses "needs a number" prismcc -E --threads=many a.c
refuses "unknown target" prismcc -E --target=vax-linux-gnu a.c
refuses "no input files" prismcc -E
test -z "$(prismcc -E -Werror -Wno-nonsense -Wcast-align=strict -pipe -fno-tree-vectorize -mtune=generic a.c -o a.i 2>&1)"

prints 'compatible with GCC 12\.2\.0' prismcc --version
prints '^  -include FILE +Read FILE' prismcc --help
prints '^aarch64-linux-gnu$' prismcc --target=arm64-unknown-linux-gnu -dumpmachine
ln -s "$PRISMCC" mips-linux-gnu-cc
prints '^mips-linux-gnu$' ./mips-linux-gnu-cc -dumpmachine
ln -s "$PRISMCC" arm-none-eabi-gcc-12
prints '^arm-none-eabi$' ./arm-none-eabi-gcc-12 -dumpmachine
ln -s "$PRISMCC" vax-linux-gnu-cc
refuses "unknown target 'vax-linux-gnu'" ./vax-linux-gnu-cc -c a.c
prints '^ /usr/include$' prismcc -v -E a.c

echo 'A B C(1) __OPTIMIZE__ __PIC__ __PIE__ __GNUC__ __DATE__' > macros.c
printf '%s\r\n' '"-DA=two words"' @more > options
echo '-Wp,-DB,-DC(x)=-x -O -fPIC -fgnuc-version=4.2.1' > more
SOURCE_DATE_EPOCH=86400 prints '^two words 1 -1 1 2 __PIE__ 4 "Jan  2 1970"$' prismcc -E -P @options - < macros.c
echo @loop > loop
refuses 'nested more than' prismcc @loop

prismcc --compile -fno-aggressive-loop-optimizations -fsection-anchors -ffloat-store -fpermissive a.c --output=long.o
test -s long.o
refuses "'-fno-toplevel-reorder' is not supported" prismcc -E -fno-toplevel-reorder a.c
prismcc --target=arm-none-eabi -mcpu=cortex-m4 -mapcs -c a.c
refuses "'-mapcs-frame' is not supported" prismcc --target=arm-none-eabi -marm -mapcs-frame -c a.c

echo 'static int plain(void) { return 1; } static inline int hinted(void) { return 2; }' > unused.c
functions() { prismcc -O2 -c unused.c "$@" && nm -j unused.o 2>&1; }
test "$(functions -fkeep-inline-functions)" = hinted
test "$(functions -fkeep-static-functions)" = plain

echo 'struct { volatile unsigned low : 8; char next; } device; void set(void) { device.low = 1; }' > device.c
prints 'store8' prismcc -O2 -emit-ir -o - device.c
prints 'store8' prismcc --target=arm-none-eabi -fno-strict-volatile-bitfields -O2 -emit-ir -o - device.c
prints ':i32 = load ' prismcc -fstrict-volatile-bitfields -O2 -emit-ir -o - device.c
