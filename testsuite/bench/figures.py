"""Measurements, and the file that keeps them: a row of CSV for each number.

    measure,target,level,program,name,value
    compile,x86_64,O2,lua,prismcc,0.52
    compile,x86_64,O2,lua,gcc,12.9

A figure is the rows that differ only in name and value. Its ratio is its first value over the least of the others.
"""

import csv
import statistics
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Series(NamedTuple):
    """One thing that is measured on several programs."""

    measure: str
    target: str
    level: str


Figure = dict[str, float]
Figures = dict[Series, dict[str, Figure]]

COLUMNS = [*Series._fields, "program", "name", "value"]
UNITS = {"memory": "MB", "instructions": "M"}  # All else is in seconds.


def ratio(figure: Figure) -> float:
    subject, *others = figure.values()
    return subject / min(others)


def mean_ratio(figures: Iterable[Figure]) -> float:
    return statistics.geometric_mean(map(ratio, figures))


def spell(series: Series, value: float) -> str:
    number = f"{value:.0f}" if value >= 100 else f"{value:#.3g}"
    return f"{number} {UNITS.get(series.measure, 's')}"


def table(series: Series, by_program: dict[str, Figure]) -> str:
    lines = [f"{series.measure}, {series.target} -{series.level}: {mean_ratio(by_program.values()):.3f}"]
    width = max(map(len, by_program))
    for program, figure in by_program.items():
        values = ", ".join(f"{name} {spell(series, value)}" for name, value in figure.items())
        lines.append(f"  {program:{width}}{ratio(figure):8.3f}  {values}")
    return "\n".join(lines)


def load(path: Path) -> Figures:
    figures: Figures = {}
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            series = Series(row["measure"], row["target"], row["level"])
            figures.setdefault(series, {}).setdefault(row["program"], {})[row["name"]] = float(row["value"])
    return figures


def save(figures: Figures, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(COLUMNS)
        for series, by_program in figures.items():
            for program, figure in by_program.items():
                writer.writerows([*series, program, name, f"{value:.5g}"] for name, value in figure.items())
