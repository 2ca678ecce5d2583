# One command builds an image, and it boots: start-up code, a linker script, the runtime and timer interrupts.
inputs=$TESTSUITE/driver/firmware/inputs
semihosting='-semihosting-config enable=on,target=native'

# boots FOLDER/SCRIPT 'OPTIONS' 'QEMU, UP TO THE IMAGE'
boots() {
  local level
  for level in -O0 -Os; do
    prismcc $2 $level -g -ffreestanding -DHAVE_RUNTIME -ffunction-sections -I"$inputs/common" -L"$inputs/common" \
      -nostdlib "$inputs/common/main.c" "$inputs/${1%/*}"/*.[cS] -T "$inputs/$1" -Wl,--gc-sections -lgcc -o image
    timeout 30 qemu-system-$3 image -nic none -display none -monitor none -serial stdio -no-reboot > console 2>&1 || true
    prints '^PASS' cat console
  done
}
boots cortex-m/link.ld '--target=arm-none-eabi -mcpu=cortex-m0' "arm -M microbit $semihosting -kernel"
boots cortex-m/link.ld '--target=thumbv7em-none-eabihf -mcpu=cortex-m4 -DHAVE_FPU -fuse-ld=lld' \
  "arm -M mps2-an386 $semihosting -kernel"
boots aarch64/link.ld '--target=aarch64-elf -mstrict-align -DHAVE_FPU' \
  "aarch64 -M virt,gic-version=2 -cpu cortex-a53 $semihosting -kernel"
boots ppc/e500.ld '--target=powerpc-none-eabi -mcpu=e500mc -DBOOKE -DHAVE_FPU' 'ppc -M ppce500 -cpu e500mc -bios'
boots mips/link.ld '--target=mips-none-elf -DHAVE_FPU' "mips -M malta -cpu 24Kf -vga none $semihosting -kernel"
boots i686/link.ld '--target=i686-none-elf -march=i686 -DHAVE_FPU' \
  'i386 -M pc -vga none -device isa-debug-exit,iobase=0xf4,iosize=4 -kernel'
