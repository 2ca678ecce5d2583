# TARGETS: arm
# ARM's machine options give the macros and the library of arm-none-eabi-gcc.
TARGET=arm-none-eabi
macros() {
  "$@" -dM -E -x c - </dev/null | grep -E 'ARM|thumb|THUMB|SOFTFP|VFP|ATOMIC|SYNC|FAST|GCC_IEC|WCHAR|INT32|INITFINI' |
    grep -Ev 'NEON|FRACT|ACCUM' | sort
}
while read -r options; do
  diff <(macros prismcc $options) <(macros arm-none-eabi-gcc $options)
  diff <(prismcc $options -print-multi-directory) <(arm-none-eabi-gcc $options -print-multi-directory)
done <<'END'

-mcpu=cortex-m0plus
-mcpu=cortex-m23
-mcpu=cortex-m3 -mno-unaligned-access -fno-short-enums
-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
-mcpu=cortex-m7 -mfloat-abi=hard
-march=armv8-m.main+fp+dsp -mfloat-abi=softfp
-mcpu=cortex-r5 -mfloat-abi=hard -mthumb
-mcpu=cortex-a7 -mfloat-abi=hard
-mcpu=cortex-a9 -mfloat-abi=softfp -mfpu=vfpv3-d16
-mcpu=cortex-a53
-mcpu=arm926ej-s -mfloat-abi=hard
-mcpu=arm1176jzf-s -fshort-wchar
END

# A triple may stand for options.
prints '^thumb/v7e-m\+fp/hard$' "$PRISMCC" --target=thumbv7em-none-eabihf -print-multi-directory
prints '^thumb/v8-m.base/nofp$' "$PRISMCC" --target=thumbv8m.base-none-eabi -print-multi-directory

echo 'float twice(float x) { return x + x; }' > float.c
refuses "unknown CPU 'cortex-m9'" prismcc -mcpu=cortex-m9 -c float.c
refuses 'has only Thumb code' prismcc -mcpu=cortex-m3 -marm -c float.c
refuses 'no floating-point unit' prismcc -mcpu=cortex-m3 -mfloat-abi=hard -c float.c
refuses "float.c:1:.*'-mgeneral-regs-only'" prismcc -mcpu=cortex-m4 -mfloat-abi=hard -mgeneral-regs-only -c float.c
prismcc -mcpu=cortex-m4 -mfloat-abi=softfp -mgeneral-regs-only -c float.c
prints __aeabi_fadd arm-none-eabi-nm float.o

# An object may lie at address 0, and -fshort-wchar reaches literals.
cat > facts.c <<'END'
_Static_assert(sizeof L"\U0001F600" == 6 && L'\xffff' > 0 && sizeof(enum Small {One}) == 1, "");
extern char vectors[];
void at_zero(void);
void look(void) { char *address = vectors; if (!address) at_zero(); }
END
prismcc -mcpu=cortex-m3 -O2 -fshort-wchar -w -c facts.c
prints at_zero arm-none-eabi-nm facts.o
