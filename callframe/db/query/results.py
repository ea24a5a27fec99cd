"""A query's rows. Of a long result only the start is fetched, since a reply seldom needs more."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, overload

from propcache.api import cached_property

from callframe.db.query.builder import Query
from callframe.db.query.fetching import FetchedRows
from callframe.turn import Row

ROWS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class LongRows(Sequence[Row]):
    """Reading past `first` takes another query."""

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
        return (
            self.fetch_last() if self.fetch_last and places == range(self.length)[-1:] else self._all[index]
        )

    @cached_property
    def _all(self) -> list[Row]:
        return self.fetch_all()


class QueryResult:
    def __init__(self, fetched: FetchedRows, query: Query) -> None:
        self._fetched, self._query = fetched, query
        self._limit = "" if query.most or query.counts else f" LIMIT {ROWS_AT_ONCE + 1}"
        self._count = f"COUNT(DISTINCT {quoted_name(query.key)})" if query.key else "COUNT(*)"

    @cached_property
    def rows(self) -> Sequence[Row]:
        """What the query gives."""
        if not self._limit or len(self._first) <= ROWS_AT_ONCE:
            return self._first
        length, sql, params = self._lengths[0], self._query.sql, self._query.params
        every_row = partial(self._fetched.get, sql, params, long=True)
        last_row = partial(self._fetched.get, f"{sql} LIMIT 1 OFFSET {length - 1}", params)
        return LongRows(self._first, length, every_row, last_row)

    @cached_property
    def unique_rows(self) -> Sequence[Row]:
        """The first row with each key, such as one for a flight however many fares it has."""
        rows = self.rows
        if not isinstance(rows, LongRows):
            return self._unique(rows)[: self._query.most]
        if self._lengths[1] == len(rows):
            return rows
        return LongRows(self._unique(rows.first), self._lengths[1], lambda: self._unique(rows))

    def tally(self, column: str) -> Counter[Any]:
        """How many unique rows have each value, in the order of the rows as far as those are at hand."""
        first, counts = self.unique_rows, None
        if isinstance(first, LongRows):
            first, totals = first.first, f"{quoted_name(column)}, {self._count} AS n_unique"
            if column in first[0]:
                counts = dict(self._over(replace(self._query, ordering=""), totals, " GROUP BY 1 ORDER BY 1"))
        tally = Counter(row.get(column) for row in first)
        if counts is not None:
            tally = Counter({value: counts[value] for value in (*tally, *counts) if value in counts})
        del tally[None]
        return tally

    @cached_property
    def _first(self) -> list[Row]:
        query = self._query
        if query.key and query.distinct and self._limit:  # DISTINCT is most of a long result's cost
            rows = self._fetched.get(replace(query, distinct=False).sql + self._limit, query.params)
            distinct = list({tuple(row.values()): row for row in rows}.values())
            if len(rows) <= ROWS_AT_ONCE or len(distinct) == len(rows):
                return distinct
        return self._fetched.get(query.sql + self._limit, query.params)

    @cached_property
    def _lengths(self) -> tuple[int, ...]:
        """Of the rows, and of the unique rows."""
        return self._over(self._query.for_counting(), f"COUNT(*) AS n_rows, {self._count} AS n_unique")[0]

    def _over(self, query: Query, columns: str, ending: str = "") -> list[tuple[Any, ...]]:
        sql = f"SELECT {columns} FROM ({query.sql}) AS result{ending}"
        return [tuple(row.values()) for row in self._fetched.get(sql, query.params)]

    def _unique(self, rows: Sequence[Row]) -> list[Row]:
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
