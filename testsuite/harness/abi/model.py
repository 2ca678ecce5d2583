"""The C types and the calls that the ABI tests are made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator, Literal


@dataclass(frozen=True)
class Scalar:
    name: str
    kind: Literal["bool", "signed", "unsigned", "char", "enum", "pointer", "real"]
    size: int
    digits: int = 0  # of a real type: how many bits of the significand its values use
    suffix: str = ""  # of a real type's constants


@dataclass(frozen=True)
class Complex:
    part: Scalar


@dataclass(frozen=True)
class Vector:
    element: Scalar
    count: int


@dataclass(frozen=True)
class Array:
    element: Type
    count: int


@dataclass(frozen=True)
class Field:
    type: Type
    width: int | None = None  # of a bit-field
    named: bool = True
    attribute: str = ""


@dataclass(frozen=True)
class Record:
    fields: tuple[Field, ...]
    union: bool = False
    attribute: str = ""
    pack: int = 0  # the argument of a #pragma pack around the definition

    def live(self) -> list[tuple[str, Field]]:
        """The members that hold a value, by name: of a union, only the largest."""
        members = [(f"m{index}", field) for index, field in enumerate(self.fields) if field.named]
        return [max(members, key=lambda member: payload(member[1].type))] if self.union else members


Type = Scalar | Complex | Vector | Array | Record


def payload(type: Type) -> int:
    """Roughly a type's size: padding is left out and a bit-field counts as its declared type."""
    match type:
        case Scalar():
            return type.size
        case Complex():
            return 2 * type.part.size
        case Vector() | Array():
            return type.count * payload(type.element)
        case Record():
            return sum(payload(field.type) for _, field in type.live())


def parts(type: Type) -> Iterator[Type]:
    """The types of a type's members and elements, innermost first, and then the type itself."""
    if isinstance(type, Array):
        yield from parts(type.element)
    elif isinstance(type, Record):
        for field in type.fields:
            yield from parts(field.type)
    yield type


def fields(type: Type) -> list[Field]:
    """The members of a type, at every depth."""
    return [field for part in parts(type) if isinstance(part, Record) for field in part.fields]


@dataclass(frozen=True)
class Case:
    """One call."""

    result: Type | None
    named: tuple[Type, ...]
    extra: tuple[Type, ...] | None = None  # what is passed for `...`; None where the function is not variadic
    hand_back: bool = False  # the callee also gives a copy of its va_list to a function on the caller's side
    indirect: bool = False  # the call goes through a pointer
    scribble: bool = False  # the callee overwrites its struct parameters, which must leave the caller's alone
    pressure: bool = False  # both sides keep many values in registers across a call
    seed: int = 0  # decides the values

    @property
    def arguments(self) -> tuple[Type, ...]:
        return (*self.named, *(self.extra or ()))

    @property
    def types(self) -> tuple[Type, ...]:
        return (self.result, *self.arguments) if self.result else self.arguments
