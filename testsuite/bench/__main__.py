"""Measures prismcc on real programs, beside gcc, clang and tcc. Use a quiet machine; all suites take most of an hour.

  compile       time and memory of -O2 -g -c
  cross         the same for ARM and MIPS
  unoptimized   the same at -O0, where tcc is a peer too
  debug         compile time with -g, over that without
  threads       SQLite on all cores and on one; its total work and critical path
  growth        compile time of generated code at ten times a size, over that at the size
  run           CPU time of the compiled programs
  instructions  instructions that they execute on five targets
  draw          measures nothing

New figures replace their old rows in figures.csv, in the folder of results. peers.svg and trace.svg are drawn there
from that file and from trace.json, which is what -ftime-trace writes.
"""

import argparse
import platform
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.system import TARGETS

from . import figures, measures, pictures
from .figures import Figure, Figures, Series
from .programs import PROGRAMS
from .shapes import SHAPES

ROOT = Path(__file__).resolve().parents[2]
HOST = platform.machine()
TARGET_NAMED = {target.name: target for target in TARGETS}


@dataclass(frozen=True)
class Suite:
    measure: Callable[[measures.Case], dict[str, Figure]]
    level: str = "O2"
    targets: Sequence[str] = (HOST,)
    programs: Sequence[str] = tuple(PROGRAMS)
    choices: Sequence[str] = tuple(PROGRAMS)


SUITES = {
    "compile": Suite(measures.compile_time),
    "cross": Suite(measures.compile_time, targets=("arm", "mips"), programs=("lua", "duktape", "stb")),
    "unoptimized": Suite(measures.compile_time, level="O0"),
    "debug": Suite(measures.debug_cost),
    "threads": Suite(measures.threads, programs=("sqlite",)),
    "growth": Suite(measures.growth, programs=tuple(SHAPES), choices=tuple(SHAPES)),
    "run": Suite(measures.run_time),
    "instructions": Suite(measures.instructions, targets=("x86_64", "aarch64", "arm", "powerpc64le", "mips")),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev bench", None, __doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="*", default=list(SUITES), metavar="SUITE", help="(all)")
    parser.add_argument("--programs", nargs="+", choices=[*PROGRAMS, *SHAPES], metavar="NAME", help="(the suite's own)")
    parser.add_argument("--targets", nargs="+", choices=TARGET_NAMED, metavar="TARGET", help="(each suite's own)")
    parser.add_argument("--cc", type=Path, default=ROOT / "build/prismcc", help="(build/prismcc)")
    parser.add_argument("--results", type=Path, default=ROOT / "build/bench", metavar="FOLDER", help="(build/bench)")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - {*SUITES, "draw"}:
        parser.error(f"no such suite: {' '.join(sorted(unknown))}")
    if "run" in arguments.suites and arguments.targets not in (None, [HOST]):
        parser.error("times under QEMU mean little: use the suite `instructions` for other targets")
    return arguments


def measure(suite: Suite, target: str, arguments: argparse.Namespace) -> Figures:
    measured: Figures = {}
    for name in arguments.programs or suite.programs:
        if name not in suite.choices:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            places = arguments.cc.resolve(), Path(scratch), arguments.results.resolve()
            case = measures.Case(name, TARGET_NAMED[target], suite.level, *places)
            for kind, figure in suite.measure(case).items():
                measured.setdefault(Series(kind, target, suite.level), {})[name] = figure
    return measured


def draw(known: Figures, folder: Path) -> None:
    host = next((series.target for series in known if series.measure == "run"), HOST)
    charted = [Series(kind, host, "O2") for kind in ("compile", "run")]
    if panels := {series: known[series] for series in charted if series in known}:
        (folder / "peers.svg").write_text(pictures.chart(panels))
    if (folder / measures.TRACE).exists():
        (folder / "trace.svg").write_text(pictures.trace(folder / measures.TRACE))


def main() -> None:
    arguments = parse_arguments()
    arguments.results.mkdir(parents=True, exist_ok=True)
    saved = arguments.results / "figures.csv"
    known = figures.load(saved) if saved.exists() else {}
    for suite in (SUITES[name] for name in arguments.suites if name != "draw"):
        for target in arguments.targets or suite.targets:
            for series, by_program in measure(suite, target, arguments).items():
                print(figures.table(series, by_program), flush=True)
                known.setdefault(series, {}).update(by_program)
            figures.save(known, saved)
    if arguments.suites == ["draw"]:
        print(*(figures.table(series, by_program) for series, by_program in known.items()), sep="\n")
    draw(known, arguments.results)


if __name__ == "__main__":
    main()
