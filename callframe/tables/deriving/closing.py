"""Chooses the tables that callers may not hear: private people, staff, and the rows that belong to them."""

from collections.abc import Callable, Mapping, Sequence

from callframe.tables.deriving.links import Link
from callframe.tables.deriving.people import Sort, sort_named
from callframe.tables.deriving.relation_words import is_named, noun_of, read_relations
from callframe.tables.deriving.vocabulary import TableVocabulary
from callframe.tables.reading.grid import Sheet

AS_SAID = "line.yaml closes it"
_CLOSED_SORTS = {"private": "it is about private people", "staff": "it is about staff"}


def closed_tables(
    sheets: Mapping[str, Sheet],
    said: Mapping[str, bool | None],
    links: Sequence[Link],
    sort_of_rows: Callable[[str], Sort | None],
    vocabulary: TableVocabulary,
) -> dict[str, str]:
    """By table, why. `said` has the owner's `open` of every table, which is final."""
    words = read_relations(vocabulary.language)
    closed = {name: AS_SAID for name, is_open in said.items() if is_open is False}
    undecided = [name for name in sheets if said[name] is None]
    staff = {name for name in said if sort_named(name, vocabulary) == "staff"}

    def is_public(name: str) -> bool:
        return is_named(words.public, noun_of(name, vocabulary)) or sort_named(name, vocabulary) == "offering"

    def spread() -> None:
        for link in (link for _ in undecided for link in links):
            is_only_run_by = link.parent in staff and is_public(link.table)
            if link.table in undecided and link.parent in closed and not is_only_run_by:
                closed.setdefault(link.table, f"its rows belong to {link.parent}")

    for name in undecided:
        sort = sort_named(sheets[name].name or name, vocabulary) or sort_named(name, vocabulary)
        if sort in _CLOSED_SORTS or (sort := sort or sort_of_rows(name)) in _CLOSED_SORTS:
            closed[name] = _CLOSED_SORTS[str(sort)]
            staff |= {name} if sort == "staff" else set()
    for link in links:  # the better reason, for the owner
        if link.table in undecided and link.table in closed and link.parent in closed.keys() - {link.table}:
            is_people = sort_named(link.table, vocabulary) or link.parent in staff
            closed[link.table] = closed[link.table] if is_people else f"its rows belong to {link.parent}"
    spread()
    for name in (name for name in undecided if name not in closed):
        sheet, linked = sheets[name], {one for link in links if link.table == name for one in link.headers}
        # The table of those people need not be part of the line.
        keys = [header for header in sheet.header if is_named(words.key, header) and header not in linked]
        owners = [key.table for key in sheet.foreign_keys if linked.isdisjoint(key.headers)]
        for owner in (*owners, *map(words.role, keys)):
            sort = sort_named(owner, vocabulary)
            if sort == "private" or (sort == "staff" and not is_public(name)):
                closed.setdefault(
                    name, f"its rows belong to {vocabulary.variants.plural(noun_of(owner, vocabulary))}"
                )
        if is_named(words.personal, noun_of(name, vocabulary)):
            closed.setdefault(name, "it looks like private records")
    spread()
    return closed


def paths_to(owner: str, closed: Mapping[str, str], links: Sequence[Link]) -> dict[str, Link | None]:
    """The closed tables whose rows belong to those of `owner`, parents first, each with its link that way.

    A row with two links that way, such as a transfer between two customers, belongs to the first.
    """
    paths: dict[str, Link | None] = {owner: None}
    queue = [owner]
    for parent in queue:
        for link in links:
            if link.parent == parent and link.table in closed and link.table not in paths:
                paths[link.table] = link
                queue.append(link.table)
    return paths
