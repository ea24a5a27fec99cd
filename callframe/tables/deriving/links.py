"""How a line's tables point to each other: as their owner says, by foreign keys, or by matching columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from callframe.errors import CallframeError
from callframe.tables.deriving.relation_words import is_named, noun_of, read_relations
from callframe.tables.deriving.vocabulary import TableVocabulary, header_words
from callframe.tables.reading.grid import Sheet, column_key

MATCHING_SHARE = 0.8  # of a column's filled cells, that must be keys of the other table

StatedLinks = Mapping[str, str | Literal[False]]


@dataclass(frozen=True)
class Link:
    """Each row of `table` points to at most one row of `parent`."""

    table: str
    headers: tuple[str, ...]
    parent: str
    targets: tuple[str, ...]
    guessed: bool = False


class LinkError(CallframeError):
    def __init__(self, table: str, header: str, problem: str) -> None:
        super().__init__(problem)
        self.table, self.header = table, header


def find_links(
    sheets: Mapping[str, Sheet], stated: Mapping[str, StatedLinks], vocabulary: TableVocabulary
) -> list[Link]:
    """`stated` has every table of the line, and `sheets` those whose rows were read."""
    links: list[Link] = []
    for name, sheet in sheets.items():
        own = [_stated(name, header, to, sheets, stated) for header, to in stated[name].items() if to]
        settled = {column_key(header) for headers in stated[name] for header in _split(headers)}
        own += [link for link in _declared(name, sheets) if settled.isdisjoint(map(column_key, link.headers))]
        settled |= {column_key(header) for key in sheet.foreign_keys for header in key.headers}
        for header in (header for header in sheet.header if column_key(header) not in settled):
            matches = _matching(name, header, sheets, vocabulary)
            own += [link for link in matches if not _is_reverse(link, links)][:1]
        links += own
    return links


def parent_rows(link: Link, sheets: Mapping[str, Sheet]) -> list[int | None]:
    """For each row, the place of the one that it points to."""
    places = {key: at for at, key in enumerate(_keys(sheets[link.parent], link.targets)) if all(key)}
    return [places.get(key) for key in _keys(sheets[link.table], link.headers)]


def stated_form(link: Link, sheets: Mapping[str, Sheet]) -> tuple[str, str]:
    """As line.yaml writes it. The parent's column is left out where it would be found anyway."""
    is_usual = link.targets == _usual_targets(link.headers, sheets[link.parent])
    return ", ".join(link.headers), link.parent + ("" if is_usual else f".{', '.join(link.targets)}")


def own_key(sheet: Sheet) -> str | None:
    """The column that tells rows apart: the primary key, or else the first column that would do."""
    if sheet.key:
        return sheet.find(sheet.key[0]) if len(sheet.key) == 1 else None
    return next((header for header in sheet.header if _is_unique(sheet, (header,))), None)


def _stated(
    name: str, header: str, to: str, sheets: Mapping[str, Sheet], stated: Mapping[str, StatedLinks]
) -> Link:
    def found(table: str, written: str) -> tuple[str, ...]:
        sheet = sheets[table]
        parts = [written] if sheet.find(written) else _split(written)
        if lacking := [part for part in parts if not sheet.find(part)]:
            problem = f"{table} has no column {lacking[0]!r}: it has {', '.join(sheet.header)}"
            raise LinkError(name, header, problem)
        return tuple(str(sheet.find(part)) for part in parts)

    parent, _, target = to.partition(".")
    if parent not in stated:
        raise LinkError(name, header, f"there is no table {parent!r}: there are {', '.join(stated)}")
    if parent not in sheets:  # it is closed, so a copy lacks this column
        return Link(name, tuple(filter(None, map(sheets[name].find, _split(header)))), parent, ())
    headers = found(name, header)
    targets = found(parent, target) if target else _usual_targets(headers, sheets[parent])
    if len(targets) != len(headers) or not _is_unique(sheets[parent], targets):
        problem = (
            f"{header} must point to a column that tells the rows of {parent} apart: write {parent}.COLUMN"
        )
        raise LinkError(name, header, problem)
    return Link(name, headers, parent, targets)


def _usual_targets(headers: tuple[str, ...], parent: Sheet) -> tuple[str, ...]:
    """It goes by no primary key, so that a copy gives the same."""
    same = tuple(filter(None, map(parent.find, headers)))
    if len(same) == len(headers) and _is_unique(parent, same):
        return same
    return tuple([header for header in parent.header if _is_unique(parent, (header,))][:1])


def _declared(name: str, sheets: Mapping[str, Sheet]) -> Iterator[Link]:
    sheet = sheets[name]
    for key in sheet.foreign_keys:
        for parent, other in sheets.items():
            if (other.path, other.name) == (sheet.path, key.table):
                headers = tuple(filter(None, map(sheet.find, key.headers)))
                targets = tuple(filter(None, map(other.find, key.targets or other.key)))
                if len(headers) == len(targets) == len(key.headers):
                    yield Link(name, headers, parent, targets)


def _matching(
    name: str, header: str, sheets: Mapping[str, Sheet], vocabulary: TableVocabulary
) -> Iterator[Link]:
    """The header names the other table or is the same key, and the cells are that table's."""
    words = read_relations(vocabulary.language)
    role, said = words.role(header), " ".join(header_words(header))
    cells = [key for key in _keys(sheets[name], (header,)) if all(key)]
    for parent, other in sheets.items():
        noun = noun_of(parent, vocabulary)
        names_it = f" {noun} " in f" {role} " and (role.endswith(noun) or is_named(words.naming, header))
        is_own = role == noun_of(name, vocabulary)
        is_shared = is_named(words.key, header) and not is_own and (bool(role) or said != "id")
        same = [found] if (found := other.find(header)) else []
        candidates = [*same, *other.header] if names_it else same if is_shared else []
        for target in candidates if parent != name and cells else ():
            is_key = is_named(f"{words.key}|{words.naming}", target) or words.role(target) == noun
            keys = set(_keys(other, (target,)))
            fits = sum(cell in keys for cell in cells) >= MATCHING_SHARE * len(cells)
            if fits and (is_key or target in same) and _is_unique(other, (target,)):
                yield Link(name, (header,), parent, (target,), guessed=True)


def _is_reverse(link: Link, links: list[Link]) -> bool:
    return any(
        (one.table, one.headers, one.parent) == (link.parent, link.targets, link.table) for one in links
    )


def _is_unique(sheet: Sheet, headers: tuple[str, ...]) -> bool:
    keys = [key for key in _keys(sheet, headers) if all(key)]
    return len(set(keys)) == len(keys) and (bool(keys) or not sheet.rows)


def _keys(sheet: Sheet, headers: tuple[str, ...]) -> list[tuple[str, ...]]:
    places = [sheet.header.index(header) for header in headers]
    return [tuple(cells[at].casefold().removesuffix(".0") for at in places) for _, cells in sheet.rows]


def _split(headers: str) -> list[str]:
    return [header.strip() for header in headers.split(",")]
