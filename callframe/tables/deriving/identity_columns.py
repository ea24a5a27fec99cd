"""Finds the columns that `identify` names in the table of callers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from callframe.domain.files import Spec, read_spec
from callframe.errors import CallframeError
from callframe.slu.identity.records import PART, FactKind
from callframe.tables.deriving.vocabulary import TEMPLATES, finds, header_words, read_vocabulary
from callframe.tables.reading.grid import Sheet
from callframe.util.cache import content_key

NAME = "name"  # also stands for the first and last names joined


class FactWords(Spec):
    """The English file explains each key."""

    headers: dict[FactKind, str]
    labels: dict[str, str]
    own_header: str
    own_row: str
    own_record: str
    status: dict[str, re.Pattern[str]]
    owed: re.Pattern[str]
    total: re.Pattern[str]
    goods: re.Pattern[str]
    sent_nouns: list[str]
    key_words: list[str]
    key_label: dict[FactKind, str]
    month_first_zones: re.Pattern[str]
    day_first_postcodes: re.Pattern[str]


class IdentifyError(CallframeError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key  # under `identify`


@dataclass(frozen=True)
class FactColumn:
    name: str  # as `state.expected` has it
    written: str  # its header, or `name`
    headers: list[str]
    cells: list[str]


def fact_columns(sheet: Sheet, by: Sequence[str], language: str) -> list[FactColumn]:
    columns: list[FactColumn] = []
    for name in by:
        headers = _headers(sheet, name, language)
        if not headers:
            raise IdentifyError("by", f"there is no column {name!r}: there are {', '.join(sheet.header)}")
        if any(set(headers) & set(column.headers) for column in columns):
            raise IdentifyError("by", f"the column {name!r} is named twice")
        written = headers[0] if header_words(name) != [NAME] else NAME
        parts = zip(*(sheet.column(sheet.header.index(header)) for header in headers), strict=True)
        columns.append(
            FactColumn(written.lower(), written, headers, [" ".join(filter(None, cells)) for cells in parts])
        )
    return columns


def caller_keys(sheet: Sheet) -> list[str]:
    """What each row's own rows are marked with. It is never shared, and never passes to another row."""
    firsts = sheet.column(0)
    if all(firsts) and len(set(firsts)) == len(firsts):
        return firsts
    return [content_key(*cells) for _, cells in sheet.rows]


def _headers(sheet: Sheet, name: str, language: str) -> list[str]:
    wanted, vocabulary = "".join(header_words(name)), read_vocabulary(language)
    named = [header for header in sheet.header if "".join(header_words(header)) == wanted]
    if named or wanted != NAME:
        return named[:1]
    first, last, whole = (
        [header for header in sheet.header if vocabulary.hints(hint, header)][:1]
        for hint in ("first_name", "last_name", "full_name")
    )
    if first and last:
        return first + last
    pattern = read_fact_words(language).headers["name"]
    return whole or [header for header in sheet.header if finds(pattern, header)][:1]


@cache
def read_fact_words(language: str) -> FactWords:
    return read_spec([TEMPLATES / PART / language / "columns.yaml"], FactWords)
