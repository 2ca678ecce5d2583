#!/usr/bin/env python3
"""Runs GCC's torture tests through clang and then prismcc, which reads the LLVM IR that clang wrote.

Each test gets one target, one version of clang and a pair of levels, in turn. A test counts only if it passes when
clang compiles it alone.
"""

import argparse
import itertools
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench import debian
from harness.llvm import CLANGS, emit_command
from harness.suite import ROOT
from harness.system import TARGETS, Outcome, Target, run

# For clang, and for prismcc.
LEVELS = (("-O0", "-O0"), ("-O2", "-O2"), ("-O3", "-O0"), ("-O0", "-O2"), ("-O3", "-O2"))

# A test that needs one of these names it in a comment.
ASKED_FOR = ("-fwrapv", "-fno-strict-overflow", "-fno-strict-aliasing")


def attempt(compiler: Path, source: Path, target: Target, clang: str, levels: tuple[str, str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def build_and_run(command: list[str]) -> Outcome:
            built = run([*command, "test.ll", "-lm"], folder)
            return run([*target.launcher, "./a.out"], folder, seconds=30) if built.status == 0 else built

        options = ["-std=gnu89", *(flag for flag in ASKED_FOR if flag.encode() in source.read_bytes())]
        if run([*emit_command(clang, target, levels[0]), *options, source, "-o", "test.ll"], folder).status != 0:
            return "skipped"
        outcome = build_and_run([str(compiler), "-fverify", "-g", levels[1]])
        if outcome.status == 0:
            return "passed"
        if build_and_run([clang, f"--target={target.triple}", "-w"]).status != 0:
            return "skipped"
        print(f"{source.name} {target.name} {clang} {' '.join(levels)}: {outcome}"[:600], flush=True)
        return "refused" if outcome.status == 1 and "not supported" in outcome.output else "failed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", type=Path, default=ROOT / "build/prismcc")
    parser.add_argument("--tests", type=Path, help="a folder of C programs (default: from Debian's gcc-12-source)")
    parser.add_argument("--step", type=int, default=1, help="take every Nth test")
    parser.add_argument("--round", type=int, default=0, help="another number gives each test other settings")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    root = arguments.tests or debian.part_of_gcc("torture", "gcc/testsuite/gcc.c-torture/execute")
    sources = [*sorted(root.glob("*.c")), *sorted(root.glob("ieee/*.c"))]
    sources = sources[arguments.round % arguments.step::arguments.step]
    settings = (itertools.islice(itertools.cycle(each), arguments.round, None) for each in (TARGETS, CLANGS, LEVELS))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        counts = Counter(pool.map(attempt, itertools.repeat(arguments.compiler.resolve()), sources, *settings))
    print(", ".join(f"{counts[verdict]} {verdict}" for verdict in ("skipped", "refused", "passed", "failed")))
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
