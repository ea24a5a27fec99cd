"""Reads the sources that `new` is given, and tells the table from the FAQ."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from callframe.errors import CallframeError
from callframe.tables.faq import is_faq
from callframe.tables.reading.grid import Sheet, tidy
from callframe.tables.reading.source import read_table


class SourceSheet(NamedTuple):
    origin: str  # a path or a URL
    sheet: Sheet


TableAndFaq = tuple[SourceSheet | None, SourceSheet | None]


def read_sources(origins: Sequence[str], table: str | None, preferred: str | None = None) -> TableAndFaq:
    shared = len(origins) > 1 or preferred is not None
    sources = [SourceSheet(origin, tidy(_read(origin, table, preferred, shared))) for origin in origins]
    faqs, tables = ([one for one in sources if is_faq(one.sheet) == wanted] for wanted in (True, False))
    for what, found in (("FAQ", faqs), ("table", tables)):
        if len(found) > 1:
            names = " and ".join(one.sheet.path.name for one in found[:2])
            raise CallframeError(f"a line can have only one {what}, and {names} are two: make a line of each")
    return next(iter(tables), None), next(iter(faqs), None)


def _read(origin: str, table: str | None, preferred: str | None, beside_table: bool) -> Sheet:
    """An FAQ need not have the sheet that was named for the table."""
    try:
        return read_table(origin, table, preferred)
    except CallframeError:
        with suppress(CallframeError):
            if table and beside_table and is_faq(sheet := read_table(origin, None)):
                return sheet
        raise
