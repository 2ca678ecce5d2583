#!/usr/bin/env python3
"""Runs the tests that README.md describes. The last line says how many passed and failed."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import bare_metal, csmith, data_tests, debugger, interpreter, ir_text, kernels, layering, llvm, unit_tests
from harness.abi import calls
from harness.suite import ROOT, Failure, Suite, Test
from harness.system import offered_targets

SOURCES = (
    layering.tests,
    unit_tests.tests,
    data_tests.file_tests,
    data_tests.diagnostics_tests,
    data_tests.driver_tests,
    data_tests.run_tests,
    interpreter.tests,
    ir_text.tests,
    bare_metal.tests,
    debugger.tests,
    calls.tests,
    csmith.tests,
    kernels.tests,
    llvm.tests,
)


def attempt(test: Test) -> str:
    """Gives the reason why the test failed, or an empty string."""
    with tempfile.TemporaryDirectory(prefix="prismcc-test-") as scratch:
        try:
            test.run(Path(scratch))
        except Failure as failure:
            return str(failure)
    return ""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the tests whose names contain one of these")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--targets", type=lambda text: text.split(","), help="such as x86_64,mips (default: all)")
    parser.add_argument("--update", action="store_true", help="rewrite golden files")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("-v", "--verbose", action="store_true", help="name the tests that pass too")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build.resolve()
    targets = offered_targets(build / "prismcc")
    if unknown := set(arguments.targets or []) - {target.name for target in targets}:
        sys.exit(f"unknown targets: {', '.join(sorted(unknown))}")
    if arguments.targets:
        targets = [target for target in targets if target.name in arguments.targets]
    suite = Suite(build, targets, arguments.update)
    tests = [test for source in SOURCES for test in source(suite)]
    tests = [test for test in tests if not arguments.words or any(word in test.name for word in arguments.words)]

    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for test, reason in zip(tests, pool.map(attempt, tests)):
            if reason:
                failed += 1
                print(f"FAILED {test.name}", *reason.splitlines()[:40], sep="\n    ", flush=True)
            elif arguments.verbose:
                print(f"passed {test.name}", flush=True)
    print(f"{len(tests) - failed} passed, {failed} failed")
    return 1 if failed or not tests else 0


if __name__ == "__main__":
    sys.exit(main())
