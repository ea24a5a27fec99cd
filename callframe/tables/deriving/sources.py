"""Reads the sources that `new` is given, names their tables, and tells those from the FAQ."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from callframe.domain.line_file import MAX_TABLES
from callframe.errors import CallframeError
from callframe.tables.deriving.facets import slug_of
from callframe.tables.deriving.relation_words import is_named, noun_of, read_relations
from callframe.tables.deriving.vocabulary import header_words, read_vocabulary
from callframe.tables.faq import is_faq
from callframe.tables.reading.databases import SourceDatabase, open_database
from callframe.tables.reading.grid import Sheet, column_key, tidy
from callframe.tables.reading.source import is_database, read_table


class SourceSheet(NamedTuple):
    origin: str  # a path or a URL
    sheet: Sheet
    of_database: bool = False


class Sources(NamedTuple):
    tables: dict[str, SourceSheet]  # by their names in line.yaml
    faq: SourceSheet | None


def read_sources(origins: Sequence[str], wanted: Sequence[str], language: str) -> Sources:
    """`wanted` names the sheets or tables to read. A database also gives those that they point to."""
    sources = [one for origin in origins for one in _read(origin, wanted, len(origins) > 1, language)]
    read = {column_key(one.sheet.name or "") for one in sources}
    if lacking := [name for name in wanted if column_key(name) not in read and len(origins) > 1]:
        raise CallframeError(f"no source has a sheet or table {lacking[0]!r}")
    faqs, tables = [one for one in sources if is_faq(one.sheet)], dict[str, SourceSheet]()
    if len(faqs) > 1:
        names = " and ".join(one.sheet.path.name for one in faqs[:2])
        raise CallframeError(f"a line can have only one FAQ, and {names} are two: put them in one sheet")
    for source in (one for one in sources if not is_faq(one.sheet)):
        name = _name_of(source, several_sheets=len(wanted) > 1)
        tries = (name if number == 1 else f"{name}_{number}" for number in count(1))
        tables[next(one for one in tries if one not in tables)] = source
    return Sources(tables, next(iter(faqs), None))


def find_table(given: str, tables: Sequence[str]) -> str:
    """However it is spelt on the command line."""
    for name in tables:
        if column_key(name).replace("_", "") == column_key(given).replace("_", ""):
            return name
    raise CallframeError(f"there is no table {given!r}: there are {', '.join(tables) or 'none'}")


def _name_of(source: SourceSheet, several_sheets: bool) -> str:
    sheet = source.sheet
    title = sheet.name if source.of_database or several_sheets else None
    words = header_words(title or sheet.path.name.partition(".")[0])
    return slug_of(" ".join(words)).replace("sqlite_", "") or "rows"


def _read(origin: str, wanted: Sequence[str], among_others: bool, language: str) -> list[SourceSheet]:
    """Among other sources, one need not have the sheet that was named."""
    if is_database(origin):
        with open_database(origin) as database:
            own = [name for name in wanted if database.find(name) or not among_others]
            sheets = _of_database(database, list(map(database.require, own)), language)
            return [SourceSheet(origin, tidy(sheet), of_database=True) for sheet in sheets]
    found = []
    for name in wanted:
        try:
            found.append(read_table(origin, name))
        except CallframeError:
            if not among_others and not _is_faq(origin):
                raise
    return [SourceSheet(origin, tidy(sheet)) for sheet in found or [read_table(origin, None)]]


def _is_faq(origin: str) -> bool:
    with suppress(CallframeError):
        return is_faq(read_table(origin, None))
    return False


def _of_database(database: SourceDatabase, wanted: list[str], language: str) -> list[Sheet]:
    technical, vocabulary = read_relations(language).technical, read_vocabulary(language)
    every = [name for name in database.tables if not is_named(technical, noun_of(name, vocabulary))]
    names = list(_with_parents(database, wanted)) or every
    if not names or len(names) > MAX_TABLES:
        problem = f"{database.shown} has {len(names)} tables, and a line can have 1 to {MAX_TABLES}"
        raise CallframeError(f"{problem}: name those that it needs with --table")
    sheets = list(map(database.sheet, names))
    return [sheet for sheet in sheets if sheet.rows or sheet.name in wanted] or sheets[:1]


def _with_parents(database: SourceDatabase, wanted: list[str]) -> Iterator[str]:
    """And with the tables that do nothing but pair their rows with others."""
    pairing = (name for name in database.tables if wanted and database.only_pairs(name))
    names = [
        *wanted,
        *(one for one in pairing if any(key.table in wanted for key in database.foreign_keys(one))),
    ]
    for name in names:
        parents = (key.table for key in database.foreign_keys(name) if database.find(key.table))
        names += [parent for parent in dict.fromkeys(parents) if parent not in names]
    yield from dict.fromkeys(names)
