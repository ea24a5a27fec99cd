"""A database's tables as sheets, each with its keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, column, create_engine, inspect, select, table
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.sql import quoted_name

from callframe.db.engines import cause_of, server_engine
from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError
from callframe.tables.reading.grid import ForeignKey, Sheet, cell_text, column_key

MAX_ROWS = 1_000_000
MAX_READING_SECONDS = 120


class SourceDatabase:
    def __init__(self, connection: Connection, shown: Path) -> None:
        self._connection, self._inspector, self.shown = connection, inspect(connection), shown
        views = self._inspector.get_view_names()
        self.tables = self._inspector.get_table_names() or views  # a view is otherwise read only by name
        self._all = list(dict.fromkeys([*self.tables, *views]))

    def find(self, name: str) -> str | None:
        alike = [one for one in self._all if column_key(one) == column_key(name)]
        return name if name in alike else next(iter(alike), None)

    def require(self, name: str) -> str:
        if found := self.find(name):
            return found
        raise CallframeError(f"{self.shown} has no table {name}: it has {', '.join(self._all) or 'none'}")

    def foreign_keys(self, name: str) -> list[ForeignKey]:
        keys = (
            ForeignKey(
                _headers(key["constrained_columns"]),
                self.find(key["referred_table"]) or key["referred_table"],
                _headers(key["referred_columns"]),
            )
            for key in self._inspector.get_foreign_keys(name)
        )
        return sorted(keys)

    def only_pairs(self, name: str) -> bool:
        """Whether all its columns are keys, two of them to other tables."""
        keys, own = self.foreign_keys(name), self._inspector.get_pk_constraint(name)["constrained_columns"]
        columns = _headers([found["name"] for found in self._inspector.get_columns(name)])
        return len(keys) == 2 and {*_headers(own), *keys[0].headers, *keys[1].headers}.issuperset(columns)

    def sheet(self, name: str) -> Sheet:
        names = [found["name"] for found in self._inspector.get_columns(name)]
        key = self._inspector.get_pk_constraint(name)["constrained_columns"]
        # With no types, cells come as the driver gives them: SQLite lets a DATE column hold anything.
        source = table(quoted_name(name, True), *(column(quoted_name(one, True)) for one in names))
        query = select(source).order_by(*(source.c[one] for one in key)).limit(MAX_ROWS + 1)
        rows = self._connection.execute(query).all()
        if len(rows) > MAX_ROWS:
            raise CallframeError(f"the table {name} is over the limit of {MAX_ROWS:,} rows")
        binary = (one for at, one in enumerate(names) if any(isinstance(row[at], bytes) for row in rows))
        sheet = Sheet(self.shown, 1, names, [], name, key=_headers(key), binary=list(_headers(list(binary))))
        sheet.rows = [(line, list(map(cell_text, row))) for line, row in enumerate(rows, 1)]
        sheet.foreign_keys = self.foreign_keys(name)
        return sheet


@contextmanager
def open_database(location: str) -> Iterator[SourceDatabase]:
    url = database_url(location)
    is_file = url.get_backend_name() == "sqlite"
    shown = Path(shown_name(url))
    if is_file and not shown.is_file():
        raise CallframeError(f"no database at {shown}")
    try:
        engine = create_engine(url) if is_file else server_engine(url, MAX_READING_SECONDS)
        try:
            with engine.connect() as connection:
                yield SourceDatabase(connection, shown)
        finally:
            engine.dispose()
    except (SQLAlchemyError, ImportError) as error:
        raise CallframeError(f"cannot read the database {shown_name(url)}: {cause_of(error)}") from error


def read_database(location: str, name: str | None, preferred: str | None = None) -> Sheet:
    """Without a name, the preferred table, or else the only one."""
    with open_database(location) as database:
        name = name or database.find(preferred or "")
        if not name and len(database.tables) != 1:
            there = ", ".join(database.tables) or "none"
            raise CallframeError(f"say which table of {database.shown} to read: it has {there}")
        return database.sheet(database.require(name or database.tables[0]))


def _headers(names: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(name.split()) for name in names)
