"""Copies an SQLite database into PostgreSQL, so that a domain's SQL gives the same rows there."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from callframe.db.engines import cause_of, server_engine
from callframe.db.query.database import connect_to_file
from callframe.db.query.results import quoted_name
from callframe.db.urls import database_url, shown_name
from callframe.errors import CallframeError

MAX_STATEMENT_SECONDS = 3600
MAX_NAME_BYTES = 63  # PostgreSQL cuts a longer name short
_LOADED = "loaded by callframe"  # the comment that marks a table as one that a later load may replace
_BUILT_INS = Path(__file__).with_name("sqlite_built_ins.sql")
_TYPES = {"integer": "bigint", "real": "double precision", "text": 'text COLLATE "C"', "blob": "bytea"}
_EMPTY_COLUMNS = {"INT": "integer", "REAL": "real", "NUM": "real"}  # by affinity


def load_database(source: Path, location: str) -> dict[str, int]:
    """Gives each table's number of rows. Views become tables. It is one transaction, so all or nothing."""
    url = database_url(location)
    if url.get_backend_name() != "postgresql":
        raise CallframeError("give a URL of the form postgresql://user@host/name")
    engine = server_engine(url, MAX_STATEMENT_SECONDS)
    try:
        with closing(connect_to_file(source)) as sqlite, engine.begin() as connection:
            return _Copier(sqlite, connection).copy()
    except (SQLAlchemyError, sqlite3.Error, engine.dialect.loaded_dbapi.Error) as error:
        raise CallframeError(f"cannot load {source} into {shown_name(url)}: {cause_of(error)}") from error
    finally:
        engine.dispose()


class _Copier:
    def __init__(self, sqlite: sqlite3.Connection, connection: Connection) -> None:
        self._sqlite = sqlite
        self._postgres: Any = connection.connection.driver_connection

    def copy(self) -> dict[str, int]:
        """Queries wait only for the last step, in which the new tables take the old ones' names."""
        listing = (
            "SELECT name, type = 'table' AND NOT wr FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*'"
        )
        tables = sorted(self._sqlite.execute(listing))
        replaced = [name for name, _ in tables if self._was_loaded(name)]
        self._postgres.execute(_BUILT_INS.read_text(encoding="utf-8"))
        counts = {
            name: self._fill(f"callframe_new_{number}", name, has_rowid)
            for number, (name, has_rowid) in enumerate(tables)
        }
        for number, name in enumerate(counts):
            if name in replaced:
                self._pass_on_grants(name, f"callframe_new_{number}")
                self._postgres.execute(f"DROP TABLE {_folded(name)}")
            self._postgres.execute(f"ALTER TABLE callframe_new_{number} RENAME TO {_folded(name)}")
        return counts

    def _was_loaded(self, table: str) -> bool:
        asking = "SELECT obj_description(oid, 'pg_class') FROM pg_class WHERE oid = to_regclass(%s)"
        found = self._postgres.execute(asking, [_folded(table)]).fetchone()
        if found and found[0] != _LOADED:
            raise CallframeError(f"the database has its own table {table}; give one that has not")
        return bool(found)

    def _pass_on_grants(self, old: str, new: str) -> None:
        readers = (
            "SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END"
            " FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass(%s) AND privilege_type = 'SELECT'"
        )
        for (reader,) in self._postgres.execute(readers, [_folded(old)]).fetchall():
            self._postgres.execute(f"GRANT SELECT ON {new} TO {reader}")

    def _fill(self, target: str, table: str, has_rowid: bool) -> int:
        source = quoted_name(table)
        names = [item[0] for item in self._sqlite.execute(f"SELECT * FROM {source} LIMIT 0").description]
        names += ["rowid"] if has_rowid and "rowid" not in map(str.lower, names) else []
        columns = ", ".join(f"{_folded(name)} {self._type(table, name)}" for name in names)
        self._postgres.execute(f"CREATE TABLE {target} ({columns}); COMMENT ON TABLE {target} IS '{_LOADED}'")
        with self._postgres.cursor() as cursor:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in self._sqlite.execute(f"SELECT {', '.join(map(quoted_name, names))} FROM {source}"):
                    copy.write_row(row)
            for indexed in self._indexes(table):
                self._postgres.execute(
                    f"CREATE {indexed[0]}INDEX ON {target} ({', '.join(map(_folded, indexed[1]))})"
                )
            self._postgres.execute(f"ANALYZE {target}")
            return int(cursor.rowcount)

    def _type(self, table: str, name: str) -> str:
        """By the values, since SQLite holds a column to no type, and gives a view's columns none."""
        column, source = quoted_name(name), quoted_name(table)
        found = self._sqlite.execute(
            f"SELECT DISTINCT typeof({column}) FROM {source} WHERE {column} NOT NULL"
        )
        kinds = {kind for (kind,) in found} or {self._declared(column, source)}
        if kinds == {"integer", "real"}:
            return "numeric"
        if len(kinds) > 1:
            raise CallframeError(f"{table}.{name} mixes {' and '.join(sorted(kinds))} values; keep to one")
        spellings = f"SELECT {column} FROM {source} WHERE 0 UNION SELECT 'a' UNION SELECT 'A'"
        if kinds == {"text"} and len(self._sqlite.execute(spellings).fetchall()) == 1:
            return 'citext COLLATE "C"'
        return _TYPES[kinds.pop()]

    def _declared(self, column: str, source: str) -> str:
        self._sqlite.execute(f"CREATE TEMP TABLE callframe_probe AS SELECT {column} FROM {source} WHERE 0")
        ((affinity,),) = self._sqlite.execute("SELECT type FROM pragma_table_info('callframe_probe')")
        self._sqlite.execute("DROP TABLE temp.callframe_probe")
        return _EMPTY_COLUMNS.get(affinity, "text")

    def _indexes(self, table: str) -> Iterator[tuple[str, list[str]]]:
        """Whether each is unique, as SQL, and its columns. Those on expressions are left out."""
        key = self._sqlite.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [table])
        if columns := [name for (name,) in key]:
            yield "UNIQUE ", columns
        others = self._sqlite.execute("SELECT name FROM pragma_index_list(?) WHERE origin <> 'pk'", [table])
        for (index,) in others.fetchall():
            parts = self._sqlite.execute("SELECT name FROM pragma_index_info(?) ORDER BY seqno", [index])
            if all(columns := [name for (name,) in parts]):
                yield "", columns


def _folded(name: str) -> str:
    """As PostgreSQL reads a name that has no quotes."""
    if len(name.encode()) > MAX_NAME_BYTES:
        raise CallframeError(f"the name {name} is over PostgreSQL's limit of {MAX_NAME_BYTES} bytes")
    return quoted_name(name.encode().lower().decode())
