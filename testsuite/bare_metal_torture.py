#!/usr/bin/env python3
"""Runs GCC's torture tests and Csmith's random programs on bare-metal ARM processors, beside arm-none-eabi-gcc.

Each program is linked with newlib and runs in QEMU, which serves its input and output through semihosting. A torture
test that fails counts against prismcc only if gcc passes it with the same options. A random program must print what
gcc's build prints; one that runs too long there is left out.
"""

import argparse
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from bench import debian
from harness import csmith
from harness.arm_processors import PROCESSORS, Processor
from harness.system import Outcome, run

ROOT = Path(__file__).resolve().parents[1]
GCC = "arm-none-eabi-gcc"

# Of the options that a torture test asks for, only those that change its meaning are given.
DIRECTIVE = re.compile(r'dg-(?:additional-)?options\s+\{?\s*"([^"]*)"(?!\s*\{\s*target)')
MEANINGFUL = re.compile(
    r"-std=.*|-[DU].+|-f(wrapv|gnu89-inline|(no-)?common|(un)?signed-char)"
    r"|-fno-(strict-aliasing|strict-overflow|builtin.*|short-enums)"
)

# Where prismcc differs from gcc on every target. These are counted apart, so that a new failure stands out.
REFUSED = re.compile(r"nested functions are not supported|field '\w+' has a variably modified|__builtin_apply")
DIFFERENT = {"990208-1.c"}  # It demands that a function be inlined although it takes the address of a label.


@dataclass(frozen=True)
class Trial:
    """One processor and one set of options."""

    prismcc: list[str]
    linker: list[str]  # of what prismcc compiles
    processor: Processor
    options: list[str]

    def attempt(self, by_gcc: bool, source: Path, options: Sequence[str], folder: Path, seconds: int = 30) -> Outcome:
        """The first step that fails, or else the program's run."""
        flags = self.processor.flags.split()
        compiler, linker = ([GCC], [GCC]) if by_gcc else ([*self.prismcc, "-fverify"], self.linker)
        steps: list[list[str | Path]] = [
            [*compiler, *flags, *self.options, *options, "-w", "-c", source, "-o", "test.o"],
            [*linker, *flags, *self.processor.link_options(), "test.o", "-lm", "-o", "test"],
        ]
        for step in steps:
            if (outcome := run(step, folder)).status != 0:
                return outcome
        return run(self.processor.command("test"), folder, seconds=seconds)

    def torture(self, source: Path, folder: Path) -> str:
        asked = " ".join(DIRECTIVE.findall(source.read_text(errors="replace"))).split()
        options = [option for option in asked if MEANINGFUL.fullmatch(option)]
        if (outcome := self.attempt(False, source, options, folder)).status == 0:
            return "passed"
        if self.attempt(True, source, options, folder).status != 0:
            return "left out"
        if source.name in DIFFERENT or REFUSED.search(outcome.output):
            return "known to differ"
        return fail(source.name, str(outcome))

    def random(self, seed: int, folder: Path) -> str:
        source = csmith.generate(seed, folder)
        if (expected := self.attempt(True, source, [csmith.INCLUDE, "-O0"], folder, seconds=5)).status != 0:
            return "left out"
        outcome = self.attempt(False, source, [csmith.INCLUDE], folder)
        agrees = outcome.status == 0 and outcome.output == expected.output
        return "passed" if agrees else fail(f"seed {seed}", f"{outcome}gcc's build prints {expected.output}")


def fail(name: str, details: str) -> str:
    print(f"FAILED {name}: {details[:600].rstrip()}", flush=True)
    return "failed"


def torture_tests(globs: str, sample: int | None) -> list[Path]:
    root = debian.part_of_gcc("torture", "gcc/testsuite/gcc.c-torture/execute")
    tests = [*sorted(root.glob("*.c")), *sorted(root.glob("ieee/*.c"))]
    tests = [test for test in tests if any(fnmatch(test.name, glob) for glob in globs.split(","))]
    if sample is None or sample >= len(tests):
        return tests
    return [tests[index * len(tests) // sample] for index in range(sample)]


def tally(heading: str, jobs: Sequence[Callable[[Path], str]], workers: int) -> bool:
    def in_folder(job: Callable[[Path], str]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            return job(Path(folder))

    with ThreadPoolExecutor(workers) as pool:
        counts = Counter(pool.map(in_folder, jobs))
    if jobs:
        verdicts = ("passed", "failed", "known to differ", "left out")
        print(f"{heading}:", ", ".join(f"{counts[verdict]} {verdict}" for verdict in verdicts), flush=True)
    return counts["failed"] == 0 and (counts["passed"] > 0 or not jobs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("processors", nargs="*", default=["m0", "m4f"], help=f"of {' '.join(PROCESSORS)}")
    parser.add_argument("--cc", type=Path, default=ROOT / "build/prismcc")
    parser.add_argument("--opt", default="O0,Os,O2", help="the levels, with commas between")
    parser.add_argument("--flags", type=str.split, default="", help="more options for both compilers")
    parser.add_argument("--only", default="*", metavar="GLOBS", help="the torture tests with these names")
    parser.add_argument("--sample", type=int, metavar="N", help="N torture tests, evenly spaced")
    parser.add_argument("--seeds", type=int, default=50, metavar="N", help="how many random programs")
    parser.add_argument("--link-with-gcc", action="store_true", help="and so with libgcc in place of our helpers")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    prismcc = [str(args.cc.resolve()), "--target=arm-none-eabi"]
    linker = [GCC] if args.link_with_gcc else prismcc
    tests = torture_tests(args.only, args.sample)
    holds = True
    for name in args.processors:
        for level in args.opt.split(","):
            trial = Trial(prismcc, linker, PROCESSORS[name], [f"-{level}", *args.flags])
            holds &= tally(f"{name} -{level} torture", [partial(trial.torture, test) for test in tests], args.jobs)
            seeds = range(1, args.seeds + 1)
            holds &= tally(f"{name} -{level} csmith", [partial(trial.random, seed) for seed in seeds], args.jobs)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
