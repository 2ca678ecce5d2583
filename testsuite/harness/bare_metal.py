"""The programs that stretch the ARM back end, on the processors that Linux does not run on."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .arm_processors import PROCESSORS, Processor
from .suite import TESTSUITE, Suite, Test, must

EVERYWHERE = ("arm/thumb1_limits", "arm/soft_float", "codegen/carry_chains", "legalize/wide_integers")
ON_CORTEX_M0 = (
    "allocate/pressure",
    "codegen/copy_sizes",
    "codegen/crowded_literals",
    "codegen/distant_slots",
    "codegen/long_functions",
    "codegen/shared_tails",
    "legalize/bit_operations",
    "legalize/switches",
)


def _run(suite: Suite, processor: Processor, program: str, level: str, folder: Path) -> None:
    compiler = [str(suite.build / "prismcc"), "--target=arm-none-eabi", "-fverify", *processor.flags.split(), level]
    must([*compiler, TESTSUITE / f"run/{program}.c", *processor.link_options(), "-lm", "-o", "test"], folder)
    must(processor.command("test"), folder)


def tests(suite: Suite) -> Iterator[Test]:
    if not any(target.name == "arm" for target in suite.targets):
        return
    runs = [(name, program, "-Os") for name in PROCESSORS for program in EVERYWHERE]
    runs += [("m0", program, "-Os") for program in ON_CORTEX_M0]
    runs += [("m0", program, level) for program in (*EVERYWHERE, "codegen/distant_slots") for level in ("-O0", "-O2")]
    for name, program, level in runs:
        yield Test(f"bare_metal/{program} {name} {level}", partial(_run, suite, PROCESSORS[name], program, level))
