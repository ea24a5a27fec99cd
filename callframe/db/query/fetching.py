"""How code that holds no connection gets rows: it names the query, and whoever drives it runs that.

Reading rows that have not been fetched raises RowsNeeded. `with_rows` yields the request, waits to be sent
the rows, and does the work again. So only the queries that are really read ever run, and each runs once.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from callframe.turn import Row

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class RowRequest:
    sql: str
    params: Mapping[str, Any]
    long: bool = False  # it is for the whole of a long result
    fetched: list[Row] | None = None

    def rows(self) -> list[Row]:
        if self.fetched is None:
            raise RowsNeeded(self)
        return self.fetched


class RowsNeeded(Exception):
    def __init__(self, request: RowRequest) -> None:
        self.request = request


NeedsRows = Generator[RowRequest, list[Row], T]  # work that ends with a T; `Agent.look_up` drives it


class FetchedRows:
    """The rows that one turn has been given so far."""

    def __init__(self) -> None:
        self._requests: dict[tuple[str, str], RowRequest] = {}

    def get(self, sql: str, params: Mapping[str, Any], long: bool = False) -> list[Row]:
        return self._requests.setdefault((sql, repr(params)), RowRequest(sql, params, long)).rows()


def with_rows(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> NeedsRows[T]:
    """The work must change nothing until it has all its rows."""
    while True:
        try:
            return work(*args, **kwargs)
        except RowsNeeded as needed:
            request = needed.request
        request.fetched = yield request
