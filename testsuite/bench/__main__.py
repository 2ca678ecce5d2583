"""Measures compile time, memory and run time on real programs, beside gcc, clang and tcc. Use a quiet machine.

Compile time is the wall time of `-g -c` on each source in turn, and memory is the largest of those processes. Run
time is the best of three. Every compiler's program must print the same.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .programs import PROGRAMS, Program

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {"prismcc": str(ROOT / "build/prismcc"), "gcc": "gcc", "clang": "clang-19", "tcc": "tcc"}
ROUNDS = 20


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float
    output: bytes


def measure(command: list[str | Path], folder: str) -> Usage:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def build_and_run(program: Program, compiler: str, level: str) -> tuple[list[Usage], Usage]:
    with tempfile.TemporaryDirectory() as folder:
        options = [compiler, level, "-g", "-w", *program.flags]
        compiled = [measure([*options, "-c", source], folder) for source in program.sources]
        measure([compiler, *(f"{source.stem}.o" for source in program.sources), "-lm"], folder)
        script = [program.script] if program.script else []
        runs = [measure(["./a.out", *script, str(ROUNDS)], folder) for _ in range(3)]
        return compiled, min(runs, key=lambda run: run.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("programs", nargs="*", default=list(PROGRAMS), help=f"of: {' '.join(PROGRAMS)}")
    parser.add_argument("--level", default="O2", help="(%(default)s)")
    parser.add_argument("--compilers", default=",".join(COMPILERS), help="(%(default)s)")
    arguments = parser.parse_args()
    compilers = arguments.compilers.split(",")
    if unknown := (set(arguments.programs) - PROGRAMS.keys()) | (set(compilers) - COMPILERS.keys()):
        parser.error(f"unknown: {' '.join(sorted(unknown))}")

    print(f"{'program':9}{'compiler':9}{'compile':>11}{'memory':>10}{'run':>10}")
    for name in arguments.programs:
        program, outputs = PROGRAMS[name](), set()
        for compiler in compilers:
            compiled, ran = build_and_run(program, COMPILERS[compiler], f"-{arguments.level}")
            seconds, megabytes = sum(one.seconds for one in compiled), max(one.megabytes for one in compiled)
            print(f"{name:9}{compiler:9}{seconds:9.3f} s{megabytes:7.0f} MB{ran.seconds:8.3f} s", flush=True)
            outputs.add(ran.output)
        if len(outputs) > 1:
            sys.exit(f"the builds of {name} do not print the same")


if __name__ == "__main__":
    main()
