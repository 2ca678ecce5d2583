# What `meson install` gives compiles, and serves man, bash, CMake and Meson.
meson install -C "$(dirname "$PRISMCC")" --quiet --no-rebuild --destdir "$PWD/root"
prefix=$(dirname "$(dirname "$(find root -name prismcc -path '*/bin/*')")")
prints '^mips-linux-gnu$' "$prefix/bin/mips-linux-gnu-prismcc" -dumpmachine
prints '-fstack-protector-strong' man --warnings -l "$prefix/share/man/man1/prismcc.1"

source "$prefix/share/bash-completion/completions/prismcc"
COMP_LINE='prismcc --target=aarch64-n' COMP_POINT=26 _prismcc "$PRISMCC"
test "${COMPREPLY[*]}" = aarch64-none-elf

# The files name the compiler where it will be once the staged tree is in place.
for file in prismcc/cmake/aarch64-linux-gnu.cmake meson/cross/aarch64-linux-gnu-prismcc; do
  sed "s|${prefix#root}/bin|$PWD/$prefix/bin|" "$prefix/share/$file" > "$(basename $file)"
done
echo 'int main(void) { return 0; }' > main.c
printf 'cmake_minimum_required(VERSION 3.20)\nproject(p C)\nadd_executable(p main.c)\n' > CMakeLists.txt
cmake -G Ninja -S . -B by_cmake --toolchain "$PWD/aarch64-linux-gnu.cmake" > log
prints 'CMAKE_STRIP.*aarch64-linux-gnu-strip' cat by_cmake/CMakeCache.txt
echo "project('p', 'c')
executable('p', 'main.c')" > meson.build
meson setup --cross-file aarch64-linux-gnu-prismcc by_meson > log
for folder in by_cmake by_meson; do
  ninja -C $folder > log
  prints AArch64 readelf -h $folder/p
done
