"""What every kind of test shares."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .system import Command, Target, run

TESTSUITE = Path(__file__).resolve().parent.parent
ROOT = TESTSUITE.parent
LEVELS = ("-O0", "-O2")


class Failure(Exception):
    """Ends a test, and says why."""


@dataclass(frozen=True)
class Test:
    name: str
    run: Callable[[Path], None]  # is given an empty folder


@dataclass(frozen=True)
class Suite:
    build: Path
    targets: list[Target]
    updates_golden_files: bool

    def compiler(self, target: Target) -> list[str]:
        return [str(self.build / "prismcc"), f"--target={target.triple}", "-fverify"]


# Gives the file that prismcc is to compile for a C file and a level.
InputFor = Callable[[Path, str], Path]


def as_written(source: Path, level: str) -> Path:
    return source


def must(command: Command, folder: Path, variables: dict[str, str] | None = None) -> str:
    """Gives the output of a command that has to succeed."""
    outcome = run(command, folder, variables=variables)
    if outcome.status != 0:
        raise Failure(outcome)
    return outcome.output
