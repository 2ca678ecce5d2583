"""The programs of run/ under the interpreter, which must find no fault in them and no pass that changes them."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .data_tests import DataFile, expect_output, run_programs
from .suite import Failure, Suite, Test
from .system import Target, run

OTHER_LEVELS = ("-Os", "-O3", "-O1", "-Og")
# A program that needs the real processor or more of the C library is to be told so, by name.
_REFUSAL = re.compile(r"error: .*(cannot be interpreted|'\w+',? (which )?is not defined, neither)")


def _interpret(suite: Suite, file: DataFile, target: Target, options: list[str], folder: Path) -> None:
    outcome = run([*suite.compiler(target), "-w", *options, file.path, *file.setting("FLAGS")], folder)
    if outcome.status == 0:
        expect_output(file, outcome.output)
    elif outcome.status != 1 or not _REFUSAL.search(outcome.output) or "changes what" in outcome.output:
        raise Failure(outcome)


def tests(suite: Suite) -> Iterator[Test]:
    for file in run_programs():
        runs = [(target, ["--interpret", "-O0"]) for target in file.targets(suite, "all")]
        for turn, level in enumerate(("-O2", file.choose(OTHER_LEVELS))):
            runs += [(target, ["--check-passes", level]) for target in file.one_target(suite, turn)]
        for target, options in runs:
            name = f"interpreted/{file.name(target.name, *options)}"
            yield Test(name, partial(_interpret, suite, file, target, options))
