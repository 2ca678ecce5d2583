#!/usr/bin/env python3
"""Installs what the compiler itself describes: its manual page and, for each target, a link, a CMake toolchain file and
a Meson cross file. Meson runs it as: install.py COMPILER BINDIR DATADIR MANDIR
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

MESON_FAMILIES = {"powerpc64le": "ppc64", "powerpc": "ppc", "i686": "x86", "mipsel": "mips", "mips64el": "mips64"}
# Debian has no binary utilities of these names. Those for glibc serve.
DEBIAN_TRIPLES = [
    ("mips64el-linux-musl", "mips64el-linux-gnuabi64"),
    ("-musl", "-gnu"),
    ("-none-elf|(?<=powerpc)-none-eabi", "-linux-gnu"),
]
TOOLS = ["ar", "nm", "objcopy", "objdump", "ranlib", "readelf", "strip"]


@dataclass(frozen=True)
class Target:
    triple: str
    compiler: Path
    is_big_endian: bool

    @property
    def processor(self) -> str:
        return self.triple.split("-")[0]

    @property
    def is_linux(self) -> bool:
        return "-linux-" in self.triple

    def tool(self, name: str) -> str:
        prefix = self.triple
        for pattern, replacement in DEBIAN_TRIPLES:
            prefix = re.sub(pattern, replacement, prefix)
        return f"{prefix}-{name}"

    def cmake_toolchain(self) -> str:
        lines = [
            f"set(CMAKE_SYSTEM_NAME {'Linux' if self.is_linux else 'Generic'})",
            f"set(CMAKE_SYSTEM_PROCESSOR {self.processor})",
            *(f'set(CMAKE_{language}_COMPILER "{self.compiler}")' for language in ("C", "ASM")),
            *(f"find_program(CMAKE_{name.upper()} {self.tool(name)})" for name in TOOLS),
        ]
        if not self.is_linux:
            lines += ["# A program needs a board's script.", "set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)"]
        return "\n".join([*lines, ""])

    def meson_cross_file(self) -> str:
        lines = [
            "[binaries]",
            f"c = '{self.compiler}'",
            *(f"{name} = '{self.tool(name)}'" for name in TOOLS),
            "",
            "[host_machine]",
            f"system = '{'linux' if self.is_linux else 'none'}'",
            f"cpu_family = '{MESON_FAMILIES.get(self.processor, self.processor)}'",
            f"cpu = '{self.processor}'",
            f"endian = '{'big' if self.is_big_endian else 'little'}'",
        ]
        return "\n".join([*lines, ""])


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def main(compiler: str, binaries: str, data: str, manuals: str) -> None:
    def ask(*options: str) -> str:
        return subprocess.check_output([compiler, *options], input="", text=True)

    prefix, staged = Path(os.environ["MESON_INSTALL_PREFIX"]), Path(os.environ["MESON_INSTALL_DESTDIR_PREFIX"])
    write(staged / manuals / "man1/prismcc.1", ask("--print-manual"))
    for triple in (line.split()[0] for line in ask("--print-targets").splitlines()):
        name = f"{triple}-prismcc"
        (staged / binaries / name).unlink(missing_ok=True)
        (staged / binaries / name).symlink_to("prismcc")
        is_big_endian = "__BYTE_ORDER__ __ORDER_BIG_ENDIAN__" in ask(f"--target={triple}", "-dM", "-E", "-")
        target = Target(triple, prefix / binaries / name, is_big_endian)
        write(staged / data / f"prismcc/cmake/{triple}.cmake", target.cmake_toolchain())
        write(staged / data / f"meson/cross/{name}", target.meson_cross_file())


if __name__ == "__main__":
    main(*sys.argv[1:])
