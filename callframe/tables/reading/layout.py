"""Tells the rows that are not data: the header, totals and units."""

from collections import Counter

from callframe.domain.cell_notation import notation
from callframe.tables.reading.numbers import split_number


def header_place(rows: list[list[str]]) -> int:
    """The fullest row of distinct words that no fuller row comes before."""
    filled = [[cell for cell in cells if cell] for cells in rows]
    widths = Counter(len(cells) for cells in rows)
    usual = max(widths, key=widths.__getitem__, default=0)
    # A stray delimiter makes a row of data too full, and must not make it the header.
    first = next((cells for cells in filled if len(cells) >= usual), [])
    is_plain = usual > 1 and len(first) == usual and not any(map(_is_figure, first))
    fullest = usual if is_plain else max(map(len, filled), default=0)
    place = 0
    for place, cells in enumerate(filled):
        grouping = 2 * len(set(cells)) <= len(cells) and place + 1 < len(filled)
        if len(cells) == fullest and not grouping:
            break
    above = filled[place - 1] if place else []
    lacks_a_name = 2 * len(above) > fullest and not any(map(_is_figure, above))
    return place - 1 if lacks_a_name and any(map(_is_figure, filled[place])) else place


def _is_figure(cell: str) -> bool:
    return any(map(str.isdecimal, cell[:6])) and split_number(cell) is not None


def is_total(cells: list[str]) -> bool:
    filled = filter(None, cells)
    return next(filled).lower().rstrip(":") in notation().totals and all(
        _is_figure(cell) or cell.lower() in notation().empty for cell in filled
    )


def is_row_of_units(first: list[str], second: list[str]) -> bool:
    given = [(cell, below) for cell, below in zip(first, second, strict=True) if cell.strip("-")]
    return all(_is_figure(below) and not _is_figure(cell) for cell, below in given)
