"""The reader of LLVM's IR, on what clang makes of the suite's own programs."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import csmith, debugger
from .abi import calls
from .suite import LEVELS, TESTSUITE, Failure, Suite, Test, must
from .system import Target

# The one writes opaque pointers and debug records, and the other typed pointers and debug intrinsics.
CLANGS = ("clang-19", "clang-14")
LEAST_SHOWN = {"-O0": 1.0, "-O2": 0.5}


def emit_command(clang: str, target: Target, level: str) -> list[str]:
    return [clang, f"--target={target.triple}", level, "-g", "-w", "-S", "-emit-llvm"]


def _emit(clang: str, target: Target, folder: Path, source: Path, level: str) -> Path:
    must([*emit_command(clang, target, level), csmith.INCLUDE, source], folder)
    return folder / f"{source.stem}.ll"


def _run(source: Path, clang: str, suite: Suite, target: Target, folder: Path) -> None:
    for theirs, ours in (("-O0", "-O2"), ("-O3", "-O0"), ("-O3", "-O2")):
        must([*suite.compiler(target), ours, "-g", _emit(clang, target, folder, source, theirs), "-lm"], folder)
        must([*target.launcher, "./a.out"], folder)


def _exchange(clang: str, suite: Suite, target: Target, folder: Path) -> None:
    calls.exchange(suite, target, folder, partial(_emit, clang, target, folder))


def _debug(clang: str, suite: Suite, target: Target, folder: Path) -> None:
    source = debugger.FOLDER / "variables.c"
    debugger.check_claims(suite, target, source, folder, partial(_emit, clang, target, folder), LEAST_SHOWN)


def _compare_random(seed: int, clang: str, suite: Suite, target: Target, folder: Path) -> None:
    """The checksum must be that of clang's own build, and the code the same with and without -g."""
    text = _emit(clang, target, folder, csmith.generate(seed, folder), "-O2")
    must([clang, f"--target={target.triple}", "-w", text], folder)
    expected = must([*target.launcher, "./a.out"], folder)
    for level in LEVELS:
        codes = set()
        for debug in ("-g0", "-g"):
            must([*suite.compiler(target), level, debug, "-c", text, "-o", "random.o"], folder)
            codes.add(must([f"{target.triple}-objdump", "-s", "-j.text", "random.o"], folder))
        if len(codes) != 1:
            raise Failure(f"-g changes the code at {level}")
        must([*suite.compiler(target), "random.o"], folder)
        if (actual := must([*target.launcher, "./a.out"], folder)) != expected:
            raise Failure(f"{level} prints '{actual}', and clang's build '{expected}'")


def tests(suite: Suite) -> Iterator[Test]:
    """The two versions of clang take turns."""
    for number, target in enumerate(suite.targets):
        kinds = {
            **{source.stem: partial(_run, source) for source in sorted((TESTSUITE / "llvm").glob("*.c"))},
            "calls": partial(_exchange),
            "debugger": partial(_debug),
            "csmith": partial(_compare_random, csmith.SEEDS[number % len(csmith.SEEDS)]),
        }
        for turn, (name, test) in enumerate(kinds.items(), number):
            clang = CLANGS[turn % len(CLANGS)]
            yield Test(f"llvm/{name} {target.name} {clang}", partial(test, clang, suite, target))
