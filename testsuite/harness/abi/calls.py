"""Generated calls, with one side built by prismcc and the other by gcc, both ways round."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from pathlib import Path

from ..suite import LEVELS, Failure, InputFor, Suite, Test, as_written, must
from ..system import Target
from .families import cases
from .source import DRIVER, Pair

FAMILIES = "integers extension floats preserved sizes structs returns hfa exhaustion split variadic".split()
SEED = 1
CALLS_IN_A_FAMILY = 4


def exchange(suite: Suite, target: Target, folder: Path, input_for: InputFor = as_written) -> None:
    drawn = [case for family in FAMILIES for case in cases(family, target, SEED, CALLS_IN_A_FAMILY)]
    for name, lines in {**Pair(drawn, target).files(), "driver.c": DRIVER.splitlines()}.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    # At -O0 gcc neither relies on extension nor keeps values in registers.
    must([target.gcc, "-O1", "-w", "-Wno-psabi", "-c", "driver.c", "caller.c", "callee.c"], folder)

    expected = [*(f"call {number}" for number in range(len(drawn))), "done"]
    for level in LEVELS:
        for ours, theirs in permutations(("caller", "callee")):
            source = input_for(folder / f"{ours}.c", level)
            must([*suite.compiler(target), level, "-w", source, f"{theirs}.o", "driver.o"], folder)
            output = must([*target.launcher, "./a.out", "0"], folder)
            if output.splitlines() != expected:
                faults = [line for line in output.splitlines() if line not in expected]
                raise Failure("\n".join([f"with the {ours} built at {level}:", *faults]))


def tests(suite: Suite) -> Iterator[Test]:
    for target in suite.targets:
        yield Test(f"abi/calls {target.name}", partial(exchange, suite, target))
