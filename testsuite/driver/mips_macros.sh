# TARGETS: mips mipsel mips64el
# Macros and delay slots come out as from GNU as, in each way of finding addresses; so do the flags and register masks.
source=$TESTSUITE/files/mips/inputs/macros.s
describe() {
  "$TARGET-objdump" -drz -j .text "$1" | grep -E '^\s+[0-9a-f]+:' | sed 's/ *<.*>//' | tac | sed '1,/[^p]$/{/nop$/d}' | tac
  "$TARGET-objdump" -s -j .reginfo -j .MIPS.options -j .MIPS.abiflags -j .pdr "$1" | grep '^ ' | sort
  "$TARGET-objdump" -s -j .data "$1" | grep '^ 0000'
  readelf -h "$1" | grep Flags:
}
for mode in '-O2 -fPIC' '-O0 -fno-pic' '-O2 -fno-pic -mno-abicalls -G0'; do
  "$TARGET-gcc" $mode -Wa,-W,-mno-fix-loongson3-llsc -c "$source" -o gnu.o
  prismcc $mode -w -c "$source" -o own.o
  diff -U2 <(describe gnu.o) <(describe own.o)
done
