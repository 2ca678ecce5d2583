"""The tests that are files in run/, diagnostics/, files/ and driver/."""

import difflib
import re
import shlex
import shutil
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from .checks import match_checks, read_checks
from .suite import LEVELS, TESTSUITE, Failure, Suite, Test, must
from .system import TARGETS, Target, run

Choice = TypeVar("Choice")

_CONTINUATION = re.compile(r"\\\n// +")
_RUN_LINE = re.compile(r"\bRUN(?:\((\w+)\))?:\s*(.*)")
_EXPECTATION = re.compile(r"(?://|/\*) (error|warning|note)(?:@([-+]\d+))?: (.*?)(?=\s+//|\s*\*/|$)")
_DIAGNOSTIC = re.compile(r"^(?:(.*?):(\d+):\d+|prismcc): (?:fatal )?(error|warning|note): (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class DataFile:
    path: Path

    @cached_property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8", errors="replace")

    def setting(self, key: str) -> list[str]:
        return [word for line in re.findall(rf"\b{key}: (.*?)(?:\*/|$)", self.text, re.M) for word in shlex.split(line)]

    def targets(self, suite: Suite, default: str) -> list[Target]:
        """A test that names no target and is not for all runs for x86-64, whichever targets were chosen."""
        names = self.setting("TARGETS")
        if not names and default != "all":
            return [TARGETS[0]]
        if unknown := set(names) - {"all", *(target.name for target in TARGETS)}:
            raise ValueError(f"{self.path}: unknown targets {unknown}")
        return [target for target in suite.targets if not names or "all" in names or target.name in names]

    def choose(self, choices: Sequence[Choice], turn: int = 0) -> Choice:
        """Spreads the files over the choices by their names, so that a new file changes no other's."""
        return choices[(zlib.crc32(self.name().encode()) + turn) % len(choices)]

    def one_target(self, suite: Suite, turn: int = 0) -> list[Target]:
        """For what is too slow to do on all. It is none if the file is for no target that was chosen."""
        targets = self.targets(suite, "all")
        return [self.choose(targets, turn)] if targets else []

    def name(self, *details: str) -> str:
        return " ".join([str(self.path.relative_to(TESTSUITE)), *details])

    def copy_to(self, folder: Path) -> str:
        """Gives the copy's name, so that no output depends on where the repository lies."""
        shutil.copy(self.path, folder)
        if (inputs := self.path.parent / "inputs").is_dir():
            (folder / "inputs").symlink_to(inputs)
        return self.path.name


def _data_files(folder: str, pattern: str) -> Iterator[DataFile]:
    for path in sorted((TESTSUITE / folder).rglob(pattern)):
        if path.is_file() and path.suffix != ".golden" and "inputs" not in path.relative_to(TESTSUITE).parts:
            yield DataFile(path)


def expect_same(expected: str, actual: str) -> None:
    if actual != expected:
        lines = difflib.unified_diff(expected.splitlines(), actual.splitlines(), "expected", "actual", lineterm="")
        raise Failure("the output differs\n" + "\n".join(lines))


def _shell(suite: Suite, target: Target, script: str, folder: Path) -> str:
    variables = {
        "BASH_ENV": str(TESTSUITE / "harness/prelude.sh"),
        "TESTSUITE": str(TESTSUITE),
        "PRISMCC": str(suite.build / "prismcc"),
        "TARGET": target.triple,
        "RUN": shlex.join(target.launcher),
    }
    return must(["bash", "-c", script], folder, variables)


def run_programs() -> Iterator[DataFile]:
    return _data_files("run", "*.c")


def expect_output(file: DataFile, output: str) -> None:
    if (expected := file.path.with_suffix(".expected")).exists():
        expect_same(expected.read_text(encoding="utf-8"), output)


def _run_program(suite: Suite, file: DataFile, target: Target, level: str, folder: Path) -> None:
    must([*suite.compiler(target), level, "-g", file.path, *file.setting("FLAGS"), "-o", "program"], folder)
    expect_output(file, must([*target.launcher, "./program"], folder))


def run_tests(suite: Suite) -> Iterator[Test]:
    for file in run_programs():
        for target in file.targets(suite, "all"):
            for level in LEVELS:
                yield Test(file.name(target.name, level), partial(_run_program, suite, file, target, level))


def _run_file(suite: Suite, file: DataFile, target: Target, folder: Path) -> None:
    words = {"%s": file.copy_to(folder), "%target": target.triple, "%run": "$RUN"}
    outputs: dict[str, str] = {}
    for prefix, command in _RUN_LINE.findall(_CONTINUATION.sub("", file.text)):
        command = re.sub(r"%(s|target|run)\b", lambda word: words[word[0]], command.removesuffix("*/"))
        command = re.sub(r"^! ", "fails ", command)
        outputs[prefix or "CHECK"] = outputs.get(prefix or "CHECK", "") + _shell(suite, target, command, folder)
    if not outputs:
        raise Failure("there is no RUN line")

    golden = file.path.with_suffix(".golden")
    for prefix, output in outputs.items():
        if checks := read_checks(file.text, prefix):
            match_checks(checks, output)
        elif prefix != "CHECK":
            raise Failure(f"no line checks the output of RUN({prefix})")
        elif output and suite.updates_golden_files:
            golden.write_text(output, encoding="utf-8")
        else:
            expect_same(golden.read_text(encoding="utf-8") if golden.exists() else "", output)


def file_tests(suite: Suite) -> Iterator[Test]:
    for file in _data_files("files", "*"):
        for target in file.targets(suite, "x86_64"):
            yield Test(file.name(target.name), partial(_run_file, suite, file, target))


def _check_diagnostics(suite: Suite, file: DataFile, target: Target, folder: Path) -> None:
    flags = file.setting("FLAGS")
    mode = ["-o", "output"] if {"-E", "-c"} & set(flags) else ["-fsyntax-only"]
    outcome = run([*suite.compiler(target), *mode, *flags, file.copy_to(folder)], folder)
    given = [(kind, int(line or 0), text) for _, line, kind, text in _DIAGNOSTIC.findall(outcome.output)]
    if outcome.status != int(any(kind == "error" for kind, _, _ in given)):
        raise Failure(outcome)

    problems = []
    for number, line in enumerate(file.text.splitlines(), 1):
        for kind, shift, text in _EXPECTATION.findall(line):
            place = (kind, number + int(shift or 0))
            if found := next((one for one in given if one[:2] == place and text in one[2]), None):
                given.remove(found)
            else:
                problems.append(f"line {place[1]}: missing {kind}: {text}")
    problems += [f"line {line}: unexpected {kind}: {text}" for kind, line, text in given if kind != "note"]
    if problems:
        raise Failure("\n".join(problems))


def diagnostics_tests(suite: Suite) -> Iterator[Test]:
    for file in _data_files("diagnostics", "*.c"):
        for target in file.targets(suite, "x86_64"):
            yield Test(file.name(target.name), partial(_check_diagnostics, suite, file, target))


def _run_script(suite: Suite, file: DataFile, target: Target, folder: Path) -> None:
    _shell(suite, target, f"source {shlex.quote(str(file.path))}", folder)


def driver_tests(suite: Suite) -> Iterator[Test]:
    for file in _data_files("driver", "*.sh"):
        for target in file.targets(suite, "x86_64"):
            yield Test(file.name(target.name), partial(_run_script, suite, file, target))
