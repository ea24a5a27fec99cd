"""Finds the column that says which ages a row suits, so that callers can give one age."""

import re
from collections.abc import Sequence

from callframe.tables.deriving.facets import Facet
from callframe.tables.deriving.opening import Derive, sql_text
from callframe.tables.deriving.vocabulary import Ages, TableVocabulary, finds

OLDEST = 120
MAX_CELLS = 200  # different ones
MIN_READ_SHARE = 0.8


def with_ages(facets: Sequence[Facet], derive: Derive, vocabulary: TableVocabulary) -> list[Facet]:
    """The column stays as it is, and one more facet holds the two ends of each cell."""
    spec = vocabulary.spec.ages
    for facet in (one for one in facets if not one.names_row and 0 < len(one.values) <= MAX_CELLS):
        is_lowest = finds(spec.lowest, facet.header)
        if not is_lowest and not finds(spec.header, facet.header):
            continue
        read = {str(cell): ends for cell in facet.values if (ends := _ends(str(cell), is_lowest, spec))}
        if len(read) < MIN_READ_SHARE * len(facet.values):
            continue
        low, high = (
            derive(f"{facet.column} {name}", "INTEGER", _by_cell(facet.sql, read, end))
            for end, name in enumerate(("lowest", "highest"))
        )
        ages = [age for ends in read.values() for age in ends if age < OLDEST]
        added = Facet(spec.label, "number", spec.label, spec.label, facet.column, low, [0, max(ages)])
        added.upper, added.form = high, "category"
        return [*facets, added]
    return list(facets)


def _ends(cell: str, is_lowest: bool, spec: Ages) -> tuple[int, int] | None:
    if cell.isdecimal():  # under "Age", it is the row's own
        return (int(cell), OLDEST) if is_lowest else None
    text = re.sub(spec.idle, "", cell.lower()).strip()
    for pattern in spec.cells:
        if found := re.fullmatch(pattern, text):
            ends = {name: int(age) for name, age in found.groupdict().items()}
            return ends.get("low", 0), ends.get("high", ends.get("below", OLDEST + 1) - 1)
    return None


def _by_cell(column: str, read: dict[str, tuple[int, int]], end: int) -> str:
    whens = " ".join(f"WHEN {sql_text(cell)} THEN {ends[end]}" for cell, ends in read.items())
    return f"CASE CAST({column} AS TEXT) {whens} END"
