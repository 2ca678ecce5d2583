"""Draws figures and traces as SVG that needs no script, font or style sheet."""

import json
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape

from .figures import Figure, Series, mean_ratio, spell

WIDTH, MARGIN = 800, 16
COMPILER_COLORS = {"prismcc": "#0072b2", "gcc": "#8c8c8c", "clang": "#c4c4c4"}
STAGE_COLORS = {
    "preprocess and parse": "#e69f00",
    "lower and simplify": "#56b4e9",
    "inline and optimize": "#009e73",
    "generate code": "#0072b2",
    "write the output": "#d55e00",
}


class Picture:
    def __init__(self, title: str, height: int) -> None:
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
            ' font-family="sans-serif" font-size="12" role="img">',
            f"<title>{escape(title)}</title>",
        ]
        self.boxes("white", [(0, 0, WIDTH, height)])

    def boxes(self, color: str, boxes: Iterable[tuple[float, float, float, float]]) -> None:
        """Each is left, top, width and height."""
        outlines = ("M{0:g} {1:g}h{2:g}v{3:g}h-{2:g}z".format(*(round(side, 1) for side in box)) for box in boxes)
        self.parts.append(f'<path fill="{color}" d="{"".join(outlines)}"/>')

    def text(self, left: float, baseline: float, words: str, style: str = "") -> None:
        self.parts.append(f'<text x="{left:.0f}" y="{baseline:.0f}"{style}>{escape(words)}</text>')

    def legend(self, baseline: int, colors: dict[str, str]) -> None:
        left = MARGIN
        for name, color in colors.items():
            self.boxes(color, [(left, baseline - 10, 11, 11)])
            self.text(left + 16, baseline, name)
            left += 36 + 6 * len(name)

    def __str__(self) -> str:
        return "\n".join([*self.parts, "</svg>\n"])


def chart(panels: dict[Series, dict[str, Figure]]) -> str:
    """A panel for each series, with a bar for each compiler. Each program's longest bar fills the panel."""
    bar_height, row_height, top = 12, 48, 62
    programs = list(dict.fromkeys(program for by_program in panels.values() for program in by_program))
    picture = Picture("prismcc beside gcc and clang", top + row_height * len(programs) + 24)
    names_width = 72
    panel_width = (WIDTH - names_width - MARGIN) / len(panels)
    for row, program in enumerate(programs):
        picture.text(MARGIN, top + row * row_height + 23, program)
    for column, (series, by_program) in enumerate(panels.items()):
        left = MARGIN + names_width + column * panel_width
        picture.text(left, 26, f"{series.measure.capitalize()} time at -{series.level}", ' font-weight="bold"')
        picture.text(left, 44, f"{mean_ratio(by_program.values()):.3g} of the better peer's, by the geometric mean")
        for program, figure in by_program.items():
            for index, (name, value) in enumerate(figure.items()):
                bar_top = top + programs.index(program) * row_height + index * (bar_height + 1)
                length = (panel_width - 80) * value / max(figure.values())
                picture.boxes(COMPILER_COLORS[name], [(left, bar_top, length, bar_height)])
                picture.text(left + length + 4, bar_top + 10, spell(series, value), ' font-size="11"')
    picture.legend(top + row_height * len(programs) + 10, COMPILER_COLORS)
    return str(picture)


def _shares(path: Path, slices: int) -> tuple[float, dict[int, dict[str, list[float]]]]:
    """The trace's length in seconds, and for each thread and stage how much it fills of each slice of that."""
    events = json.loads(path.read_text())["traceEvents"]
    length = max(event["ts"] + event["dur"] for event in events)
    shares: dict[int, dict[str, list[float]]] = defaultdict(lambda: defaultdict(lambda: [0.0] * slices))
    for event in events:
        start, end = (slices * time / length for time in (event["ts"], event["ts"] + event["dur"]))
        for index in range(int(start), min(int(end) + 1, slices)):
            shares[event["tid"]][event["name"]][index] += min(end, index + 1) - max(start, index)
    return length / 1e6, shares


def trace(path: Path) -> str:
    """A lane for each thread of -ftime-trace. Most tasks are thinner than a pixel, so each slice of time is a stack."""
    slices, slice_width, lane_height, lane_pitch, left = 175, 4, 40, 46, 80
    seconds, shares = _shares(path, slices)
    bottom = MARGIN + lane_pitch * len(shares)
    picture = Picture("What each thread does during one compilation", bottom + 54)
    for lane, thread in enumerate(sorted(shares)):
        floor = MARGIN + lane * lane_pitch + lane_height
        picture.text(MARGIN, floor - 16, f"thread {lane + 1}")
        picture.boxes("#f0f0f0", [(left, floor - lane_height, slices * slice_width, lane_height)])
        tops = [floor] * slices
        for stage, color in STAGE_COLORS.items():
            boxes = []
            for index, share in enumerate(shares[thread].get(stage, [])):
                if height := min(round(share * lane_height), tops[index] - (floor - lane_height)):
                    tops[index] -= height
                    boxes.append((left + index * slice_width, tops[index], slice_width, height))
            picture.boxes(color, boxes)
    step = next(digit * 10**power for power in count() for digit in (1, 2, 5) if digit * 10**power * 8 > 1000 * seconds)
    for milliseconds in range(0, round(980 * seconds), step):
        place = left + slices * slice_width * milliseconds / (1000 * seconds)
        picture.boxes("black", [(place, bottom - 6, 1, 5)])
        picture.text(place, bottom + 12, f"{milliseconds} ms", ' text-anchor="middle"')
    picture.legend(bottom + 40, {**STAGE_COLORS, "idle": "#f0f0f0"})
    return str(picture)
