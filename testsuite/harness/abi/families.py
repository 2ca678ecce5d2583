"""The families of calls that the ABI tests draw, one feature of the calling convention each."""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Callable, Sequence

from .model import Array, Case, Complex, Field, Record, Scalar, Type, Vector, payload
from ..system import Target

Maker = Callable[[], Type]

BOOL, CHAR = Scalar("_Bool", "bool", 1), Scalar("char", "char", 1)
ENUM = Scalar("enum colour", "enum", 4)
FLOAT, DOUBLE = Scalar("float", "real", 4, 24, "f"), Scalar("double", "real", 8, 53)
LONG_DOUBLES = {  # size and digits, where long double is not double
    "x86_64": (16, 64),
    "i686": (12, 64),
    "aarch64": (16, 113),
    "mips64el": (16, 113),
    "powerpc64le": (16, 100),
    "powerpc": (16, 100),
}


def _pair(name: str, size: int) -> tuple[Scalar, Scalar]:
    return Scalar("signed char" if size == 1 else name, "signed", size), Scalar(f"unsigned {name}", "unsigned", size)


INTEGERS = {1: _pair("char", 1), 2: _pair("short", 2), 4: _pair("int", 4), 8: _pair("long long", 8)}
INT, LONG_LONG = INTEGERS[4][0], INTEGERS[8][0]


def struct(*members: Type) -> Record:
    return Record(tuple(Field(member) for member in members))


