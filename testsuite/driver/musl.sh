# musl is found in Debian's place or under a sysroot, and none of glibc is.
musl() { prismcc --target=x86_64-linux-musl "$@"; }
cat > main.c <<'END'
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#ifdef __GLIBC__
#error
#endif
_Thread_local int64_t seven = 7;
int main(void) { char text[16]; snprintf(text, sizeof text, "%d", (int)seven * 6); puts(text); }
END
for mode in '' -static -static-pie --rtlib=prismcc; do
  musl -O2 -fstack-protector-strong $mode main.c
  prints '^42$' ./a.out
done
prints 'ld-musl-x86_64' readelf -l a.out

mkdir -p root/usr
ln -s /usr/include/x86_64-linux-musl root/usr/include
ln -s /usr/lib/x86_64-linux-musl root/usr/lib
musl --sysroot=root -static main.c
prints '^42$' ./a.out
refuses 'cannot find a C library .* empty/usr/lib.* install musl-dev' musl --sysroot=empty -c main.c
