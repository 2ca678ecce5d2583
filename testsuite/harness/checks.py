"""Matches output against the CHECK lines of a file test."""

import re
from dataclasses import dataclass

from .suite import Failure

_PIECE = re.compile(r"\{\{(?P<regex>.*?\}*)\}\}|\[\[(?P<name>\w+)(?::(?P<binding>.*?\]*))?\]\]|(?P<blank>\s+)|.")


@dataclass(frozen=True)
class Check:
    line: int
    kind: str  # "", "-NEXT", "-SAME" or "-NOT"
    text: str


def read_checks(source: str, prefix: str) -> list[Check]:
    pattern = re.compile(rf"(?<![\w(-]){re.escape(prefix)}(-NEXT|-SAME|-NOT|):\s*(.*\S)")
    lines = enumerate(source.splitlines(), 1)
    return [Check(number, found[1], found[2]) for number, line in lines if (found := pattern.search(line))]


def _compile(check: Check, variables: dict[str, str]) -> re.Pattern[str]:
    bound_here = set()

    def translate(piece: re.Match[str]) -> str:
        name = piece["name"]
        if piece["regex"] is not None:
            return f"(?:{piece['regex']})"
        if piece["binding"] is not None:
            bound_here.add(name)
            return f"(?P<{name}>{piece['binding']})"
        if name in bound_here:
            return f"(?P={name})"
        if name in variables:
            return re.escape(variables[name])
        return r"[ \t]+" if piece["blank"] else re.escape(piece[0])

    return re.compile(_PIECE.sub(translate, check.text), re.MULTILINE)


def _end_of_line(output: str, position: int) -> int:
    end = output.find("\n", position)
    return len(output) if end < 0 else end


def _fail(check: Check, problem: str, rest: str) -> Failure:
    return Failure(f"line {check.line}: {problem}: {check.text}\nin the output from here on:\n{rest}")


def match_checks(checks: list[Check], output: str) -> None:
    variables: dict[str, str] = {}
    forbidden: list[Check] = []
    position = 0

    def refuse_forbidden(end: int) -> None:
        for check in forbidden:
            if found := _compile(check, variables).search(output, position, end):
                raise _fail(check, "found", output[found.start():])
        forbidden.clear()

    for check in checks:
        if check.kind == "-NOT":
            forbidden.append(check)
            continue
        start = _end_of_line(output, position) + 1 if check.kind == "-NEXT" else position
        end = _end_of_line(output, start) if check.kind else len(output)
        found = _compile(check, variables).search(output, start, end)
        if not found:
            raise _fail(check, "not found", output[start:])
        refuse_forbidden(found.start())
        variables.update(found.groupdict())
        position = found.end()
    refuse_forbidden(len(output))
