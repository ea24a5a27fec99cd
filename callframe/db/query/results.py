"""A query's rows. Of a long result only the start is fetched, since a reply seldom needs more."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol, overload

from propcache.api import cached_property

from callframe.db.query.builder import Query
from callframe.turn import Row

ROWS_AT_ONCE = 2000


class Fetch(Protocol):
    def __call__(self, sql: str, params: Mapping[str, Any], *, patient: bool = False) -> list[Row]: ...


@dataclass(frozen=True, eq=False)
class LongRows(Sequence[Row]):
    """Reading past `first` asks the database again."""

    first: list[Row]
    length: int
    fetch_all: Callable[[], list[Row]]
    fetch_last: Callable[[], list[Row]] | None = None

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Row]:
        return iter(self._all)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        places = range(self.length)[index]
        if isinstance(places, int):
            return self[places : places + 1][0]
        if not places or max(places[0], places[-1]) < len(self.first):
            return [self.first[place] for place in places]
        return self._last if self.fetch_last and places == range(self.length)[-1:] else self._all[index]

    @cached_property
    def _all(self) -> list[Row]:
        return self.fetch_all()

    @cached_property
    def _last(self) -> list[Row]:
        return self.fetch_last() if self.fetch_last else []


class QueryResult:
    """`rows` is what the query gives. `things` has each thing once, however many rows it has."""

    def __init__(self, fetch: Fetch, query: Query) -> None:
        self._fetch, self._query = fetch, query
        limit = "" if query.most or query.counts else f" LIMIT {ROWS_AT_ONCE + 1}"
        first = self._first(limit)
        self.rows: Sequence[Row] = first
        self.things: Sequence[Row] = self._once_each(first)[: query.most]
        if limit and len(first) > ROWS_AT_ONCE:
            ((rows, things),) = self._about(
                f"COUNT(*) AS n_rows, {self._counting} AS n_things", query.slim or query.unordered
            )
            self.rows = every_row = LongRows(
                first,
                rows,
                lambda: fetch(query.sql, query.params, patient=True),
                lambda: fetch(f"{query.sql} LIMIT 1 OFFSET {rows - 1}", query.params),
            )
            fewer = LongRows(list(self.things), things, lambda: self._once_each(every_row))
            self.things = every_row if things == rows else fewer

    def tally(self, column: str) -> Counter[Any]:
        """How many things have each value, in the order of the rows as far as those are at hand."""
        first = self.things.first if isinstance(self.things, LongRows) else self.things
        tally = Counter(row.get(column) for row in first)
        if first is not self.things and column in first[0]:
            counts = dict(
                self._about(
                    f"{quoted_name(column)}, {self._counting} AS n_things",
                    self._query.unordered,
                    " GROUP BY 1 ORDER BY 1",
                )
            )
            tally = Counter({value: counts[value] for value in (*tally, *counts) if value in counts})
        del tally[None]
        return tally

    def _first(self, limit: str) -> list[Row]:
        query = self._query
        if query.repeating and limit:
            rows = self._fetch(query.repeating + limit, query.params)
            distinct = list({tuple(row.values()): row for row in rows}.values())
            if len(rows) <= ROWS_AT_ONCE or len(distinct) == len(rows):
                return distinct
        return self._fetch(query.sql + limit, query.params)

    @property
    def _counting(self) -> str:
        return f"COUNT(DISTINCT {quoted_name(self._query.key)})" if self._query.key else "COUNT(*)"

    def _about(self, columns: str, rows: str, ending: str = "") -> list[tuple[Any, ...]]:
        sql = f"SELECT {columns} FROM ({rows}) AS result{ending}"
        return [tuple(row.values()) for row in self._fetch(sql, self._query.params)]

    def _once_each(self, rows: Sequence[Row]) -> list[Row]:
        firsts: dict[object, Row] = {}
        for number, row in enumerate(rows):
            firsts.setdefault(row[self._query.key] if self._query.key else number, row)
        return list(firsts.values())


def joined(parts: Sequence[Sequence[Row]]) -> Sequence[Row]:
    """One after another, and a plain list unless one of them is long."""
    first: list[Row] = []
    for part in parts:
        if isinstance(part, LongRows):
            return LongRows(first + part.first, sum(map(len, parts)), lambda: list(chain(*parts)))
        first += part
    return first


def quoted_name(column: str) -> str:
    return '"' + column.replace('"', '""') + '"'
