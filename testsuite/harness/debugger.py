"""Runs programs in gdb, which must show nothing false about their variables when they call `see`.

The programs of debugger/ make claims in comments. Those of debugger/compared/, and some of Csmith's, are built with
and without optimization, and what gdb shows of the one is compared with the other.
"""

import re
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from . import csmith
from .suite import TESTSUITE, Failure, InputFor, Suite, Test, as_written, must
from .system import Target

FOLDER = TESTSUITE / "debugger"
# The share that gdb must be able to show. Nothing may be false at any level.
LEAST_SHOWN = {"-O0": 1.0, "-Og": 1.0, "-O2": 0.6}
LEAST_AS_UNOPTIMIZED = {"-Og": 1.0, "-O2": 0.4, "-Os": 0.4}
SETTINGS = ("debuginfod enabled off", "auto-load off", "auto-solib-add off", "startup-with-shell off")


def _build_support(target: Target, folder: Path) -> None:
    # This selects the FPU mode with register pairs; in the other, QEMU's stub hides half of each double.
    mode = ["-mfp32"] if target.name.startswith("mips") and target.bits == 32 else []
    must([target.gcc, "-g", *mode, "-c", FOLDER / "inputs/see.c"], folder)


def _debug(suite: Suite, target: Target, source: Path, level: str, script: str, folder: Path) -> str:
    """Builds the program, and gives what a script of inputs/ prints about it."""
    must([*suite.compiler(target), level, "-g", "-w", csmith.INCLUDE, source, "see.o", "-o", "program"], folder)
    gdb = ["gdb-multiarch", "-nx", "-batch", *(f"-iex=set {setting}" for setting in SETTINGS)]
    job = ["-x", str(FOLDER / "inputs" / script), "program"]
    if not target.launcher:
        return must([*gdb, "-ex", "starti", *job], folder)
    socket = folder / "stub"
    socket.unlink(missing_ok=True)
    launch = [*target.launcher, "-g", str(socket), "program"]
    with subprocess.Popen(launch, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as stub:
        try:
            while not socket.exists() and stub.poll() is None:
                time.sleep(0.01)
            connect = [f"-iex=set sysroot /usr/{target.triple}", "-ex", f"target remote {socket}"]
            return must([*gdb, *connect, *job], folder)
        finally:
            stub.kill()


def check_claims(suite: Suite, target: Target, source: Path, folder: Path, input_for: InputFor = as_written,
                 least_shown: dict[str, float] = LEAST_SHOWN) -> None:
    _build_support(target, folder)
    for level, least in least_shown.items():
        output = _debug(suite, target, input_for(source, level), level, "claims.gdb", folder)
        verdicts = re.findall(r"(?m)^(true|false|unknown): ", output)
        if not verdicts or "false" in verdicts or verdicts.count("true") < least * len(verdicts):
            raise Failure(f"at {level}:\n" + re.sub(r"(?m)^true: .*\n", "", output))


def _compare(suite: Suite, target: Target, source: Path, least: dict[str, float], names: str, folder: Path) -> None:
    def values(level: str) -> dict[str, str]:
        output = _debug(suite, target, source, level, "values.gdb", folder)
        return dict(re.findall(rf"(?m)^value (.*:{names}@.*) = (.*)", output))

    _build_support(target, folder)
    expected = values("-O0")
    if not expected:
        raise Failure("gdb shows nothing at -O0")
    for level, share in least.items():
        shown = values(level)
        wrong = [name for name in shown if shown[name] != expected.get(name)]
        if wrong:
            raise Failure("\n".join(f"{level}: {name} = {shown[name]}, not {expected.get(name)}" for name in wrong))
        if len(shown) < share * len(expected):
            raise Failure("\n".join([f"at {level}, gdb misses:", *(name for name in expected if name not in shown)]))


def _compare_random(suite: Suite, target: Target, seed: int, folder: Path) -> None:
    """Calls `see` before every other statement of the generated functions."""
    source = csmith.generate(seed, folder)
    head, mark, functions = source.read_text().partition("/* --- FUNCTIONS --- */")
    calls = iter(("see(); ", "") * len(functions))
    before_statement = r"(?m)^ +(?=return [^0]|if \([^ip]|for \([glp]_)"
    functions = re.sub(before_statement, lambda start: start[0] + next(calls), functions)
    source.write_text(f"void see(void); {head}{mark}{functions}")
    # Csmith initializes its own variables, but not the counters with which it fills arrays.
    _compare(suite, target, source, dict.fromkeys(LEAST_AS_UNOPTIMIZED, 0), r"[lp]_\d+", folder)


def tests(suite: Suite) -> Iterator[Test]:
    for number, target in enumerate(suite.targets):
        for source in sorted(FOLDER.glob("*.c")):
            yield Test(f"debugger/{source.stem} {target.name}", partial(check_claims, suite, target, source))
        for source in sorted(FOLDER.glob("compared/*.c")):
            compare = partial(_compare, suite, target, source, LEAST_AS_UNOPTIMIZED, r"\w+")
            yield Test(f"debugger/compared/{source.stem} {target.name}", compare)
        seed = csmith.SEEDS[number % len(csmith.SEEDS)]
        yield Test(f"debugger/csmith/{seed} {target.name}", partial(_compare_random, suite, target, seed))
