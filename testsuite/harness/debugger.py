"""Runs the programs of debugger/ in gdb, and evaluates the claims that stand beside their calls of `see`."""

import re
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .suite import TESTSUITE, Failure, Suite, Test, must
from .system import Target

FOLDER = TESTSUITE / "debugger"
# The share of claims that gdb must be able to evaluate. None may be false at any level.
LEAST_SHOWN = {"-O0": 1.0, "-Og": 1.0, "-O2": 0.6}
SETTINGS = ("debuginfod enabled off", "auto-load off", "auto-solib-add off", "startup-with-shell off")


def _verdicts(target: Target, folder: Path) -> str:
    gdb = ["gdb-multiarch", "-nx", "-batch", *(f"-iex=set {setting}" for setting in SETTINGS)]
    script = ["-x", str(FOLDER / "inputs/claims.gdb"), "program"]
    if not target.launcher:
        return must([*gdb, "-ex", "starti", *script], folder)
    socket = folder / "stub"
    socket.unlink(missing_ok=True)
    with subprocess.Popen([*target.launcher, "-g", socket, "program"], cwd=folder) as stub:
        try:
            while not socket.exists() and stub.poll() is None:
                time.sleep(0.01)
            connect = [f"-iex=set sysroot /usr/{target.triple}", "-ex", f"target remote {socket}"]
            return must([*gdb, *connect, *script], folder)
        finally:
            stub.kill()


def _debug(suite: Suite, target: Target, source: Path, folder: Path) -> None:
    # This selects the FPU mode with register pairs; in the other, QEMU's stub hides half of each double.
    mode = ["-mfp32"] if target.name.startswith("mips") and target.bits == 32 else []
    must([target.gcc, "-g", *mode, "-c", FOLDER / "inputs/see.c"], folder)
    for level, least in LEAST_SHOWN.items():
        must([*suite.compiler(target), level, "-g", source, "see.o", "-o", "program"], folder)
        output = _verdicts(target, folder)
        verdicts = re.findall(r"(?m)^(true|false|unknown): ", output)
        if not verdicts or "false" in verdicts or verdicts.count("true") < least * len(verdicts):
            raise Failure(f"at {level}:\n" + re.sub(r"(?m)^true: .*\n", "", output))


def tests(suite: Suite) -> Iterator[Test]:
    for source in sorted(FOLDER.glob("*.c")):
        for target in suite.targets:
            yield Test(f"debugger/{source.stem} {target.name}", partial(_debug, suite, target, source))
