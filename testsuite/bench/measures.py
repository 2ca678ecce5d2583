"""The ways to measure one program. Each gives its figures by the name of what they measure."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.system import Command, Target

from .figures import Figure
from .programs import PROGRAMS, Program
from .shapes import SHAPES

ROUNDS = 20
SMALL_SHAPE = 1000
TRACE = "trace.json"


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float
    megabytes: float


@dataclass(frozen=True)
class Case:
    name: str  # Of a program, or of a shape.
    target: Target
    level: str
    prismcc: Path
    scratch: Path
    results: Path

    @cached_property
    def program(self) -> Program:
        return PROGRAMS[self.name]()

    def compilers(self) -> dict[str, Command]:
        target = f"--target={self.target.triple}"
        return {"prismcc": [self.prismcc, target], "gcc": [self.target.gcc], "clang": ["clang-19", target]}

    def compile(self, compiler: Command, *options: str) -> Usage:
        """Each source in turn: the sum of the times, and the memory of the largest process."""
        command = [*compiler, f"-{self.level}", "-w", *self.program.flags, *options, "-c"]
        for old in self.scratch.glob("*.o"):
            old.unlink()
        files = [use([*command, source], self.scratch) for source in self.program.sources]
        return Usage(sum(f.wall for f in files), sum(f.cpu for f in files), max(f.megabytes for f in files))

    def compile_ours(self, *options: str) -> Usage:
        return self.compile(self.compilers()["prismcc"], *options)

    def build_with_each(self, rounds: int) -> dict[str, Command]:
        """Gives the command that runs each compiler's build."""
        commands: dict[str, Command] = {}
        script = [self.program.script] if self.program.script else []
        for name, compiler in self.compilers().items():
            self.compile(compiler)
            use([*compiler, *(f"{source.stem}.o" for source in self.program.sources), "-lm", "-o", name], self.scratch)
            commands[name] = [self.scratch / name, *script, str(rounds)]
        return commands


def use(command: Command, folder: Path) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def median_by_ratio(figures: Sequence[Figure]) -> Figure:
    """Of pairs that were each measured back to back, since a machine's speed drifts."""

    def quotient(figure: Figure) -> float:
        first, second = figure.values()
        return first / second

    return sorted(figures, key=quotient)[len(figures) // 2]


def run_correctly(commands: dict[str, Command], launcher: Command) -> dict[str, str]:
    """Gives the standard error stream of each build that prints what gcc's does. Ours must."""
    ran = {name: subprocess.run([*launcher, *command], capture_output=True) for name, command in commands.items()}
    right = [name for name, outcome in ran.items() if (outcome.returncode, outcome.stdout) == (0, ran["gcc"].stdout)]
    for name in [name for name in commands if name not in right]:
        if name != "clang":
            sys.exit(f"the build by {name} is wrong: {' '.join(map(str, commands[name]))}")
        print("the build by clang is wrong, and is left out", file=sys.stderr)
    return {name: ran[name].stderr.decode() for name in right}


def compile_time(case: Case) -> dict[str, Figure]:
    """With -g: the median of up to seven tries, as many as start within eight seconds."""
    compilers = case.compilers()
    if case.level == "O0" and not case.target.launcher:
        compilers["tcc"] = ["tcc"]
    medians = {}
    for name, compiler in compilers.items():
        tries: list[Usage] = []
        while len(tries) < 7 and sum(each.wall for each in tries) < 8:
            tries.append(case.compile(compiler, "-g"))
        medians[name] = sorted(tries, key=lambda each: each.wall)[(len(tries) - 1) // 2]
    return {
        "compile": {name: usage.wall for name, usage in medians.items()},
        "memory": {name: usage.megabytes for name, usage in medians.items()},
    }


def debug_cost(case: Case) -> dict[str, Figure]:
    pairs = [{"with -g": case.compile_ours("-g").wall, "without": case.compile_ours().wall} for _ in range(9)]
    return {"debug": median_by_ratio(pairs)}


def threads(case: Case) -> dict[str, Figure]:
    """Also leaves a trace of the program's first source among the results."""

    def times() -> Figure:
        alone = case.compile_ours("-g", "--threads=1")
        return {"all cores": case.compile_ours("-g").wall, "one thread": alone.wall}

    def report() -> Figure:
        options = [f"-{case.level}", "-g", "-w", "-ftime-report", f"-ftime-trace={case.results / TRACE}", "-c"]
        command = [*case.compilers()["prismcc"], *options, *case.program.flags, case.program.sources[0]]
        text = subprocess.run(command, cwd=case.scratch, check=True, capture_output=True, text=True).stderr
        lines = re.findall(r"(?m)^(total work|critical path) +([\d.]+) ms", text)
        return {name: float(milliseconds) / 1000 for name, milliseconds in lines}

    return {
        "threads": median_by_ratio([times() for _ in range(9)]),
        "parallelism": median_by_ratio([report() for _ in range(5)]),
    }


def growth(case: Case) -> dict[str, Figure]:
    """CPU time with -g, at one size and at ten times that: the best of three."""

    def seconds(size: int) -> float:
        (case.scratch / "shape.c").write_text(SHAPES[case.name](size))
        command = [*case.compilers()["prismcc"], f"-{case.level}", "-g", "-w", "--threads=1", "-c", "shape.c"]
        return min(use(command, case.scratch).cpu for _ in range(3))

    return {"growth": {"large": seconds(10 * SMALL_SHAPE), "small": seconds(SMALL_SHAPE)}}


def run_time(case: Case) -> dict[str, Figure]:
    """CPU time: the best of five, with the builds taking turns."""
    commands = case.build_with_each(ROUNDS)
    names = list(run_correctly(commands, []))
    turns = [{name: use(commands[name], case.scratch).cpu for name in names} for _ in range(5)]
    return {"run": {name: min(turn[name] for turn in turns) for name in names}}


def instructions(case: Case) -> dict[str, Figure]:
    """Millions, in one round under QEMU."""
    plugin = case.scratch / "count.so"
    use(["gcc", "-shared", "-fPIC", Path(__file__).with_name("count_instructions.c"), "-o", plugin], case.scratch)
    qemu: Command = [*(case.target.launcher or [case.target.qemu]), "-plugin", plugin]
    reports = run_correctly(case.build_with_each(1), qemu)
    return {"instructions": {name: int(report.split()[-1]) / 1e6 for name, report in reports.items()}}
