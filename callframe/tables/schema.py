"""Runs a domain's schema.sql, which may do nothing but create."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from callframe.domain.files import read_text
from callframe.errors import DomainError
from callframe.tables.csv_tables import SchemaColumn

_ONLY_CREATE = "a schema may only create empty tables, indexes and views"
_COMMENT = r"--[^\n]*|/\*.*?(?:\*/|\Z)"
_STATEMENT = re.compile(rf"""(?:\s|{_COMMENT})*+((?:{_COMMENT}|'[^']*'?|"[^"]*"?|[^;])*+)""", re.DOTALL)
_ALLOWED = {
    sqlite3.SQLITE_CREATE_TABLE,
    sqlite3.SQLITE_CREATE_INDEX,
    sqlite3.SQLITE_CREATE_VIEW,
    sqlite3.SQLITE_REINDEX,  # this and the next two are steps of the first three
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
}


def table_columns(data: Path) -> dict[str, list[SchemaColumn]]:
    """The columns that each table's file must hold."""
    with closing(sqlite3.connect(":memory:")) as database:
        return {table: columns_of(database, table) for table in create_tables(database, data / "schema.sql")}


def create_tables(database: sqlite3.Connection, schema: Path) -> dict[str, int]:
    """Runs the schema, and gives the line that creates each table."""
    tables: dict[str, int] = {}
    text, line, counted = read_text(schema), 1, 0
    actions: set[int] = set()  # of the statement in hand

    def authorise(action: int, name: str | None, _: object, place: str | None, _trigger: object) -> int:
        if action == sqlite3.SQLITE_CREATE_TABLE and name and name != "sqlite_sequence":
            tables.setdefault(name.lower(), line)
        cataloguing = action in (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE) and name == "sqlite_master"
        actions.add(action)
        # Newer releases of SQLite ask this for a view's list of VALUES, though they run nothing.
        only_parsed = action == sqlite3.SQLITE_SELECT and sqlite3.SQLITE_CREATE_TABLE not in actions
        allowed = (action in _ALLOWED or cataloguing or only_parsed) and place != "temp"
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    database.set_authorizer(authorise)
    for statement in _STATEMENT.finditer(text):
        line += text.count("\n", counted, statement.start(1))
        counted = statement.start(1)
        actions.clear()
        try:
            if statement[1]:
                # VACUUM, for one, asks the authoriser nothing before it starts.
                if not statement[1].upper().startswith("CREATE"):
                    raise DomainError(schema, line, _ONLY_CREATE)
                database.execute(statement[1])
        except (sqlite3.Error, ValueError) as error:
            refused = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_AUTH
            raise DomainError(
                schema, line, _ONLY_CREATE if refused else " ".join(str(error).split())
            ) from error
    database.set_authorizer(None)
    for table, line in tables.items():
        try:
            columns_of(database, table)
        except sqlite3.Error as error:
            raise DomainError(schema, line, f"the columns of {table} cannot be read") from error
    return tables


def columns_of(database: sqlite3.Connection, table: str) -> list[SchemaColumn]:
    described = database.execute("SELECT name, type, pk > 0 FROM pragma_table_info(?)", [table])
    return [SchemaColumn(*column) for column in described]
