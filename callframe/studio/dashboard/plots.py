"""Lays out the dashboard's plots, which a template draws as SVG."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import floor, log10

WIDTH, HEIGHT = 360, 150
LEFT, TOP, BOTTOM = 42, 8, 20  # the margins
GAP = 0.2  # of a column's room
LABELS = 4  # at most, along the bottom


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    height: float
    series: int


@dataclass(frozen=True)
class PlotColumn:
    bars: list[Bar]
    description: str


@dataclass(frozen=True)
class Plot:
    columns: list[PlotColumn]
    bar_width: float
    levels: list[tuple[float, str]]  # heights, with their labels
    labels: list[tuple[float, str]]  # along the bottom
    size: tuple[int, int] = (WIDTH, HEIGHT)
    left: int = LEFT


def plot(
    labels: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    show: Callable[[float], str],
    *,
    top: float | None = None,
    stacked: bool = False,
) -> Plot:
    """Series that are not stacked stand behind one another, so give the lowest first. None is no data."""
    top = top or _round_above(max((value or 0 for values in series.values() for value in values), default=0))
    room, base = (WIDTH - LEFT) / len(labels), HEIGHT - BOTTOM
    scale, columns = (base - TOP) / top, []
    for place, label in enumerate(labels):
        bars, parts, below = [], [], 0.0
        for number, (name, values) in enumerate(series.items()):
            if (value := values[place]) is not None:
                # A zero is a sliver, to tell it from no data.
                height = value * scale if stacked else max(value * scale, 1)
                x = LEFT + room * (place + GAP / 2)
                bars.append(Bar(round(x, 1), round(base - below - height, 1), round(height, 1), number))
                parts.append(f"{name} {show(value)}")
                below += height if stacked else 0
        if bars:
            columns.append(PlotColumn(bars[::-1], f"{label}: {', '.join(parts)}"))
    step = -(-len(labels) // LABELS)
    return Plot(
        columns,
        round(room * (1 - GAP), 1),
        [(round(base - level * scale, 1), show(level)) for level in (0, top / 2, top)],
        [(round(LEFT + room * (at + 0.5), 1), labels[at]) for at in range(step // 3, len(labels), step)],
    )


def _round_above(value: float) -> float:
    """A top whose half is round too."""
    if value <= 0:
        return 1
    power = 10.0 ** floor(log10(value))
    return next(step * power for step in (1, 2, 4, 6, 8, 10) if step * power >= value)
