"""Random small functions of the kinds that Csmith hardly writes, and that have passes of their own.

They are loops that count up to the edge of their type, switches, early exits before calls, chains of shifts and masks,
and vectors. A program prints the same on every target, one line a function, so the host's gcc is the reference.
"""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from .suite import Failure, Suite, Test, must
from .system import Target

SEEDS = (1, 2)
FUNCTIONS = 100
LEVELS = ("-O2", "-O3", "-Os")
MOST_ROUNDS = 200
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne,
}
PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
#define APART __attribute__((noinline))
static uint8_t bytes[2048];
static int16_t halves[2048];
static uint32_t words[2048];
static volatile uint64_t hidden;
static uint64_t seen;
static uint64_t hide(uint64_t value) { hidden = value; return hidden; }
APART static uint32_t note(uint64_t value) { seen = seen * 31 + value; return seen >> 7; }
APART static void report(int number) {
  for (int i = 0; i < 2048; i++) seen = seen * 3 + bytes[i] + halves[i] + words[i];
  printf("f%d %llx\\n", number, (unsigned long long)seen);
  for (int i = 0; i < 2048; i++) bytes[i] = halves[i] = words[i] = i * 2654435761u >> 9;
  seen = 0;
}
"""


@dataclass(frozen=True)
class Integer:
    bits: int
    is_signed: bool

    def __str__(self) -> str:
        return f"{'' if self.is_signed else 'u'}int{self.bits}_t"

    def wrap(self, value: int) -> int:
        least = -(1 << self.bits - 1) if self.is_signed else 0
        return (value - least) % (1 << self.bits) + least

    def literal(self, value: int) -> str:
        return f"({self}){value % 2**64:#x}ull"


INTEGERS = [Integer(bits, is_signed) for bits in (8, 16, 32, 32, 32, 64, 64) for is_signed in (True, False)]
ARRAYS = {"bytes": "uint8_t", "halves": "int16_t", "words": "uint32_t"}


@dataclass(frozen=True)
class Kernel:
    """A function of the integers `a` and `b`, and the arguments for which it is defined."""

    parameter: Integer
    body: str
    arguments: list[tuple[int, int]]


def near_an_edge(random: Random, kind: Integer) -> int:
    edge = random.choice([0, 0, 1 << kind.bits - 1, 1 << random.randrange(kind.bits), random.getrandbits(kind.bits)])
    return kind.wrap(edge + random.randint(-40, 40))


def any_arguments(random: Random, kind: Integer) -> list[tuple[int, int]]:
    return [(near_an_edge(random, kind), near_an_edge(random, kind)) for _ in range(8)]


def counter_values(kind: Integer, first: int, limit: int, step: int, test: str, tests_first: bool) -> list[int] | None:
    """What the counter is in each round; None if it overflows or does not stop."""
    values: list[int] = []
    while COMPARISONS[test](first, limit) or not (tests_first or values):
        values.append(first)
        first += step
        if len(values) > MOST_ROUNDS or (kind.is_signed and kind.bits >= 32 and kind.wrap(first) != first):
            return None
        first = kind.wrap(first)
    return values


def loop(random: Random) -> Kernel:
    kind, step = random.choice(INTEGERS), random.choice([1, 1, 1, 1, 2, 3, 4, 8]) * random.choice([1, 1, -1])
    test = random.choice(["!=", *(["<", "<", "<="] if step > 0 else [">", ">="])])
    tests_first, indexes = random.random() < 0.7, random.random() < 0.4
    arguments: list[tuple[int, int]] = []
    while len(arguments) < 6:
        first = kind.wrap(random.randint(-20, 120)) if indexes else near_an_edge(random, kind)
        limit = kind.wrap(first + step * random.choice([-1, 0, 1, 2, 3, 4, 5, 33, 64]) + random.choice([0, 0, 1, -1]))
        values = counter_values(kind, first, limit, step, test, tests_first)
        if values is not None and not (indexes and any(abs(value) > 1000 for value in values)):
            arguments.append((first, limit))
    first_text, limit_text = "a", "b"
    if random.random() < 0.3:
        first_text = kind.literal(arguments[0][0]) if random.random() < 0.8 else "a"
        limit_text, arguments = kind.literal(arguments[0][1]), arguments[:1]

    array, other = random.choice(list(ARRAYS)), random.choice(list(ARRAYS))
    stride = random.choice([1, 1, 2, -1, 3])
    statements = [
        "sum += *p;", "*p = sum++;", "sum ^= p[1]; p[-1] += 3;", "sum = sum * 3 + 1;", "sum += *q++;", "*--q = *p;",
        "sum += i;", "last = i;", "if (*p % 16 == 5) break;", "if (*p & 1) sum += 7; else *q = sum;", "note(sum);",
    ]
    if indexes:
        statements += [f"sum += ({other} + 1024)[i];", f"({array} + 1024)[i] += ({other} + 1020)[i];"] * 4
    body = " ".join(random.sample(statements, random.randint(1, 3))) + f" p += {stride};"
    advance = f"i {'+' if step > 0 else '-'}= {abs(step)};"
    some_limit = kind.literal(arguments[0][1])
    after = random.choice(["", "", "", "last = p[0];", "sum += old;", f"last = old == {some_limit};"])
    body, condition = f"{{ {body} old = i; {advance} {after} }}", f"i {test} {limit_text}"
    result = random.choice(["0", "0", "i", "old", f"(p - {array})"])
    return Kernel(kind, f"""{kind} i = {first_text}, old = 0, last = 0; uint32_t sum = 0;
  {ARRAYS[array]}* p = {array} + 1024; {ARRAYS[other]}* q = {other} + 1000;
  {f'while ({condition}) {body}' if tests_first else f'do {body} while ({condition});'}
  return sum + (uint64_t){result} + (uint64_t)last;""", arguments)


def switch(random: Random) -> Kernel:
    kind, result = random.choice(INTEGERS), random.choice(INTEGERS)
    low, spread = random.choice([0, 0, 1, 3, near_an_edge(random, kind)]), random.choice([1, 1, 2, 3, 40])
    cases = sorted({kind.wrap(low + random.randrange(12 * spread)) for _ in range(random.randint(3, 24))})
    largest, slope = random.choice([2, 4, 8, 16, 31, 64]), random.choice([0, 0, 0, 5])
    shape = random.choice(["return {};", "r = {}; break;", "r = {}; s = {}; break;", "r ^= {};", "note({}); break;"])

    def arm(case: int) -> str:
        value = case * slope or random.getrandbits(largest) - random.choice([0, 0, 0, 2])
        return shape.format(result.literal(value), random.randrange(300))

    arms = " ".join(f"case {kind.literal(case)}: {arm(case)}" for case in cases)
    operand = random.choice(["a", "a", "a & 15", "a & 31", f"({kind})((uint64_t)a % 11)", "a >> 4"])
    default = random.choice(["", f"default: {arm(0)}", "default: return b;"])
    tried = [*cases, kind.wrap(cases[0] - 1), kind.wrap(cases[-1] + 1), kind.wrap(cases[0] + 2**32), 0, 15, 31]
    return Kernel(kind, f"{result} r = b; int s = 1;\n  switch ({operand}) {{ {arms} {default} }}\n"
                  "  return (uint64_t)r * s;", [(value, 9) for value in tried])


def bit_expression(random: Random, depth: int) -> str:
    """Of type uint32_t or uint64_t."""
    wide = random.choice([Integer(32, False), Integer(32, False), Integer(64, False)])
    if depth == 0:
        leaf = random.choice(["a", "a", "b", "b", "bytes[b & 255]", "halves[a & 255]", "words[b & 255]"])
        return f"({wide}){leaf}"
    left, count = f"({wide})({bit_expression(random, depth - 1)})", random.randrange(1, wide.bits)
    right = f"({wide})({bit_expression(random, random.randrange(depth))})"
    ones = (1 << random.randint(1, wide.bits)) - 1 << random.choice([0, count])
    mask, signed = wide.literal(random.choice([ones, ones, ~ones])), Integer(wide.bits, True)
    return random.choice([
        f"{left} << {count}", f"{left} >> {count}", f"({wide})(({signed}){left} >> {count})", f"{left} & {mask}",
        f"{left} {random.choice('|^+-')} {mask}", f"{left} {random.choice('&|^+-*')} {right}",
        f"({left} & {mask}) | ({right} & ~{mask})", f"({wide})({random.choice(INTEGERS)}){left}",
        f"({wide})(({signed}){left} {random.choice('/%')} {random.choice([2, 8, 256, 3, 10])})",
        f"{left} {random.choice(['<<', '>>'])} ({right} & {wide.bits - 1})",
        f"({signed}){left} {random.choice([*COMPARISONS, '=='])} {random.choice(['0', f'({signed}){right}'])}"
        f" ? {right} : {mask}",
    ])


def bits(random: Random) -> Kernel:
    kind = random.choice(INTEGERS)
    return Kernel(kind, f"return {bit_expression(random, random.randint(2, 4))};", any_arguments(random, kind))


def early_exits(random: Random) -> Kernel:
    kind = random.choice(INTEGERS)

    def statement(depth: int) -> str:
        value, test = bit_expression(random, 1), random.choice(["a < b", "a > b", "a == b", "a & 1", "r & 2", "b & 4"])
        simple = [f"return r + ({value});", f"r += {value};", f"r += note({value});", "return note(r);",
                  "local[r & 3] = r; r += local[a & 3];", "words[b & 63] = r;"]
        if depth == 0 or random.random() < 0.3:
            return random.choice(simple)
        one, other = statement(depth - 1), statement(depth - 1)
        return random.choice([f"if ({test}) {{ {one} }}", f"if ({test}) {{ {one} }} else {{ {other} }}",
                              f"for (int i = a & 3; i > 0; i--) {{ {one} }}", f"{one} {other}"])

    start = "if (a < b && (a & 2)) return b; uint32_t local[4] = {0}; uint64_t r = a;"
    return Kernel(kind, f"{start} {statement(3)} {statement(2)} return r ^ b;", any_arguments(random, kind))


def vector(random: Random) -> Kernel:
    lane = Integer(random.choice([8, 16, 32, 64]), False)
    count = random.choice([128, 128, 128, 64, 256]) // lane.bits

    def expression(depth: int) -> str:
        if depth == 0:
            return random.choice("xy")
        left, right, shift = expression(depth - 1), expression(random.randrange(depth)), random.randrange(lane.bits)
        order = ", ".join(str(random.randrange(2 * count)) for _ in range(count))
        return random.choice([
            f"({left} {random.choice('+-*&|^')} {right})", f"({random.choice('~-')}{left})",
            f"({left} {random.choice(['<<', '>>'])} {random.choice([str(shift), f'({right} & {lane.bits - 1})'])})",
            f"(U)((S){left} >> {shift})", f"(U)({left} {random.choice([*COMPARISONS, '=='])} {right})",
            f"(U)((S){left} {random.choice(list(COMPARISONS))} (S){right})", f"({left} + ({lane})b)",
            f"__builtin_shuffle({left}, {right}, (U){{{order}}})", f"__builtin_shuffle({left}, {right})",
        ])

    size = f"__attribute__((vector_size({count * lane.bits // 8})))"
    return Kernel(Integer(64, False), f"""typedef {lane} U {size}; typedef {Integer(lane.bits, True)} S {size};
  U x = {{0}}, y = {{0}};
  for (int i = 0; i < {count}; i++) x[i] = a * (i + 1) >> i % 3, y[i] = b ^ halves[i];
  x = {expression(random.randint(1, 3))};
  for (int i = 0; i < {count}; i++) note(x[i]);
  return x[{random.randrange(count)}];""", any_arguments(random, Integer(64, False)))


def generate(seed: int, folder: Path) -> Path:
    random = Random(seed)
    functions, calls = [PRELUDE], ["report(-1);"]
    for number in range(FUNCTIONS):
        kernel = random.choice([loop, loop, loop, switch, bits, bits, early_exits, vector])(random)
        kind = kernel.parameter
        functions.append(f"APART uint64_t f{number}({kind} a, {kind} b) {{\n  {kernel.body}\n}}")
        pairs = ", ".join(f"{{{kind.literal(a)}, {kind.literal(b)}}}" for a, b in kernel.arguments)
        calls.append(f"static const {kind} t{number}[][2] = {{{pairs}}};")
        calls.append(f"for (int i = 0; i < {len(kernel.arguments)}; i++)"
                     f" note(f{number}(hide(t{number}[i][0]), hide(t{number}[i][1])));")
        calls.append(f"report({number});")
    source = folder / "kernels.c"
    source.write_text("\n".join([*functions, "int main(void) {", *calls, "}\n"]))
    return source


def _compare(suite: Suite, target: Target, seed: int, folder: Path) -> None:
    source = generate(seed, folder)
    must(["gcc", "-w", source, "-o", "reference"], folder)
    expected = must(["./reference"], folder).splitlines()
    for level in LEVELS:
        must([*suite.compiler(target), level, "-w", source, "-o", "kernels"], folder)
        lines = must([*target.launcher, "./kernels"], folder).splitlines()
        if wrong := [line.split()[0] for line in expected if line not in lines]:
            raise Failure(f"at {level}, these differ from gcc's build: {' '.join(wrong)}")


def tests(suite: Suite) -> Iterator[Test]:
    for target in suite.targets:
        for seed in SEEDS:
            yield Test(f"kernels/{seed} {target.name}", partial(_compare, suite, target, seed))
