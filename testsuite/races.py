#!/usr/bin/env python3
"""Looks for data races in the task graph, with the compiler that races/ builds under ThreadSanitizer.

Each round compiles a Csmith program and some of the tests in run/ with one command, so that even the small files are
spread over threads. There must be no report, and the outputs must be those of a run with one thread.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from harness import csmith
from harness.data_tests import DataFile
from harness.suite import ROOT, TESTSUITE, Failure
from harness.system import TARGETS, run

OPTIONS = ["-O0 -g -c", "-O2 -g -c", "-O2 -c -ftime-trace=../t", "-Os -g3 -S", "-O0 -S", "-O3 -emit-ir", "-Og -g -c"]
TESTS_IN_A_ROUND = 8


def outputs_of(command: list[str], folder: Path) -> dict[str, bytes]:
    """What the command prints and writes. The folder is left empty."""
    outcome = run(command, folder, seconds=600, variables={"TSAN_OPTIONS": "halt_on_error=1"})
    if outcome.status != 0:
        raise Failure(outcome)
    outputs = {path.name: path.read_bytes() for path in folder.iterdir()}
    for name in outputs:
        (folder / name).unlink()
    return {"the messages": outcome.output.encode(), **outputs}


def play_round(compiler: Path, seed: int, scratch: Path) -> None:
    target = TARGETS[seed % len(TARGETS)]
    files = map(DataFile, sorted((TESTSUITE / "run").rglob("*.c")))
    plain = {file.path.name: file.path for file in files if not file.setting("FLAGS") + file.setting("TARGETS")}
    sources = [csmith.generate(seed, scratch), *random.Random(seed).sample(list(plain.values()), TESTS_IN_A_ROUND)]
    options = [f"--target={target.triple}", "-Wall", csmith.INCLUDE, *OPTIONS[seed % len(OPTIONS)].split()]
    command = [str(compiler), *options, *map(str, sources)]
    (folder := scratch / "outputs").mkdir()
    expected, actual = (outputs_of([*command, f"--threads={threads}"], folder) for threads in (1, 4))
    if differing := [name for name in expected if actual.get(name) != expected[name]]:
        raise Failure(f"{' '.join(command)}\nthe number of threads changes {', '.join(differing)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="that of the first round (%(default)s)")
    parser.add_argument("--count", type=int, default=63, help="how many rounds (%(default)s)")
    parser.add_argument("--cc", type=Path, default=ROOT / "build-races/testsuite/races/prismcc")
    arguments = parser.parse_args()

    failed = 0
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                play_round(arguments.cc.resolve(), seed, Path(scratch))
            except Failure as failure:
                failed += 1
                print(f"FAILED round {seed}\n{failure}", flush=True)
    print(f"{arguments.count - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
