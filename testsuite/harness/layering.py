"""Holds each folder to the folders that it may include."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .suite import ROOT, Failure, Suite, Test

MAY_INCLUDE: dict[str, set[str]] = {
    "support": set(),
    "assembler": {"support"},
    "middle": {"support"},
    "frontend": {"middle", "support"},
    "backends": {"middle", "assembler", "support"},
    "driver": {"frontend", "backends", "middle", "assembler", "support", "runtime", "tbb"},
}
FAMILIES = {"x86", "arm", "aarch64", "powerpc", "mips"}
_INCLUDE = re.compile(r'^\s*#\s*include\s*(?:"([^"]+)"|<(?:oneapi/)?(tbb\b[^>]*)>)', re.MULTILINE)


def _family(path: Path) -> str | None:
    return path.parts[1] if len(path.parts) > 2 and path.parts[1] in FAMILIES else None


def _is_allowed(source: Path, included: Path) -> bool:
    folder = source.parts[0]
    # Shared code reads a description of its target, and never names a family.
    if folder != "driver" and _family(included) not in (None, _family(source)):
        return False
    return included.parts[0] in {folder, *MAY_INCLUDE[folder]}


def _check(folder: str, scratch: Path) -> None:
    sources = [path for path in sorted((ROOT / folder).rglob("*")) if path.suffix in (".cpp", ".h", ".def")]
    faults = [
        f"{source.relative_to(ROOT)} includes {quoted or angled}"
        for source in sources
        for quoted, angled in _INCLUDE.findall(source.read_text(encoding="utf-8"))
        if not _is_allowed(source.relative_to(ROOT), Path(quoted or angled))
    ]
    if faults or not sources:
        raise Failure("\n".join(faults) or "the folder has no sources")


def tests(suite: Suite) -> Iterator[Test]:
    for folder in MAY_INCLUDE:
        yield Test(f"layering/{folder}", partial(_check, folder))
