"""A sheet with a column for each court or person becomes one with a row for each slot."""

from collections.abc import Mapping
from dataclasses import replace

from callframe.tables.deriving.diary.roles import SheetWords, grid_kind
from callframe.tables.deriving.vocabulary import header_words
from callframe.tables.reading.grid import Sheet


def unfolded(sheet: Sheet, roles: Mapping[str, str], words: SheetWords) -> tuple[Sheet, Mapping[str, str]]:
    """With the roles of its new columns."""
    grid = {place: header for place, header in enumerate(sheet.header) if roles[header] == "grid"}
    if not grid:
        return sheet, roles
    first = next(iter(grid.values()))
    kind = grid_kind(first, words) or "who"
    choice = header_words(first)[0] if kind == "where" else words.staff
    while choice in roles:
        choice += " "
    kept = [place for place in range(len(sheet.header)) if place not in grid]
    header = [sheet.header[place] for place in kept]
    rows = [
        (line, [*(row[at] for at in kept), name, row[place]])
        for line, row in sheet.rows
        for place, name in grid.items()
    ]
    own = {one: roles[one] for one in header} | {choice: kind, first: "holder"}
    return replace(sheet, header=list(own), rows=rows), own
