#!/bin/bash
# Makes prismcc_VERSION_ARCHITECTURE.deb and prismcc-VERSION.tar.gz. Usage: package.sh BUILD-FOLDER
# The build's prefix is /usr. The tarball holds the last commit.
set -euo pipefail
build=$(realpath "$1")
version=$("$build/prismcc" --version | sed -n '1s/^prismcc \([^ ]*\).*/\1/p')
root=$build/package
rm -rf "$root"
meson install -C "$build" --quiet --no-rebuild --strip --destdir "$root"
gzip -9n "$root/usr/share/man/man1/prismcc.1"

mkdir "$root/DEBIAN"
cat > "$root/DEBIAN/control" <<END
Package: prismcc
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: The prismcc project
Section: devel
Priority: optional
Depends: libc6 (>= 2.36), libgcc-s1, libstdc++6 (>= 12), libtbb12
Recommends: binutils, libc6-dev
Description: optimizing C cross compiler
 One binary that takes gcc's options and compiles for x86, ARM, AArch64,
 PowerPC and MIPS, on Linux and on bare metal.
END
dpkg-deb --root-owner-group --build "$root" "$build"

if [[ -e $(dirname "$0")/../.git ]]; then
  git -C "$(dirname "$0")/.." archive --prefix="prismcc-$version/" -o "$build/prismcc-$version.tar.gz" HEAD
  echo "Wrote $build/prismcc-$version.tar.gz"
fi
