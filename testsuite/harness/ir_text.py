"""The programs of run/ by way of the IR's text, which must print as it was read and still make the same program."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .data_tests import DataFile, expect_output, expect_same, run_programs
from .suite import Suite, Test, must
from .system import Target


def _round_trip(suite: Suite, file: DataFile, target: Target, folder: Path) -> None:
    compiler = [*suite.compiler(target), "-w", "-O2", *file.setting("FLAGS"), "-g3"]
    must([*compiler, "-emit-ir", file.path, "-o", "first.ir"], folder)
    must([*compiler, "-O0", "-emit-ir", "first.ir", "-o", "second.ir"], folder)
    expect_same(*((folder / name).read_text(encoding="utf-8") for name in ("first.ir", "second.ir")))
    must([*suite.compiler(target), "-O2", "-g3", "second.ir", *file.setting("FLAGS"), "-o", "program"], folder)
    expect_output(file, must([*target.launcher, "./program"], folder))


def tests(suite: Suite) -> Iterator[Test]:
    for file in run_programs():
        for target in file.one_target(suite):
            yield Test(f"ir_text/{file.name(target.name)}", partial(_round_trip, suite, file, target))
