"""Writes calls as C: a caller's file and a callee's, each of which checks every value that it receives."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Sequence

from .model import Array, Case, Complex, Record, Scalar, Type, Vector, fields, parts, payload
from ..system import Target

DRIVER = """\
/* Makes the calls of caller.c, from the one that the argument numbers on. Always built by gcc. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern void (*const abi_calls[])(void);
extern char abi_caller_wrong[], abi_callee_wrong[]; /* a mark for each line whose check failed */
extern const int abi_caller_lines, abi_callee_lines;
volatile unsigned long long abi_zero;
volatile long long abi_wide;
void *volatile abi_address;
volatile long abi_words[24];
volatile double abi_reals[24];

void abi_scribble(void *bytes, int size) { memset(bytes, 0x5a, size); }
int abi_same(const void *one, const void *other, int size) { return !memcmp(one, other, size); }

void abi_agree(const int *ours, const int *theirs, int count, int first_line) {
    for (int i = 0; i < count; i++)
        if (ours[i] != theirs[i])
            printf("caller.c:%d is %d, but %d in callee.c\\n", first_line + i, ours[i], theirs[i]);
}

static void report(const char *file, char *wrong, int lines) {
    for (char *mark; (mark = memchr(wrong, 1, lines)); *mark = 0)
        printf("%s:%d\\n", file, (int)(mark - wrong));
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < 24; i++) {
        abi_words[i] = 1000 + i;
        abi_reals[i] = 0.5 + i;
    }
    for (int i = argc > 1 ? atoi(argv[1]) : 0; abi_calls[i]; i++) {
        printf("call %d\\n", i);
        abi_calls[i]();
        report("callee.c", abi_callee_wrong, abi_callee_lines);
        report("caller.c", abi_caller_wrong, abi_caller_lines);
    }
    puts("done");
    return 0;
}
"""

PRELUDE = """\
#include <stdarg.h>
#include <stddef.h>

extern volatile unsigned long long abi_zero;
extern volatile long long abi_wide;
extern void *volatile abi_address;
extern volatile long abi_words[24];
extern volatile double abi_reals[24];
extern char abi_SIDE_wrong[];
void abi_scribble(void *bytes, int size);
int abi_same(const void *one, const void *other, int size);
void abi_agree(const int *ours, const int *theirs, int count, int first_line);

#define CHECK(holds) (abi_SIDE_wrong[__LINE__] = !(holds))
#define WIDENED(value) (abi_wide = (value), abi_wide) /* relies on the extension that the ABI promises, if any */
#define DIRTY(bits) (abi_zero + (bits)) /* has bits set above the type's own, unless someone clears them */

