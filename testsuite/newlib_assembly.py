#!/usr/bin/env python3
"""Assembles the hand-written .S files of Debian's newlib-source with prismcc and with GNU as, and compares.

gcc preprocesses each file for each variant; a file that GNU as refuses there, or that is empty there, does not count.
The two objects must have the same global symbols, and the same code and data once each is linked on its own. Linking
makes it immaterial whether a relocation names a local symbol or its section.
"""

import argparse
import difflib
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from bench import debian

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Variant:
    name: str
    triple: str
    folders: str  # of newlib and libgloss
    flags: str = ""


VARIANTS = [
    Variant("x86_64", "x86_64-linux-gnu", "x86_64"),
    Variant("i686", "i686-linux-gnu", "i386 sysvi386"),
    Variant("aarch64", "aarch64-linux-gnu", "aarch64"),
    Variant("arm-thumb2", "arm-linux-gnueabihf", "arm"),
    Variant("arm-neon", "arm-linux-gnueabihf", "arm", "-marm -mfpu=neon"),
    Variant("arm-v4t", "arm-none-eabi", "arm"),
    Variant("arm-v5te-thumb", "arm-none-eabi", "arm", "-march=armv5te -mthumb"),
    Variant("arm-v6", "arm-none-eabi", "arm", "-march=armv6k"),
    Variant("arm-m0", "arm-none-eabi", "arm", "-mcpu=cortex-m0"),
    Variant("arm-m4f", "arm-none-eabi", "arm", "-mcpu=cortex-m4 -mfloat-abi=hard"),
    Variant("powerpc", "powerpc-linux-gnu", "powerpc rs6000"),
    Variant("powerpc64le", "powerpc64le-linux-gnu", "powerpc rs6000"),
    Variant("mips", "mips-linux-gnu", "mips"),
    Variant("mips-static", "mips-linux-gnu", "mips", "-mno-abicalls -fno-pic"),
    Variant("mips64el", "mips64el-linux-gnuabi64", "mips"),
]

# What newlib's configure would have written.
CONFIGURATION = {
    "newlib.h": "#define HAVE_INITFINI_ARRAY 1\n",
    "_newlib_version.h": "",
    "config.h": "",
}
SECTION_STARTS = {".text": 0x10000, ".rodata": 0x18000, ".ARM.exidx": 0x1C000, ".data": 0x30000}
DATA_SECTIONS = [".rodata", ".data", ".sdata", ".ARM.exidx", ".ARM.extab"]
PADDING = re.compile(r"nop|xchg +%ax,%ax|\.\.\.$|\.short\s+0x0000$|udf\s+#0$|movs\s+r0, r0$")


class Refusal(Exception):
    """A tool failed; the text is its first error."""


def output(*command: str | Path) -> list[str]:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    if done.returncode != 0:
        lines = done.stderr.splitlines() or [f"status {done.returncode}"]
        raise Refusal(next((line for line in lines if "rror" in line), lines[0]))
    return done.stdout.splitlines()


def unpack(folder: Path) -> None:
    archive = next(debian.binary_package("newlib-source").rglob("newlib-*.tar.xz"))
    debian.call(["tar", "xf", archive, "--strip-components=1", "--wildcards", "*.S", "*.h"], folder)
    for name, text in CONFIGURATION.items():
        (folder / "newlib/libc/include" / name).write_text(text)


