#!/usr/bin/env python3
"""Fuzzes the compiler's parsers, and what follows them, with libFuzzer under ASan and UBSan.

Each fuzzer has a folder in BUILD/fuzz/. Its corpus/ grows from run to run. An input that crashes the compiler, makes it
report an internal error, hangs it or exhausts its memory goes to findings/, and the fuzzer goes on. At the end, the
smallest input for each fault is shown, and those that no longer fail are removed.
"""

import argparse
import hashlib
import os
import re
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.fuzz_seeds import FUZZERS, LARGEST_SEED, Fuzzer
from harness.suite import ROOT
from harness.system import run

LIMITS = ["-timeout=60", "-rss_limit_mb=4096", "-malloc_limit_mb=256", f"-max_len={LARGEST_SEED}"]
KEEP_GOING = ["-fork=1", "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1"]
SEARCH = ["-dict=dictionary", "-mutate_depth=3", "-entropic_scale_per_exec_time=1"]
# Four times the stack that the compiler gives itself, since ASan makes frames larger.
STACK_BYTES = 256 << 20
# The compiler ends without freeing anything, so a leak is no fault.
SANITIZER_OPTIONS = "detect_leaks=0:handle_abort=1:print_stacktrace=1:malloc_context_size=8"

_CAUSE = re.compile(r"(?:internal compiler error|runtime error|Assertion|ERROR: \w+:|terminate called).*")
_HOLDS_BYTES = re.compile(r"assembler/(byte_writer|chunk|layout|elf/\w+|text/(late_)?data)\.cpp")
_OWN_FRAME = re.compile(r"^ +#\d+ .* \S*?\b((?:assembler|backends|driver|frontend|middle|support)/\S+\.cpp:\d+)", re.M)


def variables(symbolizes: bool) -> dict[str, str]:
    return dict.fromkeys(("ASAN_OPTIONS", "UBSAN_OPTIONS"), f"{SANITIZER_OPTIONS}:symbolize={int(symbolizes)}")


def prepare(fuzzer: Fuzzer, build: Path, folder: Path) -> None:
    (folder / "findings").mkdir(parents=True, exist_ok=True)
    (folder / "dictionary").write_text("".join(f'"{word}"\n' for word in fuzzer.dictionary()))
    if (corpus := folder / "corpus").exists():
        return
    seeds = [f"{options}\n{source}".encode() for options, source in fuzzer.seeds(build / "prismcc")]
    corpus.mkdir()
    for seed in seeds:
        if len(seed) <= LARGEST_SEED:
            (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def processor_seconds(process: int) -> float:
    """Of a process and the children that it has waited for."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def search(program: Path, fuzzer: Fuzzer, folder: Path, seconds: float) -> str:
    """Fuzzes for so much processor time, and says how far it got."""
    command = [str(program), *fuzzer.flags, *LIMITS, *KEEP_GOING, *SEARCH]
    with tempfile.TemporaryDirectory() as scratch, (folder / "log").open("w") as log:
        environment = {**os.environ, **variables(symbolizes=False), "TMPDIR": scratch}
        process = subprocess.Popen(
            [*command, "-artifact_prefix=findings/", "corpus"], cwd=folder, env=environment, stdout=log, stderr=log
        )
        used = 0.0
        while process.returncode is None:
            if (used := processor_seconds(process.pid)) >= seconds:
                process.send_signal(signal.SIGUSR1)  # It stops after its current job.
            try:
                process.wait(timeout=0.5)
            except subprocess.TimeoutExpired:
                pass
    progress = re.findall(r"^#(\d+): cov: (\d+)", (folder / "log").read_text(errors="replace"), re.MULTILINE)
    if used < seconds or not progress:
        sys.exit(f"the fuzzer stopped early; see {folder / 'log'}")
    return f"{used / 60:.1f} minutes of processor time, {progress[-1][0]} executions, {progress[-1][1]} edges"


def describe_fault(output: str) -> str:
    """The same text for most inputs that meet one fault."""
    cause = _CAUSE.search(output)
    frame = _OWN_FRAME.search(output, cause.start() if cause else 0)
    text = re.sub(r"(?<![:\w])-?\d\w*|@\S+", "N", cause[0] if cause else "no report")
    return f"{text[:200]} {frame[1] if frame else ''}"


def asks_for_huge_object(output: str) -> bool:
    """`.space 2000000000` is no fault, though the fuzzer has no time to write its bytes."""
    frame = _OWN_FRAME.search(output)
    return "out-of-memory (malloc" in output and frame is not None and bool(_HOLDS_BYTES.match(frame[1]))


def review(program: Path, folder: Path) -> dict[str, Path]:
    """Gives the smallest input for each fault."""
    faults: dict[str, Path] = {}
    for path in sorted((folder / "findings").iterdir(), key=lambda path: path.stat().st_size):
        outcome = run([program, *LIMITS, path], folder, variables=variables(symbolizes=True))
        if outcome.status == 0 or asks_for_huge_object(outcome.output):
            path.unlink()
        else:
            faults.setdefault(describe_fault(outcome.output), path)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(FUZZERS), help=f"any of {', '.join(FUZZERS)} (default: all)")
    parser.add_argument("--minutes", type=float, default=20, help="of processor time for each; 0 only reviews")
    parser.add_argument("--build", type=Path, default=ROOT / "build-sanitize", help="the build folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FUZZERS):
        parser.error(f"no fuzzer is named {unknown.pop()}")

    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    build = arguments.build.resolve()
    program = build / "testsuite/fuzz/fuzzer"
    failed = 0
    for name in arguments.names:
        folder = build / "fuzz" / name
        prepare(FUZZERS[name], build, folder)
        if arguments.minutes > 0:
            print(f"{name}: {search(program, FUZZERS[name], folder, 60 * arguments.minutes)}", flush=True)
        faults = review(program, folder)
        for fault, path in faults.items():
            print(f"FAILED {os.path.relpath(path)}\n    {fault}", flush=True)
        failed += bool(faults)
    print(f"{len(arguments.names) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
