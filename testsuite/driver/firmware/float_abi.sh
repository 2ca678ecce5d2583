# Objects that pass floats differently are not linked, whatever the linker would do.
echo 'float half(float); float entry(float x) { return half(x); }' > caller.c
echo 'float half(float x) { return x; }' > half.c
echo 'float other(float x) { return x; }' > other.c

# disagree 'TARGET' HARD SOFT
disagree() {
  prismcc $1 $2 -c caller.c
  prismcc $1 $3 -c half.c other.c
  local link=(prismcc $1 $2 -nostdlib -e entry -fuse-ld=lld caller.o)
  refuses "caller.o passes floats .*$2.* half.o passes .*$3" "${link[@]}" half.o
  rm -f libsoft.a
  ar rc libsoft.a half.o other.o
  refuses 'libsoft.a\(half.o\)' "${link[@]}" -L. -lsoft
  # A member that the link does not need does no harm.
  "${link[@]}" half.c -L. -lsoft
}
disagree '--target=arm-none-eabi -mcpu=cortex-m4' -mfloat-abi=hard -mfloat-abi=soft
disagree --target=mips-none-elf -mhard-float -msoft-float
disagree --target=powerpc-none-eabi -mhard-float -msoft-float
