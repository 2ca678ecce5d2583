#!/usr/bin/env python3
"""Hunts for miscompiles with Csmith's random programs.

The seed chooses a program, and its target and options in turn, so that a run of seeds covers every combination. The
program is built with -fverify and must print the checksum that gcc's unoptimized build prints. One that runs too long
there is left out. A failing program is kept, with the command that builds it.
"""

import argparse
import itertools
import os
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import csmith
from harness.suite import ROOT
from harness.system import TARGETS, Outcome, Target, run

LEVELS = ["-O1", "-O2 -g", "-Os", "-Og -g", "-O2 -fregister-limit=4"]
MODES = [*((target, "") for target in TARGETS), *((target, "-marm") for target in TARGETS if target.name == "arm")]
REFERENCE_SECONDS = 1


@dataclass(frozen=True)
class Hunt:
    prismcc: Path
    settings: list[tuple[Target, list[str]]]
    keep: Path

    def attempt(self, seed: int) -> str:
        target, options = self.settings[seed % len(self.settings)]
        compiler = [str(self.prismcc), f"--target={target.triple}", "-fverify", *options]
        with tempfile.TemporaryDirectory() as folder:
            source = csmith.generate(seed, Path(folder))
            expected = build_and_run([target.gcc], source, target, REFERENCE_SECONDS)
            if expected.status != 0:
                return "left out"
            outcome = build_and_run(compiler, source, target, 30 * REFERENCE_SECONDS)
            if outcome.status == 0 and outcome.output == expected.output:
                return "passed"
            self.keep.mkdir(parents=True, exist_ok=True)
            kept = shutil.copy(source, self.keep / f"csmith-{seed}.c")
        command = shlex.join([*compiler, "-w", csmith.INCLUDE, str(kept)])
        print(f"FAILED {command}\n{str(outcome)[:600]}\ngcc's build prints {expected.output}", flush=True)
        return "failed"


def build_and_run(compiler: list[str], source: Path, target: Target, seconds: float) -> Outcome:
    """The first step that fails, or else the program's run."""
    built = run([*compiler, "-w", csmith.INCLUDE, source, "-o", "random"], source.parent)
    return built if built.status != 0 else run([*target.launcher, "./random"], source.parent, seconds=seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="the first one (%(default)s)")
    parser.add_argument("--count", type=int, default=1000, help="how many programs (%(default)s)")
    parser.add_argument("--cc", type=Path, default=ROOT / "build/prismcc")
    parser.add_argument("--keep", type=Path, default=ROOT / "build/failures", help="where failing programs go")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()

    settings = [(target, f"{level} {mode}".split()) for level, (target, mode) in itertools.product(LEVELS, MODES)]
    hunt = Hunt(arguments.cc.resolve(), settings, arguments.keep)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        counts = Counter(pool.map(hunt.attempt, range(arguments.seed, arguments.seed + arguments.count)))
    print(f"{counts['left out']} left out, {counts['passed']} passed, {counts['failed']} failed")
    return 1 if counts["failed"] or not counts["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
