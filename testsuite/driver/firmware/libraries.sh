# newlib and picolibc are found, in the variant that the options need.
source=$TESTSUITE/driver/firmware/inputs/libc_hello.c
arm() { prismcc --target=arm-none-eabi "$@"; }
board() { timeout 30 qemu-system-arm -M mps2-an386 -nic none -display none -semihosting -kernel "$1"; }

printf '.section .vectors, "a"\n.word 0x20040000, _start\n' > vectors.s
cat > board.ld <<'END'
SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text* .rodata*) }
  .ARM.exidx : { *(.ARM.exidx*) }
  .init_array : { __init_array_start = .; *(.init_array) __init_array_end = .; }
  .data : { *(.data*) }
  .bss : { __bss_start__ = .; *(.bss* COMMON) __bss_end__ = .; }
  end = ALIGN(8);
  __end__ = end;
}
END
for linker in bfd lld; do
  arm -mcpu=cortex-m0 -Os --specs=nano.specs --specs=rdimon.specs -fuse-ld=$linker vectors.s -T board.ld "$source" -lm
  prints '^PASS' board a.out
done
memory=--defsym=__flash=0,--defsym=__flash_size=0x400000,--defsym=__ram=0x20000000,--defsym=__ram_size=0x40000
arm -mcpu=cortex-m4 -mfloat-abi=hard -O2 -specs=picolibc.specs --oslib=semihost --crt0=semihost -Wl,$memory "$source"
prints '^PASS' board a.out

# QEMU's user mode serves semihosting too.
for options in '-mcpu=cortex-a9 -marm -mfloat-abi=hard' '-mcpu=cortex-a7 -mthumb' '-mcpu=cortex-r5 -mthumb'; do
  arm $options -O2 --specs=rdimon.specs "$source" -lm
  processor=${options%% *}
  prints '^PASS' qemu-arm -cpu "${processor#*=}" a.out
done

prints '^thumb/v7e-m\+fp/hard$' arm -mcpu=cortex-m4 -mfloat-abi=hard -print-multi-directory
echo 'int main(void) { return 0; }' > main.c
refuses 'cannot find crt0.o .* empty.* install libnewlib-arm-none-eabi' arm --sysroot=empty main.c
refuses 'cannot find crt0.o .* -nostdlib' prismcc --target=mips-none-elf main.c

# Where no cache can be written, the runtime is compiled for the one link.
XDG_CACHE_HOME=$PWD/main.c arm -mcpu=cortex-m3 --specs=nosys.specs main.c 2> log
only_files a.out board.ld log main.c vectors.s
