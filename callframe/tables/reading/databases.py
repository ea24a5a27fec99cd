"""A database's table as one sheet, with what its foreign keys lead to as more columns."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    String,
    Table,
    create_engine,
    select,
    type_coerce,
)
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.types import NullType

from callframe.db.engines import cause_of, server_engine
from callframe.db.urls import database_url, shown_name
from callframe.domain.cell_notation import notation
from callframe.errors import CallframeError
from callframe.tables.reading.grid import Sheet, cell_text
from callframe.turn import Row

MAX_ROWS = 1_000_000
MAX_READING_SECONDS = 120
MAX_STEPS = 3  # of foreign keys that are followed, one after another

# A column's possible headers, best first, its cells, and its table.
TableCells = tuple[list[str], Sequence[object], Table]


def read_database(location: str, name: str | None, preferred: str | None = None) -> Sheet:
    """Without a name, the preferred table, or else the one that leads to the most others."""
    url = database_url(location)
    is_file = url.get_backend_name() == "sqlite"
    shown = Path(shown_name(url))
    if is_file and not shown.is_file():
        raise CallframeError(f"no database at {shown}")
    try:
        engine = create_engine(url) if is_file else server_engine(url, MAX_READING_SECONDS)
        try:
            with engine.connect() as connection:
                return _Reader(connection).sheet(shown, name, preferred)
        finally:
            engine.dispose()
    except (SQLAlchemyError, ImportError) as error:
        raise CallframeError(f"cannot read the database {shown_name(url)}: {cause_of(error)}") from error


class _Reader:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._read = connection, dict[str, list[Row]]()
        metadata = MetaData()
        metadata.reflect(connection, views=True)
        self._tables = {table.name: table for table in metadata.tables.values()}

    def sheet(self, shown: Path, name: str | None, preferred: str | None) -> Sheet:
        name = name or next((one for one in self._tables if one.lower() == (preferred or "").lower()), None)
        wanted = [
            table for table in self._tables.values() if (name or table.name).lower() == table.name.lower()
        ]
        if not wanted:
            raise CallframeError(
                f"{shown} has no table {name or ''}: it has {', '.join(self._tables) or 'none'}"
            )
        main = wanted[0] if len(wanted) == 1 else max(wanted, key=self._importance)
        rows: list[Row | None] = list(self._rows(main))
        columns: dict[str, list[str]] = {}
        joined: dict[str, str] = {}
        binary: list[str] = []
        for headers, cells, table in (*self._columns(main, rows, "", (main,)), *self._lists(main)):
            if header := next((one for one in headers if one.lower() not in map(str.lower, columns)), ""):
                columns[header] = list(map(cell_text, cells))
                binary += [" ".join(header.split())] * any(isinstance(cell, bytes) for cell in cells)
                joined |= {} if table is main else {" ".join(header.split()): table.name}
        records = [(line, list(cells)) for line, cells in enumerate(zip(*columns.values(), strict=True), 1)]
        sheet = Sheet(shown, 1, list(columns), records, str(main.name), joined=joined, binary=binary)
        if not name and len(wanted) > 1:
            others = ", ".join(other for other in self._tables if other != main.name)
            sheet.guess = f"read the table {main.name!r}; --table chooses another: {others}"
            sheet.note(1, sheet.guess)
        return sheet

    def _importance(self, table: Table) -> tuple[bool, int, int]:
        leads_to = {key.referred_table for key in table.foreign_key_constraints} - {table}
        return (
            _name_column(table) is not None,
            len(leads_to) + len(list(self._links(table))),
            len(self._rows(table)),
        )

    def _rows(self, table: Table) -> list[Row]:
        if table.name not in self._read:
            # As the driver gives them: SQLite lets a DATE column hold what SQLAlchemy would refuse.
            query = select(*(type_coerce(column, NullType()).label(column.name) for column in table.columns))
            found = self._connection.execute(
                query.order_by(*table.primary_key).limit(MAX_ROWS + 1)
            ).mappings()
            self._read[table.name] = [dict(row) for row in found]
            if len(self._read[table.name]) > MAX_ROWS:
                raise CallframeError(f"the table {table.name} is over the limit of {MAX_ROWS:,} rows")
        return self._read[table.name]

    def _columns(
        self, table: Table, rows: list[Row | None], role: str, path: tuple[Table, ...]
    ) -> Iterator[TableCells]:
        keys = sorted(table.foreign_key_constraints, key=lambda key: list(key.column_keys))
        for column in table.columns:
            is_surrogate = role and column.primary_key and isinstance(column.type, Integer)
            if not is_surrogate and not column.foreign_keys:
                names = [column.name, f"{role} {column.name}".strip()]
                if role and column is _name_column(table):
                    names = [role, *names] if column.name.lower() in notation().naming else [names[0], role]
                yield names, [row and row[column.name] for row in rows], table
        for key in keys if len(path) <= MAX_STEPS else ():
            other, name = key.referred_table, _role(key)
            found = self._followed(key, rows)
            if other not in path and sum(item.referred_table is other for item in keys) == 1:
                yield from self._columns(other, found, name, (*path, other))
            elif len(path) == 1:  # a manager, or one of two stations: only the name
                yield [name], [_name_of(other, row) for row in found], other

    def _followed(self, key: ForeignKeyConstraint, rows: list[Row | None]) -> list[Row | None]:
        targets = [element.column.name for element in key.elements]
        by_key = {tuple(row[name] for name in targets): row for row in self._rows(key.referred_table)}
        return [row and by_key.get(tuple(row[name] for name in key.column_keys)) for row in rows]

    def _links(self, table: Table) -> Iterator[tuple[ForeignKeyConstraint, ForeignKeyConstraint]]:
        """The two keys of each table that only pairs this one's rows with another's."""
        for link in self._tables.values():
            keys = sorted(link.foreign_key_constraints, key=lambda key: key.referred_table is not table)
            only_keys = all(column.foreign_keys or column.primary_key for column in link.columns)
            if only_keys and [key.referred_table is table for key in keys] == [True, False]:
                yield keys[0], keys[1]

    def _lists(self, table: Table) -> Iterator[TableCells]:
        for near, far in self._links(table):
            pairs: list[Row | None] = list(self._rows(near.table))
            names: dict[int, list[str]] = {}
            for row, other in zip(self._followed(near, pairs), self._followed(far, pairs), strict=True):
                names.setdefault(id(row), []).append(_name_of(far.referred_table, other))
            yield (
                [far.referred_table.name, near.table.name],
                ["; ".join(names.get(id(row), [])) for row in self._rows(table)],
                far.referred_table,
            )


def _name_column(table: Table) -> Column[Any] | None:
    texts = [
        column
        for column in table.columns
        if isinstance(column.type, String | NullType) and not column.foreign_keys
    ]
    named = [column for column in texts if column.name.lower().endswith(tuple(notation().naming))]
    return next(iter(named or texts), None)


def _name_of(table: Table, row: Row | None) -> str:
    column = _name_column(table)
    return cell_text(row and row[(table.columns[0] if column is None else column).name])


def _role(key: ForeignKeyConstraint) -> str:
    role = re.sub(
        rf"[_ ]?(?:{'|'.join(notation().key_endings)})$", "", key.column_keys[0], flags=re.IGNORECASE
    )
    return role or key.referred_table.name