enum colour { RED, GREEN, BLUE = 127 };
"""


@dataclass(frozen=True)
class Value:
    initializer: str
    leaves: tuple[tuple[str, str], ...]  # an expression in which @ stands for the variable, and what it equals

    def checks(self, variable: str) -> list[str]:
        return [f"    CHECK({path.replace('@', variable)} == {constant});" for path, constant in self.leaves]


def _constant(type: Scalar, random: Random, width: int | None = None) -> str:
    if type.kind == "real":
        significand = random.getrandbits(type.digits) | 1 << type.digits - 1 | 1
        return f"{random.choice(['', '-'])}{significand:#x}p{random.randint(-20, 20) - type.digits}{type.suffix}"
    if type.kind in ("bool", "enum"):
        return random.choice(["0", "1", "1"] if type.kind == "bool" else ["GREEN", "BLUE"])
    width = width or 8 * type.size
    bits = random.getrandbits(width) | random.choice([1, 1 << width - 1, 1 << width - 1])
    if width > 64:
        return f"({type.name})((unsigned __int128){bits >> 64:#x}ull << 64 | {bits % 2**64:#x}ull)"
    if type.kind == "signed" and bits >> width - 1:
        return f"({type.name})~{2**width - 1 - bits:#x}ll"
    return f"({type.name}){bits:#x}{'ul' if type.kind == 'pointer' else 'ull'}"


def _value(type: Type, random: Random, path: str = "@", width: int | None = None) -> Value:
    match type:
        case Scalar():
            constant = _constant(type, random, width)
            return Value(constant, ((path, constant),))
        case Complex():
            real, imaginary = _constant(type.part, random), _constant(type.part, random)
            leaves = ((f"__real__ {path}", real), (f"__imag__ {path}", imaginary))
            return Value(f"__builtin_complex({real}, {imaginary})", leaves)
        case Vector() | Array():
            members = [("", _value(type.element, random, f"{path}[{index}]")) for index in range(type.count)]
        case Record():
            members = [(f".{name} = ", _value(f.type, random, f"{path}.{name}", f.width)) for name, f in type.live()]
    initializer = ", ".join(designator + value.initializer for designator, value in members)
    return Value(f"{{{initializer}}}", tuple(leaf for _, value in members for leaf in value.leaves))


def _is_narrow(type: Type) -> bool:
    return isinstance(type, Scalar) and type.size <= 4 and type.kind in ("bool", "char", "signed", "unsigned")


def _sent(type: Type, value: Value) -> str:
    """The expression that passes or returns a scalar."""
    if not isinstance(type, Scalar) or not _is_narrow(type):
        return value.initializer
    if type.kind == "bool":
        return f"DIRTY(0x300) != {'0' if value.initializer == '1' else '0x300'}"
    dirt = 0x5A3C69C3A5965A3C >> 8 * type.size << 8 * type.size
    return f"({type.name})DIRTY({dirt:#x}ull ^ {value.initializer})"


def _received(type: Type, value: Value, variable: str) -> list[str]:
    return value.checks(variable) + (value.checks(f"WIDENED({variable})") if _is_narrow(type) else [])


def _live_values(first: int, words: int, reals: int) -> tuple[list[str], list[str]]:
    """Lines that load values which a compiler will want to keep in registers, and lines that check them."""
    values: list[tuple[str, str, str, float]]
    values = [("long", f"w{i}", f"abi_words[{i}]", 1000 + i) for i in range(first, first + words)]
    values += [("double", f"d{i}", f"abi_reals[{i}]", 0.5 + i) for i in range(first, first + reals)]
    loads = [f"    {type} {name} = {place};" for type, name, place, _ in values]
    return loads, [f"    CHECK({name} == {constant});" for _, name, _, constant in values]


class Types:
    """Names and definitions for the types of some calls."""

    def __init__(self, cases: Sequence[Case]) -> None:
        used = (part for case in cases for type in case.types for part in parts(type))
        self.numbers = {
            type: n for n, type in enumerate(dict.fromkeys(t for t in used if isinstance(t, Record | Vector)))
        }

    def name(self, type: Type | None) -> str:
        match type:
            case None:
                return "void"
            case Scalar():
                return type.name
            case Complex():
                return f"{type.part.name} _Complex"
            case Vector():
                return f"v{type.count}_{type.element.name.replace(' ', '_')}"
            case Record():
                return f"{'union' if type.union else 'struct'} t{self.numbers[type]}"
        raise ValueError("an array has no name")

    def declare(self, type: Type | None, declarator: str) -> str:
        if isinstance(type, Array):
            return self.declare(type.element, f"{declarator}[{type.count}]")
        return f"{self.name(type)} {declarator}".replace("* ", "*")

    def definitions(self) -> list[str]:
        return [line for type in self.numbers for line in self._define(type)]

    def _define(self, type: Record | Vector) -> list[str]:
        def attribute(text: str) -> str:
            return f" __attribute__(({text}))" if text else ""

        if isinstance(type, Vector):
            return [f"typedef {type.element.name} {self.name(type)}{attribute(f'vector_size({payload(type)})')};"]
        members = (
            self.declare(field.type, f"m{index}" * field.named + ("" if field.width is None else f":{field.width}"))
            + attribute(field.attribute)
            for index, field in enumerate(type.fields)
        )
        line = f"{self.name(type)} {{ {'; '.join(members)}; }}{attribute(type.attribute)};"
        return [f"#pragma pack(push, {type.pack})", line, "#pragma pack(pop)"] if type.pack else [line]

    def prototype(self, case: Case, name: str) -> str:
        parameters = [self.declare(type, f"a{index}") for index, type in enumerate(case.named)]
        return self.declare(
            case.result, f"{name}({', '.join(parameters + ['...'] * (case.extra is not None)) or 'void'})"
        )

    def facts(self, case: Case) -> list[str]:
        """Constant expressions on which the two compilers have to agree."""
        facts = ["sizeof(void *)"]
        for type in dict.fromkeys(part for type in case.types for part in parts(type) if not isinstance(part, Array)):
            name = self.name(type)
            facts += [f"sizeof({name})", f"sizeof(struct {{ char before; {name} member; }})"]
            if not any(isinstance(part, Vector) for part in parts(type)):  # gcc's answer for these can be too low
                facts.append(f"_Alignof({name})")
            if isinstance(type, Scalar) and type.kind in ("char", "enum"):
                facts.append(f"({name})-1 < 0")
            if isinstance(type, Record):
                facts += [
                    f"offsetof({name}, m{index})" for index, field in enumerate(type.fields) if field.width is None
                ]
        return facts


def signature(case: Case) -> list[str]:
    """A call as a person would want to see it."""
    types = Types([case])
    extra = f" /* with {', '.join(map(types.name, case.extra))} */" if case.extra else ""
    return [*types.definitions(), f"{types.prototype(case, 'f')};{extra}"]


class Pair:
    """The lines of caller.c and of callee.c."""

    def __init__(self, cases: Sequence[Case], target: Target) -> None:
        self.types = Types(cases)
        self.stack_alignment = 8 if target.name in ("arm", "mips", "mipsel") else 16
        self.caller, self.callee = (
            [*PRELUDE.replace("SIDE", side).splitlines(), *self.types.definitions()] for side in ("caller", "callee")
        )
        for number, case in enumerate(cases):
            random = Random(case.seed)
            values = [_value(type, random) for type in case.arguments]
            result = _value(case.result, random) if case.result else Value("", ())
            self._write_caller(case, number, values, result)
            self._write_callee(case, number, values, result)
        self.caller += [
            "", f"void (*const abi_calls[])(void) = {{{''.join(f'call{n}, ' for n in range(len(cases)))}0}};"
        ]
        for side, lines in (("caller", self.caller), ("callee", self.callee)):
            lines += [
                "", f"char abi_{side}_wrong[{len(lines) + 1}];", f"const int abi_{side}_lines = {len(lines) + 1};"
            ]

    def files(self) -> dict[str, list[str]]:
        return {"caller.c": self.caller, "callee.c": self.callee}

    @staticmethod
    def _images(case: Case, values: list[Value], result: Value) -> list[tuple[int, Type, Value]]:
        """The values with bit-fields: both sides initialize a variable with each, and the bytes have to agree."""
        typed = zip(case.types, [result, *values] if case.result else values)
        return [(n, type, value) for n, (type, value) in enumerate(typed) if any(f.width for f in fields(type))]

    def _read_extra(self, case: Case, values: list[Value]) -> list[str]:
        lines = []
        for index in range(len(case.named), len(values)):
            type = case.arguments[index]
            name = self.types.name(type)
            if isinstance(type, Scalar) and (type.size < 4 or name == "float"):
                name = "double" if name == "float" else "int"
            lines += [f"    {name} a{index} = va_arg(list, {name});", *values[index].checks(f"a{index}")]
        return lines

    def _write_caller(self, case: Case, number: int, values: list[Value], result: Value) -> None:
        lines, declare, facts = self.caller, self.types.declare, self.types.facts(case)
        lines += ["", f"{self.types.prototype(case, f'f{number}')};", f"extern const int facts{number}[];"]
        lines.append(f"static const int own_facts{number}[] = {{")
        agree = f"    abi_agree(own_facts{number}, facts{number}, {len(facts)}, {len(lines) + 1});"
        lines += [*(f"    {fact}," for fact in facts), "};"]
        if case.hand_back:
            lines += [f"void read{number}(va_list list) {{", *self._read_extra(case, values), "}"]
        lines += [f"static void call{number}(void) {{", agree]
        for index, type, value in self._images(case, values, result):
            theirs, ours = f"bits{number}_{index}", f"own_bits{index}"
            lines += [
                f"    extern {declare(type, theirs)};", f"    static {declare(type, ours)} = {value.initializer};"
            ]
            lines.append(f"    CHECK(abi_same(&{ours}, &{theirs}, sizeof({self.types.name(type)})));")
        passed = []
        for index, (type, value) in enumerate(zip(case.arguments, values)):
            if isinstance(type, Scalar):
                passed.append(_sent(type, value))
            else:
                lines.append(
                    f"    {'static ' * (case.seed >> index & 1)}{declare(type, f'a{index}')} = {value.initializer};"
                )
                passed.append(f"a{index}")
        scribbled = [index for index, type in enumerate(case.arguments) if case.scribble and isinstance(type, Record)]
        lines += [f"    abi_address = &a{index};" for index in scribbled]
        if case.indirect:
            lines.append(f"    {self.types.prototype(case, '(*volatile pointer)')} = f{number};")
        loads, checks = _live_values(0, 20, 20) if case.pressure else ([], [])
        call = f"{'pointer' if case.indirect else f'f{number}'}({', '.join(passed)})"
        lines += [*loads, f"    {declare(case.result, 'result')} = {call};" if case.result else f"    {call};", *checks]
        lines += _received(case.result, result, "result") if case.result else []
        lines += [line + " /* the caller's own copy */" for i in scribbled for line in values[i].checks(f"a{i}")[:1]]
        lines.append("}")

    def _write_callee(self, case: Case, number: int, values: list[Value], result: Value) -> None:
        lines, declare = self.callee, self.types.declare
        lines += ["", f"const int facts{number}[] = {{{', '.join(self.types.facts(case))}}};"]
        for index, type, value in self._images(case, values, result):
            lines.append(f"{declare(type, f'bits{number}_{index}')} = {value.initializer};")
        if case.hand_back:
            lines.append(f"void read{number}(va_list list);")
        lines.append(f"{self.types.prototype(case, f'f{number}')} {{")
        for index, type in enumerate(case.named):
            lines += _received(type, values[index], f"a{index}")
        if case.extra is not None:
            lines += ["    va_list list;", f"    va_start(list, a{len(case.named) - 1});"]
            if case.hand_back:
                lines += [
                    "    va_list copy;", "    va_copy(copy, list);", f"    read{number}(copy);", "    va_end(copy);"
                ]
            lines += [*self._read_extra(case, values), "    va_end(list);"]
        for index, type in enumerate(case.arguments):
            if case.scribble and isinstance(type, Record):
                lines.append(f"    abi_scribble(&a{index}, sizeof a{index});")
        if case.pressure:
            loads, checks = _live_values(4, case.seed % 21, case.seed // 21 % 21)
            lines += [*loads, "    abi_scribble((void *)&abi_wide, 1);", *checks]
        if case.indirect:
            lines += [f"    _Alignas({self.stack_alignment}) char local;", "    abi_address = &local;"]
            lines.append(f"    CHECK((unsigned long)abi_address % {self.stack_alignment} == 0); /* stack alignment */")
        if isinstance(case.result, Scalar):
            lines.append(f"    return {_sent(case.result, result)};")
        elif case.result:
            lines += [f"    {declare(case.result, 'result')} = {result.initializer};", "    return result;"]
        lines.append("}")
