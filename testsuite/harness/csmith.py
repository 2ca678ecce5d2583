"""Random programs from Csmith, whose checksums must be those of gcc's builds, and after each pass too."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .suite import LEVELS, Failure, Suite, Test, must
from .system import Target

# With Csmith 2.3.0, these seeds give programs that end quickly.
SEEDS = (1, 2, 3, 4, 5, 6)
CHECKED_LEVELS = ("-O2", "-O3", "-Os")
INCLUDE = "-I/usr/include/csmith"


def generate(seed: int, folder: Path) -> Path:
    # Csmith takes the addresses of packed members, and a load through one is undefined.
    must(["csmith", "--seed", str(seed), "--no-packed-struct", "--output", "random.c"], folder)
    return folder / "random.c"


def _compare(suite: Suite, target: Target, seed: int, folder: Path) -> None:
    source = generate(seed, folder)

    def checksum(compiler: list[str]) -> str:
        must([*compiler, "-w", INCLUDE, source, "-o", "random"], folder)
        return must([*target.launcher, "./random"], folder).strip()

    expected = checksum([target.gcc])
    for level in LEVELS:
        if (actual := checksum([*suite.compiler(target), level])) != expected:
            raise Failure(f"{level} prints '{actual}', and gcc's build '{expected}'")
    level = CHECKED_LEVELS[seed % len(CHECKED_LEVELS)]
    actual = must([*suite.compiler(target), level, "-w", INCLUDE, "--check-passes", source], folder).strip()
    if actual != expected:
        raise Failure(f"the interpreter prints '{actual}', and gcc's build '{expected}'")


def tests(suite: Suite) -> Iterator[Test]:
    for target in suite.targets:
        for seed in SEEDS:
            yield Test(f"csmith/{seed} {target.name}", partial(_compare, suite, target, seed))