class Draw:
    """Draws the types of one call. `index` counts the calls of a family, so that a family can go through a range."""

    def __init__(self, target: Target, key: str, index: int) -> None:
        self.random = Random(f"{key}/{index}")
        self.between, self.index, self.target = self.random.randint, index, target
        self.long = _pair("long", target.bits // 8)[0]
        self.long_double = Scalar("long double", "real", *LONG_DOUBLES.get(target.name, (8, 53)), "L")

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def either(self, *makers: Maker) -> Type:
        return self.random.choice(makers)()

    def some(self, maker: Maker, least: int, most: int) -> list[Type]:
        return [maker() for _ in range(self.between(least, most))]

    # Scalars and vectors

    def narrow(self) -> Scalar:
        return self.random.choice([BOOL, CHAR, *INTEGERS[1], *INTEGERS[2], *INTEGERS[4]])

    def integer(self) -> Scalar:
        word = self.long.size
        wide = [ENUM, *INTEGERS[8], *_pair("long", word), Scalar("void *", "pointer", word)]
        return self.narrow() if self.chance(0.45) else self.random.choice(wide)

    def real(self) -> Scalar:
        return self.random.choice([FLOAT, DOUBLE])

    def scalar(self) -> Scalar:
        return self.integer() if self.chance(0.55) else self.real()

    def extended(self) -> Scalar:
        return self.long_double

    def widest(self) -> Scalar:
        return self.random.choice(_pair("__int128", 16) if self.target.bits == 64 else INTEGERS[8])

    def complex(self) -> Complex:
        return Complex(self.random.choice([FLOAT, FLOAT, DOUBLE, DOUBLE, self.long_double]))

    def vector(self, size: int = 0) -> Vector:
        size = size or self.random.choice([8, 16])
        elements = [FLOAT, FLOAT, DOUBLE, INTEGERS[1][1], INTEGERS[2][0], INT, LONG_LONG]
        element = self.random.choice([element for element in elements if element.size < size])
        return Vector(element, size // element.size)

    # Structs and unions

    def homogeneous(self, member: Maker, count: int, depth: int = 2) -> Record:
        """`count` members of one kind, grouped into arrays, structs and unions."""
        members: list[Type] = []
        while count:
            run = self.between(1, count)
            shape = self.random.choice(["plain", "plain", "array", "array", "struct", "union"] if depth else ["plain"])
            if shape == "plain":
                members += [member() for _ in range(run)]
            elif shape == "array":
                pairs = run % 2 == 0 and self.chance(0.3)
                members.append(Array(struct(member(), member()), run // 2) if pairs else Array(member(), run))
            elif shape == "struct":
                members.append(self.homogeneous(member, run, depth - 1))
            else:
                views: list[Type] = [self.homogeneous(member, run, depth - 1), Array(member(), self.between(1, run))]
                members.append(replace(struct(*self.random.sample(views, 2)), union=True))
            count -= run
        is_bare = len(members) == 1 and self.chance(0.7)
        return members[0] if is_bare and isinstance(members[0], Record) else struct(*members)

    def hfa(self, count: int = 0, base: Scalar | None = None) -> Record:
        member = base or self.real()
        return self.homogeneous(lambda: member, count or self.between(1, 5))

    def hva(self, count: int = 0) -> Record:
        size = self.random.choice([8, 16])
        return self.homogeneous(lambda: self.vector(size), count or self.between(1, 4), depth=1)

    def zero_width(self) -> Record:
        base = self.real()
        members = [Field(base if self.chance(0.8) else self.scalar()) for _ in range(self.between(1, 4))]
        declared = self.random.choice([INTEGERS[1][0], INT, INT, LONG_LONG])
        members.insert(self.between(0, len(members)), Field(declared, 0, named=False))
        return Record(tuple(members))

    def sized(self, size: int = 0) -> Record:
        """Integers and reals that fill exactly `size` bytes."""
        size = size or self.random.choice([self.between(1, 16), 4 * self.between(1, 4), 4 * self.between(1, 10)])
        members: list[Type] = []
        offset = 0
        while offset < size:
            fitting = [unit for unit in (1, 2, 4, 8) if size % unit == 0 and offset % unit == 0]
            unit = self.random.choices(fitting, [unit * unit if unit < 8 else 16 for unit in fitting])[0]
            real = unit >= 4 and self.chance(0.5)
            member = {4: FLOAT, 8: DOUBLE}[unit] if real else self.random.choice(INTEGERS[unit])
            count = self.between(1, (size - offset) // unit) if self.chance(0.2) else 1
            members.append(Array(member, count) if count > 1 else member)
            offset += unit * count
        return struct(*members)

    def padded(self, depth: int = 1) -> Record:
        def member() -> Type:
            type: Type = self.padded(depth - 1) if depth and self.chance(0.2) else self.scalar()
            return Array(type, self.between(1, 3)) if self.chance(0.15) else type

        return struct(*self.some(member, 1, 2 + 2 * depth))

    def union(self) -> Record:
        views = self.some(lambda: self.either(self.scalar, self.real, lambda: self.padded(0), self.sized), 1, 3)
        union = replace(struct(*views), union=True)
        if self.chance(0.7):
            return union
        members: list[Type] = [union, self.scalar()]
        return struct(*self.random.sample(members, 2))

    def holding(self, maker: Maker) -> Type:
        """What `maker` makes: bare, or in a struct or a union, alone or with other members."""
        if self.chance(0.55):
            return maker()
        members = [maker(), *self.some(lambda: self.either(maker, self.scalar), 0, 2)]
        return replace(struct(*self.random.sample(members, len(members))), union=self.chance(0.2))

    def packed(self) -> Record:
        record = self.hfa(self.between(1, 4)) if self.chance(0.15) else struct(*self.some(self.scalar, 1, 6))
        how = self.between(0, 4)
        if how == 0:
            return replace(record, pack=self.random.choice([1, 2, 4]))
        if how == 1:
            members = (replace(field, attribute="packed" * self.chance(0.6)) for field in record.fields)
            return replace(record, fields=tuple(members))
        record = replace(record, attribute="packed")
        return struct(self.scalar(), record) if how == 2 else record

    def aligned(self) -> Record:
        record = self.hfa(self.between(1, 4)) if self.chance(0.3) else struct(*self.some(self.scalar, 1, 4))
        attribute = f"aligned({self.random.choice([8, 8, 16, 16, 16, 32, 64])})"
        if self.chance(0.5):
            members = list(record.fields)
            chosen = self.random.randrange(len(members))
            members[chosen] = replace(members[chosen], attribute=attribute)
            return replace(record, fields=tuple(members))
        record = replace(record, attribute=attribute)
        return struct(record) if self.chance(0.2) else record

    def bit_fields(self) -> Record:
        def bits(named: bool = True) -> Field:
            declared = self.random.choice([BOOL, *INTEGERS[4], *(type for pair in INTEGERS.values() for type in pair)])
            most = 1 if declared == BOOL else min(8 * declared.size, self.random.choice([8, 64]))
            return Field(declared, self.between(1, most) if named or self.chance(0.6) else 0, named)

        members = [
            bits(self.chance(0.8)) if self.chance(0.75) else Field(self.scalar()) for _ in range(self.between(0, 6))
        ]
        members.insert(self.between(0, len(members)), bits())
        return Record(tuple(members), union=self.chance(0.05))

    def packed_bit_fields(self) -> Record:
        record = self.bit_fields()
        if self.chance(0.7):
            return replace(record, attribute="packed")
        return replace(record, pack=self.random.choice([1, 2, 4]))

    def plain(self) -> Type:
        return self.either(self.sized, self.padded, self.hfa, self.union, self.bit_fields)

    def wide(self) -> Type:
        if self.chance(0.1):
            return self.hfa(self.between(1, 5), self.long_double)
        return self.holding(lambda: self.either(self.extended, self.widest, self.complex))

    def simd(self) -> Type:
        return self.hva() if self.chance(0.3) else self.holding(self.vector)

    def unusual(self) -> Type:
        return self.either(self.packed, self.aligned, self.aligned, self.zero_width, self.packed_bit_fields)

    def anything(self) -> Type:
        return self.either(self.scalar, self.plain, self.plain, self.wide, self.simd, self.unusual)

    # Calls

    def call(self, result: Type | None, named: Sequence[Type]) -> Case:
        seed = self.random.getrandbits(32)
        return Case(result, tuple(named), indirect=self.chance(0.2), scribble=self.chance(0.25), seed=seed)

    def scalars(self, maker: Maker) -> Case:
        return self.call(maker(), self.some(maker, 0, 18))

    def filler(self) -> list[Type]:
        """Scalars that use up a few registers, or most of one kind."""
        if self.chance(0.7):
            return self.some(self.scalar, 0, 3)
        return self.some(self.random.choice([self.integer, self.real]), 3, 9)

    def around(self, maker: Maker, first: Type | None = None) -> Case:
        """Returns a value of `maker`'s, and passes it and perhaps another, with scalars before, between and after."""
        first = first or maker()
        more = [*self.some(self.scalar, 0, 1), maker()] if self.chance(0.5) else []
        return self.call(first, [*self.filler(), first, *more, *self.some(self.scalar, 1, 2)])

    def exhaustion(self) -> Case:
        """Fills the registers of one kind or both almost to the last, then passes things that may not fit."""
        words = [self.long] * self.between(2, 8) * (self.index % 3 != 0)
        reals = self.some(self.real, 5, 15) * (self.index % 3 != 1)
        small = (self.scalar, lambda: LONG_LONG, self.hfa, lambda: self.sized(4 * self.between(1, 4)))
        last = self.some(lambda: self.either(*small), 2, 3)
        after = self.random.sample([FLOAT, FLOAT, DOUBLE, INT, self.narrow()], 3)
        before = self.random.sample([*words, *reals], len(words) + len(reals))
        return self.call(self.either(self.scalar, self.sized), [*before, *last, *after])

    def split(self) -> Case:
        """Starts a struct in each of the argument registers in turn."""
        words = [self.long] * (self.index % 9)
        reals = [DOUBLE] * self.between(6, 12) * self.chance(0.25)
        long = self.either(lambda: self.sized(self.between(5, 40)), self.sized, lambda: self.hfa(self.between(2, 8)))
        return self.call(self.either(self.scalar, self.sized), [*reals, *words, long, *self.some(self.scalar, 1, 2)])

    def variadic(self, maker: Maker) -> Case:
        named = (
            self.some(lambda: self.either(self.scalar, self.scalar, maker), 0, 2) if self.chance(0.6) else self.filler()
        )
        last = self.either(lambda: INT, lambda: self.long, lambda: DOUBLE, maker)
        if isinstance(last, Scalar) and (payload(last) < 4 or last == FLOAT):  # va_start is undefined after these
            last = INT
        extra = [*self.filler(), maker(), *self.some(lambda: self.either(self.scalar, maker), 1, 3)]
        return replace(self.call(self.either(self.scalar, self.scalar, maker), [*named, last]), extra=tuple(extra))


def _hfa(draw: Draw) -> Case:
    base = (FLOAT, DOUBLE, draw.long_double, draw.real())[draw.index % 4]
    return draw.around(draw.hfa, draw.hfa(draw.index % 9 + 1, base))


FAMILIES: dict[str, Callable[[Draw], Case]] = {
    "integers": lambda draw: draw.scalars(draw.integer),
    "extension": lambda draw: draw.scalars(draw.narrow),
    "floats": lambda draw: draw.scalars(draw.real if draw.index % 2 else draw.scalar),
    "preserved": lambda draw: replace(draw.call(draw.scalar(), draw.filler()), pressure=True),
    "sizes": lambda draw: draw.around(draw.sized, draw.sized(draw.index % 72 + 1)),
    "structs": lambda draw: draw.around(draw.padded),
    "unions": lambda draw: draw.around(draw.union),
    "returns": lambda draw: draw.call(draw.plain(), draw.filler()),
    "hfa": _hfa,
    "exhaustion": Draw.exhaustion,
    "split": Draw.split,
    "bit-fields": lambda draw: draw.around(draw.bit_fields),
    "zero-width": lambda draw: draw.around(draw.zero_width),
    "packed": lambda draw: draw.around(draw.packed if draw.index % 3 else draw.packed_bit_fields),
    "aligned": lambda draw: draw.around(draw.aligned),
    "long-double": lambda draw: draw.around(lambda: draw.holding(draw.extended)),
    "int128": lambda draw: draw.around(lambda: draw.holding(draw.widest)),
    "complex": lambda draw: draw.around(lambda: draw.holding(draw.complex)),
    "vectors": lambda draw: draw.around(lambda: draw.holding(draw.vector)),
    "hva": lambda draw: draw.around(draw.vector, draw.hva(draw.index % 9 + 1)),
    "variadic": lambda draw: draw.variadic(draw.scalar),
    "variadic-structs": lambda draw: draw.variadic(draw.plain),
    "variadic-layouts": lambda draw: draw.variadic(draw.unusual),
    "variadic-wide": lambda draw: draw.variadic(draw.wide),
    "variadic-vectors": lambda draw: draw.variadic(draw.simd),
    "va-list": lambda draw: replace(draw.variadic(lambda: draw.either(draw.scalar, draw.sized)), hand_back=True),
    "mixed": lambda draw: draw.around(draw.anything) if draw.index % 3 else draw.variadic(draw.anything),
}


def cases(family: str, target: Target, seed: int, count: int) -> list[Case]:
    if family == "int128" and target.bits < 64:
        return []
    if family == "sizes":
        count *= 2
    return [FAMILIES[family](Draw(target, f"{seed}/{family}", index)) for index in range(count)]
