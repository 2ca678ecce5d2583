# examples/firmware builds with its toolchain file, and boots.
example=$TESTSUITE/../examples/firmware
cmake -G Ninja -S "$example" -B build --toolchain "$example/cortex-m4.cmake" -DCMAKE_C_COMPILER="$PRISMCC" > log
prints 'reset_handler > main' ninja -C build
prints '^tick 3: level 87%' timeout 30 qemu-system-arm -M mps2-an386 -nic none -display none -serial stdio -semihosting \
  -kernel build/ticker.elf
