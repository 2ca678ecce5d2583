"""Targets, and running commands."""

import os
import platform
import shlex
import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Target:
    triple: str
    qemu: str
    bits: int
    big_endian: bool = False

    @property
    def name(self) -> str:
        return self.triple.split("-")[0]

    @property
    def gcc(self) -> str:
        return f"{self.triple}-gcc"

    @property
    def launcher(self) -> list[str]:
        """What goes before a program's path to run it."""
        if self.name == platform.machine():
            return []
        # Without the path, the loader for i686 takes the host's own 32-bit C library, which does not match it.
        return [self.qemu, "-L", f"/usr/{self.triple}", "-E", f"LD_LIBRARY_PATH=/usr/{self.triple}/lib"]


TARGETS = [
    Target("x86_64-linux-gnu", "qemu-x86_64", 64),
    Target("i686-linux-gnu", "qemu-i386", 32),
    Target("aarch64-linux-gnu", "qemu-aarch64", 64),
    Target("arm-linux-gnueabihf", "qemu-arm", 32),
    Target("powerpc64le-linux-gnu", "qemu-ppc64le", 64),
    Target("powerpc-linux-gnu", "qemu-ppc", 32, big_endian=True),
    Target("mips-linux-gnu", "qemu-mips", 32, big_endian=True),
    Target("mipsel-linux-gnu", "qemu-mipsel", 32),
    Target("mips64el-linux-gnuabi64", "qemu-mips64el", 64),
]


@dataclass(frozen=True)
class Outcome:
    command: str
    status: int | None  # None if it ran out of time
    output: str  # of both streams

    def __str__(self) -> str:
        ending = "timed out" if self.status is None else f"ended with status {self.status}"
        return f"{self.command}\n{ending}\n{self.output}"


def run(command: Command, folder: Path, *, seconds: float = 120, variables: dict[str, str] | None = None) -> Outcome:
    """Runs a command to its end. A time-out ends its whole process group."""
    words = [str(word) for word in command]
    try:
        process = subprocess.Popen(
            words,
            cwd=folder,
            env={**os.environ, "LC_ALL": "C", "TMPDIR": str(folder), **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        return Outcome(shlex.join(words), 127, str(error))
    try:
        output, status = process.communicate(timeout=seconds)[0], process.returncode
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        output, status = process.communicate()[0], None
    return Outcome(shlex.join(words), status, output.decode(errors="replace"))


def offered_targets(compiler: Path) -> list[Target]:
    listed = subprocess.check_output([compiler, "--print-targets"], text=True).split()
    return [target for target in TARGETS if target.triple in listed]
