#!/usr/bin/env python3
"""Compares prismcc's diagnostics with those of its peers.

warnings  On the benchmark's programs, for a 64-bit and a 32-bit target: fails if prismcc warns on a line where neither
          gcc nor clang does.
validity  On the tests of Debian's gcc-12-source that expect errors, or that are about a standard: fails on a crash, and
          lists the invalid files that prismcc accepts and the valid ones that it refuses.
"""

import argparse
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from bench import debian
from bench.programs import PROGRAMS

ROOT = Path(__file__).resolve().parents[1]
TRIPLES = ["x86_64-linux-gnu", "arm-linux-gnueabihf"]
WARNINGS = (
    "-Wall -Wextra -pedantic -Wformat=2 -Wshadow -Wundef -Wvla -Wcast-qual -Wwrite-strings -Wmissing-prototypes "
    "-Wstrict-prototypes -Wold-style-definition -Wnested-externs -Wredundant-decls -Wswitch-enum -Wswitch-default "
    "-Wfloat-equal -Wdouble-promotion -Wdeclaration-after-statement"
).split()
DIAGNOSTIC = re.compile(r"^([^\s:]+):(\d+):\d+: (warning|note|error): (.*)", re.M)

ABOUT_A_STANDARD = re.compile(r"(c|gnu)(89|90|94|99|11|17|2x)-")
NEEDS_THE_HARNESS = re.compile(r"dg-require|dg-skip-if|dg-add|dg-do[^}]*target|dg-error[^}]*(xfail|target (?!\*-))")
PLAIN_OPTION = re.compile(r"-(std=|ansi|pedantic|W|w$|O|g$|D|trigraphs)")


def check(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300)


def warned_lines(messages: str) -> set[tuple[str, str]]:
    """The lines of warnings and of their notes, since the compilers put a macro's warning at either end."""
    return {(file, line) for file, line, _, _ in DIAGNOSTIC.findall(messages)}


def peers(triple: str) -> list[list[str]]:
    """The cheapest first. gcc gives some warnings, such as the one for falling through, only when it makes code."""
    gcc = f"{triple}-gcc"
    return [[gcc, "-fsyntax-only"], ["clang-19", f"--target={triple}", "-fsyntax-only"], [gcc, "-S", "-o", "-"]]


def compare_warnings(compiler: Path, names: list[str]) -> int:
    given = lonely = 0
    for program in (PROGRAMS[name]() for name in names or PROGRAMS):
        for source in program.sources:
            for triple in TRIPLES:
                options: list[str | Path] = [*WARNINGS, *program.flags, source]
                ours = DIAGNOSTIC.findall(check(compiler, f"--target={triple}", "-fsyntax-only", *options).stderr)
                unmatched = [entry for entry in ours if entry[2] != "note"]
                given += len(unmatched)
                for peer in peers(triple):
                    theirs = warned_lines(check(*peer, *options).stderr) if unmatched else set()
                    unmatched = [entry for entry in unmatched if entry[:2] not in theirs]
                for file, line, kind, text in unmatched:
                    print(f"{triple}: {file}:{line}: {kind}: {text}")
                lonely += len(unmatched)
    print(f"{given} warnings, {lonely} that neither gcc nor clang gives")
    return int(lonely > 0)


def gcc_tests() -> list[Path]:
    root = debian.part_of_gcc("gcc.dg", "gcc/testsuite/gcc.dg")
    return [test for folder in (".", "noncompile", "cpp") for test in sorted((root / folder).glob("*.c"))]


def options_of(test: Path, text: str) -> list[str] | None:
    """None for a test that is not about validity, or that takes more than plain options."""
    if not ("dg-error" in text or ABOUT_A_STANDARD.match(test.name)) or NEEDS_THE_HARNESS.search(text):
        return None
    stated = re.findall(r'dg-options\s+(?:"([^"]*)"|\{([^}]*)\}|(\S+))', text)
    usual = [] if test.parent.name == "noncompile" else ["-ansi", "-pedantic-errors"]
    options = "".join(stated[0]).replace('"', "").split() if stated else usual
    if len(stated) > 1 or not all(map(PLAIN_OPTION.match, options)):
        return None
    return ["-E" if "dg-do preprocess" in text else "-fsyntax-only", *options]


def compare_validity(compiler: Path) -> int:
    verdicts: Counter[str] = Counter()
    for test in gcc_tests():
        text = test.read_text(errors="replace")
        options = options_of(test, text)
        if options is None:
            continue
        done = check(compiler, *options, test)
        if done.returncode not in (0, 1) or "internal compiler error" in done.stderr:
            verdict = "crashed"
        elif (done.returncode == 1) == ("dg-error" in text):
            verdict = "agreed"
        else:
            verdict = "wrongly refused" if done.returncode else "wrongly accepted"
        if verdict != "agreed":
            print(f"{verdict}: {test.name} {' '.join(options[1:])}")
        verdicts[verdict] += 1
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return int(verdicts["crashed"] > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["warnings", "validity"])
    parser.add_argument("programs", nargs="*", help=f"for warnings, some of: {' '.join(PROGRAMS)}")
    parser.add_argument("--cc", type=Path, default=ROOT / "build/prismcc")
    arguments = parser.parse_args()
    if arguments.what == "warnings":
        return compare_warnings(arguments.cc, arguments.programs)
    return compare_validity(arguments.cc)


if __name__ == "__main__":
    sys.exit(main())
