"""The doctest cases of unit/, one test each."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .suite import Failure, Suite, Test, must


def _run_case(program: Path, number: int, folder: Path) -> None:
    must([program, f"--first={number}", f"--last={number}", "--minimal"], folder)


def _report_missing(program: Path, folder: Path) -> None:
    raise Failure(f"{program} has not been built")


def tests(suite: Suite) -> Iterator[Test]:
    program = suite.build / "testsuite/unit/unit_tests"
    if not program.exists():
        yield Test("unit/", partial(_report_missing, program))
        return
    listing = must([program, "--list-test-cases", "--no-intro"], suite.build).splitlines()
    names = [line for line in listing if not line.startswith(("[doctest]", "====="))]
    for number, name in enumerate(names, 1):
        yield Test(f"unit/{name}", partial(_run_case, program, number))
