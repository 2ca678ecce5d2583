#!/usr/bin/env python3
"""Runs clang-format, clang-tidy, flake8 and mypy on the files in git, or on those whose paths start as given.

clang-tidy is slow, so a file that passed is skipped until it, a header that it includes, or the rules change.
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "prismcc-lint"
# The checks do not depend on optimization or on the build's own warnings, so one command line serves every file.
TIDY = ["clang-tidy-19", "--quiet"]
TIDY_FLAGS = ["--", "-std=c++20", "-w", "-I.", "-Ibuild"]


def complaints(command: list[str]) -> str:
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "" if result.returncode == 0 else f"FAILED {' '.join(command[:3])}\n{result.stdout}"


@cache
def read(name: str) -> str:
    """A file of the project, written or generated."""
    return next((path.read_text() for path in (ROOT / name, ROOT / "build" / name) if path.is_file()), "")


def fingerprint(source: str) -> str:
    names = [source, ".clang-tidy"]
    for name in names:
        for included in re.findall(r'^#include "(.*)"', read(name), re.MULTILINE):
            if included not in names:
                names.append(included)
    return hashlib.sha256("\0".join([*TIDY, *TIDY_FLAGS, *names, *map(read, names)]).encode()).hexdigest()


def tidy(source: str) -> str:
    mark = PASSED / fingerprint(source)
    found = "" if mark.exists() else complaints([*TIDY, source, *TIDY_FLAGS])
    if not found:
        mark.touch()
    return found


def main(prefixes: tuple[str, ...]) -> int:
    listed = subprocess.check_output(["git", "ls-files", "-z", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    files = [name for name in listed.split("\0") if name.startswith(prefixes) and (ROOT / name).is_file()]
    # Headers under runtime/ and in the data tests are C.
    cpp = [name for name in files if re.fullmatch(r"(?!runtime/|testsuite/(?!unit/|fuzz/|races/)).*\.(cpp|h)", name)]
    python = [name for name in files if name.endswith(".py")]
    commands = [["clang-format-14", "--dry-run", "--Werror", *cpp]] if cpp else []
    if python:
        commands += [["flake8", "--max-line-length=120", *python], ["mypy", "--strict", *python]]

    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [*pool.map(complaints, commands), *pool.map(tidy, [name for name in cpp if name.endswith(".cpp")])]
    failures = [result for result in results if result]
    print(*failures, f"lint: {len(results) - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:]) or ("",)))
