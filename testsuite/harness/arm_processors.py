"""Bare-metal ARM processors in QEMU, on which a program with newlib talks to the host through semihosting."""

from dataclasses import dataclass
from pathlib import Path

START = Path(__file__).with_name("cortex_m_start.c")


@dataclass(frozen=True)
class Processor:
    """One that QEMU runs as a plain process."""

    flags: str
    qemu: str

    def link_options(self) -> list[str]:
        return ["--specs=rdimon.specs"]

    def command(self, image: str) -> list[str]:
        return ["prlimit", "--core=0", "qemu-arm", "-cpu", self.qemu, image]


@dataclass(frozen=True)
class Board(Processor):
    """A Cortex-M, which needs a whole machine and a table of vectors."""

    code: int = 0
    data: int = 0x20000000

    def link_options(self) -> list[str]:
        places = f"-Wl,--section-start=.vectors={self.code:#x},-Ttext-segment={self.code + 0x8000:#x}"
        return [*super().link_options(), f"-DDATA={self.data:#x}", str(START), f"{places},-Tdata={self.data:#x}"]

    def command(self, image: str) -> list[str]:
        headless = "-nodefaults -nic none -display none -semihosting-config enable=on,target=native"
        return ["qemu-system-arm", "-M", *self.qemu.split(), *headless.split(), "-kernel", image]


# The micro:bit gets more memory than the real one has.
MICROBIT = "microbit -global nrf51-soc.flash-size=4194304 -global nrf51-soc.sram-size=16777216"

PROCESSORS = {
    "m0": Board("-mcpu=cortex-m0", MICROBIT),
    "m23": Board("-mcpu=cortex-m23", "mps2-an505", 0x10000000, 0x38000000),
    "m3": Board("-mcpu=cortex-m3", "mps2-an385"),
    "m4f": Board("-mcpu=cortex-m4 -mfloat-abi=hard", "mps2-an386"),
    "m7": Board("-mcpu=cortex-m7 -mfloat-abi=softfp", "mps2-an500"),
    "r5": Processor("-mcpu=cortex-r5 -mthumb -mfloat-abi=hard", "cortex-r5f"),
    "a7": Processor("-mcpu=cortex-a7 -mno-unaligned-access", "cortex-a7"),
    "v4t": Processor("-march=armv4t", "ti925t"),
    "v5te": Processor("-march=armv5te", "arm926"),
}