def describe(variant: Variant, file: Path) -> list[str]:
    """An object's global symbols, and its contents after linking."""
    symbols = [line.split() for line in output(f"{variant.triple}-nm", "-g", "-P", file)]
    undefined = [words[0] for words in symbols if words[1] in "Uw" and not re.match("_gp|_GLOBAL_|.TOC.", words[0])]
    addresses = [f'--defsym="{name}"={0x20000 + 16 * index:#x}' for index, name in enumerate(undefined)]
    linked = file.with_suffix(".elf")
    starts = [f"--section-start={name}={address:#x}" for name, address in SECTION_STARTS.items()]
    output(f"{variant.triple}-ld", "--noinhibit-exec", "-e0", *starts, *addresses, file, "-o", linked)

    objdump = f"{variant.triple}-objdump"
    code = [re.sub(r" *<.*>", "", line) for line in output(objdump, "-d", linked) if re.match(r" *\w+:\t", line)]
    while code and PADDING.search(code[-1]):
        code.pop()
    data, is_wanted = [], False
    for line in output(objdump, "-s", linked):
        if heading := re.match(r"Contents of section (.*):", line):
            is_wanted = heading[1] in DATA_SECTIONS
        elif is_wanted and len(row := line.split("  ")[0].rstrip("0 ").split()) > 1:
            data.append(" ".join(row))
    return [*map(" ".join, symbols), *code, *data]


def reference(variant: Variant, tree: Path, source: Path) -> tuple[Path, list[str]]:
    """The preprocessed text, and the description of what GNU as makes of it: empty if the file does not count."""
    stem = "-".join(source.relative_to(tree).with_suffix("").parts)

    def fill(folder: Path) -> None:
        gcc = [f"{variant.triple}-gcc", *variant.flags.split()]
        includes = [source.parent, source.parents[1], tree / "newlib/libc/include", tree / "libgloss"]
        includes += [tree / "newlib/libc/machine" / variant.folders.split()[0]]
        try:
            output(*gcc, "-E", "-P", "-O2", "-DARM_RDI_MONITOR", *(f"-I{path}" for path in includes), source,
                   "-o", folder / "text.s")
            output(*gcc, "-c", folder / "text.s", "-o", folder / "gnu.o")
            lines = describe(variant, folder / "gnu.o")
        except Refusal:
            lines = []
        (folder / "expected").write_text("\n".join(lines))

    folder = debian.cached(f"newlib-assembly/{variant.name}/{stem}", fill)
    return folder / "text.s", (folder / "expected").read_text().splitlines()


def compare(compiler: Path, variant: Variant, text: Path, expected: list[str]) -> tuple[str, str]:
    """The verdict, and the details."""
    ours = text.with_name("prismcc.o")
    flags = [flag for flag in variant.flags.split() if flag != "-mthumb"]  # Only the preprocessor heeds it.
    try:
        output(compiler, f"--target={variant.triple}", *flags, "-c", text, "-o", ours)
        actual = describe(variant, ours)
    except Refusal as refusal:
        return "refused", str(refusal)
    difference = list(difflib.unified_diff(expected, actual, n=0, lineterm=""))[3:9]
    return ("different", "\n    ".join([str(text), *difference])) if difference else ("identical", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help=f"of {', '.join(v.name for v in VARIANTS)}; 'arm' is all arm-*")
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/prismcc")
    parser.add_argument("--only", default="", help="the files whose paths contain this")
    arguments = parser.parse_args()
    chosen = [v for v in VARIANTS if not arguments.variants or {v.name, v.name.split("-")[0]} & {*arguments.variants}]
    if not chosen:
        parser.error("no such variant")

    tree = debian.cached("newlib-files", unpack)
    failed = False
    for variant in chosen:
        counts: Counter[str] = Counter()
        for source in sorted(tree.rglob("*.S")):
            path = source.relative_to(tree)
            if arguments.only not in str(path) or not set(variant.folders.split()) & set(path.parts):
                continue
            text, expected = reference(variant, tree, source)
            if expected:
                verdict, details = compare(arguments.compiler, variant, text, expected)
                counts[verdict] += 1
                if details:
                    print(f"{verdict}: {details}")
        print(f"{variant.name}: {counts['identical']} of {counts.total()} files identical, "
              f"{counts['different']} different, {counts['refused']} refused", flush=True)
        failed |= counts["identical"] != counts.total()
    sys.exit(failed)


if __name__ == "__main__":
    main()
