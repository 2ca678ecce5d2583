"""The first inputs and the dictionary of each fuzzer, made from the tests and from the compiler's source."""

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .data_tests import DataFile
from .suite import ROOT, TESTSUITE
from .system import TARGETS, run

Seeds = Iterator[tuple[str, str]]  # options and source, as fuzz/input.h describes them
LEVELS = ("-O2", "-O0 -g", "-Os", "-O2 -g")
LARGEST_SEED = 6000

_TEST_COMMENT = re.compile(r"^\s*(//|; ).*\n|\s+// .*", re.MULTILINE)
# Without it, the mutator can move a file of IR to another target.
_TARGET_LINE = re.compile(r'^target ".*\n', re.MULTILINE)
_STRING = re.compile(r'"((?:[^"\\\n]|\\.)*)"')
_SMALL_PROGRAM = "double scale; __thread int calls; int f(char* s, long long n) { return s[n / 3] * scale + ++calls; }"


def _files(*suffixes: str) -> Iterator[DataFile]:
    for folder in ("run", "files", "diagnostics", "debugger", "driver", "../runtime"):
        yield from (DataFile(path) for path in sorted((TESTSUITE / folder).rglob("*")) if path.suffix in suffixes)


def _triples(file: DataFile) -> list[str]:
    """The targets that a file names, or that its path suggests, or else all."""
    names = file.setting("TARGETS") or re.findall(r"[a-z0-9]+", file.name().replace("x86", "x86_64"))
    return [target.triple for target in TARGETS if target.name in names] or [target.triple for target in TARGETS]


def _with_options(*suffixes: str) -> Iterator[tuple[DataFile, str]]:
    for index, file in enumerate(_files(*suffixes)):
        triples = _triples(file)
        dialect = [flag for flag in file.setting("FLAGS") if flag.startswith(("-std", "-W", "-f", "-m"))]
        yield file, " ".join([f"--target={triples[index % len(triples)]}", LEVELS[index % len(LEVELS)], *dialect])


def _written(language: str, *suffixes: str) -> Seeds:
    for file, options in _with_options(*suffixes):
        yield f"-x{language} {options} -c", _TEST_COMMENT.sub("", file.text)


def _translated(language: str, command: list[str]) -> Seeds:
    """What a compiler makes of the smaller C tests."""
    for file, options in _with_options(".c"):
        if len(_TEST_COMMENT.sub("", file.text)) < LARGEST_SEED // 6 and "diagnostics" not in file.path.parts:
            outcome = run([*command, *options.split(), "-w", file.path.name, "-o", "-"], file.path.parent)
            if outcome.status == 0:
                yield f"-x{language} {options} -c", _TARGET_LINE.sub("", outcome.output)


def _assembly(compiler: Path) -> Seeds:
    for options, text in itertools.chain(_written("assembler", ".s"), _written("assembler-with-cpp", ".S")):
        yield options, text
        # One error keeps a whole file from being laid out, so its parts get their own chance.
        lines = text.splitlines(keepends=True)
        yield from ((options, "".join(lines[start:start + 6])) for start in range(0, len(lines), 6))
    yield from _translated("assembler", [str(compiler), "-S"])


def _ir(compiler: Path) -> Seeds:
    yield from _written("ir", ".ir")
    yield from _translated("ir", [str(compiler), "-emit-ir"])


def _llvm(compiler: Path) -> Seeds:
    yield from _written("llvm", ".ll")
    yield from _translated("llvm", ["clang-19", "-S", "-emit-llvm"])


def _command_lines(compiler: Path) -> Seeds:
    commands = [line for file in _files(".sh", ".c") for line in re.findall(r"\bprismcc (-[^|&;>\n]*)", file.text)]
    for command, target in zip(commands, itertools.cycle(TARGETS)):
        options = [word for word in command.split() if word.startswith("-") and word != "-o"]
        yield " ".join([f"--target={target.triple}", *options]), _SMALL_PROGRAM


@dataclass(frozen=True)
class Fuzzer:
    seeds: Callable[[Path], Seeds]  # is given the compiler
    vocabulary: tuple[str, ...]  # patterns for the sources whose strings make the dictionary
    word: str = r"[A-Za-z_]\w+"
    flags: tuple[str, ...] = ()

    def dictionary(self) -> list[str]:
        sources = [path for pattern in self.vocabulary for path in ROOT.glob(pattern)]
        lines = [line for path in sources for line in path.read_text().splitlines() if not line.startswith("#include")]
        # Strings after these words are messages.
        strings = [text for line in lines for text in _STRING.findall(re.split(r"error|warn|fail|fatal|note", line)[0])]
        return sorted({word for text in strings for word in re.findall(self.word, text) if len(word) < 64})


FUZZERS = {
    "c": Fuzzer(
        lambda compiler: _written("c", ".c"), ("frontend/p*/*.cpp", "frontend/[ps]*/*.def", "frontend/sema/*builtin*")
    ),
    "assembly": Fuzzer(_assembly, ("assembler/**/*.table", "assembler/**/text/*.cpp", "assembler/*/dialect.cpp")),
    "ir": Fuzzer(_ir, ("middle/ir/*.*",)),
    "llvm": Fuzzer(_llvm, ("frontend/llvm/*.*",), r"[A-Za-z_][\w.]+"),
    "options": Fuzzer(
        _command_lines,
        ("driver/*option*", "driver/command_line.cpp", "driver/targets.cpp", "backends/*/facts.cpp", "support/*.def"),
        r"-[\w#+-]+[=,]?|\w[\w+.-]*[\d-][\w+.-]*",
        ("--change-options",),
    ),
}
